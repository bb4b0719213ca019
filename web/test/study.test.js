// From a player's own hands to the right play, and to practising it.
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
  link,
  pageTest,
  path,
  percent,
  program,
  rows,
  shown,
} from "./support.js";

const figure = (page, name) => shown(page).locator(`dt:text-is("${name}") + dd`).innerText();
const stepOf = ({ action, to }) =>
  to === undefined ? action : `${action.replace("raise", "raise to")} ${to}`;

pageTest(
  "files lead to a leak, its decision and its practice, and outlast a reload",
  "#hands",
  async (page) => {
    await page.getByLabel("Add files…").setInputFiles(path("data/review.phhs"));
    await idle(page);
    await fill(page, "Player", "Alice");
    await click(page, "Find my leaks");
    const worst = program("review", path("data/review.phhs"), "--player", "Alice")
      .filter(({ grade }) => ["mistake", "blunder"].includes(grade))
      .sort((a, b) => b.loss - a.loss);
    for (const round of ["before", "after"]) {
      await page.getByRole("table", { name: "Leaks" }).waitFor();
      assert.deepEqual(
        (await rows(page, "Worst hands")).map((row) => [row[0], row[5], row[6]]),
        worst.map((it) => [it.id, it.grade, it.loss.toFixed(2)]),
        round,
      );
      await page.reload();
    }

    await page.getByRole("table", { name: "Worst hands" }).getByRole("button").first().click();
    await follow(page, "Open in the solver");
    assert.deepEqual(
      (await rows(page, "The hand's strategy")).map((row) => row.slice(0, 2)),
      worst[0].options.map((it) => [stepOf(it), percent(it.share)]),
    );

    await page.goBack();
    await click(page, "Close");
    await follow(page, "Practise these mistakes");
    await page.keyboard.press("1");
    assert.match(await page.getByRole("status").innerText(), /At the table, you chose/);

    await follow(page, /^Hands$/);
    await click(page, "Clear");
    await follow(page, /^Practice$/);
    await page.reload();
    await page.getByText("there are no mistakes to practise yet").waitFor();
  },
);

const SHORT_HAND = `variant = "NT"
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [16, 16]
players = ["Alice", "Bob"]
actions = ["d dh p1 KhQh", "d dh p2 ????", "p2 cbr 4", "p1 cc", "d db 9h6h2h", "p1 cc", "p2 cbr 12", "p1 f"]`;

pageTest("a decision after the flop is graded, and opens in the solver", "#hands", async (page) => {
  await page
    .getByLabel("Add files…")
    .setInputFiles({ name: "a.phh", mimeType: "text/plain", buffer: Buffer.from(SHORT_HAND) });
  await fill(page, "Player", "Alice");
  await click(page, /^1$/);
  const fold = page
    .getByRole("table", { name: "Grades" })
    .getByRole("row")
    .filter({ hasText: /^flop.*fold/ })
    .last();
  await fold.getByText("blunder").waitFor({ timeout: 300_000 });
  await fold.getByText("Open in the solver").click();
  await idle(page);
  assert.equal(await field(page, "Board").inputValue(), "9h6h2h");
  assert.equal(await shown(page).locator(".error").count(), 0);
});

pageTest(
  "a table is clicked through to a flop, which opens in the solver",
  link("preflop", { players: 3, stack: 30, board: "Ks7h2d4c4d" }),
  async (page) => {
    const table = ["--players", "3", "--stack", "30"];
    const [{ decisions }] = program("preflop", ...table, "--after", "BTN raise, BB");
    await click(page, /^raise to/);
    await click(page, /^fold/);
    const { actions, hands } = decisions[0];
    assert.equal(
      await cell(page, "Strategy", "K9o").getAttribute("aria-label"),
      `K9o: ${actions.map((it, at) => `${stepOf(it)} ${percent(hands.K9o.strategy[at])}`).join(", ")}`,
    );
    await click(page, /^call/);
    await follow(page, "Open this flop in the solver");
    const [{ pot }] = program(
      "postflop",
      "--preflop",
      "BTN vs BB",
      ...table,
      "--board",
      "Ks7h2d4c4d",
      "--max-iterations",
      "1",
    );
    assert.equal(await field(page, "Pot").inputValue(), String(pot));
    assert.equal(await field(page, "Out of position (OOP)").inputValue(), actions[1].range);
  },
);

pageTest(
  "prize equity goes on to push or fold",
  link("icm", { stacks: "5000, 3000, 2000", prizes: "70, 30", bigBlind: 500 }),
  async (page) => {
    assert.deepEqual(
      (await rows(page, "Prize equity")).map((row) => row[2]),
      ["45.18", "32.25", "22.57"],
    );
    await follow(page, /^Push or fold at this table/);
    await click(page, /^all in/);
    const [{ decisions }] = program("push-fold", "--stacks", "10,6,4", "--prizes", "70,30");
    assert.equal(
      await shown(page).locator("code").innerText(),
      decisions.find((it) => it.after.join() === "all in").actions[1].range,
    );
  },
);

