/** The tools, in their groups. Each one's code is loaded when it is first opened. */

import type { FunctionComponent } from "preact";

import type { Forms, Name } from "../forms";
import type { ToolProps } from "../url";

type Tools = {
  [Tool in Name]: {
    title: string;
    load: () => Promise<{ default: FunctionComponent<ToolProps<Forms[Tool]>> }>;
  };
};

export const TOOLS: Tools = {
  hands: { title: "Hands", load: () => import("./hands") },
  practice: { title: "Practice", load: () => import("./practice") },
  preflop: { title: "Preflop", load: () => import("./preflop") },
  solver: { title: "One spot", load: () => import("./solver") },
  flops: { title: "Flop report", load: () => import("./flops") },
  icm: { title: "Prize equity", load: () => import("./icm") },
  "push-fold": { title: "Push or fold", load: () => import("./push-fold") },
  equity: { title: "Equity", load: () => import("./equity") },
  board: { title: "Range on a board", load: () => import("./board") },
};

export const GROUPS: [title: string, first: Name, ...others: Name[]][] = [
  ["Hands", "hands"],
  ["Practice", "practice"],
  ["Preflop", "preflop"],
  ["Solver", "solver", "flops"],
  ["Tournament", "icm", "push-fold"],
  ["Equity", "equity", "board"],
];

export const isTool = (name: string): name is Name => Object.hasOwn(TOOLS, name);
