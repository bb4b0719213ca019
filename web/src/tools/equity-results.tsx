/** Equity: each player's share, and one player's by hand, by combo and by next card. */

import { useState } from "preact/hooks";
import type { EquityReport, PlayerEquity } from "riverrank";

import { count, finePercent, plural } from "../format";
import { Card, CardGrid, Cards } from "../parts/cards";
import { Messages, Select } from "../parts/field";
import { HandGrid, heat, inCell } from "../parts/hand-grid";
import { Bar, DataTable, Panel } from "../parts/results";
import type { EquityResult } from "../work/ranges";

interface Props {
  result: EquityResult;
  focus: number;
  onFocus: (player: number) => void;
}

const withError = ({ equity, std_error }: { equity: number; std_error?: number }) =>
  finePercent(equity) + (std_error ? ` ± ${finePercent(std_error)}` : "");

const UNRELIABLE = "Few deals carry this sample's weight, so its errors may be understated.";

export function EquityResults({ result, focus: wanted, onFocus }: Props) {
  const { report, focus, byHand, byCombo, nextCards } = result;
  const names = report.players.map((_, index) => `Player ${index + 1}`);
  const choice = (
    <Select
      label="Details of"
      choices={Object.fromEntries(names.entries())}
      value={String(Math.min(wanted, names.length - 1))}
      onChange={(it) => onFocus(Number(it))}
    />
  );
  return (
    <>
      <Panel title="Equity" aside={choice}>
        <Shares report={report} names={names} />
      </Panel>
      {byHand && <ByHand name={names[focus] ?? ""} byHand={byHand} byCombo={byCombo ?? []} />}
      {nextCards && <ByCard name={names[focus] ?? ""} focus={focus} {...nextCards} />}
    </>
  );
}

function Shares({ report, names }: { report: EquityReport; names: string[] }) {
  const isSplit = report.players[0]?.scoop !== undefined;
  const columns: [string, keyof PlayerEquity & ("win" | "tie" | "scoop" | "high" | "low")][] =
    isSplit
      ? [
          ["Scoop", "scoop"],
          ["High", "high"],
          ["Low", "low"],
        ]
      : [
          ["Win", "win"],
          ["Tie", "tie"],
        ];
  const rows = report.players.map((player, index) => [
    names[index],
    <Bar share={player.equity} />,
    <b>{withError(player)}</b>,
    ...columns.map(([, field]) => finePercent(player[field] ?? 0)),
  ]);
  const deals = plural(report.deals, "deal");
  return (
    <>
      <DataTable
        label="Equity"
        head={["Player", "", "Equity", ...columns.map(([title]) => title)]}
        words={2}
        rows={rows}
      />
      <p class="hint">
        {report.exact ? `Exact, over ${deals}.` : `Sampled from ${deals}; ± is one standard error.`}
      </p>
      <Messages notes={report.unreliable ? [UNRELIABLE] : []} />
    </>
  );
}

type Lists = Required<Pick<EquityResult, "byHand" | "byCombo">>;

function ByHand({ name, byHand, byCombo }: Lists & { name: string }) {
  const [hand, setHand] = useState<string>();
  const equities = new Map(byHand.map((part) => [part.hand, part.players[0]?.equity ?? 0]));
  const shown = hand && equities.has(hand) ? hand : undefined;
  const combos = (shown ? inCell(byCombo, shown) : byCombo).toSorted((a, b) => b.equity - a.equity);
  const cell = (it: string) => {
    const equity = equities.get(it);
    return equity === undefined
      ? { class: "empty" }
      : { ...heat(it, equity), isSelected: it === shown };
  };
  return (
    <Panel title={`${name}'s hands`}>
      <div class="beside">
        <div>
          <HandGrid
            label="Equity by hand"
            cell={cell}
            onPick={(it) => setHand(it === shown ? undefined : it)}
          />
          <p class="hint">Equity in percent. Choose a hand to list only its combos.</p>
          <SampleNote parts={byHand} player={0} />
        </div>
        <DataTable
          label="Equity by combo"
          isTall
          head={[shown ?? "Combo", "Weight", "Equity"]}
          rows={combos.map((it) => [<Cards text={it.combo} />, count(it.weight), withError(it)])}
        />
      </div>
    </Panel>
  );
}

type NextCards = NonNullable<EquityResult["nextCards"]>;

function ByCard({ name, focus, byCard, outs }: NextCards & { name: string; focus: number }) {
  const equities = new Map(byCard.map((part) => [part.card, part.players[focus]?.equity ?? 0]));
  const cell = (card: string) => {
    const equity = equities.get(card);
    return equity === undefined ? { isDisabled: true } : heat(card, equity, <Card card={card} />);
  };
  return (
    <Panel title={`${name}'s equity after each next card`}>
      <CardGrid label="Equity by next card" cell={cell} />
      {outs.length > 0 && (
        <p>
          {plural(outs.length, "out")}: <Cards text={outs.join("")} />
        </p>
      )}
      <SampleNote parts={byCard} player={focus} />
    </Panel>
  );
}

/** A grid has no room for each cell's error. */
function SampleNote({ parts, player }: { parts: EquityReport[]; player: number }) {
  if (parts.every(({ exact }) => exact)) return null;
  const worst = Math.max(...parts.map(({ players }) => players[player]?.std_error ?? 0));
  return (
    <p class="hint">
      Sampled, with standard errors of up to {finePercent(worst)}.{" "}
      {parts.some(({ unreliable }) => unreliable) && UNRELIABLE}
    </p>
  );
}
