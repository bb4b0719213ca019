/** The postflop solver: starting, stopping, saving and opening a solve. */

import { useEffect } from "preact/hooks";
import type { Leak } from "riverrank";

import { placeError } from "../errors";
import { amount, amountAbove, amountBelow, count, percent, signed, significant } from "../format";
import { EXAMPLES, type Forms } from "../forms";
import { CardsField, cardsIn } from "../parts/cards";
import { Chart } from "../parts/chart";
import { Check, fieldsOf, FileButton, Messages, More, TextField } from "../parts/field";
import { gameOf } from "../parts/game";
import { OptionalPrizes } from "../parts/prizes";
import { DataTable, type Figure, Figures, Links, Panel, RangeText } from "../parts/results";
import { useLeaveWarning } from "../parts/use-window-event";
import { fromSpot, type Spot, toPercent, toSpot } from "../spots";
import { linkTo, type ToolProps } from "../url";
import { useJob } from "../work/use-job";
import { isSameSpot, type Point, type Solve, useSolution } from "../work/use-solution";
import { handOver, practiceLink } from "./practice-link";
import { Memory, SpotFields, WhyNot } from "./solver-spot";
import { Tree } from "./solver-tree";

const FIELDS = Object.keys(EXAMPLES.solver) as (keyof Forms["solver"])[];

/** A spot this small takes a moment, so it is solved unasked, and is no loss if it is replaced. */
const QUICK_MEGABYTES = 3;
/** The chart's scale is logarithmic, so it has no place for 0. */
const LEAST_PERCENT = 1e-4;

export default function SolverTool({ form, edit }: ToolProps<Forms["solver"]>) {
  const spot = toSpot(form);
  const memory = useJob("memory", spot);
  const solution = useSolution({ line: form.line, hand: form.hand });
  const { task, failure, running, solved, found, isNodePending, hasWorkToLose } = solution;

  const size = memory.isStale ? undefined : memory.value;
  const isQuick = size !== undefined && size.megabytes <= QUICK_MEGABYTES;
  const isSolved = isSameSpot(solved?.spot, spot);
  const mayReplace = () =>
    !hasWorkToLose || confirm("Replace the solution? It has not been saved.");

  const solve = () => solution.solve(spot, toPercent(form.target), isQuick ? "quick" : "asked");
  const shouldSolve =
    isQuick && !isSolved && !task && !failure && (solved?.origin ?? "quick") === "quick";
  useEffect(() => {
    if (shouldSolve) solve();
  }, [shouldSolve]);
  useEffect(solution.clearFailure, [JSON.stringify(spot), form.target]);
  useLeaveWarning(hasWorkToLose);

  const canSolve = !task && size?.fits;
  function solveOrStop({ detail: clicks }: MouseEvent) {
    // The second half of a double click is not meant for the button that the first one leaves.
    if (clicks > 1) return;
    if (running) solution.stop();
    else if (canSolve && (isSolved || mayReplace())) solve();
  }
  function adopt(opened: Spot) {
    const fields = { ...form, ...fromSpot(opened) };
    edit(fields, "new entry");
    return toSpot(fields);
  }
  const solveFrom = (line: string[]) =>
    solution.spotAfter(line, (it) => edit({ ...fromSpot(it), line: "" }, "new entry"));
  const practise = () =>
    solution.save((file) => {
      handOver(spot, file);
      location.hash = practiceLink("solver", { ...form, hand: "" });
    }, false);
  function download(file: Blob) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `${cardsIn(solved?.spot.options.board ?? "").join("")}.sol`;
    link.click();
    URL.revokeObjectURL(link.href);
  }

  const errors = placeError(memory.error ?? failure, FIELDS);
  const field = fieldsOf(form, edit, errors);
  const here = found?.node.decision ?? found?.node.cards;
  const shown = running ?? solved;
  const isOfAnotherSpot = shown !== undefined && !isSameSpot(shown.spot, spot);
  const isUnfinished = !running && solved?.status?.short_of_target === true;
  const isBusy = Boolean(task) || isNodePending || shouldSolve || memory.state === "running";
  return (
    <>
      <SpotFields
        field={field}
        board={form.board}
        cards={
          <CardsField
            {...field("board", "Board")}
            table={{ game: gameOf(form), fields: [form.board] }}
            most={5}
          />
        }
      >
        <More title="Locks: describe an opponent" used={[field("lock", ""), field("played", "")]}>
          <TextField
            {...field("lock", "Locked strategies, one a line")}
            isMultiline
            placeholder="ip river => folds 15 points more"
          />
          <Check {...field("freeze", "Freeze their other decisions, and find the best response")} />
          <TextField
            {...field("played", "Actions already taken on this street")}
            placeholder="None"
          />
        </More>
        <OptionalPrizes field={field} unit="chips" />
      </SpotFields>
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
          <WhyNot failure={memory.error} isAtField={!errors.other} />
          {isSolved && !running && solved?.hadMetTarget && (
            <Messages notes={["The target is already met. Give a lower one to solve further."]} />
          )}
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
            value={running?.done ?? solution.nodeDone}
            aria-label="Progress"
          />
        </Panel>
        {found && (!running || isSameSpot(found.of.spot, running.spot)) && (
          <div
            class={`stack ${(running ?? (isNodePending || !isSolved || isUnfinished)) ? "stale" : ""}`}
            inert={Boolean(task) || isNodePending}
          >
            {here?.leak && (
              <LeakPanel
                leak={here.leak}
                pot={here.pot_worth}
                player={here.frozen === "ip" ? "OOP" : "IP"}
              />
            )}
            <Tree
              board={found.of.spot.options.board}
              node={found.node}
              go={(line) => edit({ line: line.join() }, "new entry")}
              addLock={(lock) =>
                edit({ lock: [form.lock.trim(), lock].join("\n").trim() }, "new entry")
              }
              hand={field("hand", "Answer for one hand, even outside the range")}
            />
            {here && (
              <Links>
                {isSolved && !isUnfinished && (
                  <button type="button" class="link" onClick={practise}>
                    Practise from here
                  </button>
                )}
                {found.node.decision && found.node.line.length > 0 && (
                  <button type="button" class="link" onClick={() => solveFrom(found.node.line)}>
                    Solve on from here
                  </button>
                )}
                <a
                  href={linkTo("equity", {
                    game: form.game,
                    player: here.ranges,
                    board: here.board,
                  })}
                >
                  Equity of these ranges
                </a>
              </Links>
            )}
          </div>
        )}
      </section>
    </>
  );
}

