/** The 13 × 13 grid of starting hands. */

import { comboIndex, parseCards, Range } from "riverrank";

import { attempt } from "../errors";
import { percent } from "../format";
import { type Cell, Matrix, type MatrixProps } from "./matrix";

type HandGridProps = Omit<MatrixProps, "cells"> & { cell: (hand: string) => Partial<Cell> };

let hands: string[] | undefined;

/** Row by row from AA. */
export const allHands = (): string[] => (hands ??= new Range().grid().map(({ hand }) => hand));

export function HandGrid({ cell, ...rest }: HandGridProps) {
  const cells = allHands().map((hand) => ({ name: hand, description: hand, ...cell(hand) }));
  return <Matrix class="hands" cells={cells} {...rest} />;
}

/** A cell that is filled from the bottom up to its weight. */
export const weighted = (hand: string, weight = 0): Partial<Cell> => ({
  description: `${hand}, ${percent(weight)}`,
  class: weight > 0 ? "filled" : "empty",
  style: { "--fill": `${100 * weight}%` },
});

/** A cell in the colour of an equity, which it also shows as a number. */
export const heat = (
  name: string,
  equity: number,
  label: Cell["content"] = name,
): Partial<Cell> => ({
  description: `${name}, ${percent(equity)}`,
  class: `heat ${equity < 0.5 ? "behind" : "ahead"}`,
  style: { "--heat": `${200 * Math.abs(equity - 0.5)}%` },
  content: (
    <>
      <span>{label}</span>
      <b>{Math.round(100 * equity)}</b>
    </>
  ),
});

export const weightsOf = (range: Range): Record<string, number> =>
  Object.fromEntries(range.grid().map(({ hand, weight }) => [hand, weight]));

/** The rows whose combo is in this cell. */
export function inCell<Row extends { combo: string }>(rows: Row[], hand: string): Row[] {
  const weights = new Range(hand).weights();
  return rows.filter(({ combo }) => weights[comboIndex(combo)]);
}

/** The cell of a combo such as AhQh. */
export const cellOf = (combo: string): string | undefined =>
  attempt(() => new Range(parseCards(combo)).grid().find((it) => it.weight > 0)?.hand).value;
