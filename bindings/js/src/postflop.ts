/** The postflop solver. */

import type { Cards } from "./cards.js";
import * as check from "./check.js";
import { appendingTo, Engine, type OnNote, type OnProgress, shared, SLICE_MS } from "./engine.js";
import type * as types from "./generated.js";
import type { Next, PostflopReport, SolveProgress, SolveStatus } from "./generated.js";
import { seen, type View } from "./play.js";
import { holding, type Holding, Range } from "./range.js";

/** Actions and cards, as in `"check, bet 73, call, 8d"` or as a list of those steps. */
export type Line = string | readonly string[];

export type SpotOptions = Partial<Omit<types.PostflopRequest, "oop" | "ip">> &
  Pick<types.PostflopRequest, "board" | "pot" | "stack">;

export type SizeOptions = Pick<
  SpotOptions,
  "bets" | "raises" | "donks" | "maxRaises" | "allInThreshold" | "lock" | "freeze"
>;

export interface SolveOptions extends types.AccuracyRequest {
  /** Called between iterations. Returning `false` stops the solve, and keeps the strategies. */
  onProgress?: (progress: SolveProgress) => unknown;
  /** Gets notes on the ranges' text, and on missing the target. The default is `console.warn`. */
  onNote?: OnNote;
  /** Stops the solve, and keeps the strategies. */
  signal?: AbortSignal;
}

/** In megabytes. A 32-bit allocation cannot pass 2 GiB. */
export const MAX_MEMORY = 2000;

export const MEMORY_CHECKS = { memory: check.wholeUpTo(MAX_MEMORY) };

const SOLVE_CHECKS = {
  ...check.CALLBACKS,
  target: check.plain,
  maxIterations: check.plain,
  signal: (value: unknown, name: string) =>
    value instanceof AbortSignal ? value : check.refuse(value, name, "an AbortSignal"),
};

export const ranges = (oop: Holding, ip: Holding) => ({
  oop: holding(oop, "oop"),
  ip: holding(ip, "ip"),
});

/** The megabytes that `postflop` would take for a spot, and whether that `fits` in `memory`. */
export function postflopMemory(
  oop: Holding,
  ip: Holding,
  options: SpotOptions & { memory?: number },
): { megabytes: number; bits: 16 | 32; fits: boolean } {
  const [{ memory = MAX_MEMORY }, fields] = check.options(options, MEMORY_CHECKS);
  // The solve itself gives the notes.
  const megabytes = shared().run(
    "postflopMemory",
    { ...fields, ...ranges(oop, ip) },
    { onNote: () => undefined },
  ) as number;
  return { megabytes, bits: 16, fits: megabytes <= memory };
}

/**
 * Solves a flop, turn or river, while letting the event loop run. `oop` acts first.
 *
 * `memory` is the most megabytes to use, up to the default of 2,000.
 */
export async function postflop(
  oop: Holding,
  ip: Holding,
  options: SpotOptions & SolveOptions & { memory?: number },
): Promise<Postflop> {
  const [{ memory = MAX_MEMORY, ...solve }, fields] = check.options(options, {
    ...SOLVE_CHECKS,
    ...MEMORY_CHECKS,
  });
  const engine = new Engine();
  engine.run("postflop", [{ ...fields, ...ranges(oop, ip) }, memory], { onNote: solve.onNote });
  await iterate(engine, solve);
  return solutionIn(engine);
}

async function iterate(engine: Engine, options: check.Checked<typeof SOLVE_CHECKS>): Promise<void> {
  const { target, maxIterations, onProgress, onNote = console.warn, signal } = options;
  engine.run("start", { target, max_iterations: maxIterations });
  let sliceEnd = 0;
  while (!signal?.aborted) {
    const [progress, note] = engine.run("step") as [SolveProgress | null, string | null];
    if (note) onNote(note);
    if (!progress) return;
    if (performance.now() >= sliceEnd) {
      if (onProgress?.(progress) === false) return;
      await nextTurn();
      sliceEnd = performance.now() + SLICE_MS;
    }
  }
}

/** Lets waiting events run. A timer would do, but a hidden tab's timers wait a second or more. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

export const lineText = (line: Line) => check.text(check.texts(line, "line").join(","), "line");

const BROWSE_CHECKS = { asSolved: check.flag, onProgress: check.callback };

export interface ActOptions {
  solveAgain?: boolean;
  onProgress?: OnProgress;
}

export function act(engine: Engine, name: string, view: View, options: ActOptions): types.Choice[] {
  const checks = { solveAgain: check.flag, onProgress: check.callback };
  const { solveAgain = false, onProgress } = check.only(options, checks);
  return engine.run(name, [seen(view), solveAgain], { onProgress }) as types.Choice[];
}

function spotOf(request: unknown): ReturnType<Postflop["spot"]> {
  type Weights = { weights: number[] };
  const { oop, ip, ...rest } = request as { oop: Weights; ip: Weights };
  const camelCase = (name: string) => name.replace(/_(.)/g, (_, it: string) => it.toUpperCase());
  const given = Object.entries(rest).filter(([, value]) => value !== null);
  const options = Object.fromEntries(
    given.map(([name, value]) => [camelCase(name), value]),
  ) as SpotOptions & { board: string };
  const { game } = options;
  return { oop: new Range(oop.weights, { game }), ip: new Range(ip.weights, { game }), options };
}

let solutionIn: (engine: Engine) => Postflop;

/** A spot and its strategies. Its memory is freed when it is garbage collected. */
export class Postflop {
  readonly #engine: Engine;
  #isSolving = false;

