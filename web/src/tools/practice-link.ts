/** How the solvers hand a spot to the practice tool. */

import type { Forms } from "../forms";
import { linkTo } from "../url";

/** The latest postflop solution, by its spot, so that it need not be solved again. */
export const handedOver = {
  key: "",
  file: undefined as Blob | undefined,
  set(key: string, file: Blob) {
    Object.assign(this, { key, file });
  },
  get(key: string): Blob | undefined {
    return key === this.key ? this.file : undefined;
  },
};

export const practiceLink = <Tool extends "preflop" | "push-fold" | "solver">(
  from: Tool,
  form: Forms[Tool],
): string =>
  linkTo("practice", { from, spot: linkTo(from, form).replace(/^[^?]*\??/, ""), skip: "yes" });
