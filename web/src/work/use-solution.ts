/** The page's side of the one solution that a worker holds. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { SolveStatus } from "riverrank";

import { type Failure, failureOf } from "../errors";
import { type Spot, stepsOf } from "../spots";
import { Runner } from "./runner";
import type { Node } from "./solver";

export type Point = Pick<SolveStatus, "iterations" | "exploitability">;

/** A solve that is running, or with a `status` one that has ended. */
export interface Solve {
  spot: Spot;
  /** A quick one is no loss if it is replaced, and nor is a file's, but that is never replaced unasked. */
  origin: "quick" | "file" | "asked";
  /** Each measurement of the exploitability. */
  points: Point[];
  iterations?: number;
  done?: number;
  status?: SolveStatus;
  /** Whether the last solve had nothing to do. */
  hadMetTarget?: boolean;
}

export const isSameSpot = (a: Spot | undefined, b: Spot): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

/** @param wanted The line to the node that is wanted, and any hand to answer for. */
export function useSolution(wanted: { line: string; hand: string }) {
  // Each solution has a worker of its own, whose end frees its memory at once.
  const workers = useRef({ held: new Runner(), busy: new Runner() }).current;
  const [task, setTask] = useState<"solving" | "stopping" | "saving" | "opening">();
  const [failure, setFailure] = useState<Failure>();
  const [running, setRunning] = useState<Solve>();
  const [solved, setSolved] = useState<Solve>();
  const [saved, setSaved] = useState<Solve>();
  const [found, setFound] = useState<{ of: Solve; key: string; node: Node }>();
  const [nodeDone, setNodeDone] = useState<number>();
  const fail = (error: unknown) => setFailure(failureOf(error));

  /** The old solution stays unless the work on a new one succeeds. */
  function perform(name: typeof task, isNew: boolean, work: (runner: Runner) => Promise<void>) {
    const runner = (workers.busy = isNew ? new Runner() : workers.held);
    setTask(name);
    setFailure(undefined);
    work(runner)
      .then(() => {
        if (isNew) workers.held.end();
        workers.held = runner;
      }, fail)
      .finally(() => {
        if (runner !== workers.held) runner.end();
        setTask(undefined);
        setRunning(undefined);
      });
  }

  /** Goes on with the solution if it is of this spot, and otherwise replaces it. */
  function solve(spot: Spot, target: string | undefined, origin: Solve["origin"]) {
    const earlier = isSameSpot(solved?.spot, spot) ? solved : undefined;
    perform("solving", !earlier, async (runner) => {
      let points = earlier?.points ?? [];
      const onPartial = (point: Point & { done?: number }) => {
        // With a shift, the solve starts again once it has the equilibrium.
        points = points.filter((it) => it.iterations <= point.iterations);
        if (point.exploitability !== points.at(-1)?.exploitability) points = [...points, point];
        setRunning({ spot, origin, points, iterations: point.iterations, done: point.done });
      };
      setRunning({ spot, origin, points });
      const status = await runner.run(
        "solve",
        { spot: earlier ? undefined : spot, target },
        { onPartial },
      );
      onPartial(status);
      const hadMetTarget = earlier?.status?.iterations === status.iterations;
      setSolved({
        spot,
        origin: hadMetTarget ? earlier.origin : origin,
        points,
        status,
        hadMetTarget,
      });
    });
  }

  function stop() {
    setTask("stopping");
    workers.busy.stop();
  }

  const save = (onFile: (file: Blob) => void, isKept = true) =>
    perform("saving", false, async (runner) => {
      onFile(await runner.run("save", undefined));
      if (isKept) setSaved(solved);
    });

  /** `adopt` gets the file's spot, and gives it back as the fields now have it. */
  const open = (file: File, adopt: (spot: Spot) => Spot) =>
    perform("opening", true, async (runner) => {
      const { spot, status } = await runner.run("load", file);
      setSolved({ spot: adopt(spot), origin: "file", points: [status], status });
    });

  const [isIdle, key] = [task === undefined, JSON.stringify(wanted)];
  const isNodeCurrent = found?.of === solved && found?.key === key;
  useEffect(() => {
    if (!solved || !isIdle || isNodeCurrent) return;
    const input = { line: stepsOf(wanted.line), hand: wanted.hand.trim() || undefined };
    setNodeDone(undefined);
    workers.held
      .run("node", input, { onProgress: setNodeDone })
      .then((node) => setFound({ of: solved, key, node }), fail);
  }, [solved, key, isIdle]);

  return {
    ...{ task, failure, running, solved, found, nodeDone, solve, stop, save, open },
    isNodePending: solved !== undefined && !isNodeCurrent,
    hasWorkToLose: [running, solved].some((it) => it?.origin === "asked" && it !== saved),
    spotAfter: (line: string[], take: (spot: Spot) => void) =>
      void workers.held.run("spot", line).then(take, fail),
    clearFailure: () => setFailure(undefined),
  };
}
