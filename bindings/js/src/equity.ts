/** Equity. */

import { type Cards, DECK_SIZE, formatCards, parseCards } from "./cards.js";
import * as check from "./check.js";
import { appendingTo, type OnNote, type OnProgress, shared } from "./engine.js";
import { cardBytes, ownBoardSize } from "./evaluate.js";
import type { EquityBatchRequest, EquityReport, EquityRequest } from "./generated.js";
import { holding, type Holding } from "./range.js";

interface Callbacks {
  onProgress?: OnProgress;
  /** The default is `console.warn`. */
  onNote?: OnNote;
}

export type EquityOptions = Partial<Omit<EquityRequest, "players">> & Callbacks;
export type ComboOptions = Pick<EquityOptions, "game" | "dead"> & Callbacks;

/**
 * Each player's share of the pot, for two to ten players. Unless an option chooses the method, it is
 * exact whenever that is a few seconds' work, and otherwise sampled.
 */
export function equity(players: readonly Holding[], options: EquityOptions = {}): EquityReport {
  const [callbacks, fields] = check.options(options, check.CALLBACKS);
  const request = { ...fields, players: check.listOf(holding)(players, "players") };
  return shared().run("equity", request, callbacks) as EquityReport;
}

/**
 * The exact equity of each of the 1,326 combos against a range, in the order of `comboIndex`.
 * It is NaN for a combo that cannot be dealt.
 */
export function comboEquities(
  board: Cards,
  range: Holding,
  options: ComboOptions = {},
): Float64Array {
  const { game, dead, ...callbacks } = check.only(options, {
    game: check.text,
    dead: check.plain,
    ...check.CALLBACKS,
  });
  const request = {
    game,
    dead,
    board: check.plain(board, "board"),
    range: holding(range, "range"),
  };
  const equities = shared().run("comboEquities", request, callbacks) as (number | null)[];
  return Float64Array.from(equities, (share) => share ?? NaN);
}

export interface EquityBatchOptions extends Partial<EquityBatchRequest>, Callbacks {
  /** The hands in each row, which play each other. The default is 1. */
  players?: number;
  /** A board that all rows share, or one for each, as card numbers laid end to end. */
  board?: Cards;
  boards?: ArrayLike<number>;
}

/** The equity of each hand of `size` cards, from their numbers laid end to end. It is exact, unless it has `samples`. */
export function equityBatch(
  numbers: ArrayLike<number>,
  size: number,
  options: EquityBatchOptions = {},
): Float64Array {
  const [{ players = 1, board, boards, against, ...callbacks }, fields] = check.options(options, {
    players: check.wholeUpTo(10),
    board: (cards: unknown) => Uint8Array.from(parseCards(formatCards(cards as Cards))),
    boards: cardBytes,
    against: holding,
    ...check.CALLBACKS,
  });
  if (board && boards) throw new Error("give at most one of board and boards");
  const hands = cardBytes(numbers, "cards");
  const count = Math.floor(hands.length / Math.max(1, check.wholeUpTo(DECK_SIZE)(size, "size")));
  const boardSize = boards ? ownBoardSize(boards, count / players) : (board?.length ?? 0);
  const inputs = [hands, boards ?? board ?? new Uint8Array()].map((bytes) => ({ bytes, at: 0 }));
  const equities = new Float64Array(count);
  const output = appendingTo(new Uint8Array(equities.buffer));
  const request = [{ ...fields, against }, size, boardSize, players];
  shared().run("equityBatch", request, { inputs, output, ...callbacks });
  return equities;
}

/** How a combo's equity on the river is spread over the runouts: E[HS], E[HS²], and the shares in equal bins. */
export interface HandStrength {
  mean: number;
  mean_square: number;
  histogram: number[];
}

/**
 * Each combo's features for card abstraction, in the order of `comboIndex`, or `null` if it cannot be dealt. The
 * opponent has a random hand, or the range that it is `against`.
 */
export function handStrengths(
  board: Cards,
  options: ComboOptions & { bins?: number; against?: Holding } = {},
): (HandStrength | null)[] {
  const checks = { game: check.text, dead: check.plain, bins: check.plain, against: holding };
  const given = check.only(options, { ...checks, ...check.CALLBACKS });
  const { game = "holdem", dead = "", bins = 10, against = null, ...callbacks } = given;
  const request = [game, check.plain(board, "board"), dead, against, bins];
  const rows = shared().run("handStrengths", request, callbacks) as (
    [number, number, number[]] | null
  )[];
  return rows.map((row) => row && { mean: row[0], mean_square: row[1], histogram: row[2] });
}
