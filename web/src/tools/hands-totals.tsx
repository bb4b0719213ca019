/** Hand histories: a player's results, graph and statistics. */

import type { PlayerTotals, Results } from "riverrank";

import { amount, count, percent, rate, signed } from "../format";
import { Chart } from "../parts/chart";
import { DataTable, Figures, Panel } from "../parts/results";

/** GGPoker renames opponents all the time, so there can be one for nearly every hand. */
const MOST_PLAYERS = 200;

const STATISTICS = [
  ["vpip", "VPIP"],
  ["pfr", "PFR"],
  ["three_bet", "3-bet"],
  ["went_to_showdown", "WTSD"],
  ["won_at_showdown", "W$SD"],
] as const;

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
  /** Those with the most hands first. */
  players: PlayerTotals[];
  player?: PlayerTotals;
  onChoose: (player: PlayerTotals) => void;
  /** Asks for the files to be read again for this player alone. */
  onPlayer: (name: string) => void;
}

export function Totals({ player, onChoose, ...props }: TotalsProps) {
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
      {player && <Player player={player} onPlayer={props.onPlayer} />}
    </>
  );
}

function Player({ player, onPlayer }: { player: PlayerTotals; onPlayer: (name: string) => void }) {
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
          ["Net", signed(player.net), `${rate(player.bb_per_100)} bb/100`],
          [
            "All-in adjusted",
            signed(player.adjusted_net),
            `${rate(player.adjusted_bb_per_100)} bb/100`,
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
        figures={STATISTICS.map(([field, title]) => {
          const { share, times, chances } = statistics[field] ?? {
            share: null,
            times: 0,
            chances: 0,
          };
          return [
            title,
            share === null ? "–" : percent(share),
            `${count(times)} of ${count(chances)}`,
          ];
        })}
      />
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
