/** The flop report: one spot on many flops, which all the cores share. */

import { useEffect, useState } from "preact/hooks";
import type { FlopReport } from "riverrank";

import { placeError } from "../errors";
import { amount, count, percent, stepOf } from "../format";
import { EXAMPLES, type Forms } from "../forms";
import { Cards } from "../parts/cards";
import { fieldsOf, Messages, TextField } from "../parts/field";
import { DataTable, Figures, Panel, Running } from "../parts/results";
import { Actions, inWords, Mix, MixBar } from "../parts/strategy";
import { toPercent, toSpot } from "../spots";
import { linkTo, type ToolProps } from "../url";
import type { Output } from "../work/runner";
import { useJob } from "../work/use-job";
import { CORES, useWorkers } from "../work/use-workers";
import { Memory, SpotFields, WhyNot } from "./solver-spot";

type Form = Forms["flops"];

const FIELDS = Object.keys(EXAMPLES.flops) as (keyof Form)[];

/** A flop with three suits and three ranks takes the most memory. */
const LARGEST_FLOP = "Ks9h6d";

/** What all the workers together may take. */
const MOST_MEGABYTES = 4000;

/** A report this small takes well under a minute, so it is made when the tool opens. */
const QUICK_MEGABYTES = 300;

export default function FlopsTool({ form, edit }: ToolProps<Form>) {
  const spot = toSpot(form);
  const study = {
    spot,
    options: { flops: form.flops.trim() || "25", after: form.line, target: toPercent(form.target) },
  };
  const memory = useJob("memory", { ...spot, options: { ...spot.options, board: LARGEST_FLOP } });
  const size = memory.isStale ? undefined : memory.value;
  const { running, failure, start, clearFailure } = useWorkers();
  const [shown, setShown] = useState<{ form: Form; report: Output<"flopReport"> }>();
  useEffect(clearFailure, [form]);

  function solve() {
    const results: string[] = [];
    if (!size?.fits) return;
    void start<string>(async (planner) => ({
      tasks: await planner.run("flopList", study),
      workers: Math.min(CORES, Math.floor(MOST_MEGABYTES / size.megabytes)),
      run: async (flop, runner, onProgress) =>
        results.push(...(await runner.run("flop", { ...study, flop }, { onProgress }))),
      finish: async (runner) => {
        if (results.length > 0)
          setShown({ form, report: await runner.run("flopReport", { ...study, results }) });
      },
    }));
  }
  const [opening] = useState(form);
  const isQuick =
    form === opening &&
    size !== undefined &&
    size.megabytes * Number(study.options.flops) <= QUICK_MEGABYTES;
  useEffect(() => {
    if (isQuick) solve();
  }, [isQuick]);

  const fault = memory.error ?? failure;
  const errors = placeError(fault?.field === "after" ? { ...fault, field: "line" } : fault, FIELDS);
  const field = fieldsOf(form, edit, errors);
  const isStale = shown !== undefined && JSON.stringify(shown.form) !== JSON.stringify(form);
  return (
    <>
      <SpotFields
        field={field}
        board=""
        cards={<TextField {...field("flops", "Flops, or how many")} isMultiline placeholder="25" />}
      />
      <section
        class="results stack"
        aria-label="Results"
        aria-busy={Boolean(running) || memory.state === "running"}
      >
        <Panel title="Solve every flop">
          <div class="buttons">
            <TextField
              {...field("line", "Report the decision after")}
              placeholder="The start, or: check"
            />
            <TextField {...field("target", "Target, as a share of the pot")} placeholder="0.5%" />
            {!running && (
              <button
                type="button"
                class={!shown || isStale ? "primary" : undefined}
                aria-disabled={!size?.fits}
                onClick={solve}
              >
                Solve
              </button>
            )}
          </div>
          {running && <Running {...running} />}
          {memory.value && !memory.error && (
            <Memory {...memory.value} isStale={memory.isStale} of="Each flop" />
          )}
          <WhyNot failure={fault} isAtField={!errors.other} />
          <Messages
            error={errors.other}
            notes={
              isStale
                ? ["The spot has changed. What follows is of the earlier one."]
                : shown?.report.notes
            }
          />
        </Panel>
        {shown && (
          <div class={`stack ${isStale || running ? "stale" : ""}`}>
            <Report {...shown} />
          </div>
        )}
      </section>
    </>
  );
}

/** Flops sort by their ranks, with the ace highest. */
const rankKey = (flop: string) =>
  [0, 2, 4].reduce((key, at) => 13 * key + "23456789TJQKA".indexOf(flop.charAt(at)), 0);

function Report({ form, report: { flops, means } }: { form: Form; report: Output<"flopReport"> }) {
  const [order, setOrder] = useState({ column: 0, isRising: false });
  const head = ["", "Weight", "OOP's EV", "Equity", ...means.actions.map(stepOf)];
  const cells = (it: Omit<FlopReport, "flop">) => [
    <MixBar actions={it.actions} />,
    percent(it.weight),
    amount(it.ev[0]),
    percent(it.equity[0]),
    ...it.actions.map(({ share }) => percent(share)),
  ];
  const key = (it: FlopReport) =>
    [
      rankKey(it.flop),
      0,
      it.weight,
      it.ev[0],
      it.equity[0],
      ...it.actions.map(({ share }) => share),
    ][order.column] ?? 0;
  const sorted = flops.toSorted((a, b) => (order.isRising ? 1 : -1) * (key(a) - key(b)));
  const by = (column: number) =>
    setOrder({ column, isRising: column === order.column && !order.isRising });
  const link = (board: string) => (
    <a href={linkTo("solver", { ...form, board })}>
      <Cards text={board} />
    </a>
  );
  return (
    <>
      <Panel title={means.decision}>
        <Actions actions={means.actions} />
        <Figures
          figures={[
            ["Flops", count(flops.length)],
            ["OOP's EV", amount(means.ev[0]), `${percent(means.equity[0])} equity`],
            ["IP's EV", amount(means.ev[1]), `${percent(means.equity[1])} equity`],
          ]}
        />
        <div
          class={`columns ${flops.length > 30 ? "crowded" : ""}`}
          role="img"
          aria-label="Each flop's actions, in the order of the table"
        >
          {sorted.map(({ flop, actions }) => (
            <div
              title={`${flop}: ${inWords(
                actions,
                actions.map((it) => it.share),
              )}`}
            >
              <span class="bar">
                <Mix actions={actions} />
              </span>
              <Cards text={flop} />
            </div>
          ))}
        </div>
        <DataTable
          label="By flop"
          isTall
          words={2}
          head={["Flop", ...head]}
          rows={sorted.map((it) => [link(it.flop), ...cells(it)])}
          sort={{ ...order, by }}
        />
        <p class="hint">
          Click a column to sort the table and the chart, or a flop to open it in the solver.
        </p>
      </Panel>
      <Panel title="By texture">
        <DataTable
          label="By texture"
          words={2}
          head={["Texture", ...head]}
          rows={means.textures.map((it) => [it.texture, ...cells(it)])}
        />
      </Panel>
    </>
  );
}
