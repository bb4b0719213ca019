import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";

import {
  click,
  fill,
  follow,
  idle,
  messages,
  pageTest,
  path,
  PHONE,
  program,
  rows,
} from "./support.js";

const signed = (net) => (net > 0 ? "+" : "") + net.toFixed(2);

pageTest("a folder of every site's files has the program's hands", "#hands", async (page) => {
  await page.getByLabel("Add a folder…").setInputFiles(path("data/sites"));
  await idle(page);
  const files = readdirSync(path("data/sites")).map((name) => path(`data/sites/${name}`));
  const hands = program("replay", ...files);
  const listed = async () => (await rows(page, "Hands")).map((row) => [row[0], row[2], row[3]]);
  for (const [index, [name, unit]] of [...(await rows(page, "Players")).entries()].reverse()) {
    await page.getByRole("radio").nth(index).check();
    await idle(page);
    const expected = hands
      .filter((hand) => hand.unit === unit && hand.players.includes(name))
      .map((hand) => [
        hand.id ?? String(hand.hand),
        signed(hand.recorded_net[hand.players.indexOf(name)]),
        hand.pot.toFixed(2),
      ]);
    assert.ok(expected.length > 0);
    assert.deepEqual(await listed(), expected);
  }

  await click(page, "1002");
  await page.getByText("67.31%").waitFor();
  const [hand] = program("replay", path("data/sites/pokerstars.txt"), "--hand", "1002");
  const results = (await rows(page, "The hand's results")).map((row) => [row[0], row[4]]);
  assert.deepEqual(
    results,
    hand.players.map((name, seat) => [name, signed(hand.recorded_net[seat])]),
  );
});

pageTest("a dropped file's names stay text, and a bad file is named", "#hands", async (page) => {
  const name = "<img src=x>";
  const text = readFileSync(path("data/sites/pokerstars.txt"), "utf8").replaceAll("Alice", name);
  const files = {
    "mine.txt": [...Buffer.from(`\ufeff${text}`, "utf16le")],
    "<b>.txt": [...Buffer.from("shopping list")],
  };
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new globalThis.DataTransfer();
    for (const [file, bytes] of Object.entries(all))
      transfer.items.add(new File([Uint8Array.from(bytes)], file));
    return transfer;
  }, files);
  await page.getByText("Drop history files").dispatchEvent("drop", { dataTransfer });
  await idle(page);
  assert.ok(await page.getByRole("heading", { name }).isVisible());
  assert.equal(await page.locator("img").count(), 0);
  assert.match(await page.locator(".error").innerText(), /<b>\.txt/);

  // These are the figures of the manual's `riverrank replay`.
  assert.deepEqual(await rows(page, "Stakes"), [
    ["no-limit holdem 0.5/1", "3", "-38.30", "-1,276.7", "+3.91", "+130.4", "0.30"],
  ]);
  assert.match(await page.locator(".figures").last().innerText(), /^VPIP\n66\.7% 2 of 3/);
  assert.equal(
    (await page.locator("polyline").first().getAttribute("points")).split(" ").length,
    1 + 3,
  );

  await fill(page, "Player", "Nobody");
  assert.match(await messages(page, "Player"), /no valid hand has a player called "Nobody"/);
});

pageTest("a zip's hands are listed, and open", "#hands", async (page) => {
  await page.getByLabel("Add files…").setInputFiles(path("data/download.zip"));
  await idle(page);
  await page.getByText("1 file: 3 valid hands").waitFor();
  await click(page, "1002");
  await page.getByText("67.31%").waitFor();
});

pageTest("a hand opens in view, and closes by key or by Back", "#hands", async (page) => {
  assert.deepEqual(
    (await rows(page, "Hands")).map((row) => row[4]),
    ["SB", "BTN", "BB"],
  );
  await page.setViewportSize(PHONE.viewport);
  const hand = page.getByRole("region", { name: "The hand" });
  const escape = () => page.keyboard.press("Escape");
  async function escapeAfterAnotherTool() {
    await follow(page, /^Equity$/);
    await page.goBack();
    await hand.waitFor();
    await escape();
  }
  for (const close of [escape, () => page.goBack(), escapeAfterAnotherTool]) {
    await click(page, "1001");
    await page.getByText("takes back 4.00, uncalled").waitFor();
    const { y } = await hand.boundingBox();
    assert.ok(y >= -1 && y < 100);
    await close();
    await hand.waitFor({ state: "detached" });
  }
});