  static {
    solutionIn = (engine) => new Postflop(engine);
  }

  private constructor(engine: unknown) {
    if (!(engine instanceof Engine)) throw new TypeError("use postflop or Postflop.load");
    this.#engine = engine;
  }

  /** Reads what {@link save} or the program's `--save` wrote, in at most `memory` megabytes. */
  static load(file: Uint8Array | ArrayBuffer, options: { memory?: number } = {}): Postflop {
    const { memory = MAX_MEMORY } = check.only(options, MEMORY_CHECKS);
    const inputs = [{ bytes: check.bytes(file, "the file"), at: 0 }];
    const engine = new Engine();
    engine.run("load", memory, { inputs });
    return new Postflop(engine);
  }

  /** Goes on solving. */
  async solve(options: SolveOptions = {}): Promise<SolveStatus> {
    const checked = check.only(options, SOLVE_CHECKS);
    if (this.#isSolving) throw new Error("this solution is already being solved");
    this.#isSolving = true;
    try {
      await iterate(this.#engine, checked);
    } finally {
      this.#isSolving = false;
    }
    return this.status();
  }

  /** How near the strategies are to an equilibrium. */
  status(): SolveStatus {
    return this.#engine.run("status") as SolveStatus;
  }

  /** The arguments with which `postflop` would set up the same spot, or the one that starts `after` a line. */
  spot(after?: Line): { oop: Range; ip: Range; options: SpotOptions & { board: string } } {
    if (after === undefined) return spotOf(this.#engine.run("spot"));
    return spotOf(this.#engine.run("spotFrom", [lineText(after), {}], { onNote: () => undefined }));
  }

  /**
   * Solves on from the decision after a line, with the ranges, the pot and the stacks that arrive there. The sizes that
   * are not given stay, and the new solution's lines start at that decision.
   */
  async solveFrom(
    after: Line,
    options: SizeOptions & SolveOptions & { memory?: number } = {},
  ): Promise<Postflop> {
    const [solve, changes] = check.options(options, { ...SOLVE_CHECKS, ...MEMORY_CHECKS });
    const { onNote } = solve;
    const spot = spotOf(this.#engine.run("spotFrom", [lineText(after), changes], { onNote }));
    return postflop(spot.oop, spot.ip, { ...spot.options, ...(solve as SolveOptions) });
  }

  /**
   * How often to take each legal action, given a player's view of a real hand that has come to this board, in any suits.
   * A bet that is not in the tree is translated to those that are, or with `solveAgain` the spot is solved with that size.
   */
  act(view: View, options: ActOptions = {}): types.Choice[] {
    return act(this.#engine, "act", view, options);
  }

  /** An overview of every card that can come after a line. */
  nextCards(
    after: Line,
    options: { asSolved?: boolean; onProgress?: OnProgress } = {},
  ): types.NextCardsReport {
    const { asSolved = false, onProgress } = check.only(options, BROWSE_CHECKS);
    const request = [lineText(after), asSolved];
    return this.#engine.run("nextCards", request, { onProgress }) as types.NextCardsReport;
  }

  /**
   * The strategy, EVs and ranges at the decision that a line leads to. If what follows is short of the
   * target, it is solved again for the ranges that arrive, unless it is wanted `asSolved`. It also answers for any one
   * `hand` of the player to act, even outside the range.
   */
  decision(
    after: Line = "",
    options: { hand?: Cards; asSolved?: boolean; onProgress?: OnProgress } = {},
  ): PostflopReport {
    const checks = { ...BROWSE_CHECKS, hand: check.plain };
    const { hand = null, asSolved = false, onProgress } = check.only(options, checks);
    return this.#engine.run("decision", [lineText(after), hand, asSolved], {
      onProgress,
    }) as PostflopReport;
  }

  /** The actions or the cards that can follow a line. */
  next(after: Line = ""): Next {
    return this.#engine.run("next", lineText(after)) as Next;
  }

  /**
   * The bytes of a solution file, which {@link load} and the program's `--load` read. A flop's has no
   * `rivers` unless they are asked for.
   */
  save(options: { rivers?: boolean } = {}): Uint8Array<ArrayBuffer> {
    const { rivers = false } = check.only(options, { rivers: check.flag });
    return saved(this.#engine, "save", rivers);
  }
}

/** The file that a request writes. */
export function saved(engine: Engine, name: string, request?: unknown): Uint8Array<ArrayBuffer> {
  const chunks: Uint8Array[] = [];
  engine.run(name, request, { output: (chunk) => chunks.push(chunk.slice()) });
  const file = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  chunks.forEach(appendingTo(file));
  return file;
}
