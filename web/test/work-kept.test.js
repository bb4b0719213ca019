// Nothing that the user has given is lost, misread or moved from under the pointer.
import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import {
  button,
  cell,
  click,
  field,
  fill,
  idle,
  messages,
  pageTest,
  path,
  rows,
  scratch,
} from "./support.js";

const stars = readFileSync(path("data/sites/pokerstars.txt"), "utf8");

async function addFile(page, folder, contents) {
  mkdirSync(join(scratch, folder), { recursive: true });
  const file = join(scratch, folder, "log.txt");
  writeFileSync(file, contents);
  await page.getByLabel("Add files…").setInputFiles(file);
  await idle(page);
  return file;
}

pageTest("files of one name stay apart, may grow, and outlast a reload", "#hands", async (page) => {
  const file = await addFile(page, "A", stars);
  await addFile(page, "B", stars.replaceAll("Bob", "Dan").replaceAll("$80 in", "$81 in"));
  appendFileSync(file, "\n\n");
  for (const round of ["before", "after"]) {
    assert.equal((await rows(page, "Hands")).length, 4, round);
    await button(page, "1001").last().click();
    await page.getByRole("table", { name: "The hand's results" }).getByText("Dan").waitFor();
    await page.keyboard.press("Escape");
    await page.reload();
    await idle(page);
  }
  await click(page, "Clear");
  await page.reload();
  await page.getByText("A made-up example: 3 valid").waitFor();
});

pageTest("an encoding is offered beside the error, for that file alone", "#hands", async (page) => {
  await addFile(page, "C", Buffer.from(stars.replaceAll("Alice", "Ñáñez"), "latin1"));
  await addFile(page, "D", readFileSync(path("data/sites/winamax.txt")));
  assert.match(await page.locator(".field .error").innerText(), /log.txt, line 3: some bytes/);
  await page.getByLabel("Text encoding of log.txt").selectOption("windows-1252");
  await idle(page);
  assert.deepEqual(
    (await rows(page, "Players")).map(([name]) => name),
    ["Ñáñez", "Alice"],
  );
  await click(page, "Clear");
  await addFile(page, "E", stars.replaceAll("Alice", "Ñáñez"));
  await page.getByRole("heading", { name: "Ñáñez" }).waitFor();
});

/** Presses where these cells are now, and waits for all that follows between the presses. */
async function pressInPlace(page, grid, names, press) {
  await page.getByRole("grid", { name: grid, exact: true }).evaluate((it) => it.scrollIntoView());
  const boxes = await Promise.all(names.map((name) => cell(page, grid, name).boundingBox()));
  for (const { x, y, width, height } of boxes) {
    await press(x + width / 2, y + height / 2);
    await idle(page);
  }
}

for (const [device, options, press] of [
  ["desktop", {}, (page) => (x, y) => page.mouse.click(x, y)],
  [
    "phone",
    { viewport: { width: 375, height: 800 }, hasTouch: true },
    (page) => (x, y) => page.touchscreen.tap(x, y),
  ],
]) {
  const body = async (page) => {
    await pressInPlace(
      page,
      "Paint: Player 1",
      ["AKs", "K2o", "Q3o", "J4o", "T5o", "96o", "72s", "83s", "94s"],
      press(page),
    );
    assert.equal(await field(page, "Player 1").inputValue(), "AKs,K2o,Q3o,J4o,T5o,94s,96o,83s,72s");
    await click(page, "Pick cards: Board");
    await pressInPlace(page, "Cards: Board", ["2s", "7h", "9d"], press(page));
    assert.equal(await field(page, "Board").inputValue(), "2s7h9d");
    await click(page, "Pick cards: Player 2");
    await pressInPlace(page, "Cards: Player 2", ["Qs", "Qh", "Qd"], press(page));
    assert.equal(await field(page, "Player 2").inputValue(), "QsQh");
  };
  pageTest(
    `nothing moves between presses on a ${device}`,
    "#equity?player=&player=AA",
    body,
    options,
  );
}

pageTest(
  "a range that a pick replaces comes back to its own player",
  "#equity?player=22&player=AhKh,QsQd&player=33",
  async (page) => {
    await click(page, "Pick cards: Player 2");
    await cell(page, "Cards: Player 2", "9c").click();
    assert.equal(await field(page, "Player 2").inputValue(), "9c");
    await click(page, "Pick cards: Player 2");
    await click(page, "Remove player 1");
    await click(page, "Put back");
    const players = [1, 2].map((number) => field(page, `Player ${number}`).inputValue());
    assert.deepEqual(await Promise.all(players), ["AhKh,QsQd", "33"]);
  },
);

pageTest(
  "a plus in the address is read as it was meant",
  "#equity?player=QQ+,AKs&player=22%2B%2C+A2s&player=JJ+",
  async (page) => {
    const players = [1, 2, 3].map((number) => field(page, `Player ${number}`).inputValue());
    assert.deepEqual(await Promise.all(players), ["QQ+,AKs", "22+, A2s", "JJ+"]);
  },
);

pageTest(
  "a hand that is a card short has a note",
  "#equity?game=omaha&holeCards=5&player=AsKsQdJd&player=2c3c4h5h6h&board=7s8s9dTc",
  async (page) => {
    assert.match(await messages(page, "Player 1"), /only 4 cards/);
  },
);

pageTest(
  "a tick with no row does not come back",
  "#board?range=30%25&board=Kh7s2c&classes=top%20pair,flush%20draw",
  async (page) => {
    await fill(page, "Board", "Kh7s2c3h");
    assert.equal(await page.getByLabel("flush draw", { exact: true }).isChecked(), false);
  },
);

pageTest(
  "a double click does not stop a solve, and a stopped one says so",
  "#solver?oop=40%25&ip=40%25&board=Qs9h5h2c&pot=100&stack=900&target=0.0001",
  async (page) => {
    await button(page, "Solve").dblclick();
    await page.getByText("Iterations", { exact: true }).waitFor();
    await click(page, "Stop");
    await page.getByText("stopped short of its target").waitFor();
  },
);
