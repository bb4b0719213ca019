/** Push or fold: the heads-up equilibrium before the flop. */

import { type PushFoldReport, Range } from "riverrank";

import { placeError } from "../errors";
import { percent, significant, toNumber, unlessEmpty } from "../format";
import { TextField } from "../parts/field";
import { HandGrid, weighted, weightsOf } from "../parts/hand-grid";
import { Figures, Panel, RangeText, Results } from "../parts/results";
import type { ToolProps } from "../url";
import { useJob } from "../work/use-job";

export const PUSH_FOLD_EXAMPLE = { stack: "10", ante: "" };

export function PushFoldTool({ form, edit }: ToolProps<typeof PUSH_FOLD_EXAMPLE>) {
  const job = useJob("pushFold", {
    stack: toNumber(form.stack),
    ante: unlessEmpty(form.ante, toNumber),
  });
  const errors = placeError(job.error, ["stack", "ante"]);
  return (
    <>
      <section class="panel inputs" aria-label="The spot">
        <div class="row">
          <TextField
            label="Stack, in big blinds"
            isNumber
            value={form.stack}
            onChange={(stack) => edit({ stack })}
            error={errors.stack}
          />
          <TextField
            label="Ante, in big blinds"
            isNumber
            placeholder="0"
            value={form.ante}
            onChange={(ante) => edit({ ante })}
            error={errors.ante}
          />
        </div>
        <p class="hint">
          Heads-up, the small blind goes all in or folds, and the big blind calls or folds. The
          stack is each player's before posting. A cell that is partly filled is played that often.
        </p>
        {job.value && !job.isStale && (
          <Figures
            figures={[
              ["The small blind's mean gain", significant(job.value.value), "big blinds a hand"],
            ]}
          />
        )}
      </section>
      <Results job={job} error={errors.other}>
        {job.value && (
          <div class="beside even">
            <Strategy title="The small blind pushes" {...job.value.push} />
            <Strategy title="The big blind calls" {...job.value.call} />
          </div>
        )}
      </Results>
    </>
  );
}

function Strategy({ title, share, range }: PushFoldReport["push"] & { title: string }) {
  const weights = weightsOf(new Range(range || {}));
  return (
    <Panel title={`${title} ${percent(share)}`}>
      <HandGrid label={title} cell={(hand) => weighted(hand, weights[hand])} />
      <RangeText text={range} />
    </Panel>
  );
}
