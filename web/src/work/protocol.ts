/** The messages between the page and a worker. */

import type { Failure } from "../errors";

export type Request =
  { id: number; name: string; input: unknown; module: WebAssembly.Module } | "stop";

/** Has one of the optional fields. A `result` or an `error` ends the job. */
export interface Reply {
  id: number;
  done?: number;
  partial?: unknown;
  result?: { value: unknown };
  error?: Failure;
}

export interface Listeners<Partial = unknown> {
  /** Gets the share of the work that is done. */
  onProgress: (done: number) => void;
  /** Gets what can be shown before the job ends. */
  onPartial: (partial: Partial) => void;
}

/** A job's second argument. */
export interface Context<Partial = unknown> extends Listeners<Partial> {
  signal: AbortSignal;
}
