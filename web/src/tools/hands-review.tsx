/** Hand histories: the review's leaks and worst hands, and the grades of one hand. */

import { useEffect, useState } from "preact/hooks";
import type { ReviewedDecision } from "riverrank";

import { amount, count, percent, stepOf } from "../format";
import { Cards } from "../parts/cards";
import { Messages } from "../parts/field";
import { DataTable, Figures, Links, Panel, Running } from "../parts/results";
import { MixBar } from "../parts/strategy";
import { linkOfCommand } from "../spots";
import { linkTo } from "../url";
import type { HandRow } from "../work/hands";
import type { Input } from "../work/runner";
import type { Review } from "../work/stored";
import { useJob } from "../work/use-job";
import type { useReview } from "../work/use-review";

const MOST_LEAKS = 10;
const MOST_HANDS = 10;

type OnOpen = (row: Pick<HandRow, "id" | "file" | "line">) => void;

export const Grade = ({ grade }: { grade: ReviewedDecision["grade"] }) => (
  <span class={`grade ${grade ?? ""}`}>{grade ?? "not judged"}</span>
);

const bestOf = ({ options }: ReviewedDecision) =>
  options.reduce((best, it) => (it.share > best.share ? it : best));

export function ReviewPanel({
  review,
  running,
  failure,
  run,
  onOpen,
}: ReturnType<typeof useReview> & { onOpen: OnOpen }) {
  const isNeeded = !running && (!review || review.stopped);
  return (
    <Panel title="Leaks before the flop">
      {isNeeded && (
        <div class="buttons">
          <button type="button" class="primary" onClick={run}>
            Find my leaks
          </button>
          <span class="hint">
            The solver grades every decision before the flop. A few thousand hands take a few
            minutes.
          </span>
        </div>
      )}
      {running && <Running {...running} />}
      <Messages
        error={failure?.message}
        notes={
          review?.stopped && !running
            ? ["The review was stopped, so these are of only some of the hands."]
            : []
        }
      />
      {review && <Findings review={review} onOpen={onOpen} />}
    </Panel>
  );
}

function Findings({ review, onOpen }: { review: Review; onOpen: OnOpen }) {
  const { faults, leaks, grades, loss_per_100 } = review;
  const link = (it: ReviewedDecision) => (
    <button
      type="button"
      class="link"
      onClick={() => onOpen({ id: it.id, file: it.file ?? "", line: it.line ?? undefined })}
    >
      <bdi>{it.id}</bdi>
    </button>
  );
  const leakRows = leaks.slice(0, MOST_LEAKS).map((leak) => [
    <>
      <b>{leak.position}</b> {leak.situation}
      <small class="examples">
        Hands {leak.examples.flatMap((id) => faults.find((it) => it.id === id) ?? []).map(link)}
      </small>
    </>,
    leak.action,
    percent(leak.share),
    percent(leak.solver_share),
    amount(leak.loss),
  ]);
  const worst = faults.toSorted((a, b) => (b.loss ?? 0) - (a.loss ?? 0)).slice(0, MOST_HANDS);
  const handRows = worst.map((it) => [
    link(it),
    <Cards text={it.cards} />,
    `${it.position} ${it.situation}`,
    stepOf(it),
    stepOf(bestOf(it)),
    <Grade grade={it.grade} />,
    amount(it.loss ?? 0),
  ]);
  return (
    <>
      <Figures
        figures={[
          [
            "Lost",
            loss_per_100 === null ? "–" : amount(loss_per_100),
            `bb/100, in ${count(review.hands)} hands`,
          ],
          ...Object.entries(grades).map(([grade, times]): [string, string] => [
            grade.replace(/^./, (it) => it.toUpperCase()),
            count(times),
          ]),
        ]}
      />
      {faults.length === 0 && <p>No decision that was judged is an inaccuracy or worse.</p>}
      {faults.length > 0 && (
        <>
          <DataTable
            label="Leaks"
            words={2}
            head={["Spot", "Action", "You", "Solver", "Lost, bb"]}
            rows={leakRows}
          />
          <h3>Worst hands</h3>
          <DataTable
            label="Worst hands"
            words={6}
            head={["Hand", "Cards", "Spot", "You", "Solver", "Grade", "Lost, bb"]}
            rows={handRows}
          />
          <Links>
            <a href={linkTo("practice", { from: "mistakes", spot: review.id })}>
              Practise these mistakes
            </a>
          </Links>
        </>
      )}
      <details>
        <summary>What this rests on</summary>
        {review.assumptions.map((it) => (
          <p class="hint">{it}</p>
        ))}
        {review.not_judged
          .filter((it) => it.preflop)
          .map((it) => (
            <p class="hint">
              {count(it.count)} not judged: {it.reason}.
            </p>
          ))}
      </details>
    </>
  );
}

export function Grades(input: Input<"grades">) {
  const job = useJob("grades", input, [input.files, input.options.player]);
  const { value: decisions = [], state, done, error } = job;
  // A decision after the flop has its link only once it is solved, so an earlier click waits for that.
  const [wanted, setWanted] = useState<number>();
  const linkOf = (it?: ReviewedDecision) => it?.command && linkOfCommand(it.command, it.cards);
  const awaited = linkOf(decisions[wanted ?? -1]);
  useEffect(() => {
    if (!awaited) return;
    setWanted(undefined);
    location.hash = awaited;
  }, [awaited]);

  const row = (it: ReviewedDecision, at: number) => {
    const [link, isWaiting] = [
      linkOf(it),
      state === "running" && !it.grade && it.street !== "preflop",
    ];
    return [
      <>
        {it.street}
        <small>{it.situation}</small>
      </>,
      stepOf(it),
      isWaiting ? "solving…" : <Grade grade={it.grade} />,
      it.grade ? (
        <>
          <MixBar actions={it.options} />
          <small>
            {it.options
              .filter(({ share }) => share >= 0.005)
              .map((option) => `${stepOf(option)} ${percent(option.share)}`)
              .join(", ")}
          </small>
        </>
      ) : (
        !isWaiting && <small>{it.reason}</small>
      ),
      it.loss === null ? "" : amount(it.loss),
      link ? (
        <a href={link}>Open in the solver</a>
      ) : (
        isWaiting && (
          <button type="button" class="link" onClick={() => setWanted(at)}>
            {wanted === at ? "Opening once solved…" : "Open in the solver"}
          </button>
        )
      ),
    ];
  };
  return (
    <Panel title="Your decisions" aside={<small>in big blinds</small>}>
      <div aria-busy={state === "running"} class="stack">
        {decisions.length > 0 && (
          <DataTable
            label="Grades"
            words={4}
            head={["Street", "You", "Grade", "The solver", "Lost", ""]}
            rows={decisions.map(row)}
          />
        )}
        {state === "running" && <Running done={done} stop={job.cancel} />}
        {state === "cancelled" && (
          <button type="button" class="quiet" onClick={job.restart}>
            Grade the rest
          </button>
        )}
        {state === "finished" && !error && decisions.length === 0 && (
          <p class="hint">This player had no decision in this hand.</p>
        )}
        <Messages notes={error && [error.message]} />
      </div>
    </Panel>
  );
}
