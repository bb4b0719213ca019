/** Prize equity, by the independent chip model. */

import { placeError } from "../errors";
import { amount, count, percent, signed, toNumber } from "../format";
import type { Forms } from "../forms";
import { fieldsOf, Messages, TextField } from "../parts/field";
import { PrizeFields } from "../parts/prizes";
import { Bar, DataTable, Links, Panel, Results } from "../parts/results";
import { toPrizes } from "../spots";
import { linkTo, type ToolProps } from "../url";
import { useJob } from "../work/use-job";

const MOST_SEATS = 9;

/** The table lists no more players than this. */
const MOST_ROWS = 200;

export default function IcmTool({ form, edit }: ToolProps<Forms["icm"]>) {
  const job = useJob("icm", { ...toPrizes(form), prizes: form.prizes, stacks: form.stacks });
  const errors = placeError(job.error, ["stacks", "prizes", "others", "bounties", "progressive"]);
  const field = fieldsOf(form, edit, errors);
  const {
    equities = [],
    chip_chop = [],
    stacks = [],
    pool = 1,
    bubble_factors,
    notes,
  } = job.value ?? {};
  const [chips, name] = [
    stacks.reduce((sum, it) => sum + it, 0),
    (at: number) => `Player ${at + 1}`,
  ];
  const rows = equities
    .slice(0, MOST_ROWS)
    .map((equity, at) => [
      name(at),
      <Bar share={equity / Math.max(...equities.slice(0, MOST_ROWS))} />,
      <b>{amount(equity)}</b>,
      percent(equity / pool),
      count(stacks[at] ?? 0),
      percent((stacks[at] ?? 0) / chips),
      signed(equity - (chip_chop[at] ?? 0)),
    ]);

  const bigBlind = toNumber(form.bigBlind);
  const seats = bubble_factors?.length ?? Infinity;
  const inBigBlinds = (list: number[]) =>
    list.map((it) => Math.round((100 * it) / bigBlind) / 100).join(", ");
  const table = {
    ...form,
    stacks: inBigBlinds(stacks.slice(0, seats)),
    others: inBigBlinds(stacks.slice(seats)),
  };
  return (
    <>
      <section class="panel inputs" aria-label="The tournament">
        <TextField {...field("stacks", "Stacks at your table, in chips")} isMultiline />
        <PrizeFields field={field} unit="chips" />
        <TextField {...field("bigBlind", "The big blind, to go on to push or fold")} isNumber />
      </section>
      <Results job={job} error={errors.other}>
        <Panel title="Prize equity" aside={<small>of a pool of {count(pool)}</small>}>
          <Messages notes={notes} />
          <DataTable
            label="Prize equity"
            words={2}
            isTall
            head={[
              "Player",
              "",
              "Equity",
              "Of the pool",
              "Stack",
              "Of the chips",
              "Over a chip chop",
            ]}
            rows={rows}
          />
        </Panel>
        {bubble_factors && (
          <Panel title="Bubble factors">
            <DataTable
              label="Bubble factors"
              head={["All in against", ...bubble_factors.map((_, at) => name(at))]}
              rows={bubble_factors.map((row, at) => [
                name(at),
                ...row.map((it) => (it === null ? "–" : amount(it))),
              ])}
            />
            <p class="hint">
              What a row's player loses by losing an all-in, over what they gain by winning it. At
              1, chips are worth their face.
            </p>
          </Panel>
        )}
        {bigBlind > 0 && seats <= MOST_SEATS && (
          <Links>
            <a href={linkTo("push-fold", table)}>
              Push or fold at this table, with the last player in the big blind
            </a>
          </Links>
        )}
      </Results>
    </>
  );
}
