/** The jobs of the hands tool. */

import * as riverrank from "riverrank";
import type {
  ReplayReport,
  ReplayRequest,
  ReviewedDecision,
  ReviewOptions,
  SessionReport,
  ValidHand,
} from "riverrank";

import { holds } from "../parts/dropped-files";
import type { Context } from "./protocol";
import type { Review } from "./stored";

export interface NamedFile {
  /** With any folders. */
  name: string;
  file: Blob;
  encoding?: string;
}

/** What the list of hands shows. The rest is read again when the hand is opened. */
export interface HandRow {
  file: string;
  line?: number;
  id: string;
  /** Why it is not counted, if it is not. */
  problem?: string;
  facts?: Pick<
    ValidHand,
    | "time"
    | "unit"
    | "board"
    | "pot"
    | "players"
    | "hole_cards"
    | "recorded_net"
    | "site"
    | "owner"
    | "copy"
    | "latest_names"
    | "positions"
  > & { folded: number[] };
}

export interface Session {
  report: SessionReport;
  hands: HandRow[];
  /** The player whose name was given, and the hands that match the filters from their seat. */
  typed?: { name?: string; hands: HandRow[] };
  notes: string[];
  errors: string[];
  /** The first error of each file that has bytes which are not valid text. */
  undecodable: Record<string, string>;
}

export type Filters = Partial<Omit<ReplayRequest, "hand" | "allPlayers">>;

interface SessionInput {
  files: NamedFile[];
  filters: Filters;
  allPlayers: boolean;
}

const contentsOf = async ({ file, ...rest }: NamedFile) => ({
  ...rest,
  contents: await file.arrayBuffer(),
});

/** The session has already shown the notes and the errors. */
const QUIET = { onNote: () => undefined, onError: () => undefined };

/** The files' owners, or every player, and before them any player whose name is given, in any case. */
export async function session(input: SessionInput, { onProgress }: Context): Promise<Session> {
  const { player: typed, ...filters } = input.filters;
  const found: Omit<Session, "report"> = { hands: [], notes: [], errors: [], undecodable: {} };
  const files = await Promise.all(input.files.map(contentsOf));
  const report = riverrank.replay(files, {
    ...filters,
    allPlayers: input.allPlayers,
    onProgress,
    onHand: (hand) => {
      found.hands.push(row(hand));
      if (hand.status === "invalid" && hand.field)
        found.undecodable[hand.file] ??= `${hand.file}, ${hand.reason}`;
    },
    onNote: (note) => found.notes.push(note),
    onError: ({ file, message }) =>
      file ? (found.undecodable[file] ??= message) : found.errors.push(message),
  });
  report.players.sort((a, b) => b.hands - a.hands);
  if (!typed) return { report, ...found };

  const names = found.hands.flatMap((it) => it.facts?.players ?? []);
  const player = names.includes(typed)
    ? typed
    : (names.find((it) => it.toLowerCase() === typed.toLowerCase()) ?? typed);
  const ownHands: HandRow[] = [];
  const own = riverrank.replay(files, {
    ...filters,
    player,
    onProgress,
    onHand: (it) => ownHands.push(row(it)),
    ...QUIET,
  });
  const others = report.players.filter((it) => own.players.every(({ name }) => name !== it.name));
  return {
    report: { ...report, players: [...own.players, ...others] },
    ...found,
    typed: { name: own.players[0]?.name, hands: ownHands },
  };
}

function row(hand: ReplayReport): HandRow {
  const place = { file: hand.file, line: hand.line, id: hand.id ?? String(hand.hand) };
  if (hand.status !== "ok") return { ...place, problem: `${hand.status}: ${hand.reason}` };
  const { time, unit, board, pot, players, hole_cards, recorded_net } = hand;
  const { site, owner, copy, latest_names, positions } = hand;
  const folded = hand.actions.flatMap((it) => (it.action === "fold" ? it.seat : []));
  const shown = { time, unit, board, pot, players, hole_cards, recorded_net, positions };
  return { ...place, facts: { ...shown, site, owner, copy, latest_names, folded } };
}

interface HandInput {
  files: NamedFile[];
  /** Several hands may have one id. */
  row: Pick<HandRow, "id" | "file" | "line">;
}

/** One hand, street by street. */
export async function hand({ files, row }: HandInput) {
  const named = await Promise.all(files.filter((it) => holds(it, row.file)).map(contentsOf));
  for (const found of riverrank.readHands(named, { hand: row.id, ...QUIET })) {
    if (found.file === row.file && found.line === row.line) return found;
  }
  throw new Error(`these files have no hand ${row.id} in ${row.file}`);
}

export interface ReviewInput {
  files: NamedFile[];
  options: ReviewOptions;
}

/** A player's decisions in one hand. Those before the flop come first, as the rest may take minutes. */
export async function grades(
  { row, ...input }: HandInput & ReviewInput,
  context: Context<ReviewedDecision[]>,
) {
  const files = await Promise.all(input.files.map(contentsOf));
  const judge = (postflop?: number) =>
    riverrank
      .review(files, {
        ...input.options,
        hand: row.id,
        postflop,
        onProgress: context.onProgress,
        ...QUIET,
      })
      .decisions.filter((it) => it.file === row.file && it.line === row.line);
  const first = judge(0);
  context.onPartial(first);
  return first.every((it) => it.street === "preflop") ? first : judge();
}

/** One worker's part of a review. Its verdicts are given as they come. */
export async function verdicts(
  { files, options }: ReviewInput,
  { onProgress, onPartial }: Context<string>,
) {
  riverrank.review(await Promise.all(files.map(contentsOf)), {
    ...options,
    onProgress,
    onVerdicts: onPartial,
    ...QUIET,
  });
}

/** The review that some verdicts make. */
export async function review({
  files,
  options,
}: ReviewInput): Promise<Omit<Review, "id" | "key" | "files" | "fields">> {
  const { decisions, ...report } = riverrank.review(await Promise.all(files.map(contentsOf)), {
    ...options,
    ...QUIET,
  });
  return {
    ...report,
    faults: decisions.filter(({ grade }) => grade && grade !== "best" && grade !== "good"),
  };
}