const STUDY = {
  oop: "QQ+,AK",
  ip: "JJ-88,AQs",
  pot: 100,
  stack: 100,
  bets: "100%",
  target: "2%",
  flops: 10,
};

pageTest(
  "the flop report has the program's figures, sorts, and opens a flop",
  link("flops", STUDY),
  async (page) => {
    await page.getByRole("table", { name: "By flop" }).waitFor();
    const flags = ["pot", "stack", "bets", "target", "flops"].flatMap((it) => [
      `--${it}`,
      String(STUDY[it]),
    ]);
    const flops = program("flops", STUDY.oop, STUDY.ip, ...flags)
      .slice(0, -1)
      .sort((a, b) => b.ev[0] - a.ev[0]);
    await page
      .getByRole("table", { name: "By flop" })
      .getByRole("button", { name: "OOP's EV" })
      .click();
    assert.deepEqual(
      (await rows(page, "By flop")).map((row) => [row[0], row[3]]),
      flops.map((it) => [it.flop, it.ev[0].toFixed(2)]),
    );
    await page.getByRole("table", { name: "By flop" }).getByRole("link").first().click();
    await idle(page);
    assert.equal(await field(page, "Board").inputValue(), flops[0].flop);
  },
);

pageTest(
  "a flop report that is stopped says how much it has",
  link("flops", { ...STUDY, flops: 400 }),
  async (page) => {
    await button(page, "Solve").click();
    await page.waitForFunction(() => globalThis.document.querySelector("progress")?.value > 0.01);
    await click(page, "Stop");
    assert.ok((await rows(page, "By flop")).length < 400);
    assert.match(await shown(page).locator(".note").first().innerText(), /of (the )?400/);
  },
);

const RIVER = {
  oop: "AA,33",
  ip: "KK",
  board: "Qs9h7d4c2s",
  pot: 100,
  stack: 100,
  bets: "100%",
  target: "0.01%",
};

pageTest(
  "a lock made by pointing is marked, and a freeze gives its worth",
  link("solver", { ...RIVER, line: "bet 100" }),
  async (page) => {
    await click(page, "Lock hands…");
    await cell(page, "Strategy", "KK").click();
    await page.getByLabel("How often").selectOption("25 points more");
    await click(page, "Add the lock");
    await page.getByRole("heading", { name: "IP to act (locked)" }).waitFor();
    await page.getByLabel("Freeze their other decisions").check();
    await idle(page);
    // Aces then win 125 and not 150, and threes 50 and not 0.
    assert.match(await figure(page, "With the best response"), /^\+12\.[45]/);
  },
);

pageTest(
  "the next cards have the program's EVs",
  link("solver", { ...RIVER, board: "Qs9h7d4c", line: "check,check" }),
  async (page) => {
    const [{ cards }] = program(
      "postflop",
      "AA,33",
      "KK",
      ..."--board Qs9h7d4c --pot 100 --stack 100 --bets 100% --target 0.01 --as-solved --after x,x".split(
        " ",
      ),
    );
    const listed = Object.fromEntries(
      (await rows(page, "By next card")).map((row) => [row[0], row[2]]),
    );
    assert.deepEqual(
      listed,
      Object.fromEntries(
        Object.entries(cards).map(([card, it]) => [
          card,
          it.ev[0].toFixed(2).replace("-0.00", "0.00"),
        ]),
      ),
    );
  },
);

