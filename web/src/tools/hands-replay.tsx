/** Hand histories: one hand, street by street. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { ValidHand } from "riverrank";

import { amount, finePercent, signed } from "../format";
import { Cards } from "../parts/cards";
import { Messages } from "../parts/field";
import { DataTable, Panel } from "../parts/results";
import { useWindowEvent } from "../parts/use-window-event";
import type { Input } from "../work/runner";
import { useJob } from "../work/use-job";
import { Grades } from "./hands-review";

const VERBS: Record<string, string> = { ante: "antes", blind: "posts", raise: "raises to" };

function describe({ action, amount: added, to, all_in }: ValidHand["actions"][number]): string {
  const size = action === "raise" ? to : added;
  return `${VERBS[action] ?? `${action}s`}${size > 0 ? ` ${amount(size)}` : ""}${all_in ? ", all\u00a0in" : ""}`;
}

export function Hand({
  player,
  onClose,
  ...input
}: Input<"hand"> & { player?: string; onClose: () => void }) {
  const { files, row } = input;
  const { value: hand, error } = useJob("hand", input, [files]);
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    box.current?.focus({ preventScroll: true });
    box.current?.scrollIntoView({ block: "start" });
    // The list is shown again only after this.
    return () => void setTimeout(() => opener?.focus());
  }, []);
  useWindowEvent(
    "keydown",
    ({ key }) => key === "Escape" && box.current?.checkVisibility() && onClose(),
  );
  const close = (
    <button type="button" onClick={onClose}>
      Close <kbd>Esc</kbd>
    </button>
  );
  return (
    <div ref={box} tabIndex={-1} role="region" aria-label="The hand" class="stack opened">
      <Panel title={`Hand ${row.id}`} aside={close}>
        <p class="hint">
          <bdi>{row.file}</bdi>, line {row.line}
        </p>
        <Messages error={error?.message} />
        {hand?.status === "ok" && !error && <Replay hand={hand} />}
      </Panel>
      {hand?.status === "ok" && <Grades {...input} options={{ player }} />}
    </div>
  );
}

/** The chips that move other than by an action, each with its seat if it has one. */
function otherMoney({
  actions,
  pot,
  cash_outs,
  side_payments = [],
}: ValidHand): [number | undefined, string][] {
  const [first, last] = [actions[0], actions.at(-1)];
  const [house, returned] = [first ? first.pot - first.amount : 0, last ? last.pot - pot : 0];
  const bettor = actions
    .filter(
      (it) => it.amount > 0 && it.street === actions.findLast((each) => each.amount > 0)?.street,
    )
    .toSorted((a, b) => b.to - a.to)[0];
  const paid = (amounts: number[], why: string) =>
    amounts.map(
      (it, seat) =>
        [it, seat, `${it > 0 ? "gets" : "pays"} ${amount(Math.abs(it))} ${why}`] as const,
    );
  const all = [
    [house, undefined, `The house adds ${amount(house)} to the pot`] as const,
    [returned, bettor?.seat, `takes back ${amount(returned)}, uncalled`] as const,
    ...paid(cash_outs, "for a cash-out or insurance"),
    ...paid(side_payments, "outside the pot"),
  ];
  // Less is only the rounding of a difference.
  return all.filter(([chips]) => Math.abs(chips) > 1e-6).map(([, seat, text]) => [seat, text]);
}

function Replay({ hand }: { hand: ValidHand }) {
  const name = (seat: number) => <bdi>{hand.players[seat]}</bdi>;
  const hole = (seat: number) => <Cards text={hand.hole_cards[seat] ?? ""} />;
  const stakes = `${hand.limit} ${hand.game} ${hand.stakes.join("/")}`;
  const facts = [hand.site, stakes, hand.currency, hand.time?.replace("T", " "), hand.time_zone];
  const seats = hand.players.map((_, seat) => [
    name(seat),
    hand.positions[seat],
    hole(seat),
    typeof hand.starting_stacks[seat] === "number" ? amount(hand.starting_stacks[seat]) : "–",
    signed(hand.recorded_net[seat] ?? 0),
    signed(hand.adjusted_recorded_net[seat] ?? 0),
  ]);
  return (
    <>
      <p>{facts.filter(Boolean).join(" · ")}</p>
      <div class="streets">
        {hand.streets?.map(({ street, board, pot, equity, against_random }) => (
          <section>
            <h3>
              {street} <small>pot {amount(pot)}</small>
            </h3>
            <Cards text={board} />
            {equity.map(
              (share, seat) =>
                share !== null && (
                  <p class="hint">
                    {name(seat)} {hole(seat)} {finePercent(share)}
                    {against_random && " against a random hand"}
                  </p>
                ),
            )}
            <ol>
              {hand.actions
                .filter((action) => action.street === street)
                .map((action) => (
                  <li>
                    <b>{name(action.seat)}</b> {describe(action)}
                  </li>
                ))}
            </ol>
          </section>
        ))}
      </div>
      {hand.other_boards.map((board) => (
        <p>
          Run again: <Cards text={board} />
        </p>
      ))}
      {otherMoney(hand).map(([seat, text]) => (
        <p>
          {seat !== undefined && <b>{name(seat)}</b>} {text}.
        </p>
      ))}
      <p>
        Final pot {amount(hand.pot)}
        {hand.rake !== null && `, rake ${amount(hand.rake)}`}.
      </p>
      <DataTable
        label="The hand's results"
        words={3}
        head={["Player", "Seat", "Cards", "Stack", "Net", "Adjusted"]}
        rows={seats}
      />
      <Messages notes={hand.notes} />
    </>
  );
}
