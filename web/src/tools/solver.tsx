/** The postflop solver: starting, stopping, saving and opening a solve. */

import { useEffect } from "preact/hooks";

import { placeError } from "../errors";
import { amountAbove, amountBelow, count, significant, unlessEmpty } from "../format";
import { cardsIn } from "../parts/cards";
import { Chart } from "../parts/chart";
import { FileButton, Messages, TextField } from "../parts/field";
import { type Figure, Figures, Panel } from "../parts/results";
import type { ToolProps } from "../url";
import type { Spot } from "../work/solver";
import { useJob } from "../work/use-job";
import { isSameSpot, type Point, type Solve, useSolution } from "../work/use-solution";
import {
  fromSpot,
  SPOT_FIELDS,
  type SolverForm,
  SpotFields,
  toPercent,
  toSpot,
} from "./solver-spot";
import { Tree } from "./solver-tree";

export { SOLVER_EXAMPLE } from "./solver-spot";

/** A spot this small takes a moment, so it is solved unasked, and is no loss if it is replaced. */
const QUICK_MEGABYTES = 3;
/** The chart's scale is logarithmic, so it has no place for 0. */
const LEAST_PERCENT = 1e-4;

export function SolverTool({ form, edit }: ToolProps<SolverForm>) {
  const spot = toSpot(form);
  const memory = useJob("memory", spot);
  const solution = useSolution(form.line);
  const { task, failure, running, solved, found, isNodePending, hasWorkToLose } = solution;

  const size = memory.isStale ? undefined : memory.value;
  const isQuick = size !== undefined && size.megabytes <= QUICK_MEGABYTES;
  const isSolved = isSameSpot(solved?.spot, spot);
  const mayReplace = () =>
    !hasWorkToLose || confirm("Replace the solution? It has not been saved.");

  const solve = () => solution.solve(spot, unlessEmpty(form.target, toPercent), isQuick);
  const shouldSolve = isQuick && !isSolved && !task && !failure && !hasWorkToLose;
  useEffect(() => {
    if (shouldSolve) solve();
  }, [shouldSolve]);
  useEffect(solution.clearFailure, [JSON.stringify(spot), form.target]);
  useEffect(() => {
    const warn = (event: Event) => hasWorkToLose && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [hasWorkToLose]);

  const canSolve = !task && size?.fits;
  function solveOrStop({ detail: clicks }: MouseEvent) {
    // The second half of a double click is not meant for the button that the first one leaves.
    if (clicks > 1) return;
    if (running) solution.stop();
    else if (canSolve && (isSolved || mayReplace())) solve();
  }
  function adopt(opened: Spot) {
    const fields = fromSpot(opened, form.target);
    edit(fields);
    return toSpot(fields);
  }
  function download(file: Blob) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `${cardsIn(solved?.spot.options.board ?? "").join("")}.sol`;
    link.click();
    URL.revokeObjectURL(link.href);
  }

  const errors = placeError(memory.error ?? failure, SPOT_FIELDS);
  const shown = running ?? solved;
  const isOfAnotherSpot = shown !== undefined && !isSameSpot(shown.spot, spot);
  const isUnfinished = !running && solved?.status?.short_of_target === true;
  const isBusy = Boolean(task) || isNodePending || shouldSolve || memory.state === "running";
  return (
    <>
      <SpotFields form={form} edit={edit} errors={errors} />
      <section class="results stack" aria-label="Results" aria-busy={isBusy}>
        <Panel title="Solve">
          <div class="buttons">
            <TextField
              label="Target, as a share of the pot"
              placeholder="0.5%"
              value={form.target}
              onChange={(target) => edit({ target })}
              error={errors.target}
            />
            <button
              type="button"
              class={running || !isSolved || isUnfinished ? "primary" : undefined}
              aria-disabled={running ? task === "stopping" : !canSolve}
              onClick={solveOrStop}
            >
              {running
                ? task === "stopping"
                  ? "Stopping…"
                  : "Stop"
                : isSolved
                  ? "Solve further"
                  : "Solve"}
            </button>
            <button
              type="button"
              disabled={!solved || Boolean(task)}
              onClick={() => solution.save(download)}
            >
              Save
            </button>
            <FileButton
              label="Open…"
              kind="file"
              disabled={Boolean(task)}
              onFiles={([file]) => file && mayReplace() && solution.open(file, adopt)}
            />
          </div>
          {memory.value && !memory.error && <Memory {...memory.value} isStale={memory.isStale} />}
          <Messages
            error={errors.other}
            notes={
              isOfAnotherSpot && !memory.isStale && !shouldSolve
                ? ["The spot has changed. What follows is of the earlier one."]
                : []
            }
          />
          {isUnfinished && (
            <Messages error="This solve was stopped short of its target, so what follows is not a solution yet. Solve further to finish it." />
          )}
          {shown && (
            <div class={isOfAnotherSpot ? "stale" : undefined}>
              <Convergence {...shown} />
            </div>
          )}
          <progress
            class={(task ?? isNodePending) ? undefined : "idle"}
            value={running?.done}
            aria-label="Progress"
          />
        </Panel>
        {found && (
          <div
            class={(running ?? (isNodePending || !isSolved || isUnfinished)) ? "stale" : undefined}
            inert={Boolean(task) || isNodePending}
          >
            <Tree
              board={found.of.spot.options.board}
              node={found.node}
              go={(line) => edit({ line: line.join() }, "new entry")}
            />
          </div>
        )}
      </section>
    </>
  );
}

function Memory(props: { megabytes: number; fits: boolean; isStale: boolean }) {
  const { megabytes, fits, isStale } = props;
  const needs = `This spot needs ${count(megabytes)} MB of memory`;
  const advice =
    "which is more than a page may have: use fewer sizes, narrower ranges or a later street";
  return (
    <div class={isStale ? "stale" : undefined}>
      {fits ? <p class="hint">{needs}.</p> : <Messages error={`${needs}, ${advice}.`} />}
    </div>
  );
}

function Convergence({ spot, points, status }: Solve) {
  const last = status ?? points.at(-1);
  if (!last) return <p class="hint">Building the tree…</p>;
  const percentOf = ({ exploitability }: Point) => (100 * exploitability) / spot.options.pot;
  const figures: Figure[] = [
    [
      "Exploitability",
      `${significant(percentOf(last))}%`,
      `${last.exploitability.toPrecision(3)} chips`,
    ],
    ["Iterations", count(last.iterations)],
  ];
  if (status?.bracket) {
    figures.push([
      "OOP's true EV",
      `${amountBelow(status.bracket[0])} to ${amountAbove(status.bracket[1])}`,
    ]);
  }
  return (
    <div class="beside even">
      <Figures figures={figures} />
      {points.length > 1 && (
        <Chart
          xTitle="iterations"
          yTitle="Exploitability"
          xs={points.map(({ iterations }) => iterations)}
          lines={[
            {
              name: "% of the pot",
              ys: points.map((it) => Math.max(LEAST_PERCENT, percentOf(it))),
            },
          ]}
          height={110}
          isLogarithmic
          formatY={(tick) => `${significant(tick)}%`}
        />
      )}
    </div>
  );
}
