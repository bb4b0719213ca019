import assert from "node:assert/strict";

import { cells, fill, click, field, idle, pageTest, percent, program, rows } from "./support.js";

const [RANGE, BOARD] = ["15%,76s:0.5", "Kh7h2c"];
const hash = `#board?${new URLSearchParams({ range: RANGE, board: BOARD })}`;

pageTest("classes are listed, shown on the grid, kept and restored", hash, async (page) => {
  const [all] = program("range", RANGE, "--board", BOARD);
  for (const [table, groups] of [
    ["Made hand", all.made],
    ["Draw", all.draws],
  ]) {
    const expected = Object.entries(groups).map(([name, it]) => [
      name,
      "",
      String(it.weighted_combos),
      percent(it.share),
    ]);
    assert.deepEqual(await rows(page, table), expected);
  }

  for (const name of ["second pair", "flush draw"])
    await page.getByLabel(name, { exact: true }).check();
  await idle(page);
  const [kept] = program("range", RANGE, "--board", BOARD, "--keep", "second pair,flush draw");
  const [live] = program("range", "random", "--board", BOARD);
  assert.deepEqual(
    (await cells(page, "The chosen classes")).filter((it) => !it.endsWith(" 0.0%")),
    Object.entries(kept.grid).map(
      ([hand, weight]) => `${hand}, ${percent(weight / live.grid[hand])}`,
    ),
  );

  await click(page, "Keep only these");
  const text = await field(page, "Range").inputValue();
  assert.ok(text.length < kept.range.length, "a class stands for its live combos");
  assert.equal(program("range", text, "--board", BOARD)[0].range, kept.range);
  await click(page, "Undo keep");
  assert.equal(await field(page, "Range").inputValue(), RANGE);
});

pageTest(
  "an Omaha range has the program's classes",
  "#board?game=omaha&range=AA&board=Jh9h4c",
  async (page) => {
    const [{ draws }] = program("range", "AA", "--game", "omaha", "--board", "Jh9h4c");
    assert.deepEqual(
      (await rows(page, "Draw")).map(([name]) => name),
      Object.keys(draws),
    );
    await page.getByLabel("Game").selectOption("holdem");
    await fill(page, "Range", "KK");
    assert.deepEqual(await rows(page, "Made hand"), [["overpair", "", "6", "100.0%"]]);
  },
);
