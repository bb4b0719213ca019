import assert from "node:assert/strict";
import { test } from "node:test";
import {
  evaluate,
  evaluateBatch,
  evaluatePartial,
  flopReport,
  flopSubset,
  parseCards,
  postflop,
  Postflop,
} from "riverrank";

const [RANGES, SPOT] = [["QQ+,AKs", "JJ-TT,AQs"], { pot: 100, stack: 150, target: "5%" }];

test("a report has each flop's own solution", async () => {
  const { flops, means } = flopReport(...RANGES, { ...SPOT, flops: ["Ks7h2d 3", "AhAd4c 1"] });
  const solution = await postflop(...RANGES, { ...SPOT, board: "Ks7h2d" });
  assert.ok(Math.abs(flops[0].ev[0] - solution.decision().ev[0]) < 1e-8);
  assert.equal(means.flop, null);
  assert.equal(flopSubset(12).length, 12);

  const small = solution.save();
  assert.ok(20 * small.length < solution.save({ rivers: true }).length);
  assert.ok(Postflop.load(small).decision("x, x, 2c, x, x, 3c").solved_again);
});

test("the low games and partial hands are ranked", () => {
  assert.equal(evaluate("5s4d3c2hAsKdKc", { game: "razz" }).strength, 6175);
  assert.deepEqual([...evaluateBatch(parseCards("As2d3c4h"), 4, { game: "badugi" })], [1092]);
  assert.ok(evaluatePartial("KsKh2c").partial_strength > evaluatePartial("KdKc").partial_strength);
});
