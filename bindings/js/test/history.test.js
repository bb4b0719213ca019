import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { CancelledError, preflopPlayed, readHands, replay, review } from "riverrank";

import { bytes, isNear, path, text } from "./support.js";

const STARS = text("data/sites/pokerstars.txt");
const WINAMAX = text("data/sites/winamax.txt");

// The figures are those that the program prints in docs/sites.md.
test("the owner's totals, statistics and graph are the program's", () => {
  const { players, valid, skipped, invalid } = replay(STARS);
  assert.deepEqual([valid, skipped, invalid, players.length], [3, 0, 0, 1]);
  const [{ name, unit, net, rake, statistics, graph, ...alice }] = players;
  assert.deepEqual([name, unit, net, rake], ["Alice", "USD", -38.3, 0.3]);
  assert.ok(isNear(alice.adjusted_net, 3.91, 0.005) && isNear(alice.bb_per_100, -1276.7, 0.05));
  assert.deepEqual(statistics.vpip, { times: 2, chances: 3, share: 2 / 3 });
  assert.deepEqual(
    [graph.hands, graph.net],
    [
      [0, 1, 2, 3],
      [0, 2.7, -37.3, -38.3],
    ],
  );
  assert.equal(alice.by_position.BTN.net, -40);
  assert.equal(alice.by_stakes["no-limit holdem 0.5/1"].hands, 3);
  assert.deepEqual(
    alice.biggest_pots.map(({ id }) => id),
    ["1002", "1001", "1003"],
  );
});

test("other players can be totalled", () => {
  const names = (options) => replay(STARS, options).players.map(({ name }) => name);
  assert.deepEqual(names({ player: "Bob" }), ["Bob"]);
  assert.deepEqual(names({ allPlayers: true }).sort(), ["Alice", "Bob", "Carol"]);
  assert.throws(() => names({ player: "Zed" }), /no valid hand has a player called "Zed"/);
});

test("one hand comes street by street", () => {
  const [hand, ...others] = readHands(STARS, { hand: "#1002" });
  const alice = hand.players.indexOf("Alice");
  const equities = hand.streets.map(({ equity }) => (100 * equity[alice]).toFixed(2));
  assert.deepEqual([equities, others], [["67.31", "53.43", "72.73", "0.00"], []]);
});

test("bytes are decoded however they were saved", () => {
  const notes = [];
  const read = (file, options) => [
    ...readHands(file, { onNote: (note) => notes.push(note), ...options }),
  ];
  const latin = Buffer.from(WINAMAX.replaceAll("€", "\x80"), "latin1");
  const windows = Buffer.from(`\ufeff${WINAMAX.replaceAll("\n", "\r\n")}`, "utf16le");
  assert.ok(read(WINAMAX)[0].players.includes("Zoé la 3e"));
  assert.deepEqual(read(windows), read(WINAMAX));
  assert.deepEqual(read(latin, { encoding: "windows-1252" }), read(WINAMAX, { encoding: "gbk" }));
  assert.deepEqual(notes, []);
  assert.deepEqual([read(latin)[0].status, read(latin)[0].field], ["invalid", "encoding"]);
});

test("thirty thousand files fit, and a repeated hand counts once", () => {
  const notes = [];
  const file = bytes("data/faults/phh/anonymous.phh");
  const { valid } = replay([STARS, ...Array(30_000).fill(file), STARS], {
    onNote: (note) => notes.push(note),
  });
  assert.deepEqual([valid, notes], [4, ["30,002 repeated hand(s) count once"]]);
});

test("a bad file is thrown, or else reported while the rest are read", () => {
  const files = [{ name: "photo.png", contents: Uint8Array.of(137, 80, 0, 0, 1) }, STARS];
  assert.throws(() => replay(files), /photo.png, line 1: some bytes are not valid text/);
  const errors = [];
  assert.equal(replay(files, { onError: (error) => errors.push(error) }).valid, 3);
  assert.equal(errors.length, 1);
});

test("faulty and cut-off hands are counted, each with its reason", () => {
  const faults = readdirSync(path("data/faults/phh")).map((name) =>
    bytes(`data/faults/phh/${name}`),
  );
  const cutOff = Array.from({ length: 200 }, (_, index) => STARS.slice(0, 11 * index));
  const hands = [];
  const options = { onNote() {}, onError() {}, onHand: (hand) => hands.push(hand) };
  const { valid, skipped, invalid } = replay([...faults, ...cutOff], options);
  const refused = hands.filter(({ reason }) => reason);
  assert.ok(skipped > 0 && invalid > 0);
  assert.deepEqual([hands.length, refused.length], [valid + skipped + invalid, skipped + invalid]);
});

test("two readings can be interleaved", () => {
  const [first, second] = [readHands(STARS), readHands(WINAMAX)];
  const sites = [first, second, first].map((hands) => hands.next().value.site);
  assert.deepEqual(sites, ["PokerStars", "Winamax", "PokerStars"]);
});

test("cancelling keeps the totals so far", () => {
  assert.throws(
    () => replay(STARS, { onProgress: () => false }),
    (error) => error instanceof CancelledError && error.partial.players[0].net === 2.7,
  );
});

test("a zip gives its hands and its tournaments, and filters choose among them", () => {
  const zip = { name: "download.zip", contents: bytes("data/download.zip") };
  const { players, tournament_totals, tournaments } = replay(zip);
  assert.deepEqual(players, replay(STARS).players);
  assert.deepEqual(
    tournaments.map(({ id, buy_in, prize }) => [id, buy_in, prize]),
    [
      ["71", 22, 30],
      ["75", 11, 0],
    ],
  );
  assert.deepEqual(tournament_totals[0].graph, [0, 8, -3]);
  const chosen = readHands(zip, { sawFlop: true, position: ["BTN", "BB"], holeCards: "TT+" });
  assert.deepEqual(
    [...chosen].map(({ file, id }) => [file, id]),
    [["download.zip/hands.txt", "1002"]],
  );
  assert.throws(() => replay(zip, { tableSize: "six" }), { field: "tableSize" });
});

test("a reviewed decision is that of its line, and a review can be stopped", () => {
  const [{ options }] = review(STARS, { hand: "1002", postflop: 0 }).decisions;
  const table = { players: 3, stack: 72, rake: "5%", rakeCap: 3 };
  const { hands } = preflopPlayed("BTN raise to 3", table);
  assert.ok(isNear(options[1].ev, hands.QQ.action_evs[1], 1e-4));
  assert.throws(
    () => review(STARS, { onProgress: () => false }),
    (error) => error instanceof CancelledError && error.partial.stopped,
  );
  assert.throws(() => review(text("data/session.phhs")), { field: "player" });
});
