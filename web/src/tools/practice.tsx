/** Practice: it deals a decision, takes an answer, and keeps the score. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { attempt } from "../errors";
import { amount, count, percent, significant, stepOf } from "../format";
import { EXAMPLES, type Forms } from "../forms";
import { Cards } from "../parts/cards";
import { Check, fieldsOf, Select } from "../parts/field";
import { Bar, DataTable, Figures, Links, Panel, Results } from "../parts/results";
import { Swatch } from "../parts/strategy";
import { useWindowEvent } from "../parts/use-window-event";
import { stepsOf, toPercent, toPushFold, toSpot, toTable } from "../spots";
import { type Form, formOf, toHash, type ToolProps } from "../url";
import type { Question, Source } from "../work/practice";
import { REVIEWS } from "../work/stored";
import { useJob } from "../work/use-job";
import { solutionOf } from "./practice-link";

const SOURCES = {
  "push-fold": "Push or fold",
  preflop: "Before the flop",
  solver: "After the flop",
  mistakes: "My own mistakes",
};

/** As in a review, an action that the solver takes this often loses nothing. */
const MIXED = 0.05;

const SCORES = "scores";
const NO_SCORE = { answers: 0, right: 0, loss: 0, streak: 0 };
type Score = typeof NO_SCORE;

/** Each spot has its own score, as losses differ in their units. They are kept with the tab, for a reload. */
function useScore(key: string): [Score, (score: Score) => void] {
  const read = () => JSON.parse(sessionStorage.getItem(SCORES) ?? "{}") as Record<string, Score>;
  const [scores, setScores] = useState(() => attempt(read).value ?? {});
  function setScore(score: Score) {
    const all = { ...scores, [key]: score };
    setScores(all);
    attempt(() => sessionStorage.setItem(SCORES, JSON.stringify(all)));
  }
  return [scores[key] ?? NO_SCORE, setScore];
}

/** The tool that a source's spots belong to, its fields, and the spot itself. */
function sourceOf({ from, spot }: Forms["practice"]): [string, Form & { line?: string }, Source] {
  const read = <Fields extends Form>(example: Fields) =>
    ((spot && formOf(`?${spot}`, example)) || example) as Fields;
  if (from === "mistakes") return ["hands", {}, { from, review: spot }];
  if (from === "preflop")
    return [from, read(EXAMPLES[from]), { from, table: toTable(read(EXAMPLES[from])) }];
  if (from !== "solver")
    return [
      "push-fold",
      read(EXAMPLES["push-fold"]),
      { from: "push-fold", table: toPushFold(read(EXAMPLES["push-fold"])) },
    ];
  const form = read(EXAMPLES[from]);
  return [
    from,
    form,
    {
      from,
      spot: toSpot(form),
      target: toPercent(form.target),
      file: solutionOf(toSpot(form)),
      madeAt: solutionOf(toSpot(form))?.lastModified,
    },
  ];
}

function lossOf({ options }: Question, chosen: number): number {
  const { share = 0, ev = 0 } = options[chosen] ?? {};
  return share >= MIXED ? 0 : Math.max(...options.map((it) => it.ev)) - ev;
}

