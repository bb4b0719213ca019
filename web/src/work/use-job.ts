/** Keeps a job's result in step with its input. */

import { useEffect, useMemo, useState } from "preact/hooks";

import { type Failure, failureOf } from "../errors";
import { type Input, type Output, Runner } from "./runner";
import type { Jobs } from "./worker";

/** A pause in typing or painting that is worth starting work for. */
const DELAY_MS = 80;

/** An error stays this long after an edit, so that one which is still there does not flicker. */
const ERROR_MS = 400;

interface Progress<Value> {
  /** The latest result. It is kept, as stale, through later edits and errors. */
  value?: Value;
  isStale: boolean;
  state: "running" | "finished" | "cancelled";
  error?: Failure;
  done?: number;
}

export interface Job<Value = unknown> extends Progress<Value> {
  cancel: () => void;
  restart: () => void;
}

const STARTING = { state: "running", isStale: true, done: undefined } as const;

/** Runs the job in a worker of its own, and again whenever `keys` change, cancelling any earlier run. */
export function useJob<Name extends keyof Jobs>(
  name: Name,
  input: Input<Name>,
  keys: unknown[] = [JSON.stringify(input)],
): Job<Output<Name>> {
  type Changes = Partial<Progress<Output<Name>>>;
  const [runner] = useState(() => new Runner());
  const [restarts, setRestarts] = useState(0);
  const run = useMemo(() => new AbortController(), [...keys, restarts]);
  const [latest, setLatest] = useState<Progress<Output<Name>> & { of?: AbortController }>(STARTING);

  // What an earlier run left is stale from the very first render with new keys.
  const inThisRun = (old: typeof latest) =>
    old.of === run ? old : { ...old, ...STARTING, of: run };
  function update(changes: Changes) {
    if (!run.signal.aborted) setLatest((old) => ({ ...inThisRun(old), ...changes }));
  }

  useEffect(() => () => runner.end(), []);
  useEffect(() => {
    const show = (value: unknown) =>
      update({ value: value as Output<Name>, isStale: false, error: undefined });
    const forgetError = () =>
      setLatest((old) =>
        old.of === run && old.state !== "running" ? old : { ...old, error: undefined },
      );
    const start = () => {
      runner.cancel();
      runner
        .run(name, input, {
          onProgress: (done) => update({ done, error: undefined }),
          onPartial: show,
        })
        .then(show, (error: unknown) => update({ error: failureOf(error) }))
        .finally(() => update({ state: "finished" }));
    };
    const timers = [setTimeout(start, latest.of ? DELAY_MS : 0), setTimeout(forgetError, ERROR_MS)];
    run.signal.onabort = () => timers.forEach(clearTimeout);
    return () => run.abort();
  }, [run]);

  function cancel() {
    update({ state: "cancelled", error: undefined });
    run.abort();
    runner.cancel();
  }
  return { ...inThisRun(latest), cancel, restart: () => setRestarts(restarts + 1) };
}