function LeakPanel({ leak, pot, player }: { leak: Leak; pot: number; player: string }) {
  const rows = leak.changes.map((it) => [
    it.after || "the start",
    <>
      {it.class}
      <small>{!it.after.includes("*") && <RangeText text={it.combos} />}</small>
    </>,
    it.action,
    percent(it.from),
    percent(it.to),
    signed(it.gain),
  ]);
  return (
    <Panel title={`What the leak is worth to ${player}`}>
      <Figures
        figures={[
          ["With the best response", signed(leak.worth), `${percent(leak.worth / pot)} of the pot`],
          ["With no change", signed(leak.unadjusted)],
          ["The solver's own error", amount(leak.error)],
        ]}
      />
      {rows.length > 0 ? (
        <DataTable
          label="Hands that change"
          head={["After", "Hands", "Action", "From", "To", "Gain"]}
          words={3}
          rows={rows}
        />
      ) : (
        <p class="hint">No hand gains much by a change.</p>
      )}
    </Panel>
  );
}

function Convergence({ spot, points, status, iterations }: Solve) {
  const last = status ?? points.at(-1);
  if (!last) return <p class="hint">Building the tree…</p>;
  const pot = status?.pot_worth ?? spot.options.pot;
  const percentOf = ({ exploitability }: Point) => (100 * exploitability) / pot;
  // What the pot is worth in prizes is known only at the end.
  const share = status || !spot.options.prizes ? `${significant(percentOf(last))}%` : "…";
  const figures: Figure[] = [
    [
      "Exploitability",
      share,
      `${last.exploitability.toPrecision(3)} ${spot.options.prizes ? "in prizes" : "chips"}`,
    ],
    ["Iterations", count(iterations ?? last.iterations)],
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