pageTest(
  "practice scores the EV that an answer loses",
  link("solver", { ...RIVER, oop: "AA", ip: "KK", lock: "bet => call" }),
  async (page) => {
    await button(page, "Practise from here").click();
    await page.waitForURL(/#practice/);
    await idle(page);
    // With aces a check misses 100, and nothing else can be dealt to OOP.
    while (!(await page.getByRole("heading", { name: "You are OOP, first to act" }).isVisible())) {
      await page.keyboard.press("n");
      await idle(page);
    }
    await page.keyboard.press("1");
    assert.equal(await page.getByRole("status").innerText(), "That loses 100 chips.");
    assert.match(await figure(page, "Right"), /^0 of 1/);
    await follow(page, "Study this decision");
    assert.deepEqual(await cells(page, "Strategy"), ["AA: check 0.0%, bet 100 100.0%"]);
  },
);

for (const [from, spot] of [
  ["push-fold", "stack=10"],
  ["preflop", "players=2&stack=20"],
]) {
  pageTest(
    `practice deals from ${from}, and the solver's own action is right`,
    link("practice", { from, spot, skip: "yes" }),
    async (page) => {
      let right = 0;
      for (let hand = 1; hand <= 8; hand++) {
        await page.getByRole("group", { name: "Your action" }).getByRole("button").first().click();
        const mix = (await rows(page, "The solver's mix")).map((row) =>
          row.slice(2).map(parseFloat),
        );
        const isRight = (await page.getByRole("status").innerText()) === "Right.";
        assert.ok(isRight || mix[0][0] <= 5, "an action that the solver takes is right");
        assert.ok(
          !isRight || mix[0][0] >= 5 || mix.every(([, ev]) => ev <= mix[0][1]),
          "a worse one is not",
        );
        right += Number(isRight);
        assert.match(await figure(page, "Right"), new RegExp(`^${right} of ${hand}`));
        await page.keyboard.press("Enter");
        await idle(page);
      }
    },
  );
}

pageTest(
  "practice is ready for the next key before it has painted an answer",
  link("practice", { from: "push-fold", spot: "stack=10" }),
  async (page) => {
    const focused = await page.evaluate(async () => {
      const { document, KeyboardEvent } = globalThis;
      const names = [];
      for (const key of ["1", "2"]) {
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        // The page renders in a microtask.
        await Promise.resolve();
        names.push(document.activeElement.textContent);
      }
      return names;
    });
    assert.deepEqual(focused, ["Next hand", "Next hand"]);
    assert.equal(await page.getByRole("button", { pressed: true }).textContent(), "fold 1");
    assert.match(await figure(page, "Right"), / of 1\b/);
  },
);

pageTest(
  "a practice score outlasts a reload, and is of one spot",
  link("practice", { from: "push-fold", spot: "stack=10" }),
  async (page) => {
    await page.keyboard.press("1");
    await page.reload();
    await idle(page);
    assert.match(await figure(page, "Right"), / of 1\b/);
    for (const [spot, answers] of [
      ["stack=8", / of 0\b/],
      ["stack=10", / of 1\b/],
    ]) {
      await page.goto(new URL(link("practice", { from: "push-fold", spot }), page.url()).href);
      await idle(page);
      assert.match(await figure(page, "Right"), answers);
    }
    await click(page, "Reset the score");
    assert.match(await figure(page, "Right"), /^0 of 0/);
  },
);

pageTest("a spot has one score, and a held Enter adds nothing to it", "#practice", async (page) => {
  await page.keyboard.press("1");
  for (let repeats = 0; repeats < 4; repeats++) {
    await page.keyboard.down("Enter");
    await idle(page);
  }
  await page.keyboard.up("Enter");
  await follow(page, "See or change this spot");
  await follow(page, "Practise from here");
  assert.match(await figure(page, "Right"), / of 1\b/);
});

pageTest(
  "practice has the solution of the spot in its link, and no locked decision",
  link("solver", { ...RIVER, lock: "bet 50%, check 50%" }),
  async (page) => {
    await fill(page, "Board", "Qs9h7d4c");
    await button(page, "Practise from here").click();
    await page.waitForURL(/#practice/);
    for (let hand = 0; hand < 6; hand++) {
      await idle(page);
      const title = await shown(page)
        .getByRole("heading", { name: /^You are/ })
        .innerText();
      const board = await page.locator(".felt > .cards").getAttribute("aria-label");
      assert.notEqual(title, "You are OOP, first to act");
      assert.equal(board, `Qs9h7d4c${/, (\w[shdc])\b/.exec(title)?.[1] ?? ""}`);
      await page.keyboard.press("n");
    }
  },
);

pageTest(
  "practice does not praise a locked mistake",
  link("practice", { from: "push-fold", spot: "stacks=15,15&lock=BB calls 100%25&line=all in" }),
  async (page) => {
    for (let hand = 0; hand < 12; hand++) {
      await page.keyboard.press("2");
      assert.ok(parseFloat((await rows(page, "The solver's mix"))[1][3]) >= 0);
      await page.keyboard.press("n");
      await idle(page);
    }
  },
);

pageTest(
  "a second review keeps the first, and a removed file takes both",
  "#hands",
  async (page) => {
    await page.getByLabel("Add files…").setInputFiles(path("data/review.phhs"));
    await fill(page, "Player", "Alice");
    await page.getByText("Filters").click();
    for (const [position, worst, isNew] of [
      ["BB", 2, true],
      ["SB", 1, true],
      ["BB", 2, false],
    ]) {
      await page.getByRole("combobox", { name: "Position" }).selectOption(position);
      await idle(page);
      if (isNew) await click(page, "Find my leaks");
      await page.getByRole("table", { name: "Leaks" }).waitFor();
      assert.equal((await rows(page, "Worst hands")).length, worst);
    }
    await follow(page, "Practise these mistakes");
    await page.getByRole("heading", { name: /^You are BB/ }).waitFor();
    await page.keyboard.press("1");
    assert.match(await figure(page, "Right"), / of 1\b/);
    await follow(page, /^Hands$/);
    await page.getByRole("combobox", { name: "Position" }).selectOption("SB");
    await idle(page);
    await follow(page, "Practise these mistakes");
    await page.getByText("SB had 100. BTN had 100 and put in 2.5").waitFor();
    assert.match(await figure(page, "Right"), /^0 of 0/);
    await page.keyboard.press("1");
    await follow(page, /^Hands$/);
    await page.getByText("The files", { exact: true }).click();
    await click(page, "Remove review.phhs");
    await follow(page, /^Practice$/);
    await page.getByText("there are no mistakes to practise yet").waitFor();
    assert.match(await figure(page, "Right"), /^0 of 0/);
  },
);
