/** The jobs of the equity and board tools. */

import * as riverrank from "riverrank";
import type { EquityOptions, EquityReport, RangeReport } from "riverrank";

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
  if (!hasGrid) add({ notes: players.map(notesOf) });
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
      report: riverrank.equity(players, { ...options, samples: ROUGH_SAMPLES }),
    });
  };
  return riverrank.equity(players, { ...options, onProgress });
}

interface BoardInput {
  range: string;
  options: { game: string; board: string; dead: string };
  keep: string;
}

/** The whole range on the board, and the part of it that has the chosen classes. */
export function board({ range: text, options, keep }: BoardInput) {
  // Making a `Range` refuses Omaha, so these are reports of two-card hands.
  const deck = new riverrank.Range("random", { game: options.game });
  const describe = (hands: riverrank.Holding, classes?: string) =>
    riverrank.describeRange(hands, { ...options, keep: classes }) as RangeReport;
  const [all, live] = [describe(text), describe(deck).grid];
  const chosen = keep && all.made ? describe(text, keep) : all;
  const cells = Object.entries(chosen.grid).map(
    ([hand, weight]) => [hand, weight / (live[hand] ?? 1)] as const,
  );
  /** How much of each cell's live combos is chosen. */
  const fills: Record<string, number> = Object.fromEntries(cells);
  return { all, chosen, fills };
}
