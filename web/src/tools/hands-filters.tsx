/** Hand histories: which hands count. */

import type { Forms } from "../forms";
import { type FieldProps, More, Select, TextField } from "../parts/field";
import { GAMES_WITH_RANGES } from "../parts/game";
import type { Filters } from "../work/hands";

const TEXTS = [
  "player",
  "since",
  "until",
  "site",
  "game",
  "tableSize",
  "format",
  "stakes",
  "position",
  "pot",
  "holeCards",
  "depth",
] as const;
const FLAGS = ["sawFlop", "showdown"] as const;

export const toFilters = (form: Forms["hands"]): Filters =>
  Object.fromEntries([
    ...TEXTS.filter((it) => form[it].trim()).map((it) => [it, form[it].trim()]),
    ...FLAGS.filter((it) => form[it]).map((it) => [it, form[it] === "yes"]),
  ]) as Filters;

const choices = (...names: string[]) => ({
  "": "Any",
  ...Object.fromEntries(names.map((it) => [it, it])),
});

export function FilterFields({
  field,
}: {
  field: (name: keyof Forms["hands"], label: string) => FieldProps;
}) {
  return (
    <More title="Filters" used={[...TEXTS.slice(1), ...FLAGS].map((it) => field(it, it))}>
      <div class="row">
        <TextField {...field("since", "Since")} placeholder="2026-03" />
        <TextField {...field("until", "Until")} placeholder="2026-03-31" />
      </div>
      <div class="row">
        <TextField {...field("site", "Sites")} placeholder="GGPoker,WPN" />
        <TextField {...field("tableSize", "Players dealt in")} placeholder="6, or 2-3" />
      </div>
      <Select {...field("game", "Game")} choices={{ "": "Any", ...GAMES_WITH_RANGES }} />
      <div class="row">
        <Select {...field("format", "Format")} choices={choices("cash", "tournament")} />
        <TextField {...field("stakes", "Stakes")} placeholder="0.5/1" />
      </div>
      <div class="row">
        <Select
          {...field("position", "Position")}
          choices={choices("EP", "UTG", "HJ", "CO", "BTN", "SB", "BB")}
        />
        <Select
          {...field("pot", "Pot")}
          choices={choices("walk", "limped", "raised", "3-bet", "4-bet")}
        />
      </div>
      <div class="row">
        <TextField {...field("holeCards", "Hole cards")} placeholder="QQ+,AK" />
        <TextField {...field("depth", "Stack, in big blinds")} placeholder="20-40" />
      </div>
      <div class="row">
        <Select {...field("sawFlop", "Saw the flop")} choices={choices("yes", "no")} />
        <Select {...field("showdown", "Went to showdown")} choices={choices("yes", "no")} />
      </div>
    </More>
  );
}
