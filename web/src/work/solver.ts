/** The postflop solver's jobs. The worker holds the solution, which may be most of its memory. */

import * as riverrank from "riverrank";
import type { Next, NextCardsReport, Percent, PostflopReport, SolveProgress } from "riverrank";

import { attempt } from "../errors";
import type { Spot } from "../spots";
import type { Context } from "./protocol";

export interface Node {
  line: string[];
  next?: Next;
  decision?: PostflopReport;
  cards?: NextCardsReport;
  /** For each cell of the grid, how much of its live combos gets here. */
  reach?: Record<string, number>;
  error?: string;
  /** Why the hand that was asked about has no answer. */
  handError?: string;
}

let solution: riverrank.Postflop | undefined;

function current(): riverrank.Postflop {
  if (!solution) throw new Error("there is no solution yet");
  return solution;
}

export const memory = ({ oop, ip, options }: Spot) => riverrank.postflopMemory(oop, ip, options);

/** Solves a new spot, or without one goes on. */
export async function solve(
  { spot, target }: { spot?: Spot; target?: Percent },
  { signal, onPartial }: Context<SolveProgress>,
) {
  // The fields show the notes on the ranges.
  const options = { target, signal, onProgress: onPartial, onNote: () => undefined };
  if (!spot) await current().solve(options);
  else solution = await riverrank.postflop(spot.oop, spot.ip, { ...spot.options, ...options });
  return current().status();
}

/** The end of the line, or of as much of it as this tree has. */
export function node({ line, hand }: { line: string[]; hand?: string }, context: Context): Node {
  const { onProgress } = context;
  const next = attempt(() => current().next(line)).value;
  if (!next) return line.length > 0 ? node({ line: line.slice(0, -1), hand }, context) : { line };
  if (next.kind === "card") {
    const { value: cards, error } = attempt(() =>
      current().nextCards(line, { asSolved: true, onProgress }),
    );
    return { line, next, cards, error };
  }
  if (next.kind !== "decision") return { line, next };
  const { value: decision, error } = attempt(() => current().decision(line, { hand, onProgress }));
  if (error && hand) return { ...node({ line }, context), handError: error };
  return { line, next, decision, reach: decision && reach(decision), error };
}

/** The solution's spot, or the one that starts after a line. */
export function spot(line?: string[]): Spot {
  const { oop, ip, options } = current().spot(line);
  return { oop: String(oop), ip: String(ip), options };
}

function reach({ grid, board }: PostflopReport): Record<string, number> {
  const share = (hand: string, weight: number) =>
    weight / riverrank.describeRange(hand, { dead: board }).combos;
  return Object.fromEntries(
    Object.entries(grid).map(([hand, it]) => [hand, share(hand, it.weight)]),
  );
}

export const save = (): Blob => new Blob([current().save()]);

export async function load(file: File) {
  const bytes = await file.arrayBuffer();
  const { value, error } = attempt(() => riverrank.Postflop.load(bytes));
  if (!value) throw new Error(`${file.name}: ${error ?? ""}`);
  solution = value;
  return { spot: spot(), status: solution.status() };
}

interface Study {
  spot: Spot;
  options: { flops: string; after: string; target?: Percent };
}

function study(
  { spot: { oop, ip, options }, options: own }: Study,
  more: Partial<riverrank.FlopOptions>,
) {
  return riverrank.flopReport(oop, ip, {
    ...options,
    board: undefined,
    ...own,
    ...more,
  } as riverrank.FlopOptions);
}

/** The flops of a study. A list has one on each line. */
export const flopList = ({ options: { flops } }: Study): string[] =>
  /^\d+$/.test(flops)
    ? riverrank.flopSubset(Number(flops)).map((it) => it.flop)
    : flops.split("\n").filter((it) => it.trim());

/** The text of one flop's result. */
export function flop(input: Study & { flop: string }, { onProgress }: Context): string[] {
  const results: string[] = [];
  try {
    study(input, {
      flops: input.flop,
      onProgress,
      onResult: (it) => results.push(it),
      onNote: () => undefined,
    });
  } catch (error) {
    // A flop on which play never gets there has a result, though it makes no report by itself.
    if (results.length === 0) throw error;
  }
  return results;
}

export function flopReport(input: Study & { results: string[] }) {
  const notes: string[] = [];
  return { ...study(input, { results: input.results, onNote: (it) => notes.push(it) }), notes };
}
