import assert from "node:assert/strict";
import { test } from "node:test";

import { postflop, Preflop, preflop } from "riverrank";

test("a line goes on to the flop, and a file keeps it", async () => {
  const table = preflop({ stacks: [20, 25, 30], open: [2.2, "SB: 3"], rake: "5%", rakeCap: 1 });
  const first = table.decision();
  assert.equal(first.actions[1].to, 2.2);
  assert.deepEqual(table.decisions()[0].actions, first.actions);
  assert.equal(String(table.range("BTN")), first.actions[1].range);

  const { oop, ip, options } = Preflop.load(table.save()).flop("BTN vs BB");
  assert.equal(String(oop), String(table.range("BB", ["BTN raise", "BB call"])));
  assert.deepEqual(options, { pot: 4.9, stack: [27.8, 17.8], rake: "5%", rakeCap: 1 });
  const { ev } = (await postflop(oop, ip, { ...options, board: "Ks7h2d4c4d" })).decision();
  assert.ok(ev[0] + ev[1] > 4 && ev[0] + ev[1] < 4.9);
});

test("progress stops a solve and keeps it", () => {
  const notes = [];
  assert.throws(
    () => preflop({ onProgress: (done) => done < 0.02, onNote: (it) => notes.push(it) }),
    ({ partial }) => partial.summary.iterations < 100 && partial.decision().to_act === 0,
  );
  assert.match(notes[0], /short of the target/);
});

test("an error names its option", () => {
  assert.throws(() => preflop({ threeBet: "3" }), { field: "threeBet" });
});
