/** Long work that several workers share, and that can be stopped with what it has so far. */

import { useState } from "preact/hooks";

import { type Failure, failureOf } from "../errors";
import { useLeaveWarning } from "../parts/use-window-event";
import { Runner } from "./runner";

/** Each worker has a copy of the tables and of its input, so more would mostly take memory. */
export const CORES = Math.max(1, Math.min(navigator.hardwareConcurrency, 8));

interface Work<Task> {
  tasks: Task[];
  workers: number;
  run: (task: Task, runner: Runner, onProgress: (done: number) => void) => Promise<unknown>;
  /** Puts together what has been found, whether or not the work was stopped. */
  finish: (runner: Runner, isStopped: boolean) => Promise<void>;
}

export function useWorkers() {
  const [running, setRunning] = useState<{ done?: number; stop: () => void }>();
  const [failure, setFailure] = useState<Failure>();
  useLeaveWarning(Boolean(running));

  /** `plan` may use a worker to list the tasks. */
  async function start<Task>(plan: (runner: Runner) => Work<Task> | Promise<Work<Task>>) {
    const { promise: stopped, resolve } = Promise.withResolvers<"stopped">();
    const [stop, runners, planner] = [() => resolve("stopped"), [] as Runner[], new Runner()];
    setFailure(undefined);
    setRunning({ stop });
    try {
      const { tasks, workers, run, finish } = await plan(planner);
      // The workers share one iterator, so each takes the next task that is left.
      const [waiting, shares] = [tasks.entries(), tasks.map(() => 0)];
      const work = async (runner: Runner) => {
        for (const [at, task] of waiting) {
          const onProgress = (share: number) => {
            shares[at] = share;
            setRunning({ stop, done: shares.reduce((sum, it) => sum + it) / tasks.length });
          };
          await run(task, runner, onProgress);
          onProgress(1);
        }
      };
      runners.push(...Array.from({ length: Math.min(workers, tasks.length) }, () => new Runner()));
      const outcome = await Promise.race([stopped, Promise.all(runners.map(work))]);
      runners.forEach((runner) => runner.end());
      await finish(planner, outcome === "stopped");
    } catch (error) {
      setFailure(failureOf(error));
    } finally {
      [planner, ...runners].forEach((runner) => runner.end());
      setRunning(undefined);
    }
  }
  return { running, failure, start, clearFailure: () => setFailure(undefined) };
}
