import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import { postflop, postflopMemory, Postflop } from "riverrank";

import { bytes, isNear } from "./support.js";

const RIVER = ["AA,33", "KK", { board: "Qs9h7d4c2s", pot: 100, stack: 100, bets: "100%" }];
const TURN = ["20%", "30%", { board: "Qs9h5h2c", pot: 100, stack: 400, bets: "50%" }];
const solve = ([oop, ip, spot], options) => postflop(oop, ip, { ...spot, ...options });
const UNREACHABLE = { target: "1e-9%", maxIterations: 1e9 };

test("the nuts or nothing win three quarters of the pot with a pot-sized bet", async () => {
  const solution = await solve(RIVER, { target: "0.1%" });
  const { exploitability, bracket } = solution.status();
  assert.ok(exploitability <= 0.1 && bracket[0] <= 75 && 75 <= bracket[1]);
  assert.ok(isNear(solution.decision("bet 100").actions[1].share, 0.5, 0.01));
});

test("a lock is exploited", async () => {
  const solution = await solve(RIVER, { lock: "bet 100 => fold", target: "0.01%" });
  assert.ok(isNear(solution.status().start_ev[0], 100, 0.05));
});

test("the tree can be walked to each kind of end", async () => {
  const solution = await solve(TURN, { maxIterations: 2 });
  assert.deepEqual(solution.next(), {
    kind: "decision",
    to_act: "oop",
    steps: ["check", "bet 50"],
  });
  const { kind, steps } = solution.next("check, check");
  assert.deepEqual([kind, steps.length, steps.includes("Qs")], ["card", 48, false]);
  assert.equal(solution.decision(["check", "check", steps[0]]).board, "Qs9h5h2cAs");
  assert.equal(solution.next("bet 50, fold").kind, "fold");
  assert.equal(solution.next("check, check, 8d, check, check").kind, "showdown");
  assert.equal(solution.next("bet 50, raise to 150, all in, call").kind, "showdown");
  assert.throws(() => solution.next("bet 51"), /not legal at the start/);
  assert.throws(() => solution.decision("check, check"), /a card comes next/);
});

test("a timer stops a solve, which keeps its result and can go on", async () => {
  const solution = await solve(TURN, { maxIterations: 0 });
  const start = solution.status();
  const solving = solution.solve({ ...UNREACHABLE, signal: AbortSignal.timeout(300) });
  await assert.rejects(solution.solve(), /already being solved/);
  const stopped = await solving;
  assert.ok(stopped.iterations > 0 && stopped.exploitability < start.exploitability);
  assert.equal(solution.decision().iterations, stopped.iterations);
  assert.equal(
    (await solution.solve({ ...UNREACHABLE, maxIterations: 3 })).iterations,
    stopped.iterations + 3,
  );
});

test("progress shows the exploitability falling, and can stop the solve", async () => {
  const updates = [];
  const onProgress = (update) => updates.push(update) && update.iterations < 30;
  const solution = await solve(TURN, { ...UNREACHABLE, onProgress });
  assert.equal(solution.status().iterations, updates.at(-1).iterations);
  assert.ok(updates.at(-1).exploitability < updates[0].exploitability / 2);
});

test("the memory foretold is enough, and no less is", async () => {
  const { megabytes } = postflopMemory(...TURN);
  assert.equal(postflopMemory(TURN[0], TURN[1], { ...TURN[2], memory: 0 }).fits, false);
  const bits = async (memory) => (await solve(TURN, { memory, maxIterations: 0 })).status().bits;
  assert.equal(await bits(megabytes), 16);
  await assert.rejects(bits(megabytes - 1), new RegExp(`needs ${megabytes} MB`));
});

test("a list of sizes has them all, and an empty one has none", async () => {
  const steps = async (bets) => (await solve(TURN, { bets, maxIterations: 0 })).next().steps.length;
  assert.deepEqual([await steps(["33%", "75%"]), await steps([])], [3, 1]);
});

test("doubtful text and a missed target are noted", async () => {
  const notes = [];
  const options = { ...TURN[2], ...UNREACHABLE, maxIterations: 1, onNote: (it) => notes.push(it) };
  await postflop("AA,[0.50]K7o[/0.50]", "KK", options);
  assert.match(notes.join("|"), /^[^|]*0\.50?[^|]*\|stopped by maxIterations/);
});

test("a spot far beyond 32 bits is measured and refused", async () => {
  const options = { board: "Qs9h5d", pot: 100, stack: 2000, bets: "25%,50%,100%" };
  assert.ok(postflopMemory("random", "random", options).megabytes > 2 ** 32 / 1e6);
  await assert.rejects(postflop("random", "random", options), /and 2000 MB is allowed/);
});

test("memory that the host refuses is an error, and the library goes on", () => {
  const script = `
    import { postflop, strength } from "riverrank";
    await postflop("30%", "30%", { board: "Qs9h5d", pot: 100, stack: 400 }).catch((error) => console.log(error.message));
    console.log(strength("AsKsQsJsTs"));`;
  const flags = ["--wasm-max-mem-pages=1600", "--input-type=module", "--eval", script];
  const { stdout } = spawnSync(process.execPath, flags, { encoding: "utf8" });
  assert.match(stdout, /^this needs \d+ MB, which the system refused.*\n7462\n$/);
});

for (const bits of [16, 32]) {
  test(`the program's ${bits}-bit file loads, saves, and gives its spot`, async () => {
    const file = new Uint8Array(bytes(`data/solution-v1-${bits}.sol`));
    const solution = Postflop.load(file.buffer);
    assert.deepEqual(solution.status().iterations, 3);
    assert.deepEqual(Postflop.load(solution.save()).decision(), solution.decision());
    const { oop, ip, options } = solution.spot();
    const again = await postflop(oop, ip, { ...options, ...UNREACHABLE, maxIterations: 3 });
    assert.equal(again.decision().betting, solution.decision().betting);
    assert.deepEqual(again.spot().options, options);
  });
}

test("a damaged file is refused", () => {
  const file = bytes("data/solution-v1-32.sol");
  assert.throws(() => Postflop.load(file.subarray(0, -1)), /truncated/);
  assert.throws(() => Postflop.load(file.with(file.length - 9, 77)), /damaged/);
  assert.throws(() => Postflop.load(bytes("data/hands.csv")), /not a saved solution/);
  assert.throws(() => Postflop.load(file, { memory: 0 }), /0 MB is allowed/);
});
