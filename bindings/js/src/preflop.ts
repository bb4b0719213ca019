/** The solver for the play before the flop. */

import * as check from "./check.js";
import { CancelledError, Engine, type OnNote, type OnProgress, shared } from "./engine.js";
import type * as types from "./generated.js";
import { seen, type View } from "./play.js";
import { act, type ActOptions, type Line, lineText, saved, type SpotOptions } from "./postflop.js";
import { Range } from "./range.js";

export interface PreflopOptions extends Partial<types.PreflopRequest> {
  /** Returning `false` throws a `CancelledError`, whose `partial` is the solution so far. */
  onProgress?: OnProgress;
  /** The default is `console.warn`. */
  onNote?: OnNote;
}

let solutionOf: (engine: Engine, report: unknown) => Preflop;

/**
 * Solves the play before the flop, by default for six players with 100 big blinds. It blocks, so a page
 * runs it in a worker.
 */
export function preflop(options: PreflopOptions = {}): Preflop {
  const [callbacks, fields] = check.options(options, check.CALLBACKS);
  const engine = new Engine();
  try {
    return solutionOf(engine, engine.run("preflop.solve", fields, callbacks));
  } catch (error) {
    if (!(error instanceof CancelledError) || !error.partial) throw error;
    throw new CancelledError(solutionOf(engine, error.partial));
  }
}

/**
 * The last decision of a line as it was really played, such as `"CO raise to 2.2, BB call"`. It is solved from each
 * point where it leaves the tree.
 */
export function preflopPlayed(line: Line, options: PreflopOptions = {}): types.PreflopDecision {
  const [callbacks, fields] = check.options(options, check.CALLBACKS);
  return shared().run(
    "preflop.played",
    [fields, lineText(line)],
    callbacks,
  ) as types.PreflopDecision;
}

/** Every seat's strategy. Its memory is freed when it is garbage collected. */
export class Preflop {
  readonly #engine: Engine;
  /** The seats, their EVs and their opening ranges. */
  readonly summary: Omit<types.PreflopReport, "decisions">;

  static {
    solutionOf = (engine, report) => new Preflop(engine, report);
  }

  private constructor(engine: unknown, report: unknown) {
    if (!(engine instanceof Engine)) throw new TypeError("use preflop or Preflop.load");
    this.#engine = engine;
    const summary = report as Partial<types.PreflopReport>;
    delete summary.decisions;
    this.summary = summary as types.PreflopReport;
  }

  /** Reads what {@link save} or the program's `--save` wrote. */
  static load(file: Uint8Array | ArrayBuffer): Preflop {
    const inputs = [{ bytes: check.bytes(file, "the file"), at: 0 }];
    const engine = new Engine();
    return new Preflop(engine, engine.run("preflop.load", null, { inputs }));
  }

  /** The decision after a line such as `"BTN raise, BB"`, with each hand's EVs. */
  decision(after: Line = ""): types.PreflopDecision {
    return this.#engine.run("preflop.decision", lineText(after)) as types.PreflopDecision;
  }

  /** Every decision that play can reach, each before those that follow it. They have no `hands`. */
  decisions(): types.PreflopDecision[] {
    return this.#engine.run("preflop.decisions") as types.PreflopDecision[];
  }

  /** The hands with which a seat such as `"BTN"` gets to the end of a line, or with none, opens. */
  range(seat: string, after?: Line): Range {
    const request = [check.text(seat, "seat"), after === undefined ? null : lineText(after)];
    return new Range(this.#engine.run("preflop.range", request) as number[]);
  }

  /** The arguments with which `postflop` or `flopReport` starts where a line such as `"BTN vs BB"` ends. */
  flop(after: Line): { oop: Range; ip: Range; options: Omit<SpotOptions, "board"> } {
    const start = this.#engine.run("preflop.flop", lineText(after)) as types.FlopStartReport;
    const { oop, ip, rake_cap: rakeCap, ...options } = start;
    return { oop: new Range(oop), ip: new Range(ip), options: { ...options, rakeCap } };
  }

  /**
   * How often to take each legal action, given a player's view of a real hand. A raise that is not in the tree is
   * translated to those that are. With `solveAgain` the line is solved as it was played, with the real stacks.
   */
  act(view: View, options: ActOptions = {}): types.Choice[] {
    return act(this.#engine, "preflop.act", view, options);
  }

  /** Each of a real hand's seats' range, after its play before the flop. */
  ranges(view: View): Range[] {
    const ranges = this.#engine.run("preflop.ranges", seen(view)) as number[][];
    return ranges.map((weights) => new Range(weights));
  }

  /** The bytes of a solution file, which {@link load} and the program's `--load` read. */
  save(): Uint8Array<ArrayBuffer> {
    return saved(this.#engine, "preflop.save");
  }
}
