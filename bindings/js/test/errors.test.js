import assert from "node:assert/strict";
import { test } from "node:test";

import * as riverrank from "riverrank";

const { comboEquities, comboIndex, describeRange, equity, evaluate, evaluateBatch } = riverrank;
const { formatCards, parseCards, postflop, postflopMemory, pushFold, Range } = riverrank;
const { readHands, replay, Postflop, strength } = riverrank;

const PLAYERS = ["AsAh", "KsKh"];
const SPOT = { board: "Qs9h7d4c2s", pot: 100, stack: 100 };
const spot = (options) => postflop("AA", "KK", { ...SPOT, ...options });

for (const [call, message] of [
  [() => evaluate("AsKsQsJs1s"), /"AsKsQsJs1s": .*not a rank/],
  [() => evaluate("AsAsQsJsTs"), /As .*twice/],
  [() => evaluate("AsKs"), /not 2/],
  [() => evaluate("\ud800"), /not a rank/],
  [() => evaluate("2s3s4s5s6s", { game: "short-deck" }), /deck/],
  [() => evaluate("AsKsQsJsTs", { game: "snap" }), /game: .*stud/],
  [() => evaluate("AsKs", { board: "Qs Js Tx" }), /^board: /],
  [() => evaluate("AsKsQsJsTs", { gmae: "omaha" }), /"gmae" is not an option: use board, game/],
  [() => evaluate("AsKsQsJsTs", "omaha"), /options must be an object, not "omaha"/],
  [() => strength([1, 2, 3, 4, 256]), /cards must be a whole number from 0 to 51.* not 256/],
  [() => strength([1, 2, 3, 4, 52]), /not 52/],
  [() => strength([1, 2, 3, 4, 5.5]), /not 5.5/],
  [() => strength([1, 2, 3, 4, 4]), /twice/],
  [() => strength([1, 2, 3, 4, 5, 6, 7, 8]), /not 8/],
  [() => evaluateBatch([1, 2, 3, 4, 256], 5), /not 256/],
  [() => evaluateBatch(Int8Array.of(1, 2, 3, 4, -1), 5), /not -1/],
  [() => evaluateBatch([1, 2, 3, 4, 5, 6], 5), /6 cards do not divide into hands of 5/],
  [() => evaluateBatch([], 0), /hands of 0/],
  [() => evaluateBatch([], 2 ** 32 - 1), /not 4294967295/],
  [() => evaluateBatch([0, 1], 2, { board: "2c3c4c" }), /index 0: 2c/],
  [() => evaluateBatch([0, 1], 2, { boards: [2, 3] }), /not 3, 4 or 5 for each/],
  [() => evaluateBatch([0, 1], 2, { boards: [2, 3, 4], board: "AsKsQs" }), /at most one of/],
  [() => evaluateBatch([0, 1, 2, 3], 4), /not 4/],
  [() => parseCards("As".repeat(2 ** 20)), /limit of 1 MiB/],
  [() => formatCards(Array(2 ** 32 - 1)), /over 10000 items/],
  [() => comboIndex("As"), /2 cards, not 1/],
  [() => new Range("T9s+"), /"T9s\+"/],
  [() => new Range(Array(169).fill(1)), /169 weights.*1,326/],
  [() => new Range(Array(1326).fill(NaN)), /finite number, not NaN/],
  [() => new Range(Array(1326).fill(-1)), /from 0 up/],
  [() => new Range({ AA: -2 }), /a weight is a finite number from 0 up/],
  [() => new Range(new Set(["AA"])), /not an object of type Set/],
  [() => new Range(new Range("22"), { game: "short-deck" }), /deck/],
  [() => describeRange("AA", { keep: "set" }), /keep needs a board/],
  [() => describeRange("AA", { board: "Kh7h2c", keep: "nuts" }), /^keep: /],
  [() => describeRange("AA", { holeCards: 5 }), /holeCards is for Omaha/],
  [() => describeRange("(".repeat(50_000), { game: "omaha" }), /32/],
  [() => equity("AsAh"), /players must be an array/],
  [() => equity(["AsAh"]), /2 to 10 players, not 1/],
  [() => equity(["AsAh", "AsKh"]), /^player 2: /],
  [() => equity(PLAYERS, { exact: 1 }), /exact must be true or false, not 1/],
  [() => equity(PLAYERS, { exact: true, samples: 10 }), /at most one of/],
  [() => equity(PLAYERS, { samples: 2 ** 53 - 1 }), /10\^12 samples/],
  [() => equity(PLAYERS, { above: 60 }), /from 0 to 1/],
  [() => equity(PLAYERS, { pot: 100 }), /both pot and call/],
  [() => equity(PLAYERS, { board: null }), /board must be .*not null/],
  [() => comboEquities("AsKs", "AA"), /3, 4 or 5 cards, not 2/],
  [() => pushFold({}), /stack is required/],
  [() => pushFold({ stack: "10" }), /stack must be a number, not "10"/],
  [() => pushFold({ stack: 0.5 }), /must cover the ante/],
  [() => pushFold({ stacks: [10, 0] }), /BB's stack is 0/],
  [() => pushFold({ stacks: [10, 5], others: [3] }), /others needs prizes/],
  [() => riverrank.icm([5, 3], { prizes: "12,500" }), /^prizes: .* is ambiguous/],
  [() => spot({ stack: [1, 2, 3] }), /a list of two/],
  [() => spot({ pot: 2 ** 32 + 100 }), /pot is above 0, and at most/],
  [() => spot({ stack: NaN }), /not NaN/],
  [() => spot({ stack: 0 }), /the stack is above 0/],
  [() => spot({ target: 0.5 }), /target must be a percentage with its sign/],
  [() => spot({ target: "0%" }), /above 0%/],
  [() => spot({ rake: "101%" }), /from 0% to 100%/],
  [() => spot({ rakeCap: 3 }), /needs a rake/],
  [() => spot({ bets: "big" }), /^bets: "big"/],
  [() => spot({ lock: "bet 1 => fold" }), /^the lock "bet 1 => fold 100%": /],
  [() => spot({ memory: 4000 }), /from 0 to 2000/],
  [() => evaluate("AsAhAdAc2c5d9hJsKh", { game: "omaha" }), /give the board/],
  [() => spot({ game: "omaha" }), /not omaha/],
  [
    () => spot({ pot: 1e6, stack: 1e9, bets: "1%", raises: "1%" }),
    /over 100 raises|over 1000000 nodes/,
  ],
  [() => postflopMemory("AA", "T9s+", SPOT), /^IP's range: /],
  [() => new Postflop(), /use postflop or Postflop.load/],
  [() => Postflop.load("turn.sol"), /must be a Uint8Array/],
  [() => replay("hands.txt"), /^file 1: /],
  [() => replay({ name: "a.txt" }), /must be a Uint8Array/],
  [() => replay([], { player: "Bob", allPlayers: true }), /at most one of/],
  [() => readHands("", { encoding: "klingon" }), /not an encoding/],
  [() => replay("x".repeat(2 ** 21)), /limit of 1 MiB/],
]) {
  test(`${call}`.slice("() => ".length), async () => {
    await assert.rejects(async () => call(), { message });
    assert.equal(evaluate("AsKsQsJsTs").strength, 7462);
  });
}

test("no argument or option of a wrong type is accepted, or reaches the module", async () => {
  const wrong = [null, NaN, -Infinity, 5n, Symbol("odd"), new Date(), [[]], [null], Array(5)];
  const options =
    (...names) =>
    (odd) =>
      names.map((name) => ({ [name]: odd }));
  const equityOptions = options(
    "game",
    "dead",
    "holeCards",
    "samples",
    "error",
    "seed",
    "byCard",
    "onProgress",
  );
  const spotOptions = options(
    "board",
    "bets",
    "donks",
    "maxRaises",
    "rake",
    "maxIterations",
    "signal",
  );
  for (const odd of wrong) {
    const calls = [
      ...[
        evaluate,
        strength,
        parseCards,
        formatCards,
        comboIndex,
        describeRange,
        pushFold,
        replay,
      ].map((call) => () => call(odd)),
      () => evaluateBatch(odd, 1),
      () => evaluateBatch([], odd),
      () => equity([odd, "AA"]),
      () => new Range("AA").with("KK", odd),
      ...equityOptions(odd).map((option) => () => equity(PLAYERS, option)),
      ...spotOptions(odd).map((option) => () => spot(option)),
    ];
    for (const call of calls) {
      await assert.rejects(
        async () => call(),
        /^(Type|Range)Error: .* must be /,
        `${call}, with ${String(odd)}`,
      );
    }
  }
});

test("an error names its field", () => {
  assert.throws(() => equity(["AA", "T9s+"]), { field: "players[1]" });
  assert.throws(() => equity(PLAYERS, { board: "2c3c4c", dead: "2c" }), { field: "dead" });
  assert.throws(() => postflopMemory("AA", "KK", { ...SPOT, rakeCap: 3 }), { field: "rakeCap" });
  assert.throws(() => pushFold({ stack: NaN }), { field: "stack" });
});
