/** Strategies: the colours of actions, their mix in a bar and on the grid, and the way through a tree. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { percent, stepOf } from "../format";
import { HandGrid } from "./hand-grid";
import type { MatrixProps } from "./matrix";

export interface Action {
  action: string;
  to?: number;
  share?: number;
}

/** Each action has a pattern as well as a colour. Larger bets are darker, and striped at another angle. */
function lookOf(actions: Action[], index: number) {
  const bets = actions.filter(({ action }) => !["fold", "check", "call"].includes(action));
  const place = bets.findIndex((it) => it === actions[index]);
  if (place < 0) return { class: actions[index]?.action === "fold" ? "fold" : "call", style: {} };
  const size = place / Math.max(bets.length - 1, 2);
  return {
    class: "bet",
    style: { "--size": size, "--angle": `${45 + (180 * place) / bets.length}deg` },
  };
}

interface MixProps {
  actions: Action[];
  /** By default the actions' own shares. */
  strategy?: number[];
  height?: number;
}

/** It fills its place from the bottom, up to a `height` from 0 to 1. */
export const Mix = ({
  actions,
  strategy = actions.map((it) => it.share ?? 0),
  height = 1,
}: MixProps) => (
  <span class="mix" style={{ "--fill": `${100 * height}%` }}>
    {strategy.map((flexGrow, index) => {
      const look = lookOf(actions, index);
      return <span class={look.class} style={{ ...look.style, flexGrow }} />;
    })}
  </span>
);

export const MixBar = (props: MixProps) => (
  <span class="bar">
    <Mix {...props} />
  </span>
);

export const Swatch = ({ actions, index }: { actions: Action[]; index: number }) => (
  <span class="swatch">
    <span {...lookOf(actions, index)} />
  </span>
);

export const inWords = (actions: Action[], strategy: number[]): string =>
  actions.map((it, index) => `${stepOf(it)} ${percent(strategy[index] ?? 0)}`).join(", ");

/** Buttons, or with no `onPick` a legend. */
export function Actions({
  actions,
  onPick,
}: {
  actions: Action[];
  onPick?: (step: string) => void;
}) {
  const Item = onPick ? "button" : "span";
  return (
    <div class="actions" role="group" aria-label="Actions">
      {actions.map((it, index) => (
        <Item onClick={() => onPick?.(stepOf(it))}>
          <Swatch actions={actions} index={index} />
          {stepOf(it)} {it.share !== undefined && <b>{percent(it.share)}</b>}
        </Item>
      ))}
    </div>
  );
}

interface GridProps extends Pick<MatrixProps, "onPick" | "onVisit"> {
  actions: Action[];
  groupOf: (hand: string) => { strategy: number[]; height?: number } | undefined;
  selected: (string | undefined)[];
}

export function StrategyGrid({ actions, groupOf, selected, ...handlers }: GridProps) {
  const cell = (name: string) => {
    const group = groupOf(name);
    if (!group) return { class: "empty" };
    const content = (
      <>
        <Mix actions={actions} {...group} />
        <span>{name}</span>
      </>
    );
    return {
      description: `${name}: ${inWords(actions, group.strategy)}`,
      class: "mixed",
      isSelected: selected.includes(name),
      content,
    };
  };
  return <HandGrid label="Strategy" cell={cell} {...handlers} />;
}

/** The steps so far, each a button that goes back to it. */
export function Trail({
  steps,
  onPick,
}: {
  steps: ComponentChildren[];
  onPick: (length: number) => void;
}) {
  const box = useRef<HTMLElement>(null);
  const length = useRef(steps.length);
  // What was clicked is gone, so the keyboard goes on from the last step.
  useLayoutEffect(() => {
    if (
      length.current !== steps.length &&
      !document.activeElement?.matches("input, textarea, select, a")
    )
      box.current?.querySelector<HTMLElement>("[aria-current]")?.focus({ preventScroll: true });
    length.current = steps.length;
  }, [steps.length]);
  return (
    <nav class="trail" aria-label="The line so far" ref={box}>
      {["Start", ...steps].map((step, at) => (
        <button
          type="button"
          aria-current={at === steps.length ? "step" : undefined}
          onClick={() => onPick(at)}
        >
          {step}
        </button>
      ))}
    </nav>
  );
}
