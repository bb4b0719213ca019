/** Deals the questions of the practice tool. */

import { get } from "idb-keyval";
import * as riverrank from "riverrank";
import type { Percent, PreflopOptions, PushFoldTableOptions } from "riverrank";

import { attempt } from "../errors";
import { count, stepOf } from "../format";
import type { Spot } from "../spots";
import { hand as readHand, type NamedFile } from "./hands";
import { latest } from "./latest";
import type { Context } from "./protocol";
import { FILES, REVIEWS, type Review } from "./stored";

export type Source =
  | { from: "preflop"; table: PreflopOptions }
  | { from: "push-fold"; table: PushFoldTableOptions }
  | { from: "solver"; spot: Spot; target?: Percent; file?: Blob; madeAt?: number }
  | { from: "mistakes"; review: string };

interface Option {
  action: string;
  to?: number;
  share: number;
  ev: number;
}

export interface Question {
  /** Who acts, and what they face. */
  seat: string;
  situation: string;
  /** What is at stake, in words. */
  stacks: string;
  cards: string;
  board: string;
  pot?: number;
  unit: "big blinds" | "chips" | "in prizes";
  options: Option[];
  /** The fields with which its tool shows this decision. */
  fields: Record<string, string>;
  /** In one of the player's own hands, what they did, and the id of its review. */
  taken?: string;
  review?: string;
}

/** The share of a decision's hands that is not obvious: those whose two best actions are nearest in EV. */
const CLOSE_SHARE = 1 / 3;

/** A walk through a postflop tree stops at each decision this often. */
const STOP_CHANCE = 0.4;
const MOST_WALKS = 20;

const NO_DECISION = "there is no decision to practise here";

function draw<Item>(items: Item[], weightOf: (item: Item) => number): Item {
  let left = Math.random() * items.reduce((sum, it) => sum + weightOf(it), 0);
  const drawn = items.find((it) => (left -= weightOf(it)) < 0) ?? items.at(-1);
  if (drawn === undefined) throw new Error(NO_DECISION);
  return drawn;
}

interface Hand {
  cards: string;
  weight: number;
  options: Option[];
}

function drawHand(hands: Hand[], skipsObvious: boolean): Pick<Question, "cards" | "options"> {
  const gap = ({ options }: Hand) => {
    const [best = 0, second = 0] = options.map((it) => it.ev).sort((a, b) => b - a);
    return best - second;
  };
  const close: Hand[] = [];
  let left = (skipsObvious ? CLOSE_SHARE : 1) * hands.reduce((sum, it) => sum + it.weight, 0);
  for (const hand of hands.sort((a, b) => gap(a) - gap(b))) {
    if (left > 0) close.push(hand);
    left -= hand.weight;
  }
  return draw(close, (it) => it.weight);
}

/** A lock describes a mistake, so a hand that it keeps from its best action is not dealt. */
function unlessMisplayed(hands: Hand[], { lock }: { lock?: unknown }): Hand[] {
  const best = ({ options }: Hand) => options.reduce((top, it) => (it.ev > top.ev ? it : top));
  return lock ? hands.filter((it) => best(it).share >= 0.5) : hands;
}

function stakesOf(
  seats: string[],
  table: Pick<PreflopOptions, "stacks" | "stack" | "prizes">,
): string {
  const stacks = [table.stacks as string | number[]]
    .flat()
    .join()
    .split(/[,\s]+/);
  const each = seats.map((seat, at) => `${seat} ${stacks[at] ?? ""}`).join(", ");
  return `Stacks: ${table.stacks ? each : (table.stack ?? 100)}${table.prizes ? `. Prizes: ${table.prizes as string}` : ""}`;
}

/** A class such as AKs, as one of its combos. */
function dealt(name: string, weight: number, options: Option[]): Hand {
  const combos = name.length === 2 ? 6 : name.endsWith("s") ? 4 : 12;
  return { cards: new riverrank.Range(name).sample()[0] ?? "", weight: weight * combos, options };
}

/** The decisions that can follow a line. A rare one comes up more often than it would in play. */
function drawDecision<It extends { after: string[]; probability?: number; actions: unknown[] }>(
  all: It[],
  line: string[],
) {
  const following = all.filter(
    (it) => it.actions.length > 1 && line.every((step, at) => it.after[at] === step),
  );
  return draw(following, (it) => Math.sqrt(it.probability ?? 1));
}

