/** Ranges of hands. */

import { type Cards, DECK_SIZE, type Game } from "./cards.js";
import * as check from "./check.js";
import { shared } from "./engine.js";
import type { DescribeRangeRequest, OmahaRangeReport, RangeReport } from "./generated.js";

/**
 * What a player may hold: a {@link Range}, range text or a list of such, the cards of one hand, 1,326
 * weights in the order of `comboIndex`, or weights by name, as in `{ AA: 1, AKs: 0.5 }`. If the largest
 * weight is above 1, all are divided by it.
 */
export type Holding =
  Range | Cards | Readonly<Record<string, number>> | ReadonlyMap<string, number>;

export const holding: check.Check<object> = (value, name) => {
  if (value instanceof Range) return { weights: Array.from(value.weights()) };
  if (typeof value === "string") return { text: check.text(value, name) };
  if (check.isList(value)) {
    const isText = value.length > 0 && Array.from(value).every((item) => typeof item === "string");
    if (isText) return { texts: check.texts(value, name) };
    // A list with more items than the deck has cards can only be meant as weights.
    if (value.length <= DECK_SIZE) return { hand: check.plain(value, name) };
    return { weights: check.listOf(check.number)(value, name) };
  }
  const isMap = check.typeName(value) === "Map";
  if (!isMap && check.typeName(value) !== "Object") check.refuse(value, name, "a hand or a range");
  const weights = isMap
    ? (value as Map<unknown, unknown>)
    : new Map(Object.entries(value as object));
  const keys = check.texts([...weights.keys()], name);
  const entries = keys.map((key) => [key, check.number(weights.get(key), `${name}.${key}`)]);
  // An object lists the keys that look like whole numbers first, wherever they were written.
  return { entries: [entries, isMap || !keys.some((key) => /^\d+$/.test(key))] };
};

/** A weight from 0 to 1 for each two-card combo. It never changes, and prints as range text. */
export class Range {
  /** Sentences for the user, where the text may not mean what its writer expects. */
  readonly notes: readonly string[];
  readonly #weights: number[];
  readonly #game: string;

  /** With no hands it is empty. `game` chooses the deck. */
  constructor(hands: Holding = {}, options: { game?: Game } = {}) {
    this.#game = check.only(options, { game: check.text }).game ?? "holdem";
    const readRange = [holding(hands, "range"), this.#game];
    const notes: string[] = [];
    this.#weights = shared().run("readRange", readRange, {
      onNote: (note) => notes.push(note),
    }) as number[];
    this.notes = notes;
  }

  /** The 1,326 weights, in the order of `comboIndex`. */
  weights(): Float64Array {
    return Float64Array.from(this.#weights);
  }

  /** The 169 cells of the 13 × 13 grid, row by row from `AA`, each with its mean weight. */
  grid(): { hand: string; weight: number }[] {
    const cells = shared().run("grid", this.#weights) as [string, number][];
    return cells.map(([hand, weight]) => ({ hand, weight }));
  }

  /** A copy in which these hands have this weight, from 0 to 1. */
  with(hands: Holding, weight: number): Range {
    const [painted, share] = [
      new Range(hands, { game: this.#game }),
      check.share(weight, "weight"),
    ];
    const weights = this.#weights.map((old, at) => (painted.#weights[at] ? share : old));
    return new Range(weights, { game: this.#game });
  }

  /** The combos of either range, each with the larger of its weights. */
  union(other: Holding): Range {
    return this.#combined("union", other);
  }

  /** The combos of both, each with the smaller. */
  intersection(other: Holding): Range {
    return this.#combined("intersection", other);
  }

  /** Each weight less the other's, but not below 0. */
  difference(other: Holding): Range {
    return this.#combined("difference", other);
  }

  /** The combos that hold none of these cards. */
  withoutCards(cards: Cards): Range {
    return this.#of(shared().run("withoutCards", [this.#weights, check.plain(cards, "cards")]));
  }

  /** Some combos, each drawn afresh by its weight from those with no `dead` card. The `seed` is random if left out. */
  sample(count = 1, options: { dead?: Cards; seed?: number } = {}): string[] {
    const checks = { dead: check.plain, seed: check.seed };
    const { dead = "", seed = check.randomSeed() } = check.only(options, checks);
    const request = [this.#weights, check.number(count, "count"), dead, seed];
    return shared().run("sampleRange", request) as string[];
  }

  #combined(operation: string, other: Holding): Range {
    const theirs = new Range(other, { game: this.#game }).#weights;
    return this.#of(shared().run("combineRanges", [operation, this.#weights, theirs]));
  }

  #of(weights: unknown): Range {
    return new Range(weights as number[], { game: this.#game });
  }

  toString(): string {
    return shared().run("formatRange", this.#weights) as string;
  }

  toJSON(): string {
    return this.toString();
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Range(${this.toString()})`;
  }
}

export type DescribeOptions = Partial<Omit<DescribeRangeRequest, "range">>;

/** Where the text may not mean what its writer expects. */
interface Noted {
  notes?: string[];
}

/** A range's size and grid, and how it hits a board. An Omaha range has no grid. */
export function describeRange(
  range: Holding,
  options?: DescribeOptions & { game?: "holdem" | "short-deck" | "short-deck-trips" },
): RangeReport & Noted;
export function describeRange(
  range: string,
  options: DescribeOptions & { game: "omaha" | "omaha-hi-lo" },
): OmahaRangeReport & Noted;
export function describeRange(
  range: Holding,
  options: DescribeOptions,
): (RangeReport | OmahaRangeReport) & Noted;
export function describeRange(range: Holding, options: DescribeOptions = {}): object {
  const request = { ...check.options(options, {})[1], range: holding(range, "range") };
  const notes: string[] = [];
  const onNote = (note: string) => notes.push(note);
  const report = shared().run("describeRange", request, { onNote }) as object;
  return notes.length > 0 ? { ...report, notes } : report;
}
