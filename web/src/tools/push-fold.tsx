/** Push or fold: heads-up with equal stacks, or for a whole table. */

import { type PushFoldDecision, type PushFoldReport, Range } from "riverrank";

import { type Failure, placeError } from "../errors";
import { amount, percent, significant, toNumber, unlessEmpty } from "../format";
import { EXAMPLES, type Forms } from "../forms";
import { fieldsOf, Messages, More, Select, TextField } from "../parts/field";
import { HandGrid, weighted, weightsOf } from "../parts/hand-grid";
import { OptionalPrizes } from "../parts/prizes";
import { DataTable, Figures, Links, Panel, RangeText, Results } from "../parts/results";
import { Actions, StrategyGrid, Trail } from "../parts/strategy";
import { stepsOf, toPushFold } from "../spots";
import type { ToolProps } from "../url";
import { useJob } from "../work/use-job";
import { practiceLink } from "./practice-link";

type Props = ToolProps<Forms["push-fold"]>;

const FIELDS = Object.keys(EXAMPLES["push-fold"]) as (keyof Props["form"])[];
const KINDS = {
  table: "2 to 9 players, with any stacks",
  "heads-up": "Heads-up, with equal stacks",
};

/** A link from the first release has only a stack and an ante. */
const isHeadsUp = ({ stack, stacks }: Props["form"]) => stack !== "" && !stacks;

export default function PushFoldTool(props: Props) {
  return isHeadsUp(props.form) ? <HeadsUp {...props} /> : <Table {...props} />;
}

function Fields({ form, edit, failure }: Props & { failure?: Failure }) {
  const field = fieldsOf(form, edit, placeError(failure, FIELDS));
  const blank = Object.fromEntries(FIELDS.map((it) => [it, ""]));
  const choose = (kind: string) =>
    edit(kind === "table" ? EXAMPLES["push-fold"] : { ...blank, stack: "10" }, "new entry");
  return (
    <section class="panel inputs" aria-label="The table">
      <Select
        label="Table"
        choices={KINDS}
        value={isHeadsUp(form) ? "heads-up" : "table"}
        onChange={choose}
      />
      {isHeadsUp(form) ? (
        <div class="row">
          {/* A space keeps the tool heads-up while the field is empty. */}
          <TextField
            {...field("stack", "Stack, in big blinds")}
            value={form.stack.trim()}
            onChange={(stack) => edit({ stack: stack || " " })}
            isNumber
          />
          <TextField {...field("ante", "Ante, in big blinds")} isNumber placeholder="0" />
        </div>
      ) : (
        <>
          <TextField
            {...field("stacks", "Stacks in big blinds, from the first to act to the big blind")}
          />
          <div class="row">
            <TextField {...field("ante", "Ante, in big blinds")} isNumber placeholder="0" />
            <TextField {...field("bigBlindAnte", "Big blind ante")} isNumber placeholder="0" />
          </div>
          <OptionalPrizes field={field} unit="big blinds" />
          <More title="Locks" used={[field("lock", "")]}>
            <TextField
              {...field("lock", "Locked ranges, one a line")}
              isMultiline
              placeholder="BB calls TT+,AQ+"
            />
          </More>
        </>
      )}
      <p class="hint">
        Each player goes all in or folds. A stack is from before posting. A cell that is partly
        filled is played that often.
      </p>
    </section>
  );
}

function HeadsUp(props: Props) {
  const { form } = props;
  const job = useJob("headsUp", {
    stack: toNumber(form.stack),
    ante: unlessEmpty(form.ante, toNumber),
  });
  return (
    <>
      <Fields {...props} failure={job.error} />
      <Results job={job} error={placeError(job.error, FIELDS).other}>
        {job.value && (
          <>
            <div class="beside even">
              <Side title="The small blind pushes" {...job.value.push} />
              <Side title="The big blind calls" {...job.value.call} />
            </div>
            <Figures
              figures={[
                ["The small blind's mean gain", significant(job.value.value), "big blinds a hand"],
              ]}
            />
            <Links>
              <a href={practiceLink("push-fold", form)}>Practise this table</a>
            </Links>
          </>
        )}
      </Results>
    </>
  );
}

function Side({ title, share, range }: PushFoldReport["push"] & { title: string }) {
  const weights = weightsOf(new Range(range || {}));
  return (
    <Panel title={`${title} ${percent(share)}`}>
      <HandGrid label={title} cell={(hand) => weighted(hand, weights[hand])} />
      <RangeText text={range} />
    </Panel>
  );
}

function Table(props: Props) {
  const { form, edit } = props;
  const job = useJob("pushFold", toPushFold(form));
  const { decisions = [], seats = [], ev = [], gain_bound = [], notes } = job.value ?? {};
  const after = (line: string[]) => decisions.find((it) => it.after.join() === line.join());
  // A line may be of another table, so it is followed as far as it goes.
  const line = stepsOf(form.line).filter((_, at, all) => after(all.slice(0, at)));
  const [decision, go] = [after(line), (to: string[]) => edit({ line: to.join() }, "new entry")];
  const rows = seats.map((seat, at) => {
    const first = after(Array<string>(at).fill("fold"));
    return [
      seat,
      first ? percent(first.actions[1].share) : "–",
      (form.prizes ? amount : significant)(ev[at] ?? 0),
      significant(gain_bound[at] ?? 0),
    ];
  });
  return (
    <>
      <Fields {...props} failure={job.error} />
      <Results job={job} error={placeError(job.error, FIELDS).other}>
        {job.value && (
          <>
            <Panel title={decision ? `${seats[decision.to_act]} to act` : "End of the line"}>
              <Trail
                steps={line.map(
                  (step, at) => `${seats[after(line.slice(0, at))?.to_act ?? at]} ${step}`,
                )}
                onPick={(length) => go(line.slice(0, length))}
              />
              <Messages notes={notes} />
              {decision ? (
                <Decision decision={decision} onPick={(step) => go([...line, step])} />
              ) : (
                <p>Nobody else acts.</p>
              )}
            </Panel>
            <Links>
              <a href={practiceLink("push-fold", { ...form, line: decision ? line.join() : "" })}>
                Practise from here
              </a>
            </Links>
            <Panel title="The table">
              <DataTable
                label="Seats"
                head={[
                  "Seat",
                  "Pushes first in",
                  form.prizes ? "Prize equity" : "EV, in big blinds",
                  "Could gain at most",
                ]}
                rows={rows}
              />
            </Panel>
          </>
        )}
      </Results>
    </>
  );
}

function Decision({
  decision: { actions, after },
  onPick,
}: {
  decision: PushFoldDecision;
  onPick: (step: string) => void;
}) {
  const weights = weightsOf(new Range(actions[1].range || {}));
  const named = after.includes("all in")
    ? [actions[0], { ...actions[1], action: "call" }]
    : actions;
  return (
    <>
      <Actions actions={named} onPick={(step) => onPick(step === "call" ? "all in" : step)} />
      <div class="beside">
        <StrategyGrid
          actions={named}
          groupOf={(hand) => ({ strategy: [1 - (weights[hand] ?? 0), weights[hand] ?? 0] })}
          selected={[]}
        />
        <p>
          All in with <RangeText text={actions[1].range || "nothing"} />
        </p>
      </div>
    </>
  );
}
