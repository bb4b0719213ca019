/** One spot on many flops. */

import * as check from "./check.js";
import { asText, Engine, type OnNote, type OnProgress, shared } from "./engine.js";
import type { AccuracyRequest, FlopsReport, WeightedFlop } from "./generated.js";
import {
  type Line,
  lineText,
  MAX_MEMORY,
  MEMORY_CHECKS,
  ranges,
  type SpotOptions,
} from "./postflop.js";
import type { Holding } from "./range.js";

export interface FlopOptions
  extends
    Omit<
      SpotOptions,
      "board" | "played" | "lock" | "freeze" | "prizes" | "others" | "bounties" | "progressive"
    >,
    AccuracyRequest {
  /** The size of a subset, by default 25; or `"all"`; or flops, each with any weight: `"Ks7h2d 3"`. */
  flops?: number | string | readonly string[];
  /** The flop's actions that lead to the decision to report. */
  after?: Line;
  /** The most megabytes to use, up to the default of 2,000. */
  memory?: number;
  /** Gets each flop's result as text, so that several workers can share the flops. */
  onResult?: (result: string) => unknown;
  /** Such texts. The report is then of these, and nothing is solved. */
  results?: readonly string[];
  onProgress?: OnProgress;
  onNote?: OnNote;
}

const choice: check.Check<string> = (value, name) =>
  typeof value === "number" ? String(value) : check.texts(value, name).join("\n");

/** From 10 to 1,755 flops that stand for all, with weights that add up to 1. */
export function flopSubset(size: number): WeightedFlop[] {
  const flops = String(check.wholeUpTo(1755)(size, "size"));
  return shared().run("flopSubset", { flops }) as WeightedFlop[];
}

/** Solves a spot on many flops, and reports one decision. It blocks, so a page runs it in a worker. */
export function flopReport(oop: Holding, ip: Holding, options: FlopOptions): FlopsReport {
  const [own, fields] = check.options(options, {
    flops: choice,
    after: (line: unknown) => lineText(line as Line),
    target: check.plain,
    maxIterations: check.plain,
    onResult: check.callback,
    results: check.texts,
    ...MEMORY_CHECKS,
    ...check.CALLBACKS,
  });
  const { flops, after, target, maxIterations, memory = MAX_MEMORY, ...rest } = own;
  const { onResult, results, ...callbacks } = rest;
  const accuracy = { target, max_iterations: maxIterations };
  const request = [{ ...fields, ...ranges(oop, ip) }, accuracy, { flops, after }, memory, results];
  return new Engine().run("flopReport", request, {
    ...callbacks,
    output: asText(onResult),
  }) as FlopsReport;
}