function describe(seats: string[], actors: (number | undefined)[], after: string[]): string {
  const entries = after.flatMap((step, at) =>
    step === "fold" ? [] : `${seats[actors[at] ?? -1] ?? ""} ${step}`,
  );
  return entries.length > 0 ? `after ${entries.join(", ")}` : "first in";
}

function actorsOf(all: { after: string[]; to_act: number }[], after: string[]) {
  return after.map(
    (_, length) => all.find((it) => it.after.join() === after.slice(0, length).join())?.to_act,
  );
}

const onNote = () => undefined;
const tables = latest<{ solution: riverrank.Preflop; all: riverrank.PreflopDecision[] }>();

function ofPreflop(
  table: PreflopOptions,
  line: string[],
  skip: boolean,
  { onProgress }: Context,
): Question {
  const { solution, all } = tables(table, () => {
    const solution = riverrank.preflop({ ...table, onProgress, onNote });
    return { solution, all: solution.decisions() };
  });
  const {
    after,
    to_act,
    pot,
    actions,
    hands = {},
  } = solution.decision(drawDecision(all, line).after);
  const candidates = Object.entries(hands).map(([name, { weight, strategy, action_evs }]) =>
    dealt(
      name,
      weight,
      actions.map(({ action, to }, at) => ({
        action,
        to,
        share: strategy[at] ?? 0,
        ev: action_evs[at] ?? 0,
      })),
    ),
  );
  const { seats } = solution.summary;
  const hand = drawHand(unlessMisplayed(candidates, table), skip);
  return {
    ...hand,
    seat: seats[to_act] ?? "",
    situation: describe(seats, actorsOf(all, after), after),
    stacks: stakesOf(seats, table),
    board: "",
    pot,
    unit: table.prizes ? "in prizes" : "big blinds",
    fields: { line: after.join(), hand: hand.cards },
  };
}

const pushFolds = latest<{
  report: riverrank.PushFoldTableReport;
  gains: Map<string, Record<string, number>>;
}>();

function ofPushFold(
  table: PushFoldTableOptions,
  line: string[],
  skip: boolean,
  { onProgress }: Context,
): Question {
  const solve = (after?: string) => riverrank.pushFold({ ...table, after, onProgress, onNote });
  const { report, gains } = pushFolds(table, () => ({ report: solve(), gains: new Map() }));
  const { after, to_act, actions } = drawDecision(report.decisions, line);
  const gain = gains.get(after.join()) ?? solve(after.join()).decisions[0]?.hand_gains ?? {};
  gains.set(after.join(), gain);
  const action = after.includes("all in") ? "call" : "all in";
  const candidates = new riverrank.Range(actions[1].range || {}).grid().map(({ hand, weight }) =>
    dealt(hand, 1, [
      { action: "fold", share: 1 - weight, ev: 0 },
      { action, share: weight, ev: gain[hand] ?? 0 },
    ]),
  );
  return {
    ...drawHand(unlessMisplayed(candidates, table), skip),
    seat: report.seats[to_act] ?? "",
    situation: describe(report.seats, actorsOf(report.decisions, after), after),
    stacks: stakesOf(report.seats, table),
    board: "",
    unit: table.prizes ? "in prizes" : "big blinds",
    fields: { line: after.join() },
  };
}

const solutions = latest<Promise<riverrank.Postflop>>();

