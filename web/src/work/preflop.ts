/** The jobs of the tools for before the flop, and for tournaments. */

import * as riverrank from "riverrank";
import type { IcmOptions, PreflopOptions, PushFoldTableOptions } from "riverrank";

import { attempt } from "../errors";
import type { Spot } from "../spots";
import { latest } from "./latest";
import type { Context } from "./protocol";

const solved = latest<{ solution: riverrank.Preflop; notes: string[] }>();

interface Node {
  /** There is none for a line as it was played. */
  summary?: riverrank.Preflop["summary"];
  notes: string[];
  steps: { seat: number; step: string }[];
  decision?: riverrank.PreflopDecision;
  flop?: Omit<Spot, "options"> & { options: Partial<Spot["options"]> };
  /** Why there is neither a decision nor a flop. */
  ending?: string;
}

/** The end of a line at a table, which is solved only when it changes. A line that was `played` is solved by itself. */
export function preflop(
  input: { table: PreflopOptions; line: string[]; played?: string },
  context: Context,
): Node {
  const { table, line, played } = input;
  if (played) {
    const notes: string[] = [];
    const decision = riverrank.preflopPlayed(played, {
      ...table,
      onProgress: context.onProgress,
      onNote: (it) => notes.push(it),
    });
    return { decision, notes, steps: [] };
  }
  const { solution, notes } = solved(table, () => {
    const notes: string[] = [];
    return {
      notes,
      solution: riverrank.preflop({
        ...table,
        onProgress: context.onProgress,
        onNote: (it) => notes.push(it),
      }),
    };
  });
  // A line may be of another table, so it is followed as far as it goes.
  const steps: Node["steps"] = [];
  let at = attempt(() => solution.decision());
  for (const step of line) {
    const next = attempt(() => solution.decision([...steps.map((it) => it.step), step]));
    if (!at.value || next.error?.includes("is not legal")) break;
    steps.push({ seat: at.value.to_act, step });
    at = next;
  }
  const flop = at.value ? {} : attempt(() => solution.flop(steps.map((it) => it.step)));
  return {
    ...{ summary: solution.summary, notes, steps, decision: at.value },
    flop: flop.value && { ...flop.value, oop: String(flop.value.oop), ip: String(flop.value.ip) },
    ending: at.error?.includes("never takes") ? at.error : flop.error,
  };
}

export const headsUp = (options: { stack: number; ante?: number }, { onProgress }: Context) =>
  riverrank.pushFold({ ...options, onProgress });

export function pushFold(options: PushFoldTableOptions, { onProgress }: Context) {
  const notes: string[] = [];
  return {
    ...riverrank.pushFold({ ...options, onProgress, onNote: (it) => notes.push(it) }),
    notes,
  };
}

export function icm({ stacks, ...options }: IcmOptions & { stacks: string }) {
  const notes: string[] = [];
  return { ...riverrank.icm(stacks, { ...options, onNote: (it) => notes.push(it) }), notes };
}
