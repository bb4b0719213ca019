/** One point of a solution's tree: the way there, the ways on, and the next card or the strategy. */

import type { NextCardsReport } from "riverrank";

import { amount, count, percent } from "../format";
import { Card, CardGrid, Cards, cardsIn } from "../parts/cards";
import { type FieldProps, Messages } from "../parts/field";
import { DataTable, Figures, Panel, RangeText } from "../parts/results";
import { Actions, inWords, Mix, MixBar, Trail } from "../parts/strategy";
import type { Node } from "../work/solver";
import { Strategy } from "./solver-strategy";

const ENDINGS = { fold: "The hand ends with that fold.", showdown: "The hand goes to a showdown." };

interface TreeProps {
  /** The board at the start, as it was typed. */
  board: string;
  node: Node;
  go: (line: string[]) => void;
  addLock: (lock: string) => void;
  hand: FieldProps;
}

export function Tree({ board, node, go, ...rest }: TreeProps) {
  const { line, next, decision, cards, error } = node;
  const title = next?.to_act
    ? `${next.to_act.toUpperCase()} to act`
    : next?.kind === "card"
      ? "Deal a card"
      : "End of the line";
  const [here, goOn] = [decision ?? cards, (step: string) => go([...line, step])];
  return (
    <Panel
      title={decision?.locked ? `${title} (locked)` : title}
      aside={<Cards text={[board, ...line].flatMap(cardsIn).join("")} />}
    >
      <Trail
        steps={line.map((step) => (cardsIn(step).length === 1 ? <Cards text={step} /> : step))}
        onPick={(length) => go(line.slice(0, length))}
      />
      <Messages error={error} />
      {next?.kind === "card" && <NextCards steps={next.steps} report={cards} onPick={goOn} />}
      {(next?.kind === "fold" || next?.kind === "showdown") && <p>{ENDINGS[next.kind]}</p>}
      {next?.kind === "decision" && (
        <Actions
          actions={decision?.actions ?? next.steps.map((action) => ({ action }))}
          onPick={goOn}
        />
      )}
      {decision && <Strategy key={line.join()} {...node} decision={decision} {...rest} />}
      {here && (
        <details>
          <summary>Both ranges here, as text</summary>
          <p>
            OOP: <RangeText text={here.ranges[0]} />
          </p>
          <p>
            IP: <RangeText text={here.ranges[1]} />
          </p>
        </details>
      )}
    </Panel>
  );
}

function NextCards({
  steps,
  report,
  onPick,
}: {
  steps: string[];
  report?: NextCardsReport;
  onPick: (card: string) => void;
}) {
  function cell(card: string) {
    const figures = report?.cards[card];
    if (!figures) return { isDisabled: !steps.includes(card) };
    const content = (
      <>
        <Mix actions={report.actions} strategy={figures.shares} height={0.22} />
        <Card card={card} />
        <b>{Math.round(100 * figures.equity[0])}</b>
      </>
    );
    return {
      class: "next",
      content,
      description: `${card}: OOP's EV ${amount(figures.ev[0])}, ${inWords(report.actions, figures.shares)}`,
    };
  }
  const grid = <CardGrid label="The next card" cell={cell} onPick={onPick} />;
  if (!report) return grid;
  const { actions, ev, equity, pot } = report;
  const rows = Object.entries(report.cards)
    .sort((a, b) => b[1].ev[0] - a[1].ev[0])
    .map(([card, it]) => [
      <Cards text={card} />,
      <MixBar actions={actions} strategy={it.shares} />,
      amount(it.ev[0]),
      percent(it.equity[0]),
      ...it.shares.map(percent),
    ]);
  return (
    <>
      <Figures
        figures={[
          ["Pot", count(pot)],
          ["OOP's EV", amount(ev[0]), `${percent(equity[0])} equity`],
          ["IP's EV", amount(ev[1]), `${percent(equity[1])} equity`],
        ]}
      />
      {grid}
      <p class="hint">
        Each card has OOP's equity in percent, over OOP's actions as the whole spot was solved.
        Choose one to go on.
      </p>
      <Actions actions={actions} />
      <DataTable
        label="By next card"
        isTall
        words={2}
        head={["Card", "", "OOP's EV", "Equity", ...actions.map((it) => it.label)]}
        rows={rows}
      />
    </>
  );
}
