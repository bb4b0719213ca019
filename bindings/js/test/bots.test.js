// Leaks, and playing from a solution.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as rr from "riverrank";

import { deal, isNear, text } from "./support.js";

const RIVER = { board: "Qs9h7d4c2s", pot: 100, stack: 100, bets: "100%", target: "0.01%" };

/** IP's view of a bet into 100, with 100 behind. */
function river(bet, board = RIVER.board, hole = "KhKd") {
  const hand = new rr.DealtHand([150, 150], { blinds: [1, 2], holes: ["5c5d", hole], board });
  for (const action of ["raise to 50", ...Array(5).fill("call"), `bet ${bet}`]) hand.act(action);
  return hand.view();
}

test("a frozen leak has its closed-form worth", async () => {
  const lock = "\ufeff# too tight\r\nbet => folds 25 points more\r\n";
  const solution = await rr.postflop("AA,33", "KK", { ...RIVER, lock, freeze: true });
  // Aces then win 125 and not 150, and threes 50 and not 0.
  assert.ok(isNear(solution.status().leak.worth, 12.5, 0.1));
  assert.deepEqual([solution.decision().locked, solution.decision("b100").locked], [false, true]);
});

test("one hand, the next card, and solving on", async () => {
  const solution = await rr.postflop("AA,33", "KK", { ...RIVER, board: "Qs9h7d4c" });
  assert.deepEqual(solution.decision("b100", { hand: "QhQd" }).hand.strategy, [0, 1]);
  assert.equal(solution.nextCards("x, x").cards.Ks.equity[0], 0);
  const later = await solution.solveFrom("x, x, 2s", { bets: "50%" });
  assert.deepEqual(later.next().steps, ["check", "bet 50"]);
});

test("act renames the suits, and translates or solves a bet", async () => {
  const solution = await rr.postflop("AA,33", "KK", { ...RIVER, raises: "none" });
  const calls = (...given) => solution.act(...given).find((it) => it.action === "call").share;
  assert.ok(isNear(calls(river(100, "Qh9s7c4d2h")), 0.5, 0.01));
  assert.ok(calls(structuredClone(river(50)), { solveAgain: true }) > 0.6);
  assert.throws(() => solution.act(river(100, "Js9h7d4c2s")), /in other suits/);
});

test("views have keys, and deal again from ranges", () => {
  const [view, renamed] = [river(50), river(50, "Qh9s7c4d2h", "KsKc")];
  assert.ok(view.equals(river(50)) && !view.equals(renamed));
  assert.equal(view.key, renamed.key);
  assert.notEqual(view.key, river(60).key);
  assert.deepEqual(view.redeal({ ranges: ["AcAd", null] }).holes, ["AdAc", "KhKd"]);
  const [first, second] = rr.readDecisions(text("data/review.phhs"));
  assert.deepEqual(
    [first.view.hole, first.action, second.view.seat],
    ["Ah9d", { action: "raise", to: 5 }, 0],
  );
});

test("batches of equities and of lows have the answers of single calls", () => {
  const deals = Array.from({ length: 70 }, (_, at) => [
    ...deal(70, 9).subarray(9 * at, 9 * at + 9),
  ]);
  const [hands, boards] = [
    deals.flatMap((it) => it.slice(0, 4)),
    deals.flatMap((it) => it.slice(4)),
  ];
  const equities = deals.flatMap((it) =>
    rr
      .equity([it.slice(0, 2), it.slice(2, 4)], { board: it.slice(4) })
      .players.map(({ equity }) => equity),
  );
  assert.deepEqual([...rr.equityBatch(hands, 2, { players: 2, boards })], equities);
  const game = "omaha-hi-lo";
  const lows = deals.map(
    (it) => rr.evaluate(it.slice(0, 4), { board: it.slice(4), game }).low ?? 0,
  );
  assert.ok(lows.some(Boolean));
  assert.deepEqual([...rr.evaluateBatch(hands, 4, { game, boards, low: true })], lows);
});

test("range algebra, samples and isomorphism", () => {
  const range = new rr.Range("QQ+,AKs:0.5");
  const results = [
    range.union("AKs"),
    range.intersection("KK+,AK"),
    range.difference("AA:0.25,QQ,AKs"),
    new rr.Range("AA").withoutCards("AsAh"),
  ];
  assert.deepEqual(results.map(String), ["QQ+,AKs", "KK+,AKs:0.5", "AA:0.75,KK", "AdAc"]);
  assert.deepEqual(new rr.Range("AA").sample(2, { dead: "AsAh" }), ["AdAc", "AdAc"]);
  assert.ok(rr.flops().has(rr.canonical("Kd7d2h", "AdQs").board));
  const indexer = new rr.Indexer([3], { game: "short-deck" });
  assert.deepEqual([indexer.classCount, indexer.index(indexer.hand(500))], [573, 500]);
  const [board, at] = ["Kh7h2c9s4d", rr.comboIndex("AsKs")];
  assert.ok(
    isNear(
      rr.handStrengths(board, { against: "15%" })[at].mean,
      rr.comboEquities(board, "15%")[at],
      1e-6,
    ),
  );
});

test("a review in parts is the whole review", () => {
  const [file, player, verdicts] = [text("data/review.phhs"), "Alice", []];
  for (const at of [0, 1])
    rr.review(file, { player, part: [at, 2], onVerdicts: (it) => verdicts.push(it) });
  assert.deepEqual(rr.review(file, { player, verdicts }), rr.review(file, { player }));
});
