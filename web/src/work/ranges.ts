/** The jobs of the equity and board tools. */

import * as riverrank from "riverrank";
import type { EquityOptions, EquityReport } from "riverrank";

import { attempt } from "../errors";
import type { Context } from "./protocol";

/** If the answer takes longer than this, a rough one is shown meanwhile. */
const PATIENCE_MS = 200;
const ROUGH_SAMPLES = 20_000;

interface EquityInput {
  players: string[];
  options: EquityOptions;
  /** The player whose hands and next cards are wanted. */
  focus: number;
  hasGrid: boolean;
}

/** Its parts arrive in this order. */
export interface EquityResult {
  report: EquityReport;
  focus: number;
  /** Whether this is only a first look, while the work goes on. */
  isRough?: boolean;
  notes?: (string[] | undefined)[];
  nextCards?: { byCard: NonNullable<EquityReport["by_card"]>; outs: string[] };
  byHand?: EquityReport["by_hand"];
  byCombo?: EquityReport["by_combo"];
}

export function equity(input: EquityInput, context: Context<EquityResult>): EquityResult {
  const { players, focus, hasGrid } = input;
  // The fields show the notes.
  const options = { ...input.options, onNote: () => undefined };
  const { onProgress, onPartial } = context;
  const result: EquityResult = { focus, report: overall({ ...input, options }, context) };
  const add = (part: Partial<EquityResult>) => onPartial(Object.assign(result, part));
  add({});

  const { game, holeCards } = options;
  const notesOf = (text: string) => riverrank.describeRange(text, { game, holeCards }).notes;
  if (game?.startsWith("omaha")) add({ notes: players.map(notesOf) });
  if ([3, 4].includes(riverrank.parseCards(options.board as string).length)) {
    const report = riverrank.equity(players, { ...options, byCard: true, onProgress });
    add({ nextCards: { byCard: report.by_card ?? [], outs: report.players[focus]?.outs ?? [] } });
  }
  if (hasGrid) {
    // The library breaks down the first player's range.
    const reordered = [...players.slice(focus), ...players.slice(0, focus)];
    add({ byHand: riverrank.equity(reordered, { ...options, byHand: true, onProgress }).by_hand });
    add({
      byCombo: riverrank.equity(reordered, { ...options, byCombo: true, onProgress }).by_combo,
    });
  }
  return result;
}

function overall(
  { players, options, focus }: EquityInput,
  context: Context<EquityResult>,
): EquityReport {
  let roughAt = performance.now() + PATIENCE_MS;
  const onProgress = (done: number) => {
    context.onProgress(done);
    if (performance.now() < roughAt) return;
    roughAt = Infinity;
    context.onPartial({
      focus,
      isRough: true,
      report: riverrank.equity(players, { ...options, samples: ROUGH_SAMPLES }),
    });
  };
  try {
    return riverrank.equity(players, { ...options, onProgress });
  } catch (error) {
    throw Object.assign(error as Error, { others: faultsOf(players, options) });
  }
}

/** The library stops at the first fault, so each player is also tried alone. */
function faultsOf(players: string[], { game, holeCards, onNote }: EquityOptions) {
  const alone = (text: string) =>
    attempt(() => riverrank.equity([text, "random"], { game, holeCards, samples: 2, onNote }))
      .error;
  const faults = players.map(
    (text, at) =>
      [`players[${at}]`, alone(text)?.replace(/^player 1/, `player ${at + 1}`)] as const,
  );
  return Object.fromEntries(faults.filter(([, message]) => message?.startsWith("player")));
}

interface BoardInput {
  range: string;
  options: { game: string; board: string; dead: string };
  keep: string;
}

/** The whole range on the board, and the part of it that has the chosen classes. */
export function board({ range: text, options, keep }: BoardInput) {
  const describe = (hands: riverrank.Holding, classes?: string) =>
    riverrank.describeRange(hands, { ...options, keep: classes });
  const all = describe(text);
  const chosen = keep && all.made ? describe(text, keep) : all;
  if (!("grid" in chosen)) return { all, chosen, kept: chosen.range };

  const { game } = options;
  const [range, known] = [
    new riverrank.Range(chosen.range || {}, { game }),
    options.board + options.dead,
  ];
  const live = new riverrank.Range("random", { game }).withoutCards(known).grid();
  /** How much of each cell's live combos is chosen. */
  const fills = Object.fromEntries(
    live.map(({ hand, weight }) => [hand, (chosen.grid[hand] ?? 0) / (weight || 1)]),
  );
  // A combo that cannot be dealt changes nothing, and with those a whole class prints as its name.
  const withBlocked = (kept: riverrank.Range, hand: string) => {
    const fill = Number(fills[hand]?.toFixed(9));
    const whole = kept.with(hand, fill);
    return String(whole.withoutCards(known)) === String(range) ? whole : kept;
  };
  return { all, chosen, fills, kept: String(Object.keys(chosen.grid).reduce(withBlocked, range)) };
}
