/** Cards as text and as numbers. */

import * as check from "./check.js";
import { shared } from "./engine.js";

/** Text such as `"AsKd"`, or a list of card texts or numbers. `2c` is 0, `2d` is 1 and `As` is 51. */
export type Cards = string | ArrayLike<string | number>;

/** The program's aliases, such as `plo` and `6+`, work too. */
export type Game =
  | "holdem"
  | "omaha"
  | "omaha-hi-lo"
  | "short-deck"
  | "short-deck-trips"
  | "stud"
  | "stud-hi-lo"
  | "razz"
  | "draw"
  | "deuce-to-seven"
  | "badugi"
  | (string & {});

export const DECK_SIZE = 52;

export const cardNumber = check.wholeUpTo(DECK_SIZE - 1);

/** The numbers of some distinct cards, in the order written. */
export function parseCards(text: string): number[] {
  return shared().run("parseCards", check.text(text, "text")) as number[];
}

/** Some distinct cards as text, in the order given. */
export function formatCards(hand: Cards): string {
  return shared().run("formatCards", check.plain(hand, "cards")) as string;
}

/** The place of two cards among the 1,326 combos, in PioSOLVER's order. */
export function comboIndex(combo: Cards): number {
  return shared().run("comboIndex", check.plain(combo, "combo")) as number;
}
