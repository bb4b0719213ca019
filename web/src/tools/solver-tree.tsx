/** One point of a solution's tree: the way there, the ways on, and the strategy. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { GroupStrategy, PostflopReport } from "riverrank";

import { amount, count, percent, significant } from "../format";
import { CardGrid, Cards, cardsIn } from "../parts/cards";
import { Messages } from "../parts/field";
import { allHands, HandGrid, inCell } from "../parts/hand-grid";
import { DataTable, Figures, Panel, RangeText } from "../parts/results";
import type { Node } from "../work/solver";

/** With more, the table of combos is too wide to go beside the grid. */
const MOST_ACTIONS_BESIDE = 3;

const ENDINGS = { fold: "The hand ends with that fold.", showdown: "The hand goes to a showdown." };

interface TreeProps {
  /** The board at the start, as it was typed. */
  board: string;
  node: Node;
  go: (line: string[]) => void;
}

export function Tree({ board, node, go }: TreeProps) {
  const { line, next, decision, error } = node;
  const trail = useRef<HTMLElement>(null);
  const hasMoved = useRef(false);
  const move = (to: string[]) => {
    hasMoved.current = true;
    go(to);
  };
  // What was clicked is gone, so the keyboard goes on from the last step.
  useEffect(() => {
    if (hasMoved.current)
      trail.current?.querySelector<HTMLElement>("[aria-current]")?.focus({ preventScroll: true });
    hasMoved.current = false;
  }, [node]);

  const title = next?.to_act
    ? `${next.to_act.toUpperCase()} to act`
    : next?.kind === "card"
      ? "Deal a card"
      : "End of the line";
  const looks = decision ? looksOf(decision) : [];
  return (
    <Panel title={title} aside={<Cards text={[board, ...line].flatMap(cardsIn).join("")} />}>
      <nav class="trail" aria-label="The line so far" ref={trail}>
        {["Start", ...line].map((step, length) => (
          <button
            type="button"
            aria-current={length === line.length ? "step" : undefined}
            onClick={() => move(line.slice(0, length))}
          >
            {cardsIn(step).length === 1 ? <Cards text={step} /> : step}
          </button>
        ))}
      </nav>
      <Messages error={error} />
      {next?.kind === "card" && (
        <CardGrid
          label="The next card"
          cell={(card) => ({ isDisabled: !next.steps.includes(card) })}
          onPick={(card) => move([...line, card])}
        />
      )}
      {(next?.kind === "fold" || next?.kind === "showdown") && <p>{ENDINGS[next.kind]}</p>}
      {next?.kind === "decision" && (
        <div class="actions" role="group" aria-label="Actions">
          {next.steps.map((step, index) => (
            <button type="button" onClick={() => move([...line, step])}>
              <span class="swatch">
                <span class={looks[index]?.class} style={looks[index]?.style} />
              </span>
              {step} {decision && <b>{percent(decision.actions[index]?.share ?? 0)}</b>}
            </button>
          ))}
        </div>
      )}
      {decision && next && (
        <Strategy decision={decision} steps={next.steps} looks={looks} reach={node.reach ?? {}} />
      )}
    </Panel>
  );
}

interface Look {
  class?: string;
  style?: Record<string, string | number>;
}

/** Each action has a pattern as well as a colour. Larger bets are darker, and striped at another angle. */
function looksOf({ actions }: PostflopReport): Look[] {
  const bets = actions.filter(({ to }) => to !== undefined);
  return actions.map((action) => {
    const place = bets.indexOf(action);
    if (place < 0) return { class: action.action === "fold" ? "fold" : "call" };
    const size = place / Math.max(bets.length - 1, 2);
    return {
      class: "bet",
      style: { "--size": size, "--angle": `${45 + (180 * place) / bets.length}deg` },
    };
  });
}

interface StrategyProps {
  decision: PostflopReport;
  steps: string[];
  looks: Look[];
  reach: Record<string, number>;
}

function Strategy({ decision, steps, looks, reach }: StrategyProps) {
  const { grid, ev, equity } = decision;
  const [visited, setVisited] = useState("");
  const [pinned, setPinned] = useState("");
  const hand = [pinned, visited, ...allHands()].find((it) => Object.hasOwn(grid, it));

  const mix = ({ strategy }: GroupStrategy, height = 1) => (
    <span class="mix" style={{ "--fill": `${100 * height}%` }}>
      {strategy.map((share, index) => (
        <span class={looks[index]?.class} style={{ ...looks[index]?.style, flexGrow: share }} />
      ))}
    </span>
  );
  const cell = (name: string) => {
    const group = grid[name];
    if (!group) return { class: "empty" };
    const shares = steps.map((step, index) => `${step} ${percent(group.strategy[index] ?? 0)}`);
    const content = (
      <>
        {mix(group, reach[name])}
        <span>{name}</span>
      </>
    );
    return {
      description: `${name}: ${shares.join(", ")}`,
      class: "mixed",
      isSelected: name === hand,
      content,
    };
  };
  const combos = (hand ? inCell(decision.combos, hand) : []).map((combo) => [
    <>
      <Cards text={combo.combo} />
      <small>weight {count(combo.weight)}</small>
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
  ]);
  const classes = Object.entries({ ...decision.made, ...decision.draws }).map(([name, group]) => [
    name,
    <span class="bar">{mix(group)}</span>,
    count(group.weight),
    ...group.strategy.map(percent),
  ]);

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
      <div class={steps.length > MOST_ACTIONS_BESIDE ? "stack" : "beside wide"}>
        <div>
          <HandGrid
            label="Strategy"
            cell={cell}
            onVisit={(it) => it in grid && setVisited(it)}
            onPick={(it) => setPinned(it === pinned ? "" : it)}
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
            rows={combos}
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
      <details>
        <summary>Both ranges here, as text</summary>
        <p>
          OOP: <RangeText text={decision.ranges[0]} />
        </p>
        <p>
          IP: <RangeText text={decision.ranges[1]} />
        </p>
      </details>
    </>
  );
}
