/** How the solvers hand a spot to the practice tool. */

import type { Forms } from "../forms";
import type { Spot } from "../spots";
import { linkTo } from "../url";

/** The postflop solution that was handed over last, so that it need not be solved again. */
let handedOver: { spot: string; file: File } | undefined;

export function handOver(spot: Spot, contents: Blob): void {
  handedOver = { spot: JSON.stringify(spot), file: new File([contents], "solution") };
}

export const solutionOf = (spot: Spot): File | undefined =>
  handedOver?.spot === JSON.stringify(spot) ? handedOver.file : undefined;

export const practiceLink = <Tool extends "preflop" | "push-fold" | "solver">(
  from: Tool,
  form: Forms[Tool],
): string =>
  linkTo("practice", { from, spot: linkTo(from, form).replace(/^[^?]*\??/, ""), skip: "yes" });
