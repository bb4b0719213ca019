/** Hand histories: the list of hands, a page at a time. */

import { useEffect, useMemo, useState } from "preact/hooks";
import type { PlayerTotals, ReviewedDecision } from "riverrank";

import { amount, count, signed } from "../format";
import { Cards } from "../parts/cards";
import { Select, TextField } from "../parts/field";
import { DataTable, Panel } from "../parts/results";
import type { HandRow } from "../work/hands";
import { Grade } from "./hands-review";

const PAGE = 15;

const ORDERS = {
  files: "As in the files",
  pot: "Biggest pots first",
  won: "Biggest wins first",
  lost: "Biggest losses first",
};

/** A hand from the listed player's seat. */
type Entry = HandRow & { cards?: string; position?: string; net?: number; hasFolded: boolean };

const NO_FAULTS: ReviewedDecision[] = [];

/** The greatest comes first. */
const SORT_KEYS: Record<string, ((entry: Entry) => number) | undefined> = {
  // A pot that the player left is only as big as what they put in.
  pot: ({ facts, hasFolded, net = 0 }) => (hasFolded ? -net : (facts?.pot ?? 0)),
  won: ({ net = 0 }) => net,
  lost: ({ net = 0 }) => -net,
};

/** On PokerNow a name may change, and the id after it does not. */
function seatOf({ name }: PlayerTotals, facts: NonNullable<HandRow["facts"]>): number {
  const id = (text: string) => (facts.site === "PokerNow" ? text.split(" @ ").at(-1) : text);
  return (facts.latest_names ?? facts.players).map(id).indexOf(id(name));
}

function entriesOf(rows: HandRow[], player?: PlayerTotals): Entry[] {
  // A hand in two owners' files comes twice, and a player's own copy shows their cards.
  const isOwn = ({ facts }: HandRow) => player && facts && facts.owner === seatOf(player, facts);
  const ownCopies = new Set(rows.filter((it) => it.facts?.copy && isOwn(it)).map((it) => it.id));
  return rows.flatMap((row) => {
    const { facts } = row;
    if (!facts) return [];
    if (!isOwn(row) && (facts.copy ?? ownCopies.has(row.id))) return [];
    const seat = facts.unit === player?.unit ? seatOf(player, facts) : -1;
    const [cards, position, net] = [
      facts.hole_cards[seat],
      facts.positions[seat],
      facts.recorded_net[seat],
    ];
    return seat < 0 ? [] : { ...row, cards, position, net, hasFolded: facts.folded.includes(seat) };
  });
}

interface HandListProps {
  rows: HandRow[];
  player?: PlayerTotals;
  faults?: ReviewedDecision[];
  onOpen: (row: HandRow) => void;
}

export function HandList({ rows, player, faults = NO_FAULTS, onOpen }: HandListProps) {
  const entries = useMemo(() => entriesOf(rows, player), [rows, player]);
  const worst = useMemo(
    () =>
      new Map(
        faults
          .toSorted((a, b) => (a.loss ?? 0) - (b.loss ?? 0))
          .map((it) => [`${it.line} ${it.file}`, it.grade]),
      ),
    [faults],
  );
  const [id, setId] = useState("");
  const [order, setOrder] = useState("files");
  const [first, setFirst] = useState(0);
  const listed = useMemo(() => {
    const [wanted, key] = [id.trim().replace(/^#/, "").toLowerCase(), SORT_KEYS[order]];
    const found = entries.filter((row) => row.id.toLowerCase().includes(wanted));
    return key ? found.sort((a, b) => key(b) - key(a)) : found;
  }, [entries, id, order]);
  useEffect(() => setFirst(0), [listed]);

  const cells = (row: Entry) => [
    <button type="button" class="link" onClick={() => onOpen(row)}>
      <bdi>{row.id}</bdi>
    </button>,
    <>
      <Cards text={row.cards ?? ""} />{" "}
      {worst.has(`${row.line} ${row.file}`) && (
        <Grade grade={worst.get(`${row.line} ${row.file}`) ?? null} />
      )}
    </>,
    row.net === undefined ? "" : signed(row.net),
    row.facts && amount(row.facts.pot),
    row.position,
    <Cards text={row.facts?.board ?? ""} />,
    row.facts?.time?.replace("T", " "),
  ];
  const last = Math.min(first + PAGE, listed.length);
  return (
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
        head={["Hand", "Cards", "Net", "Pot", "Position", "Board", "Time"]}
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
  );
}

const MOST_PROBLEMS = 200;

/** The hands that could not be read, which may be anyone's. */
export function Problems({ rows }: { rows: HandRow[] }) {
  const problems = useMemo(() => rows.filter((it) => it.problem), [rows]);
  if (problems.length === 0) return null;
  const cells = ({ id, file, line, problem }: HandRow) => [
    <bdi>{id}</bdi>,
    <bdi>{`${file}, line ${line}`}</bdi>,
    <span class="problem">{problem}</span>,
  ];
  return (
    <Panel
      title="Hands that are not counted"
      aside={
        problems.length > MOST_PROBLEMS && (
          <small>
            the first {MOST_PROBLEMS} of {count(problems.length)}
          </small>
        )
      }
    >
      <DataTable
        label="Hands that are not counted"
        isTall
        words={3}
        head={["Hand", "Where", "Why"]}
        rows={problems.slice(0, MOST_PROBLEMS).map(cells)}
      />
    </Panel>
  );
}
