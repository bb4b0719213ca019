/** The solvers' jobs. The worker holds the solution, which may be most of its memory. */

import * as riverrank from "riverrank";
import type { Next, Percent, PostflopReport, SolveProgress, SpotOptions } from "riverrank";

import { attempt } from "../errors";
import type { Context } from "./protocol";

export interface Spot {
  oop: string;
  ip: string;
  options: SpotOptions & { board: string };
}

export interface Node {
  line: string[];
  next?: Next;
  decision?: PostflopReport;
  /** For each cell of the grid, how much of its live combos gets here. */
  reach?: Record<string, number>;
  error?: string;
}

let solution: riverrank.Postflop | undefined;

function current(): riverrank.Postflop {
  if (!solution) throw new Error("there is no solution yet");
  return solution;
}

export const memory = ({ oop, ip, options }: Spot) => riverrank.postflopMemory(oop, ip, options);

/** Solves a new spot, or without one goes on. The old solution stays if the new spot is refused. */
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
export function node(line: string[]): Node {
  const next = attempt(() => current().next(line)).value;
  if (!next) return line.length > 0 ? node(line.slice(0, -1)) : { line };
  if (next.kind !== "decision") return { line, next };
  const { value: decision, error } = attempt(() => current().decision(line));
  return { line, next, decision, reach: decision && reach(decision), error };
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
  const { oop, ip, options } = solution.spot();
  return { spot: { oop: String(oop), ip: String(ip), options }, status: solution.status() };
}

export const pushFold = (options: { stack: number; ante?: number }, { onProgress }: Context) =>
  riverrank.pushFold({ ...options, onProgress });
