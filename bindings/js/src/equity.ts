/** Equity, and the push-or-fold equilibrium that rests on it. */

import type { Cards } from "./cards.js";
import * as check from "./check.js";
import { type OnNote, type OnProgress, shared } from "./engine.js";
import type { EquityReport, EquityRequest } from "./generated.js";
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
