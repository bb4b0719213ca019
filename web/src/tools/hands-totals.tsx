/** Hand histories: a player's results, graph and statistics. */

import type {
  Frequency,
  PlayerTotals,
  Results,
  TournamentResults,
  TournamentTotals,
} from "riverrank";

import { amount, count, percent, rate, signed } from "../format";
import { Chart } from "../parts/chart";
import { DataTable, Figures, Panel } from "../parts/results";

/** GGPoker renames opponents all the time, so there can be one for nearly every hand. */
const MOST_PLAYERS = 200;

/** Players know these by their short names. The rest are named as in the report. */
const NAMES: Record<string, string | undefined> = {
  vpip: "VPIP",
  pfr: "PFR",
  won_when_saw_flop: "WWSF",
  went_to_showdown: "WTSD",
  won_at_showdown: "W$SD",
};
const HEADLINES = ["vpip", "pfr", "three_bet", "went_to_showdown", "won_at_showdown"];

const nameOf = (field: string) =>
  NAMES[field] ??
  field
    .replaceAll("_", " ")
    .replace("three ", "3-")
    .replace("four ", "4-")
    .replace(/\bc ?bet|continuation bet/, "c-bet")
    .replace("check ", "check-")
    .replace(/^./, (it) => it.toUpperCase());

const shareOf = (it?: Frequency) => (typeof it?.share === "number" ? percent(it.share) : "–");
const withMargin = (value: number, margin: number | null) =>
  `${rate(value)}${margin === null ? "" : ` ± ${count(Math.round(margin))}`} bb/100`;

const RESULT_HEAD = ["Hands", "Net", "bb/100", "Adjusted", "Adj. bb/100", "Rake"];
const resultCells = (it: Results) => [
  count(it.hands),
  signed(it.net),
  rate(it.bb_per_100),
  signed(it.adjusted_net),
  rate(it.adjusted_bb_per_100),
  amount(it.rake),
];

interface TotalsProps {
  /** Any whose name was given first, and then those with the most hands. */
  players: PlayerTotals[];
  player?: PlayerTotals;
  onChoose: (player: PlayerTotals) => void;
}

export function Players({ player, onChoose, ...props }: TotalsProps) {
  const players = props.players.slice(0, MOST_PLAYERS);
  const choice = (it: PlayerTotals) => (
    <label class="check">
      <input type="radio" name="player" checked={it === player} onChange={() => onChoose(it)} />
      <bdi>{it.name}</bdi>
    </label>
  );
  return (
    <>
      {players.length > 1 && (
        <Panel
          title={
            props.players.length > MOST_PLAYERS
              ? `The ${MOST_PLAYERS} players with the most hands, of ${count(props.players.length)}`
              : "Players"
          }
        >
          <DataTable
            label="Players"
            isTall
            words={2}
            head={["Player", "In", ...RESULT_HEAD]}
            rows={players.map((it) => [choice(it), it.unit, ...resultCells(it)])}
          />
        </Panel>
      )}
    </>
  );
}

/** `onPlayer` asks for the files to be read again for this player. */
export function Player({
  player,
  onPlayer,
}: {
  player: PlayerTotals;
  onPlayer: (name: string) => void;
}) {
  const { graph, statistics } = player;
  const breakdown = (title: string, parts: Record<string, Results>) => (
    <DataTable
      label={title}
      head={[title, ...RESULT_HEAD]}
      rows={Object.entries(parts).map(([name, part]) => [name, ...resultCells(part)])}
    />
  );
  return (
    <Panel title={`\u2068${player.name}\u2069, in ${player.unit}`}>
      <Figures
        figures={[
          ["Hands", count(player.hands)],
          ["Net", signed(player.net), withMargin(player.bb_per_100, player.bb_per_100_margin)],
          [
            "All-in adjusted",
            signed(player.adjusted_net),
            withMargin(player.adjusted_bb_per_100, player.adjusted_bb_per_100_margin),
          ],
          ["Rake", amount(player.rake)],
        ]}
      />
      <Chart
        xTitle="hands"
        yTitle="Running results"
        xs={graph.hands}
        lines={[
          { name: "Net", ys: graph.net },
          { name: "All-in adjusted", ys: graph.adjusted_net },
        ]}
        height={240}
        formatY={count}
      />
      <Figures
        figures={HEADLINES.map((it) => [
          nameOf(it),
          shareOf(statistics[it]),
          `${count(statistics[it]?.times ?? 0)} of ${count(statistics[it]?.chances ?? 0)}`,
        ])}
      />
      <details>
        <summary>Every statistic, by position</summary>
        <DataTable
          label="Statistics"
          head={["Statistic", "All", ...Object.keys(player.by_position)]}
          rows={Object.keys(statistics).map((field) => [
            nameOf(field),
            ...[player, ...Object.values(player.by_position)].map((it) => (
              <>
                {shareOf(it.statistics[field])}
                <small>of {count(it.statistics[field]?.chances ?? 0)}</small>
              </>
            )),
          ])}
        />
      </details>
      {Object.keys(player.by_position).length > 0 ? (
        <>
          {breakdown("Position", player.by_position)}
          {breakdown("Stakes", player.by_stakes)}
        </>
      ) : (
        <button type="button" class="quiet" onClick={() => onPlayer(player.name)}>
          Show this player's positions and stakes
        </button>
      )}
    </Panel>
  );
}

export function Tournaments({ totals }: { totals: TournamentTotals[] }) {
  const share = (it: number | null) => (it === null ? "–" : percent(it));
  const row = ([name, it]: [string, TournamentResults]) => [
    name,
    count(it.played),
    amount(it.buy_ins),
    amount(it.prizes),
    amount(it.bounties),
    signed(it.profit),
    share(it.roi),
    share(it.in_the_money),
  ];
  return totals.map((it) => (
    <Panel title={`Tournaments, in ${it.unit}`}>
      <DataTable
        label="Tournaments"
        head={["Buy-in", "Played", "Paid", "Prizes", "Bounties", "Profit", "ROI", "In the money"]}
        rows={[...Object.entries(it.by_buy_in), ["All", it] as [string, TournamentResults]].map(
          row,
        )}
      />
    </Panel>
  ));
}
