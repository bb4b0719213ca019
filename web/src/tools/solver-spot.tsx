/** The fields of a postflop spot, which the solver and the flop report share. */

import type { ComponentChildren } from "preact";

import type { Failure } from "../errors";
import { count } from "../format";
import type { Forms } from "../forms";
import { type FieldProps, Messages, More, TextField } from "../parts/field";
import { GameField } from "../parts/game";
import { RangeEditor } from "../parts/range-editor";

type Shared = keyof Forms["solver"] & keyof Forms["flops"];

interface Props {
  field: (name: Shared, label: string) => FieldProps;
  board: string;
  /** Goes beside the game. */
  cards: ComponentChildren;
  children?: ComponentChildren;
}

const RARE_FIELDS = ["donks", "maxRaises", "allInThreshold", "rake", "rakeCap", "ipStack"] as const;

export function SpotFields({ field, board, cards, children }: Props) {
  const table = { game: field("game", "").value || "holdem", fields: [board] };
  return (
    <section class="panel inputs" aria-label="The spot">
      <div class="row">
        <GameField {...field("game", "Game")} games="two cards" value={table.game} />
        {cards}
      </div>
      <div class="row">
        <TextField {...field("pot", "Pot")} isNumber />
        <TextField {...field("stack", "Stack behind")} isNumber />
      </div>
      <div class="row">
        <TextField {...field("bets", "Bet sizes")} isMultiline placeholder="66%" />
        <TextField {...field("raises", "Raise sizes")} isMultiline placeholder="3x" />
      </div>
      <More title="Donk bets, caps and rake" used={RARE_FIELDS.map((it) => field(it, it))}>
        <p class="hint">
          Sizes can take more lines, for one street or player: <code>river: 75%,allin</code> or{" "}
          <code>oop flop: none</code>.
        </p>
        <div class="row">
          <TextField {...field("donks", "Donk bet sizes")} isMultiline placeholder="As the bets" />
          <TextField
            {...field("maxRaises", "Most raises a street")}
            isNumber
            placeholder="No cap"
          />
        </div>
        <div class="row">
          <TextField {...field("rake", "Rake")} placeholder="0%" />
          <TextField {...field("rakeCap", "Rake cap")} isNumber placeholder="No cap" />
        </div>
        <TextField
          {...field("allInThreshold", "Go all in if a size leaves under this much of the pot")}
          placeholder="0%"
        />
        <TextField
          {...field("ipStack", "IP's stack, if it differs")}
          isNumber
          placeholder="The same"
        />
      </More>
      {children}
      <RangeEditor
        table={table}
        fields={[
          { ...field("oop", "Out of position (OOP)"), shortLabel: "OOP" },
          { ...field("ip", "In position (IP)"), shortLabel: "IP" },
        ]}
      />
    </section>
  );
}

export function Memory(props: { megabytes: number; fits: boolean; isStale: boolean; of?: string }) {
  const { megabytes, fits, isStale, of = "This spot" } = props;
  const needs = `${of} needs ${count(megabytes)} MB of memory`;
  const advice = "and a page may have 2,000: use fewer sizes, narrower ranges or a later street";
  return (
    <div class={isStale ? "stale" : undefined}>
      {fits ? <p class="hint">{needs}.</p> : <Messages error={`${needs}, ${advice}.`} />}
    </div>
  );
}

/** On a phone the field at fault is far from the button that it disables. */
export const WhyNot = ({ failure, isAtField }: { failure?: Failure; isAtField: boolean }) =>
  failure && isAtField ? <p class="hint">Fix the marked field first: {failure.message}</p> : null;
