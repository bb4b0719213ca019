import assert from "node:assert/strict";

import {
  button,
  cell,
  cells,
  click,
  field,
  fill,
  follow,
  idle,
  messages,
  pageTest,
  percent,
  program,
  rows,
} from "./support.js";

const equities = async (page) => (await rows(page, "Equity")).map((row) => row[2]);
const expected = (...words) =>
  program("equity", ...words)[0].players.map(
    ({ equity, std_error }) =>
      percent(equity, 2) + (std_error ? ` ± ${percent(std_error, 2)}` : ""),
  );

pageTest(
  "the worked example has the program's equities, heat map and next cards",
  "",
  async (page) => {
    const players = [
      await field(page, "Player 1").inputValue(),
      await field(page, "Player 2").inputValue(),
    ];
    assert.deepEqual(await equities(page), expected(...players, "--board", "Kh7h2c"));

    await page.getByLabel("Details of").selectOption("1");
    await idle(page);
    const [report] = program(
      "equity",
      ...players.reverse(),
      "--board",
      "Kh7h2c",
      "--by-hand",
      "--by-card",
      "--by-combo",
    );
    const described = (parts, key) =>
      parts.map((it) => `${it[key]}, ${percent(it.players[0].equity)}`).sort();
    assert.deepEqual(
      (await cells(page, "Equity by hand")).sort(),
      described(report.by_hand, "hand"),
    );
    assert.deepEqual(
      (await cells(page, "Equity by next card")).sort(),
      described(report.by_card, "card"),
    );
    const combos = report.by_combo.map((it) => [it.combo, "1", percent(it.equity, 2)]);
    assert.deepEqual((await rows(page, "Equity by combo")).sort(), combos.sort());
    await cell(page, "Equity by hand", "AQs").click();
    assert.equal((await rows(page, "Equity by combo")).length, 4);
  },
);

pageTest(
  "ten players, and every game",
  "#equity?player=AA&player=KK&board=Qs9h7d6c",
  async (page) => {
    for (let added = 0; added < 8; added++) await button(page, "Add a player").click();
    await idle(page);
    assert.ok(await button(page, "Add a player").isDisabled());
    assert.deepEqual(
      await equities(page),
      expected("AA", "KK", ...Array(8).fill("random"), "--board", "Qs9h7d6c"),
    );
    for (let player = 10; player > 2; player--)
      await button(page, `Remove player ${player}`).click();

    const hands = { short: ["AK", "JTs"], omaha: ["As2sKdKc", "Ah3hJcTc"] };
    for (const game of ["short-deck", "short-deck-trips", "omaha", "omaha-hi-lo"]) {
      const players = hands[game.slice(0, 5)];
      await page.getByLabel("Game").selectOption(game);
      await field(page, "Player 1").fill(players[0]);
      await field(page, "Player 2").fill(players[1]);
      await fill(page, "Dead cards", "8d");
      assert.deepEqual(
        await equities(page),
        expected(...players, "--game", game, "--board", "Qs9h7d6c", "--dead", "8d"),
      );
    }
  },
);

pageTest(
  "dragging, the keys and the sliders keep the text in step",
  "#equity?player=&player=KK",
  async (page) => {
    const text = () => field(page, "Player 1").inputValue();
    const at = (hand) => cell(page, "Paint: Player 1", hand);
    await at("AA").dragTo(at("TT"));
    assert.equal(await text(), "TT+");
    await at("JJ").dragTo(at("TT"));
    assert.equal(await text(), "QQ+");

    await page.getByRole("slider", { name: "Paint at weight" }).fill("50");
    await at("AKs").focus();
    for (const key of ["Space", "Shift+ArrowRight", "ArrowRight", "ArrowRight", "Enter"])
      await page.keyboard.press(key);
    assert.equal(await text(), "QQ+,AQs+:0.5,ATs:0.5");

    await page.getByRole("slider", { name: "Best hands" }).fill("15");
    assert.equal(await text(), "15%");
    await fill(page, "Player 1", "AA\n[25]AKs[/25]");
    const painted = (await cells(page, "Paint: Player 1")).filter((it) => !it.endsWith(" 0.0%"));
    assert.deepEqual(painted, ["AA, 100.0%", "AKs, 25.0%"]);
  },
);

pageTest(
  "picked cards go into the address, and survive a reload",
  "#equity?player=AhKh&player=QQ",
  async (page) => {
    await click(page, "Pick cards: Board");
    assert.ok(await cell(page, "Cards: Board", "Ah").isDisabled());
    for (const card of ["2h", "7h", "Qs", "9c", "Qs"])
      await cell(page, "Cards: Board", card).click();
    await page.waitForURL(/board=2h7h9c$/);
    await page.reload();
    await idle(page);
    assert.deepEqual(await equities(page), expected("AhKh", "QQ", "--board", "2h7h9c"));
  },
);

pageTest(
  "an error is beside its field, as text, and loses nothing",
  "#equity?player=AA&player=<img src=x>",
  async (page) => {
    assert.match(await messages(page, "Player 2"), /player 2: "<img"/);
    await cell(page, "Paint: Player 1", "KK").click();
    await field(page, "Player 2").click();
    await cell(page, "Paint: Player 2", "KK").click({ force: true });
    assert.equal(await field(page, "Player 2").inputValue(), "<img src=x>");
    assert.equal(await page.locator("img").count(), 0);

    await field(page, "Player 2").fill("QQ");
    await fill(page, "Board", "AsKd");
    assert.match(await messages(page, "Board"), /3, 4 or 5 cards, not 2/);
    assert.equal(await messages(page, "Player 2"), "");
  },
);

