/** The grid and the sliders that rewrite one field's range text. */

import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { describeRange, Range } from "riverrank";

import { attempt } from "../errors";
import { count, percent } from "../format";
import type { FieldProps } from "./field";
import { HandGrid, weighted, weightsOf } from "./hand-grid";

/** The range, if the text is one. An empty field is the empty range. */
export const readRange = (text: string, game: string): Range | undefined =>
  attempt(() => new Range(text.trim() ? text : {}, { game })).value;

const sizeOf = (range = new Range()) => describeRange(range).weighted_combos;

interface PainterProps {
  field: FieldProps;
  /** While the text is not a range there is nothing to paint on, so a stroke cannot overwrite it. */
  range?: Range;
  game: string;
  choice: ComponentChildren;
}

/** One stroke, or one run of moves of the slider. */
interface Change {
  label: string;
  before: string;
  after: string;
  isSlide: boolean;
}

export function Painter({ field, range, game, choice }: PainterProps) {
  const [brush, setBrush] = useState(100);
  const [changes, setChanges] = useState<Change[]>([]);
  const isErasing = useRef(false);
  // Several parts of a stroke can come between two renders.
  const latest = useRef(range);
  latest.current = range;
  const all = useMemo(() => readRange("random", game) ?? new Range(), [game]);
  const [possible, weights] = [weightsOf(all), weightsOf(range ?? new Range())];
  const [combos, allCombos] = [sizeOf(range), sizeOf(all) || 1];

  // Once the text has been typed in, undoing would lose the typing.
  const last = changes.findLast(({ label }) => label === field.label);
  const undoable = last?.after === field.value ? last : undefined;

  function rewrite(after: string, goesOn: boolean, isSlide = false) {
    const change = { label: field.label, before: field.value, after, isSlide };
    setChanges((old) => {
      const previous = goesOn ? old.at(-1) : undefined;
      const isSame = previous?.label === field.label && previous.isSlide === isSlide;
      return isSame ? old.with(-1, { ...previous, after }) : [...old, change];
    });
    field.onChange(after);
  }

  function undo() {
    if (!undoable) return;
    setChanges(changes.filter((change) => change !== undoable));
    field.onChange(undoable.before);
  }

  function undoByKey(event: KeyboardEvent) {
    if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    undo();
  }

  function paint(hands: string[], part: "start" | "drag" | "keys") {
    const [[first], isStart] = [hands, part === "start"];
    if (!latest.current || !first) return;
    if (isStart) isErasing.current = Math.abs((weights[first] ?? 0) - brush / 100) < 1e-9;
    if (part === "keys") isErasing.current = false;
    const before = String(latest.current);
    latest.current = latest.current.with(hands.join(), isErasing.current ? 0 : brush / 100);
    const after = String(latest.current);
    if (after !== before)
      rewrite(sizeOf(latest.current) > 0 ? after : "", !isStart && Boolean(undoable));
  }

  // The library rounds a percentage to whole classes, and the handle must not jump back to that.
  const best = Number(/^(\d+)%$/.exec(field.value)?.[1] ?? Math.round((100 * combos) / allCombos));
  return (
    <div onKeyDown={undoByKey}>
      <div class="heading painter">
        {choice}
        <small>
          {range
            ? `${count(combos)} combos, ${percent(combos / allCombos)}`
            : "Fix the text to paint"}
        </small>
        <button
          type="button"
          class="quiet"
          aria-disabled={!field.value}
          onClick={() => field.value && rewrite("", false)}
        >
          Clear
        </button>
        <button type="button" class="quiet" aria-disabled={!undoable} onClick={undo}>
          Undo
        </button>
      </div>
      <HandGrid
        label={`Paint: ${field.label}`}
        cell={(hand) => ({
          ...weighted(hand, weights[hand]),
          isDisabled: !range || !possible[hand],
        })}
        onPaint={paint}
      />
      <Slider label="Paint at weight" min={5} step={5} value={brush} onChange={setBrush} />
      {game === "holdem" && (
        <Slider
          label="Best hands"
          min={0}
          step={1}
          value={best}
          onChange={(share) => rewrite(share > 0 ? `${share}%` : "", Boolean(undoable), true)}
        />
      )}
    </div>
  );
}

interface SliderProps {
  label: string;
  min: number;
  step: number;
  value: number;
  onChange: (value: number) => void;
}

function Slider({ label, onChange, ...range }: SliderProps) {
  return (
    <label class="slider">
      <span>{label}</span>
      <input
        type="range"
        max={100}
        {...range}
        onInput={(it) => onChange(it.currentTarget.valueAsNumber)}
      />
      <span aria-hidden>{range.value}%</span>
    </label>
  );
}