async function ofSolver(
  source: Source & { from: "solver" },
  start: string[],
  skip: boolean,
  { onProgress }: Context,
): Promise<Question> {
  const { spot, target, file, madeAt } = source;
  const solution = await solutions([spot, target, madeAt], async () =>
    file
      ? riverrank.Postflop.load(await file.arrayBuffer())
      : riverrank.postflop(spot.oop, spot.ip, {
          ...spot.options,
          target,
          onNote,
          onProgress: (it) => onProgress(it.done),
        }),
  );
  const after = walk(solution, start);
  const { to_act, board, pot, stacks, actions, combos } = solution.decision(after, { onProgress });
  const candidates = combos.map(({ combo, weight, strategy, action_evs }) => ({
    cards: combo,
    weight,
    options: actions.flatMap(({ action, to }, at) => {
      const ev = action_evs[at];
      return typeof ev === "number" ? { action, to, share: strategy[at] ?? 0, ev } : [];
    }),
  }));
  const hand = drawHand(candidates, skip);
  return {
    ...hand,
    seat: to_act.toUpperCase(),
    situation: after.length > 0 ? `after ${after.join(", ")}` : "first to act",
    stacks: `Behind: OOP ${count(stacks[0])}, IP ${count(stacks[1])}`,
    board,
    pot,
    unit: spot.options.prizes ? "in prizes" : "chips",
    fields: { line: after.join(), hand: hand.cards },
  };
}

/** Plays on from a line as the solution does, and stops at one of the decisions that are free of locks. */
function walk(solution: riverrank.Postflop, start: string[]): string[] {
  for (let tries = 0; tries < MOST_WALKS; tries++) {
    const line = [...start];
    let found: string[] | undefined;
    for (let next = solution.next(line); next.steps.length > 0; next = solution.next(line)) {
      if (next.kind === "card") {
        line.push(draw(next.steps, () => 1));
        continue;
      }
      const at = attempt(() => solution.decision(line, { asSolved: true })).value;
      if (!at) break;
      if (at.actions.length > 1 && !at.locked && at.frozen !== at.to_act) found = [...line];
      if (found && Math.random() < STOP_CHANCE) break;
      line.push(stepOf(draw(at.actions, (it) => it.share)));
    }
    if (found) return found;
  }
  throw new Error(NO_DECISION);
}

/** From the review that is `wanted`, or if this device has no such one, from the latest. */
async function ofMistakes(wanted: string): Promise<Question> {
  const reviews = (await get<Review[]>(REVIEWS)) ?? [];
  const review = reviews.find((it) => it.id === wanted) ?? reviews.at(-1);
  if (!review?.faults.length)
    throw new Error(
      "there are no mistakes to practise yet: add your files under Hands, and find your leaks",
    );
  // The costliest come up most.
  const fault = draw(review.faults, (it) => Math.sqrt(it.loss ?? 0));
  const { position, situation, cards, board, pot, options, id, file, line, player } = fault;
  const row = { id, file: file ?? "", line: line ?? undefined };
  const files = (await get<NamedFile[]>(FILES)) ?? [];
  // The example's hands are not stored.
  const hand = await readHand({ files, row }).catch(() => undefined);
  return {
    seat: position,
    situation,
    stacks: hand?.status === "ok" ? playersOf(hand, position, pot) : "",
    cards,
    board,
    pot,
    unit: "big blinds",
    options,
    fields: { ...review.fields, hand: id, file: row.file, at: String(line ?? ""), player },
    taken: stepOf(fault),
    review: review.id,
  };
}

/** The stacks of a player and of those who had come in when the pot was this large, with their bets, in big blinds. */
function playersOf(hand: riverrank.ValidHand, position: string, pot: number): string {
  const inBigBlinds = (chips?: number | null) =>
    count(Math.round((10 * (chips ?? 0)) / hand.stakes[1]) / 10);
  const before = hand.actions.filter(
    (it) => it.street === "preflop" && it.pot / hand.stakes[1] < pot + 0.01,
  );
  const describeSeat = (name: string, seat: number) => {
    const bet = before.findLast((it) => it.seat === seat && ["call", "raise"].includes(it.action));
    if (!bet && name !== position) return [];
    return `${name} had ${inBigBlinds(hand.starting_stacks[seat])}${bet ? ` and put in ${inBigBlinds(bet.to)}` : ""}`;
  };
  return hand.positions.flatMap(describeSeat).join(". ");
}

/** `round` only makes each deal a new job. */
export function question(
  input: { source: Source; line: string[]; skip: boolean; round: number },
  context: Context,
) {
  const { source, line, skip } = input;
  if (source.from === "preflop") return ofPreflop(source.table, line, skip, context);
  if (source.from === "push-fold") return ofPushFold(source.table, line, skip, context);
  return source.from === "solver"
    ? ofSolver(source, line, skip, context)
    : ofMistakes(source.review);
}
