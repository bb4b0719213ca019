/** Before the flop: a table, its decisions, and the way on to a flop. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { describeRange, type PreflopDecision } from "riverrank";

import { placeError } from "../errors";
import { amount, count, percent, significant, stepOf } from "../format";
import { EXAMPLES, type Forms } from "../forms";
import { CardsField } from "../parts/cards";
import { type FieldProps, fieldsOf, Messages, More, Select, TextField } from "../parts/field";
import { allHands, cellOf, HandGrid, weighted } from "../parts/hand-grid";
import { OptionalPrizes } from "../parts/prizes";
import { DataTable, Figures, Links, Panel, RangeText, Results } from "../parts/results";
import { Actions, StrategyGrid, Trail } from "../parts/strategy";
import { fromSpot, type Spot, stepsOf, toTable } from "../spots";
import { linkTo, type ToolProps } from "../url";
import type { Output } from "../work/runner";
import { type Job, useJob } from "../work/use-job";
import { practiceLink } from "./practice-link";

type Form = Forms["preflop"];

const FIELDS = Object.keys(EXAMPLES.preflop) as (keyof Form)[];
const PLAYERS = Object.fromEntries([2, 3, 4, 5, 6, 7, 8, 9].map((it) => [it, String(it)]));
const LIMPS = { "": "The small blind", none: "Nobody", all: "Everybody" };

/** With these, a flop of wide ranges and deep stacks fits in a page's memory. */
const FLOP_SIZES = { bets: "66%", raises: "3x", donks: "none", maxRaises: "1", target: "1%" };

export default function PreflopTool(props: ToolProps<Form>) {
  const { form, edit } = props;
  const table = toTable(form);
  const isPlayed = Boolean(form.played.trim());
  const job = useJob("preflop", {
    table,
    line: stepsOf(form.line),
    played: isPlayed ? form.played : undefined,
  });
  const errors = placeError(job.error, FIELDS);
  const field = fieldsOf(form, edit, errors);
  const used = (...names: (keyof Form)[]) => names.map((it) => field(it, it));
  return (
    <>
      <section class="panel inputs" aria-label="The table">
        {!form.stacks.trim() && (
          <div class="row">
            <Select
              {...field("players", "Players")}
              value={form.players || "6"}
              choices={PLAYERS}
            />
            <TextField {...field("stack", "Stack, in big blinds")} isNumber placeholder="100" />
          </div>
        )}
        <TextField
          {...field("stacks", "Or each stack, from the first to act to the big blind")}
          placeholder="40, 100, 62"
        />
        <div class="row">
          <TextField {...field("ante", "Ante")} isNumber placeholder="0" />
          <TextField {...field("bigBlindAnte", "Big blind ante")} isNumber placeholder="0" />
        </div>
        <div class="row">
          <TextField {...field("rake", "Rake")} placeholder="0%" />
          <TextField
            {...field("rakeCap", "Rake cap, in big blinds")}
            isNumber
            placeholder="No cap"
          />
        </div>
        <More
          title="Sizes, limps and blinds"
          used={used("open", "threeBet", "fourBet", "limps", "straddle", "smallBlind")}
        >
          <div class="row">
            <TextField {...field("open", "Opens")} isMultiline placeholder="Usual, or 2.5bb" />
            <Select {...field("limps", "Who may limp")} choices={LIMPS} />
          </div>
          <div class="row">
            <TextField {...field("threeBet", "3-bets")} isMultiline placeholder="Usual, or 3x" />
            <TextField {...field("fourBet", "4-bets")} isMultiline placeholder="Usual, or 2.2x" />
          </div>
          <div class="row">
            <TextField {...field("smallBlind", "Small blind")} isNumber placeholder="0.5" />
            <TextField {...field("straddle", "Straddle")} isNumber placeholder="None" />
          </div>
        </More>
        <OptionalPrizes field={field} unit="big blinds" />
        <More title="Locks, or a line as it was played" used={used("lock", "played")}>
          <TextField
            {...field("lock", "Locked ranges, one a line")}
            isMultiline
            placeholder="BTN opens 60%"
          />
          <TextField
            {...field("played", "A real line, ending with the action to look at")}
            isMultiline
            placeholder="BTN raise to 2.2, BB call"
          />
        </More>
        <p class="hint">
          No flop is played here: a model says what each is worth. Six players take about 20
          seconds.
        </p>
      </section>
      <Results job={job} error={errors.other}>
        <Solution {...props} job={job} board={field("board", "Flop")} />
      </Results>
    </>
  );
}

