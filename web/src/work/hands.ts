/** The jobs of the hands tool. */

import * as riverrank from "riverrank";
import type { ReplayReport, SessionReport, ValidHand } from "riverrank";

import { holds } from "../parts/dropped-files";
import type { Context } from "./protocol";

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
  >;
}

export interface Session {
  report: SessionReport;
  hands: HandRow[];
  notes: string[];
  errors: string[];
  /** The first error of each file that has bytes which are not valid text. */
  undecodable: Record<string, string>;
}

interface SessionInput {
  files: NamedFile[];
  player?: string;
  allPlayers: boolean;
}

const contentsOf = async ({ file, ...rest }: NamedFile) => ({
  ...rest,
  contents: await file.arrayBuffer(),
});

export async function session(input: SessionInput, { onProgress }: Context): Promise<Session> {
  const { files, ...options } = input;
  const found: Omit<Session, "report"> = { hands: [], notes: [], errors: [], undecodable: {} };
  const readable = await Promise.all(files.map(contentsOf));
  const report = riverrank.replay(readable, {
    ...options,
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
  return { report, ...found };
}

function row(hand: ReplayReport): HandRow {
  const place = { file: hand.file, line: hand.line, id: hand.id ?? String(hand.hand) };
  if (hand.status !== "ok") return { ...place, problem: `${hand.status}: ${hand.reason}` };
  const { time, unit, board, pot, players, hole_cards, recorded_net } = hand;
  const { site, owner, copy, latest_names } = hand;
  const shown = { time, unit, board, pot, players, hole_cards, recorded_net };
  return { ...place, facts: { ...shown, site, owner, copy, latest_names } };
}

/** One hand, street by street. Several hands may have one id. */
export async function hand(input: { files: NamedFile[]; row: HandRow }) {
  const { files, row } = input;
  const named = await Promise.all(files.filter((it) => holds(it, row.file)).map(contentsOf));
  // The session has already shown the notes and the errors.
  const options = { hand: row.id, onNote: () => undefined, onError: () => undefined };
  for (const found of riverrank.readHands(named, options)) {
    if (found.file === row.file && found.line === row.line) return found;
  }
  throw new Error(`${row.file} no longer has hand ${row.id}`);
}