pageTest(
  "long work can be cancelled, and the page goes on",
  "#equity?player=AA&player=KK",
  async (page) => {
    // This takes minutes.
    const long = `#equity?game=omaha&holeCards=6&board=Kh7h2c${"&player=random".repeat(7)}`;
    await page.goto(page.url().replace(/#.*/, long));
    await click(page, "Cancel");
    assert.ok(await button(page, "Start again").isVisible());
    await page.goBack();
    await idle(page);
    assert.deepEqual(await equities(page), expected("AA", "KK"));
  },
);

pageTest(
  "a stroke, the slider and the card picker can each be undone",
  "#equity?player=AA,+AKs:0.5&player=KK",
  async (page) => {
    const text = () => field(page, "Player 1").inputValue();
    await cell(page, "Paint: Player 1", "QQ").dragTo(cell(page, "Paint: Player 1", "TT"));
    const painted = await text();
    for (const share of ["5", "6"])
      await page.getByRole("slider", { name: "Best hands" }).fill(share);
    await click(page, "Undo");
    assert.equal(await text(), painted);
    await click(page, "Undo");
    assert.equal(await text(), "AA, AKs:0.5");

    await click(page, "Pick cards: Player 1");
    for (const card of ["As", "Qd"]) await cell(page, "Cards: Player 1", card).click();
    assert.equal(await text(), "AsQd");
    await click(page, "Put back");
    assert.equal(await text(), "AA, AKs:0.5");
  },
);

pageTest(
  "a finger paints by a tap or sideways, and scrolls up and down",
  "#equity?player=22&player=KK",
  async (page) => {
    const session = await page.context().newCDPSession(page);
    async function swipe(hand, right, down) {
      const { x, y } = await cell(page, "Paint: Player 1", hand).boundingBox();
      for (let step = 0; step <= 10; step++) {
        const touchPoints = [{ x: x + 10 + (right * step) / 10, y: y + 10 + (down * step) / 10 }];
        await session.send("Input.dispatchTouchEvent", {
          type: step ? "touchMove" : "touchStart",
          touchPoints,
        });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await idle(page);
    }
    await cell(page, "Paint: Player 1", "QQ").tap();
    await swipe("AA", 50, 0);
    await swipe("JJ", 0, -150);
    assert.equal(await field(page, "Player 1").inputValue(), "AA,QQ,22,AQs+");
    assert.ok(await page.evaluate(() => globalThis.scrollY > 0));
  },
  { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true },
);

pageTest("a game with no board has the program's equities", "#equity", async (page) => {
  await page.getByLabel("Game").selectOption("deuce-to-seven");
  await idle(page);
  assert.deepEqual(
    await equities(page),
    expected("2s3d4c7h", "9s8d6c5h2d", "--game", "deuce-to-seven"),
  );
});

pageTest(
  "a double click removes one player, who can be brought back",
  "#equity?player=22&player=33&player=44&player=55",
  async (page) => {
    await button(page, "Remove player 2").dblclick();
    assert.equal(await field(page, "Player 2").inputValue(), "44");
    await click(page, "Bring back the player");
    assert.equal((await equities(page)).length, 4);
  },
);

pageTest(
  "each bad field is marked, and a repeat where it was typed",
  "#equity?player=AsKs&player=QQ&board=2c3c4c",
  async (page) => {
    await fill(page, "Board", "As3c4c");
    assert.deepEqual(
      [await messages(page, "Board"), await messages(page, "Player 1")],
      ["As appears twice", ""],
    );
    await fill(page, "Board", "2c3c4c");
    await fill(page, "Player 1", "ZZ");
    await fill(page, "Player 2", "YY");
    assert.match(await messages(page, "Player 1"), /ZZ/);
    assert.match(await messages(page, "Player 2"), /YY/);
  },
);

pageTest(
  "a sample is marked beside its field",
  `#equity?game=omaha&player=AA&player=KK`,
  async (page) => {
    assert.match(await page.locator(".ranges .label b").first().innerText(), /^≈ /);
  },
);

pageTest(
  "a spot outlasts a change of tool and a reload, and its link is copied",
  "#equity?player=77&player=KK",
  async (page) => {
    await follow(page, "Range on a board");
    await page.reload();
    await follow(page, /^Equity$/);
    assert.equal(await field(page, "Player 1").inputValue(), "77");
    await page.evaluate(
      () => (navigator.clipboard.writeText = async (text) => (globalThis.copied = text)),
    );
    await click(page, "Copy link");
    assert.match(await page.evaluate(() => globalThis.copied), /#equity\?player=77&player=KK$/);
  },
);

pageTest(
  "Shift paints a whole row, even after an erase, and the keys undo",
  "#equity?player=AA&player=KK",
  async (page) => {
    const text = () => field(page, "Player 1").inputValue();
    await cell(page, "Paint: Player 1", "AA").focus();
    for (const key of ["Space", "Shift+End"]) await page.keyboard.press(key);
    assert.equal(await text(), "AA,A2s+");
    await click(page, "Clear");
    assert.equal(await text(), "");
    await page.keyboard.press("Control+z");
    assert.equal(await text(), "AA,A2s+");
  },
);
