/** Hand histories: one hand, street by street. */

import { useEffect, useRef } from "preact/hooks";
import type { ValidHand } from "riverrank";

import { amount, finePercent, signed } from "../format";
import { Cards } from "../parts/cards";
import { Messages } from "../parts/field";
import { DataTable, Panel } from "../parts/results";
import type { Input } from "../work/runner";
import { useJob } from "../work/use-job";

const VERBS: Record<string, string> = { ante: "antes", blind: "posts", raise: "raises to" };

function describe({ action, amount: added, to, all_in }: ValidHand["actions"][number]): string {
  const size = action === "raise" ? to : added;
  return `${VERBS[action] ?? `${action}s`}${size > 0 ? ` ${amount(size)}` : ""}${all_in ? ", all\u00a0in" : ""}`;
}

export function Hand(input: Input<"hand">) {
  const { row } = input;
  const { value: hand, error, isStale } = useJob("hand", input, [row]);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.focus(), [hand, error]);
  return (
    <div
      ref={box}
      tabIndex={-1}
      role="region"
      aria-label="The hand"
      class={isStale && !error ? "stale" : undefined}
    >
      <Panel title={`Hand ${row.id}`}>
        <p class="hint">
          <bdi>{row.file}</bdi>, line {row.line}
        </p>
        <Messages error={error?.message ?? row.problem} />
        {hand?.status === "ok" && !error && <Replay hand={hand} />}
      </Panel>
    </div>
  );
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
