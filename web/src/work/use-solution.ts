/** The page's side of the one solution that the solver's worker holds. */

import { useEffect, useState } from "preact/hooks";
import type { SolveStatus } from "riverrank";

import { type Failure, failureOf } from "../errors";
import { Runner } from "./runner";
import type { Node, Spot } from "./solver";

export type Point = Pick<SolveStatus, "iterations" | "exploitability">;

/** A solve that is running, or with a `status` one that has ended. */
export interface Solve {
  spot: Spot;
  /** Whether it came from a file, or is so quick to repeat that it is no loss. */
  isExpendable: boolean;
  /** Each measurement of the exploitability. */
  points: Point[];
  done?: number;
  status?: SolveStatus;
}

export const isSameSpot = (a: Spot | undefined, b: Spot): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

/** @param line The steps to the node that is wanted, separated by commas. */
export function useSolution(line: string) {
  const [runner] = useState(() => new Runner());
  const [task, setTask] = useState<"solving" | "stopping" | "saving" | "opening">();
  const [failure, setFailure] = useState<Failure>();
  const [running, setRunning] = useState<Solve>();
  const [solved, setSolved] = useState<Solve>();
  const [saved, setSaved] = useState<Solve>();
  const [found, setFound] = useState<{ of: Solve; line: string; node: Node }>();
  const fail = (error: unknown) => setFailure(failureOf(error));

  function perform(name: typeof task, work: () => Promise<void>) {
    setTask(name);
    setFailure(undefined);
    work()
      .catch(fail)
      .finally(() => {
        setTask(undefined);
        setRunning(undefined);
      });
  }

  /** Goes on with the solution if it is of this spot, and otherwise replaces it. */
  const solve = (spot: Spot, target: string | undefined, isExpendable: boolean) =>
    perform("solving", async () => {
      const earlier = isSameSpot(solved?.spot, spot) ? solved : undefined;
      let points = earlier?.points ?? [];
      const onPartial = (point: Point & { done?: number }) => {
        if (point.exploitability !== points.at(-1)?.exploitability) points = [...points, point];
        setRunning({ spot, isExpendable, points, done: point.done });
      };
      setRunning({ spot, isExpendable, points });
      const input = { spot: earlier ? undefined : spot, target };
      const status = await runner.run("solve", input, { onPartial });
      onPartial(status);
      setSolved({ spot, isExpendable, points, status });
    });

  function stop() {
    setTask("stopping");
    runner.stop();
  }

  const save = (onFile: (file: Blob) => void) =>
    perform("saving", async () => {
      onFile(await runner.run("save", undefined));
      setSaved(solved);
    });

  /** `adopt` gets the file's spot, and gives it back as the fields now have it. */
  const open = (file: File, adopt: (spot: Spot) => Spot) =>
    perform("opening", async () => {
      const { spot, status } = await runner.run("load", file);
      setSolved({ spot: adopt(spot), isExpendable: true, points: [status], status });
    });

  // During a task the worker may hold either the old solution or a new one, so it is not asked.
  const isIdle = task === undefined;
  const isNodeCurrent = found?.of === solved && found?.line === line;
  useEffect(() => {
    if (!solved || !isIdle || isNodeCurrent) return;
    const steps = line.split(",").filter(Boolean);
    runner.run("node", steps).then((node) => setFound({ of: solved, line, node }), fail);
  }, [solved, line, isIdle]);

  return {
    ...{ task, failure, running, solved, found, solve, stop, save, open },
    isNodePending: solved !== undefined && !isNodeCurrent,
    hasWorkToLose: [running, solved].some((it) => it && !it.isExpendable && it !== saved),
    clearFailure: () => setFailure(undefined),
  };
}
