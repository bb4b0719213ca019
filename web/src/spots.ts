/** Turns the solvers' fields into the library's options, and back. */

import type { PreflopOptions, PushFoldTableOptions, SpotOptions } from "riverrank";

import { toNumber, unlessEmpty } from "./format";
import { EXAMPLES, type Forms } from "./forms";
import { linkTo } from "./url";

export interface Spot {
  oop: string;
  ip: string;
  options: SpotOptions & { board: string };
}

const lines = (text = "") => unlessEmpty(text, (all) => all.split("\n").filter((it) => it.trim()));
const number = (text = "") => unlessEmpty(text, toNumber);
const text = (given = "") => unlessEmpty(given, String);

/** Every such field is a percentage, so its sign may be left out. */
export const toPercent = (given = "") =>
  unlessEmpty(given, (it) => (typeof toNumber(it) === "number" ? `${toNumber(it)}%` : it));

export const stepsOf = (line: string): string[] =>
  line.split(",").flatMap((step) => step.trim() || []);

/** Links are stored, so a street that they give no sizes always bets 66%, whatever the library's defaults. */
const withDefaultBet = (lists: string[] = []) =>
  lists.every((list) => list.includes(":")) ? ["66%", ...lists] : lists;

export const toPrizes = (form: Partial<Forms["icm"]>) => ({
  prizes: text(form.prizes),
  others: text(form.others),
  bounties: text(form.bounties),
  progressive: form.progressive ? true : undefined,
});

export const toSpot = (form: Omit<Forms["flops"], "flops"> & Partial<Forms["solver"]>): Spot => ({
  oop: form.oop.trim(),
  ip: form.ip.trim(),
  options: {
    game: form.game || "holdem",
    board: form.board?.trim() ?? "",
    pot: toNumber(form.pot),
    stack: form.ipStack.trim()
      ? [toNumber(form.stack), toNumber(form.ipStack)]
      : toNumber(form.stack),
    bets: withDefaultBet(lines(form.bets)),
    raises: lines(form.raises),
    donks: lines(form.donks),
    maxRaises: number(form.maxRaises),
    allInThreshold: toPercent(form.allInThreshold),
    rake: toPercent(form.rake),
    rakeCap: number(form.rakeCap),
    played: text(form.played),
    lock: lines(form.lock),
    freeze: form.freeze && lines(form.lock) ? true : undefined,
    ...toPrizes(form),
  },
});

/** The solver's fields for a spot, less the target, the line and the hand. */
export function fromSpot({
  oop,
  ip,
  options,
}: {
  oop: string;
  ip: string;
  options: Partial<SpotOptions>;
}) {
  const [stack, other] = [options.stack].flat();
  const given: Record<string, unknown> = {
    ...options,
    oop,
    ip,
    stack,
    ipStack: other === stack ? "" : other,
  };
  function field(name: string) {
    const value = given[name] ?? "";
    if (typeof value === "boolean") return value ? "yes" : "";
    // A rake or a threshold of 0% is one that is off, as an empty field is.
    return value === "0%" ? "" : [value as string].flat().join(name in toPrizes({}) ? ", " : "\n");
  }
  const names = Object.keys(EXAMPLES.solver).filter(
    (it) => !["target", "line", "hand"].includes(it),
  );
  return Object.fromEntries(names.map((it) => [it, field(it)])) as Omit<
    Forms["solver"],
    "target" | "line" | "hand"
  >;
}

export const toTable = (form: Forms["preflop"]): PreflopOptions => ({
  ...(form.stacks.trim()
    ? { stacks: form.stacks }
    : { players: number(form.players), stack: number(form.stack) }),
  smallBlind: number(form.smallBlind),
  ante: number(form.ante),
  bigBlindAnte: number(form.bigBlindAnte),
  straddle: number(form.straddle),
  rake: toPercent(form.rake),
  rakeCap: number(form.rakeCap),
  open: lines(form.open),
  threeBet: lines(form.threeBet),
  fourBet: lines(form.fourBet),
  limps: text(form.limps) as PreflopOptions["limps"],
  lock: lines(form.lock),
  ...toPrizes(form),
});

export const toPushFold = (form: Forms["push-fold"]): PushFoldTableOptions => ({
  stacks: text(form.stacks) ?? [toNumber(form.stack), toNumber(form.stack)],
  ante: number(form.ante),
  bigBlindAnte: number(form.bigBlindAnte),
  lock: lines(form.lock),
  ...toPrizes(form),
});

/** The link to the spot that a review's `command` solves, with this hand pointed out. */
export function linkOfCommand(command: string, hand: string): string {
  const [, tool, ...words] = Array.from(command.matchAll(/"([^"]*)"|\S+/g), (it) => it[1] ?? it[0]);
  const fields: Record<string, string> = { hand };
  while (words[0]?.startsWith("--")) {
    const [flag = "", value = ""] = words.splice(0, 2);
    const name = flag.slice(2).replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    fields[name] = name in fields ? `${fields[name]}\n${value}` : value;
  }
  if (tool === "preflop") return linkTo("preflop", fields);
  const { after: line, stack: stacks = "", ...rest } = fields;
  const [[oop, ip], [stack, ipStack]] = [words, stacks.split(",")];
  return linkTo("solver", { ...rest, oop, ip, line, stack, ipStack });
}
