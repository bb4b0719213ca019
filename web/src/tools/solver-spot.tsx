/** The solver's fields, and their conversion to and from the library's spot. */

import { toNumber, unlessEmpty } from "../format";
import { CardsField } from "../parts/cards";
import { TextField } from "../parts/field";
import { GameField, gameOf } from "../parts/game";
import { RangeEditor } from "../parts/range-editor";
import type { ToolProps } from "../url";
import type { Spot } from "../work/solver";

export const SOLVER_EXAMPLE = {
  game: "holdem",
  oop: "30%",
  ip: "40%",
  board: "Qs9h5h2c7d",
  pot: "220",
  stack: "890",
  bets: "33%,100%",
  raises: "3x",
  donks: "",
  maxRaises: "",
  allInThreshold: "",
  rake: "",
  rakeCap: "",
  lock: "",
  target: "0.5%",
  /** The steps to the decision shown, separated by commas. */
  line: "",
};
export type SolverForm = typeof SOLVER_EXAMPLE;

const lines = (text: string) =>
  unlessEmpty(text, (all) => all.split("\n").filter((line) => line.trim()));

/** Links are stored, so a street that they give no sizes always bets 66%, whatever the library's defaults. */
const withDefaultBet = (lists: string[] = []) =>
  lists.every((list) => list.includes(":")) ? ["66%", ...lists] : lists;

/** Every such field is a percentage, so its sign may be left out. */
export const toPercent = (text: string) => (/^[\d.]+$/.test(text) ? `${text}%` : text);

export const toSpot = (form: SolverForm): Spot => ({
  oop: form.oop.trim(),
  ip: form.ip.trim(),
  options: {
    game: gameOf(form),
    board: form.board.trim(),
    pot: toNumber(form.pot),
    stack: toNumber(form.stack),
    bets: withDefaultBet(lines(form.bets)),
    raises: lines(form.raises),
    donks: lines(form.donks),
    maxRaises: unlessEmpty(form.maxRaises, toNumber),
    allInThreshold: unlessEmpty(form.allInThreshold, toPercent),
    rake: unlessEmpty(form.rake, toPercent),
    rakeCap: unlessEmpty(form.rakeCap, toNumber),
    lock: lines(form.lock),
  },
});

export function fromSpot({ oop, ip, options }: Spot, target: string): SolverForm {
  const given: Record<string, unknown> = { ...options, oop, ip, target };
  // A rake or a threshold of 0% is one that is off, as an empty field is.
  const text = (name: string) => (given[name] === "0%" ? "" : [given[name]].flat().join("\n"));
  return Object.fromEntries(Object.keys(SOLVER_EXAMPLE).map((it) => [it, text(it)])) as SolverForm;
}

export const SPOT_FIELDS = Object.keys(SOLVER_EXAMPLE) as (keyof SolverForm)[];

type Errors = Partial<SolverForm>;
const RARE_FIELDS = ["donks", "maxRaises", "allInThreshold", "rake", "rakeCap", "lock"] as const;

export function SpotFields({ form, edit, errors }: ToolProps<SolverForm> & { errors: Errors }) {
  const table = { game: gameOf(form), fields: [form.board] };
  const field = (name: keyof SolverForm, label: string) => ({
    label,
    value: form[name],
    onChange: (text: string) => edit({ [name]: text }),
    error: errors[name],
  });
  // Once it has opened, only the user closes it.
  const openIfUsed = (details: HTMLDetailsElement | null) => {
    if (details && RARE_FIELDS.some((name) => errors[name] ?? form[name])) details.open = true;
  };
  return (
    <section class="panel inputs" aria-label="The spot">
      <div class="row">
        <GameField {...field("game", "Game")} value={table.game} />
        <CardsField {...field("board", "Board")} table={table} most={5} />
      </div>
      <div class="row">
        <TextField {...field("pot", "Pot")} isNumber />
        <TextField {...field("stack", "Stack behind")} isNumber />
      </div>
      <div class="row">
        <TextField {...field("bets", "Bet sizes")} isMultiline placeholder="66%" />
        <TextField {...field("raises", "Raise sizes")} isMultiline placeholder="3x" />
      </div>
      <details ref={openIfUsed}>
        <summary>Donk bets, rake and locks</summary>
        <div class="stack">
          <p class="hint">
            Sizes can take more lines, for one street or player: <code>river: 75%,allin</code> or{" "}
            <code>oop flop: none</code>.
          </p>
          <div class="row">
            <TextField
              {...field("donks", "Donk bet sizes")}
              isMultiline
              placeholder="As the bets"
            />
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
            {...field("lock", "Locked strategies, one a line")}
            isMultiline
            placeholder="check => bet 73 for 99,55"
          />
        </div>
      </details>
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
