// Repeats the `--json` examples whose output the native program has recorded, and expects the same.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import {
  describeRange,
  equity,
  evaluate,
  icm,
  postflop,
  preflop,
  pushFold,
  readHands,
  review,
} from "riverrank";

import { bytes, path, text } from "./support.js";

const SWITCHES = new Set(["json", "exact", "categories", "byCard", "byHand", "byCombo"]);

function parse(command) {
  const words = command
    .match(/"[^"]*"|'[^']*'|\S+/g)
    .map((word) => word.replace(/^["']|["']$/g, ""));
  const [operands, options] = [[], {}];
  while (words.length > 0) {
    const word = words.shift();
    const name = word.slice(2).replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    if (!word.startsWith("--")) operands.push(word);
    else if (SWITCHES.has(name)) options[name] = true;
    else options[name] = isNaN(words[0]) ? words.shift() : Number(words.shift());
  }
  delete options.json;
  return [operands, options];
}

const COMMANDS = {
  equity: (players, { above, ...options }) => [
    equity(players, { ...options, above: above && parseFloat(above) / 100 }),
  ],
  eval: (hands, options) =>
    (options.board ? hands : [hands.join(" ")]).map((hand) => evaluate(hand, options)),
  range: ([range], options) => [describeRange(range, options)],
  icm: (stacks, options) => [icm(stacks, options)],
  preflop: (_, { after, ...options }) => {
    const table = preflop(options);
    return [{ ...table.summary, decisions: [table.decision(after)] }];
  },
  "push-fold": (_, options) => [pushFold(options)],
  postflop: async ([oop, ip], { after, ...options }) => [
    (await postflop(oop, ip, options)).decision(after),
  ],
  review: (names, options) =>
    review(
      names.map((name) => ({ name, contents: bytes(name) })),
      options,
    ).decisions,
  replay: (names, options) => [
    ...readHands(
      names.map((name) => ({ name, contents: bytes(name) })),
      options,
    ),
  ],
};

/** Only a showdown has winners, and `evaluate` ranks one hand. */
const withoutWinners = (key, value) => (key.endsWith("winner") ? undefined : value);

const pages = ["docs", "tests/snapshots"].flatMap((folder) =>
  readdirSync(path(folder))
    .filter((name) => /\.(md|trycmd)$/.test(name))
    .map((name) => text(`${folder}/${name}`)),
);
const examples = [
  ...pages.join("\n").matchAll(/^\$ riverrank (\S+) (.*--json.*)\n((?:\{.*\n)+)/gm),
].filter(
  ([, name, command, output]) =>
    name in COMMANDS && !/--file/.test(command) && !output.includes("[..]"),
);

test("every command has an example", () => {
  assert.deepEqual(new Set(examples.map(([, name]) => name)), new Set(Object.keys(COMMANDS)));
});

for (const [, name, command, output] of examples) {
  test(`${name} ${command}`, async () => {
    const expected = output
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line, withoutWinners));
    assert.deepEqual(await COMMANDS[name](...parse(command)), expected);
  });
}