export default function PracticeTool({ form, edit }: ToolProps<Forms["practice"]>) {
  const [tool, fields, source] = sourceOf(form);
  const [round, setRound] = useState(0);
  const line = stepsOf(fields.line ?? "");
  const job = useJob("question", { source, line, skip: Boolean(form.skip), round });
  const question = job.isStale ? undefined : job.value;
  const [answer, setAnswer] = useState<{ to: Question; chosen: number }>();
  const chosen = answer?.to === job.value ? answer?.chosen : undefined;
  // A postflop spot is the same one, whether or not its solution was handed over.
  const spot = JSON.stringify([source.from === "solver" ? source.spot : source, line]);
  const review = job.error ? undefined : job.value?.review;
  const [score, setScore] = useScore(source.from === "mistakes" ? (review ?? "") : spot);

  function choose(index: number) {
    if (!question?.options[index] || chosen !== undefined) return;
    const loss = lossOf(question, index);
    setAnswer({ to: question, chosen: index });
    setScore({
      answers: score.answers + 1,
      right: score.right + Number(loss === 0),
      loss: score.loss + loss,
      streak: loss === 0 ? score.streak + 1 : 0,
    });
  }
  const next = () => job.state === "running" || setRound(round + 1);

  const panel = useRef<HTMLElement>(null);
  useWindowEvent("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
    const isTyping = (target as Element).matches("textarea, input[type=text]");
    if (!panel.current?.checkVisibility() || isTyping || ctrlKey || metaKey || altKey) return;
    // A held Enter would go on to answer hands that have not been seen.
    if (repeat && key === "Enter") event.preventDefault();
    else if (key.toLowerCase() === "n") next();
    else choose(Number(key) - 1);
  });
  useWindowEvent(REVIEWS, () => form.from === "mistakes" && setRound((it) => it + 1));

  const field = fieldsOf(form, edit, {});
  return (
    <>
      <section ref={panel} class="panel inputs second-on-phone" aria-label="What to practise">
        <Select
          label="Deal from"
          choices={SOURCES}
          value={form.from || "push-fold"}
          onChange={(from) => edit({ from, spot: "" }, "new entry")}
        />
        <Links>
          <a href={toHash(tool, fields)}>
            {tool === "hands" ? "Review your hands" : "See or change this spot"}
          </a>
        </Links>
        {tool !== "hands" && (
          <Check {...field("skip", "Skip the obvious: deal only the closest third of the hands")} />
        )}
        <h2>Score</h2>
        <Figures
          figures={[
            [
              "Right",
              `${count(score.right)} of ${count(score.answers)}`,
              score.answers > 0 ? percent(score.right / score.answers) : undefined,
            ],
            ["EV lost", significant(score.loss), job.value?.unit],
            ["In a row", count(score.streak)],
          ]}
        />
        <p class="hint">
          Answer with a click or a number key, and press <kbd>N</kbd> for the next hand. An action
          is right if it is the best, or the solver takes it 5% of the time or more.
        </p>
        <button type="button" class="quiet" onClick={() => setScore(NO_SCORE)}>
          Reset the score
        </button>
      </section>
      <Results job={job} error={job.error?.message}>
        {job.value && !job.error && (
          <Hand
            question={job.value}
            chosen={chosen}
            choose={choose}
            next={next}
            link={toHash(tool, { ...fields, ...job.value.fields })}
          />
        )}
      </Results>
    </>
  );
}

interface HandProps {
  question: Question;
  chosen?: number;
  choose: (index: number) => void;
  next: () => void;
  link: string;
}

function Hand({ question, chosen, choose, next, link }: HandProps) {
  const { seat, situation, stacks, cards, board, pot, unit, options, taken } = question;
  const loss = chosen === undefined ? undefined : lossOf(question, chosen);
  // The keyboard goes from the actions to the next hand, and back.
  const [first, onward] = [useRef<HTMLButtonElement>(null), useRef<HTMLButtonElement>(null)];
  useLayoutEffect(() => {
    if (chosen !== undefined) onward.current?.focus({ preventScroll: true });
    else if (document.activeElement === document.body)
      first.current?.focus({ preventScroll: true });
  }, [question, chosen]);
  return (
    <Panel title={`You are ${seat}, ${situation}`}>
      <div class="felt">
        {board && <Cards text={board} />}
        {pot !== undefined && <span class="pot">Pot {count(pot)}</span>}
        <div class="hole">
          <Cards text={cards} />
        </div>
        <span class="pot">{stacks}</span>
      </div>
      <div class="actions answers" role="group" aria-label="Your action">
        {options.map((it, index) => (
          <button
            type="button"
            ref={index === 0 ? first : undefined}
            aria-pressed={index === chosen}
            aria-disabled={chosen !== undefined && index !== chosen}
            onClick={() => choose(index)}
          >
            <Swatch actions={options} index={index} />
            {stepOf(it)} <kbd>{index + 1}</kbd>
          </button>
        ))}
      </div>
      <p class={`verdict ${loss ? "blunder" : "best"}`} role="status">
        {loss !== undefined && (loss === 0 ? "Right." : `That loses ${significant(loss)} ${unit}.`)}
        {loss !== undefined && taken && ` At the table, you chose ${taken}.`}
      </p>
      {loss !== undefined && (
        <>
          <DataTable
            label="The solver's mix"
            words={2}
            head={["Action", "", "The solver", "EV"]}
            rows={options.map((it) => [
              stepOf(it),
              <Bar share={it.share} />,
              percent(it.share),
              Math.abs(it.ev) < 1 ? significant(it.ev) : amount(it.ev),
            ])}
          />
          <div class="buttons">
            <button type="button" class="primary" ref={onward} onClick={next}>
              Next hand
            </button>
            <a class="button" href={link}>
              Study this decision
            </a>
          </div>
        </>
      )}
    </Panel>
  );
}
