/** The strategy at one decision, and the locks that are made by pointing at it. */

import { useState } from "preact/hooks";
import type { ComboStrategy, PostflopReport } from "riverrank";

import { amount, count, percent, significant, stepOf } from "../format";
import { Cards, cardsIn } from "../parts/cards";
import { type FieldProps, Select, TextField } from "../parts/field";
import { allHands, cellOf, inCell } from "../parts/hand-grid";
import { DataTable, Figures } from "../parts/results";
import { MixBar, StrategyGrid } from "../parts/strategy";
import type { Node } from "../work/solver";

/** With more, the table of combos is too wide to go beside the grid. */
const MOST_ACTIONS_BESIDE = 3;

interface Props extends Node {
  decision: PostflopReport;
  addLock: (lock: string) => void;
  hand: FieldProps;
}

/** The cells and the classes that a new lock is for. */
type Chosen = Record<"hands" | "classes", string[]>;

const toggled = (list: string[], name: string) =>
  list.includes(name) ? list.filter((it) => it !== name) : [...list, name];

const comboRow = (combo: ComboStrategy) => [
  <>
    <Cards text={combo.combo} />
    <small>{combo.weight > 0 ? `weight ${count(combo.weight)}` : "not in the range"}</small>
  </>,
  ...combo.strategy.map((share, index) => (
    <>
      {percent(share)}
      <small>
        {typeof combo.action_evs[index] === "number" ? amount(combo.action_evs[index]) : "–"}
      </small>
    </>
  )),
  <>
    {percent(combo.equity)}
    <small>{amount(combo.ev)}</small>
  </>,
];

export function Strategy({ decision, line, reach = {}, handError, addLock, hand: asked }: Props) {
  const { grid, ev, equity, actions } = decision;
  const [visited, setVisited] = useState("");
  const [pinned, setPinned] = useState("");
  const [chosen, setChosen] = useState<Chosen>();
  const hand = [pinned, visited, cellOf(asked.value) ?? "", ...allHands()].find((it) =>
    Object.hasOwn(grid, it),
  );
  const steps = actions.map(stepOf);

  const classes = Object.entries({ ...decision.made, ...decision.draws }).map(([name, group]) => [
    chosen ? (
      <label class="check">
        <input
          type="checkbox"
          checked={chosen.classes.includes(name)}
          onChange={() => setChosen({ ...chosen, classes: toggled(chosen.classes, name) })}
        />
        {name}
      </label>
    ) : (
      name
    ),
    <MixBar actions={actions} strategy={group.strategy} />,
    count(group.weight),
    ...group.strategy.map(percent),
  ]);
  function pick(name: string) {
    if (!chosen) setPinned(name === pinned ? "" : name);
    else if (name in grid) setChosen({ ...chosen, hands: toggled(chosen.hands, name) });
  }

  return (
    <>
      <Figures
        figures={[
          ["Pot", count(decision.pot)],
          ["OOP's EV", amount(ev[0]), `${percent(equity[0])} equity`],
          ["IP's EV", amount(ev[1]), `${percent(equity[1])} equity`],
          [
            "Exploitability from here",
            `${significant((100 * decision.decision_exploitability) / decision.pot)}%`,
            decision.solved_again ? "solved again for these ranges" : "of this pot",
          ],
        ]}
      />
      {decision.hand && (
        <DataTable
          label="The hand's strategy"
          head={["Your hand", ...steps, "Equity"]}
          rows={[comboRow(decision.hand)]}
        />
      )}
      <div class="lock-maker">
        <button
          type="button"
          aria-expanded={Boolean(chosen)}
          onClick={() => setChosen(chosen ? undefined : { hands: [], classes: [] })}
        >
          Lock hands…
        </button>
        {chosen && (
          <NewLock
            {...{ decision, line, chosen }}
            onDone={(lock) => {
              setChosen(undefined);
              addLock(lock);
            }}
          />
        )}
      </div>
      <div class={steps.length > MOST_ACTIONS_BESIDE ? "stack" : "beside wide"}>
        <div>
          <StrategyGrid
            actions={actions}
            groupOf={(name) => grid[name] && { strategy: grid[name].strategy, height: reach[name] }}
            selected={chosen?.hands ?? [hand]}
            onVisit={(it) => it in grid && setVisited(it)}
            onPick={pick}
          />
          <p class="hint">
            A cell is partly filled if only part of its hands get here. Click one to keep its combos
            in view.
          </p>
        </div>
        <div>
          <DataTable
            label="Strategy by combo"
            head={[hand, ...steps, "Equity"]}
            rows={(hand ? inCell(decision.combos, hand) : []).map(comboRow)}
            isTall
          />
          <p class="hint">
            Under each frequency is that action's EV, and under the equity the combo's.
          </p>
        </div>
      </div>
      <DataTable
        label="Strategy by class"
        head={["Class", "", "Combos", ...steps]}
        words={2}
        rows={classes}
      />
      <OneHand {...asked} error={handError} />
    </>
  );
}

/** It asks only once a whole hand is typed, since an answer can take a while. */
function OneHand({ value, onChange, error, label }: FieldProps) {
  const [typed, setTyped] = useState<string>();
  function type(text: string) {
    setTyped(text);
    if (!text.trim() || cardsIn(text).length === 2) onChange(text);
  }
  return (
    <TextField
      label={label}
      value={typed ?? value}
      onChange={type}
      error={error}
      placeholder="AhQh"
    />
  );
}

const SHIFTS = ["5", "10", "15", "25"].flatMap((points) => [
  `${points} points more`,
  `${points} points less`,
]);

function NewLock(props: {
  decision: PostflopReport;
  line: string[];
  chosen: Chosen;
  onDone: (lock: string) => void;
}) {
  const { decision, line, chosen } = props;
  const steps = decision.actions.map(stepOf);
  const street = ["flop", "turn", "river"][decision.board.length / 2 - 3] ?? "";
  const places = {
    [line.map((step) => (cardsIn(step).length === 1 ? "*" : step)).join(", ")]:
      "here, whatever card came",
    [line.join(", ")]: "at this decision",
    [`${decision.to_act} ${street}`]: `on every ${street}`,
  };
  const [step, setStep] = useState(steps[0] ?? "");
  const [shift, setShift] = useState("");
  const [place, setPlace] = useState(line.join(", "));
  const lists = [chosen.hands, chosen.classes]
    .filter((it) => it.length > 0)
    .map((it) => ` for ${it.join()}`);
  // On a whole street the sizes differ from one decision to the next.
  const action = place.endsWith(street) ? step.replace(/ .*/, "") : step;
  const locks = (lists.length > 0 ? lists : [""]).map(
    (hands) => `${place && `${place} => `}${action}${shift && ` ${shift}`}${hands}`,
  );
  return (
    <>
      <p class="hint">
        Click hands on the grid, or tick classes below it. With none, the lock is for every hand.
      </p>
      <div class="row">
        <Select
          label="Action"
          choices={Object.fromEntries(steps.map((it) => [it, it]))}
          value={step}
          onChange={setStep}
        />
        <Select
          label="How often"
          choices={{ "": "always", ...Object.fromEntries(SHIFTS.map((it) => [it, it])) }}
          value={shift}
          onChange={setShift}
        />
        <Select label="Where" choices={places} value={place} onChange={setPlace} />
      </div>
      <div class="buttons">
        <button type="button" class="primary" onClick={() => props.onDone(locks.join("\n"))}>
          Add the lock
        </button>
        <code>{locks.join("; ")}</code>
      </div>
    </>
  );
}