pageTest("a replay has its cash-out", "#hands", async (page) => {
  const file = path("data/faults/damaged/cashout-whole.txt");
  await page.getByLabel("Add files…").setInputFiles(file);
  await idle(page);
  const { id } = program("replay", file).find((it) => it.cash_outs.some(Boolean));
  await click(page, id);
  await page.getByText("for a cash-out or insurance").first().waitFor();
});

pageTest("filters, a player in any case, the list of files, and Clear", "#hands", async (page) => {
  const files = ["data/sites/pokerstars.txt", "data/review.phhs", "data/summaries/pokerstars.txt"];
  await page.getByLabel("Add files…").setInputFiles(files.map(path));
  await idle(page);
  assert.equal((await rows(page, "Tournaments"))[0].at(-2), "-9.1%");
  await fill(page, "Player", "bob");
  assert.equal(await messages(page, "Player"), "");
  assert.deepEqual([...new Set((await rows(page, "Players")).map(([name]) => name))].sort(), [
    "Alice",
    "Bob",
    "Carol",
  ]);
  await fill(page, "Player", "");

  await page.getByText("The files", { exact: true }).click();
  await click(page, "Remove review.phhs");
  await page.getByText("Filters").click();
  await page.getByRole("combobox", { name: "Position" }).selectOption("BTN");
  await idle(page);
  assert.deepEqual(
    (await rows(page, "Hands")).map(([id]) => id),
    ["1002"],
  );
  await fill(page, "Find a hand by its id", "77");
  await click(page, "Clear");
  assert.equal((await rows(page, "Hands")).length, 3);
});

pageTest(
  "a folded pot is not the player's biggest, and an invalid hand is nobody's",
  "#hands",
  async (page) => {
    const text = readFileSync(path("data/sites/pokerstars.txt"), "utf8");
    const broken = text.replaceAll("#100", "#200").replace("Total pot $6", "Total pot $7");
    await page.getByLabel("Add files…").setInputFiles({
      name: "a.txt",
      mimeType: "text/plain",
      buffer: Buffer.from(text + "\n\n" + broken),
    });
    await fill(page, "Player", "Bob");
    await page.getByLabel("Order").selectOption("pot");
    assert.deepEqual(
      (await rows(page, "Hands that are not counted")).map(([id]) => id),
      ["2001"],
    );
    const ids = (await rows(page, "Hands")).map(([id]) => id);
    assert.deepEqual([ids[0], ids.includes("2001")], ["1001", false]);
  },
);

pageTest(
  "the filters of site, game and table size keep the program's hands",
  "#hands",
  async (page) => {
    await page.getByLabel("Add a folder…").setInputFiles(path("data/sites"));
    await page.getByText("Filters").click();
    const matches = (...flags) => {
      const { length } = program("replay", path("data/sites"), ...flags);
      return page.getByText(`The filters match ${length}.`).waitFor();
    };
    await fill(page, "Sites", "GGPoker,Winamax");
    await matches("--site", "GGPoker,Winamax");
    await fill(page, "Sites", "");
    await page.getByRole("combobox", { name: "Game" }).selectOption("holdem");
    await fill(page, "Players dealt in", "3");
    await matches("--game", "holdem", "--table-size", "3");
    await page.getByRole("combobox", { name: "Game" }).selectOption("omaha");
    await page.getByText("The filters match 0.").waitFor();
  },
);

pageTest("a replay has the house's money", "#hands", async (page) => {
  await page.getByLabel("Add files…").setInputFiles(path("data/sites/ggpoker.txt"));
  await click(page, "RC2002");
  await page.getByText("The house adds 10.00 to the pot").waitFor();
});
