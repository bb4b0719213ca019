/** Prize equity, and push or fold. */

import * as check from "./check.js";
import { type OnNote, type OnProgress, shared } from "./engine.js";
import type * as types from "./generated.js";

interface Callbacks {
  onProgress?: OnProgress;
  /** The default is `console.warn`. */
  onNote?: OnNote;
}

export type IcmOptions = Partial<Omit<types.IcmRequest, "stacks">> & {
  prizes: check.Amounts;
  onNote?: OnNote;
};
export type PushFoldOptions = { stack: number; ante?: number } & Callbacks;
export type PushFoldTableOptions = Partial<Omit<types.PushFoldRequest, "stack">> & {
  stacks: check.Amounts;
} & Callbacks;

/** Each stack's prize equity, by the independent chip model. */
export function icm(stacks: check.Amounts, options: IcmOptions): types.IcmReport {
  const [callbacks, fields] = check.options(options, { onNote: check.callback });
  const request = { ...fields, stacks: check.plain(stacks, "stacks") };
  return shared().run("icm", request, callbacks) as types.IcmReport;
}

/** The heads-up equilibrium of all in or fold, when both players have one `stack`. */
export function pushFold(options: PushFoldOptions): types.PushFoldReport;
/** The ranges to push and to call with at a table of 2 to 9 `stacks`, for chips or for prizes. */
export function pushFold(options: PushFoldTableOptions): types.PushFoldTableReport;
export function pushFold(options: PushFoldOptions | PushFoldTableOptions): unknown {
  const [callbacks, fields] = check.options(options, check.CALLBACKS);
  return shared().run("pushFold", fields, callbacks);
}
