/** Hand histories: the list of hands, a page at a time. */

import { useEffect, useMemo, useState } from "preact/hooks";
import type { PlayerTotals } from "riverrank";

import { amount, count, signed } from "../format";
import { Cards } from "../parts/cards";
import { Select, TextField } from "../parts/field";
import { DataTable, Panel } from "../parts/results";
import type { HandRow, NamedFile } from "../work/hands";
import { Hand } from "./hands-replay";

const PAGE = 15;

const ORDERS = {
  files: "As in the files",
  pot: "Biggest pots first",
  won: "Biggest wins first",
  lost: "Biggest losses first",
  problem: "Skipped and invalid first",
};

/** A hand from the listed player's seat. */
type Entry = HandRow & { cards?: string; net?: number };

/** The greatest comes first. */
const SORT_KEYS: Record<string, ((entry: Entry) => number) | undefined> = {
  pot: ({ facts }) => facts?.pot ?? 0,
  won: ({ net = 0 }) => net,
  lost: ({ net = 0 }) => -net,
  problem: ({ problem }) => (problem ? 1 : 0),
};

/** On PokerNow a name may change, and the id after it does not. */
function seatOf({ name }: PlayerTotals, facts: NonNullable<HandRow["facts"]>): number {
  const id = (text: string) => (facts.site === "PokerNow" ? text.split(" @ ").at(-1) : text);
  return (facts.latest_names ?? facts.players).map(id).indexOf(id(name));
}

/** The player's hands, and those that could not be read, which may be anyone's. */
function entriesOf(rows: HandRow[], player?: PlayerTotals): Entry[] {
  // A hand in two owners' files comes twice, and a player's own copy shows their cards.
  const isOwn = ({ facts }: HandRow) => player && facts && facts.owner === seatOf(player, facts);
  const ownCopies = new Set(rows.filter((it) => it.facts?.copy && isOwn(it)).map((it) => it.id));
  return rows.flatMap((row) => {
    const { facts } = row;
    if (!facts) return row;
    if (!isOwn(row) && (facts.copy ?? ownCopies.has(row.id))) return [];
    const seat = facts.unit === player?.unit ? seatOf(player, facts) : -1;
    return seat < 0 ? [] : { ...row, cards: facts.hole_cards[seat], net: facts.recorded_net[seat] };
  });
}

interface HandListProps {
  rows: HandRow[];
  player?: PlayerTotals;
  files: NamedFile[];
}

export function HandList({ rows, player, ...source }: HandListProps) {
  const entries = useMemo(() => entriesOf(rows, player), [rows, player]);
  const [id, setId] = useState("");
  const [order, setOrder] = useState("files");
  const [first, setFirst] = useState(0);
  const [opened, setOpened] = useState<HandRow>();
  const listed = useMemo(() => {
    const [wanted, key] = [id.trim().replace(/^#/, "").toLowerCase(), SORT_KEYS[order]];
    const found = entries.filter((row) => row.id.toLowerCase().includes(wanted));
    return key ? found.sort((a, b) => key(b) - key(a)) : found;
  }, [entries, id, order]);
  useEffect(() => setFirst(0), [listed]);
  useEffect(() => setOpened(undefined), [entries]);

  const cells = (row: Entry) => [
    <button type="button" class="link" aria-current={row === opened} onClick={() => setOpened(row)}>
      <bdi>{row.id}</bdi>
    </button>,
    row.problem ? <span class="problem">{row.problem}</span> : <Cards text={row.cards ?? ""} />,
    row.net === undefined ? "" : signed(row.net),
    row.facts && amount(row.facts.pot),
    <Cards text={row.facts?.board ?? ""} />,
    row.facts?.time?.replace("T", " "),
  ];
  const last = Math.min(first + PAGE, listed.length);
  return (
    <>
      <Panel
        title="Hands"
        aside={
          player && (
            <small>
              of <bdi>{player.name}</bdi>, in {player.unit}
            </small>
          )
        }
      >
        <div class="row">
          <TextField label="Find a hand by its id" value={id} onChange={setId} />
          <Select label="Order" choices={ORDERS} value={order} onChange={setOrder} />
        </div>
        <DataTable
          label="Hands"
          words={2}
          head={["Hand", "Cards", "Net", "Pot", "Board", "Time"]}
          rows={listed.slice(first, last).map(cells)}
        />
        {listed.length === 0 && <p class="hint">There is no such hand.</p>}
        {listed.length > PAGE && (
          <div class="buttons">
            <button type="button" disabled={first === 0} onClick={() => setFirst(first - PAGE)}>
              Previous
            </button>
            <button type="button" disabled={last === listed.length} onClick={() => setFirst(last)}>
              Next
            </button>
            <span>
              {count(first + 1)} to {count(last)} of {count(listed.length)}
            </span>
          </div>
        )}
      </Panel>
      {opened && <Hand row={opened} {...source} />}
    </>
  );
}
