// Compares ranking with @pokertools/evaluator, and exact equity with the native program on one thread.
// Each time is the best of several rounds, in which the contenders take turns.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { evaluate as peerEvaluate, getCardCode } from "@pokertools/evaluator";
import { equity, equityBatch, evaluateBatch, formatCards, strength } from "riverrank";

import { deal, path } from "../test/support.js";

const ROUNDS = 7;
const TURN_MS = 300;
const HANDS = 1_000_000;
const program = process.argv[2] ?? path("target/release/riverrank");

/** The best seconds and the answer of each job. */
function race(jobs) {
  const results = jobs.map(() => ({ seconds: Infinity }));
  for (let round = 0; round < ROUNDS; round++) {
    jobs.forEach((job, index) => {
      // A quick contender gets several tries in a round, however slow the others are.
      for (const end = performance.now() + TURN_MS; performance.now() < end;) {
        const start = performance.now();
        const answer = job();
        const seconds = Math.min(results[index].seconds, (performance.now() - start) / 1000);
        results[index] = { seconds, answer };
      }
    });
  }
  return results;
}

function ranking() {
  const cards = deal(HANDS, 7);
  const codes = Array.from({ length: 52 }, (_, card) => getCardCode(formatCards([card])));
  const hands = Array.from({ length: HANDS }, (_, at) => [...cards.subarray(7 * at, 7 * at + 7)]);
  const peerHands = hands.map((hand) => hand.map((card) => codes[card]));
  const [peer, single, batch] = race([
    () => {
      const strengths = new Uint16Array(HANDS);
      // The peer uses Cactus Kev's scale.
      for (let at = 0; at < HANDS; at++) strengths[at] = 7463 - peerEvaluate(peerHands[at]);
      return strengths;
    },
    () => {
      const strengths = new Uint16Array(HANDS);
      for (let at = 0; at < HANDS; at++) strengths[at] = strength(hands[at]);
      return strengths;
    },
    () => evaluateBatch(cards, 7),
  ]);
  const row = ({ seconds, answer }) => {
    assert.deepEqual(answer, peer.answer);
    return {
      "million hands a second": rounded(HANDS / seconds / 1e6),
      "× the peer": rounded(peer.seconds / seconds),
    };
  };
  return { "@pokertools/evaluator": row(peer), strength: row(single), evaluateBatch: row(batch) };
}

function exactEquity(players, options = {}) {
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);
  const run = (...words) =>
    JSON.parse(execFileSync(program, ["equity", ...words, "--exact", "--threads", "1", "--json"]));
  const [startUp, native, wasm] = race([
    () => run("AsAh", "KsKh", "--board", "2c7d9h3c4d"),
    () => run(...players, ...flags),
    () => equity(players, { ...options, exact: true }),
  ]);
  assert.deepEqual(wasm.answer, native.answer);
  const seconds = native.seconds - startUp.seconds;
  return [[...players, ...flags].join(" "), against(1000 * seconds, 1000 * wasm.seconds)];
}

const against = (nativeMs, ms) => ({
  "native ms": rounded(nativeMs),
  ms: rounded(ms),
  "× native": rounded(ms / nativeMs),
});

const rounded = (number) => Number(number.toPrecision(3));

/** Takes turns with the row of that name in `cargo peers arrays`. */
function equitiesOnAFlop() {
  const deals = deal(20_000, 7);
  const [hands, boards] = [
    deals.filter((_, at) => at % 7 < 4),
    deals.filter((_, at) => at % 7 >= 4),
  ];
  let [native, wasm] = [Infinity, Infinity];
  for (let round = 0; round < 3; round++) {
    const output = execFileSync("cargo", ["peers", "arrays"], {
      cwd: path(""),
      encoding: "utf8",
      stdio: "pipe",
    });
    native = Math.min(native, Number(/equities of two hands on a flop +([\d.]+)/.exec(output)[1]));
    const [{ seconds }] = race([() => equityBatch(hands, 2, { players: 2, boards })]);
    wasm = Math.min(wasm, 1000 * seconds);
  }
  return ["equityBatch of two hands on a flop", against(native, wasm)];
}

console.table(ranking());
console.table(
  Object.fromEntries([
    equitiesOnAFlop(),
    exactEquity(["QQ+,AKs", "22+,A2s+,KTs+,ATo+"]),
    exactEquity(["30%", "50%"]),
    exactEquity(["JJ+,AK", "77-TT,AQs", "KQs,JTs"]),
    exactEquity(["15%", "20%", "10%"], { board: "Kh7h2c" }),
    exactEquity(["AsAdKsQh", "random"], { game: "omaha", board: "Kh7h2c" }),
  ]),
);
