/** Ranks hands. */

import { cardNumber, type Cards, DECK_SIZE } from "./cards.js";
import * as check from "./check.js";
import { appendingTo, shared } from "./engine.js";
import type { EvaluateRequest, HandReport, PartialHandReport } from "./generated.js";

export type EvaluateOptions = Partial<Omit<EvaluateRequest, "cards">>;

export interface BatchOptions extends EvaluateOptions {
  /** A board for each hand, as card numbers laid end to end. */
  boards?: ArrayLike<number>;
  /** Gives hi-lo's lows instead, with 0 for none. */
  low?: boolean;
}

const CHECKS = { board: check.plain, game: check.text };

/**
 * Ranks five to seven cards, or in badugi one to four. In Omaha they are the hole cards alone, and it
 * needs a `board`.
 */
export function evaluate(hand: Cards, options: EvaluateOptions = {}): HandReport {
  const request = { cards: check.plain(hand, "cards"), ...check.only(options, CHECKS) };
  return shared().run("evaluate", request) as HandReport;
}

/** Ranks one to four cards, such as a stud player's up cards, on a scale of their own. */
export function evaluatePartial(
  hand: Cards,
  options: Pick<EvaluateOptions, "game"> = {},
): PartialHandReport {
  const request = {
    cards: check.plain(hand, "cards"),
    ...check.only(options, { game: check.text }),
  };
  return shared().run("evaluatePartial", request) as PartialHandReport;
}

/** Only the `strength` of a hold'em hand. From card numbers it is far quicker than `evaluate`. */
export function strength(hand: Cards): number {
  if (areNumbers(hand)) {
    const { length, 0: a, 1: b, 2: c, 3: d, 4: e } = hand;
    const [f, g] = [length > 5 ? hand[5] : 0, length > 6 ? hand[6] : 0];
    const ranked = shared().exports.strength(length, a, b, c, d, e, f, g);
    if (ranked > 0) return ranked;
  }
  return evaluate(hand).strength;
}

/** Whether these are few and small enough for the module to take unchanged. */
function areNumbers(hand: unknown): hand is ArrayLike<number> {
  if (!check.isList(hand) || hand.length > 7) return false;
  for (let at = 0; at < hand.length; at++) {
    if (!isByte(hand[at])) return false;
  }
  return true;
}

/**
 * The strength of each hand of `size` cards, from their numbers laid end to end. A `Uint8Array` is
 * the quickest. In hi-lo it is the strength of the high hand.
 */
export function evaluateBatch(
  numbers: ArrayLike<number>,
  size: number,
  options: BatchOptions = {},
): Uint16Array {
  const bytes = cardBytes(numbers, "cards");
  const hands = bytes.length / check.wholeUpTo(DECK_SIZE)(size, "size");
  if (!Number.isInteger(hands)) {
    throw new RangeError(`${bytes.length} cards do not divide into hands of ${size}`);
  }
  const { boards, ...rest } = check.only(options, {
    ...CHECKS,
    boards: cardBytes,
    low: check.flag,
  });
  if (boards && rest.board) throw new Error("give at most one of board and boards");
  const boardSize = boards && ownBoardSize(boards, hands);
  const inputs = [bytes, boards ?? new Uint8Array()].map((each) => ({ bytes: each, at: 0 }));
  const strengths = new Uint16Array(hands);
  const output = appendingTo(new Uint8Array(strengths.buffer));
  shared().run(
    "evaluateBatch",
    { hands, size, board_size: boardSize, ...rest },
    { inputs, output },
  );
  return strengths;
}

export function ownBoardSize(boards: Uint8Array, hands: number): number {
  const size = [5, 4, 3].find((each) => each * hands === boards.length);
  if (size) return size;
  throw new RangeError(
    `boards has ${boards.length} cards, not 3, 4 or 5 for each of ${hands} hands`,
  );
}

export function cardBytes(numbers: unknown, name: string): Uint8Array {
  if (check.typeName(numbers) === "Uint8Array") return numbers as Uint8Array;
  if (!check.isList(numbers)) check.refuse(numbers, name, "an array of card numbers");
  const bytes = new Uint8Array(numbers.length);
  for (let at = 0; at < bytes.length; at++) {
    const card = numbers[at];
    bytes[at] = isByte(card) ? card : cardNumber(card, `${name}[${at}]`);
  }
  return bytes;
}

const isByte = (value: unknown): value is number =>
  typeof value === "number" && (value & 0xff) === value;