function Solution({
  form,
  edit,
  job,
  board,
}: ToolProps<Form> & { job: Job<Output<"preflop">>; board: FieldProps }) {
  if (!job.value) return <Panel title="Solving the table…">{null}</Panel>;
  const { summary, steps, decision, flop, ending, notes } = job.value;
  const line = steps.map((it) => it.step);
  // A click that comes while a table is being solved would start it again.
  const go = (to: string[]) => job.isStale || edit({ line: to.join() }, "new entry");
  if (!summary) {
    return (
      <Panel title="As it was played" aside={<small>{form.played}</small>}>
        {decision && (
          <Strategy
            decision={decision}
            hand={cellOf(form.hand)}
            actions={<Actions actions={decision.actions} />}
          />
        )}
        <Links>
          <button
            type="button"
            class="link"
            onClick={() => edit({ played: "", line: "" }, "new entry")}
          >
            Explore or practise this table, with the usual sizes
          </button>
        </Links>
      </Panel>
    );
  }
  const { seats } = summary;
  const seatRows = seats.map((seat, at) => {
    const opening = summary.openings.find((it) => it.seat === at);
    return [
      seat,
      opening ? percent(opening.share) : "–",
      (form.prizes ? amount : significant)(summary.ev[at] ?? 0),
      significant(summary.gain[at] ?? 0),
    ];
  });
  return (
    <>
      <Panel
        title={
          decision ? `${seats[decision.to_act]} to act` : flop ? "To the flop" : "End of the line"
        }
      >
        <Trail
          steps={steps.map(({ seat, step }) => `${seats[seat]} ${step}`)}
          onPick={(length) => go(line.slice(0, length))}
        />
        <Messages notes={notes} />
        {decision && (
          <Strategy
            decision={decision}
            hand={cellOf(form.hand)}
            actions={<Actions actions={decision.actions} onPick={(step) => go([...line, step])} />}
          />
        )}
        {flop ? <Flop flop={flop} board={board} /> : !decision && <p>{ending}</p>}
      </Panel>
      {decision && (
        <Links>
          <a href={practiceLink("preflop", { ...form, line: line.join(), hand: "" })}>
            Practise from here
          </a>
        </Links>
      )}
      <Panel title="The table">
        <DataTable
          label="Seats"
          head={[
            "Seat",
            "Opens",
            form.prizes ? "Prize equity" : "EV, in big blinds",
            "Could still gain",
          ]}
          rows={seatRows}
        />
      </Panel>
    </>
  );
}

function Strategy({
  decision,
  hand: given,
  actions: buttons,
}: {
  decision: PreflopDecision;
  hand?: string;
  actions: ComponentChildren;
}) {
  const { actions, hands = {}, pot, probability, note } = decision;
  const [visited, setVisited] = useState("");
  const [pinned, setPinned] = useState("");
  const hand =
    [pinned, visited, given ?? "", ...allHands()].find((it) => Object.hasOwn(hands, it)) ?? "";
  const { strategy = [], action_evs: evs = [] } = hands[hand] ?? {};
  return (
    <>
      {buttons}
      <Messages notes={note ? [note] : []} />
      <div class="beside">
        <StrategyGrid
          actions={actions}
          groupOf={(name) =>
            hands[name] && { strategy: hands[name].strategy, height: hands[name].weight }
          }
          selected={[hand]}
          onVisit={(it) => it in hands && setVisited(it)}
          onPick={(it) => setPinned(it === pinned ? "" : it)}
        />
        <div class="stack">
          <Figures
            figures={[
              ["Pot", count(pot)],
              ["Reached", percent(probability)],
            ]}
          />
          <DataTable
            label="The hand's strategy"
            head={[hand, "How often", "EV"]}
            rows={actions.map((it, at) => [
              stepOf(it),
              percent(strategy[at] ?? 0),
              amount(evs[at] ?? 0),
            ])}
          />
          <p class="hint">Point at a hand for its EVs. Click one to keep it in view.</p>
        </div>
      </div>
      <details>
        <summary>Each action's range, as text</summary>
        {actions.map((it) => (
          <p>
            {stepOf(it)}: <RangeText text={it.range} />
          </p>
        ))}
      </details>
    </>
  );
}

function Flop({
  flop,
  board,
}: {
  flop: Omit<Spot, "options"> & { options: Partial<Spot["options"]> };
  board: FieldProps;
}) {
  const fields = { ...fromSpot(flop), ...FLOP_SIZES };
  const side = (title: string, text: string) => {
    const { grid, weighted_combos } = describeRange(text);
    return (
      <div class="stack">
        <h3>
          {title} <small>{count(weighted_combos)} combos</small>
        </h3>
        <HandGrid label={title} cell={(hand) => weighted(hand, grid[hand])} />
      </div>
    );
  };
  return (
    <>
      <Figures
        figures={[
          ["Pot", fields.pot],
          ["Stack behind", [fields.stack, fields.ipStack].filter(Boolean).join(" and ")],
        ]}
      />
      <CardsField {...board} table={{ game: "holdem", fields: [board.value] }} most={5} />
      <div class="buttons">
        <a class="button primary" href={linkTo("solver", { ...fields, board: board.value })}>
          Open this flop in the solver
        </a>
        {!fields.prizes && (
          <a class="button" href={linkTo("flops", { ...fields, flops: "25" })}>
            Report on many flops
          </a>
        )}
      </div>
      <div class="beside even">
        {side("Out of position", flop.oop)}
        {side("In position", flop.ip)}
      </div>
    </>
  );
}
