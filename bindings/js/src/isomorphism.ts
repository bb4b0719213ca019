/** Suit isomorphism: hands that differ only in their suits play alike. */

import type { Cards, Game } from "./cards.js";
import * as check from "./check.js";
import { shared } from "./engine.js";
import type { Canonical } from "./generated.js";

const gameOf = (options: unknown) => check.only(options, { game: check.text }).game ?? "holdem";

/** Renames the suits of a board, in the order dealt, and of a hand. The flop becomes one of {@link flops}. */
export function canonical(board: Cards, hand: Cards = ""): Canonical {
  const cards = [check.plain(board, "board"), check.plain(hand, "hand")];
  return shared().run("isomorphism.canonical", cards) as Canonical;
}

/** The 1,755 strategically different flops, each with how many of the 22,100 it stands for. */
export function flops(options: { game?: Game } = {}): Map<string, number> {
  return new Map(shared().run("isomorphism.flops", gameOf(options)) as [string, number][]);
}

/** Numbers the classes of hands that are dealt in some rounds, such as `[2, 3, 1]`, from 0 and without gaps. */
export class Indexer {
  readonly classCount: number;
  readonly #deal: unknown[];

  constructor(rounds: ArrayLike<number>, options: { game?: Game } = {}) {
    this.#deal = [gameOf(options), check.listOf(check.wholeUpTo(52))(rounds, "rounds")];
    this.classCount = this.#ask("count", 0) as number;
    if (!Number.isSafeInteger(this.classCount)) {
      throw new RangeError("the rounds have more classes than JavaScript's numbers can count");
    }
  }

  /** The class of a hand: the first round's cards, then the second's, and so on. */
  index(hand: Cards): number {
    return this.#ask("index", check.plain(hand, "hand")) as number;
  }

  /** The canonical hand of a class, as card numbers. */
  hand(index: number): number[] {
    return this.#ask("hand", check.number(index, "index")) as number[];
  }

  #ask(name: string, argument: unknown): unknown {
    return shared().run(`isomorphism.${name}`, [...this.#deal, argument]);
  }
}
