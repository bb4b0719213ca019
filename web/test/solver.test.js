import assert from "node:assert/strict";
import { join } from "node:path";

import {
  button,
  cell,
  cells,
  click,
  field,
  fill,
  idle,
  messages,
  pageTest,
  path,
  percent,
  program,
  rows,
  scratch,
} from "./support.js";

const TURN = {
  oop: "AA,33,JTs",
  ip: "KK,QJs",
  board: "Qs9h7d4c",
  pot: 100,
  stack: 300,
  bets: "50%",
};
const hash = (spot) => `#solver?${new URLSearchParams(spot)}`;

/** The strategy grid and one hand's combos must be those of the program's report. */
async function assertShows(page, report, hand) {
  const steps = report.actions.map(({ action, to }) =>
    [action.replace("raise", "raise to"), to ?? []].flat().join(" "),
  );
  const described = Object.entries(report.grid).map(
    ([name, { strategy }]) =>
      `${name}: ${steps.map((step, at) => `${step} ${percent(strategy[at])}`).join(", ")}`,
  );
  assert.deepEqual((await cells(page, "Strategy")).sort(), described.sort());

  await cell(page, "Strategy", hand).hover();
  const combos = await rows(page, "Strategy by combo");
  assert.ok(combos.length > 0 && combos.every(([combo]) => combo[0] + combo[2] === hand));
  for (const [name, ...shown] of combos) {
    const { strategy, action_evs } = report.combos.find(({ combo }) => combo === name);
    const expected = strategy.map(
      (share, at) => `${percent(share)}\n${action_evs[at].toFixed(2).replace("-0.00", "0.00")}`,
    );
    assert.deepEqual(shown.slice(0, -1), expected);
  }
}

pageTest("the worked example is solved as the program solves it", "#solver", async (page) => {
  const flags = ["--board", "Qs9h5h2c7d", "--pot", "220", "--stack", "890", "--bets", "33%,100%"];
  await assertShows(page, program("postflop", "30%", "40%", ...flags)[0], "KK");
});

pageTest(
  "a line through a dealt card, and a saved file that the program reads",
  hash(TURN),
  async (page) => {
    await click(page, /^bet 50/);
    await click(page, /^call/);
    assert.ok(await cell(page, "The next card", "Qs").isDisabled());
    await cell(page, "The next card", "8d").click();
    await idle(page);

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Save").click(),
    ]);
    const file = join(scratch, download.suggestedFilename());
    await download.saveAs(file);
    const [report] = program("postflop", "--load", file, "--after", "bet 50, call, 8d");
    await assertShows(page, report, "AA");

    await page.waitForURL(/line=/);
    await page.reload();
    await idle(page);
    await assertShows(page, report, "AA");
    await page.goBack();
    await page.getByRole("grid", { name: "The next card" }).waitFor();
  },
);

pageTest("the program's file opens, and a bad one loses nothing", "#solver", async (page) => {
  const file = join(scratch, "program.sol");
  const flags = [
    "--board",
    "Qs9h7d4c2s",
    "--pot",
    "100",
    "--stack",
    "100",
    "--rake",
    "5%",
    "--lock",
    "check for 33",
  ];
  const [report] = program("postflop", "AA,33", "KK", ...flags, "--save", file);
  await page.getByLabel("Open…").setInputFiles(file);
  await idle(page);
  await assertShows(page, report, "AA");
  assert.equal(await field(page, "Rake").inputValue(), "5%");
  assert.ok(await button(page, "Solve further").isVisible());

  await page.getByLabel("Open…").setInputFiles(path("README.md"));
  await idle(page);
  assert.match(await page.locator(".error").innerText(), /^README\.md: /);
  await click(page, /^check/);
  await assertShows(page, program("postflop", "--load", file, "--after", "check")[0], "KK");
});

const LARGE = { ...TURN, oop: "20%", ip: "30%", stack: 900, target: "0.00001%" };

pageTest("a large spot shows its memory, waits, and can be stopped", hash(LARGE), async (page) => {
  assert.ok(await page.getByText(/This spot needs \d+ MB/).isVisible());
  assert.equal(await page.getByRole("grid", { name: "Strategy" }).count(), 0);
  await button(page, "Solve").click();
  await page.getByRole("img", { name: /Exploitability/ }).waitFor();
  await click(page, "Stop");
  assert.ok((await cells(page, "Strategy")).length > 20);

  await fill(page, "Bet sizes", "half");
  assert.match(await messages(page, "Bet sizes"), /"half" is not a size/);
});

pageTest("push or fold has the program's ranges", "#push-fold?stack=7.5&ante=0.1", async (page) => {
  const [{ push, call }] = program("push-fold", "--stack", "7.5", "--ante", "0.1");
  assert.deepEqual(await page.locator("code").allInnerTexts(), [push.range, call.range]);
  await fill(page, "Stack, in big blinds", "0");
  assert.match(await messages(page, "Stack, in big blinds"), /must cover/);
});

pageTest(
  "a new solve shows nothing of the old one as its own, and asks before it is replaced",
  "#solver",
  async (page) => {
    await page.goto(page.url().replace(/#.*/, hash(LARGE)));
    await idle(page);
    const current = (text) => page.getByText(text).and(page.locator(":not(.stale *)")).count();
    assert.deepEqual([await current("The spot has changed"), await current("bet 73")], [1, 0]);
    await button(page, /^Solve$/).click();
    assert.equal(await page.getByText("OOP's true EV").count(), 0);
    await click(page, "Stop");
    assert.equal(await current("bet 73"), 0);

    await fill(page, "Board", "Qs9h7d4c2s");
    const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
    await click(page, /^Solve$/);
    await asked;
    assert.equal(await current("The spot has changed"), 1);
  },
);

pageTest(
  "an opened file keeps its board's order, the line and the focus, through Back",
  hash({ ...TURN, line: "check" }),
  async (page) => {
    const file = join(scratch, "order.sol");
    program(
      "postflop",
      "AA,33",
      "KK",
      "--board",
      "4c9hQs7d",
      "--pot",
      "100",
      "--stack",
      "900",
      "--save",
      file,
    );
    await page.getByLabel("Open…").focus();
    await page.getByLabel("Open…").setInputFiles(file);
    await idle(page);
    assert.equal(await field(page, "Board").inputValue(), "4c9hQs7d");
    assert.ok(await page.getByLabel("Open…").evaluate((it) => it.matches(":focus")));
    await page.getByRole("heading", { name: "IP to act" }).waitFor();
    await page.goBack();
    await idle(page);
    await page.goForward();
    await idle(page);
    await assertShows(page, program("postflop", "--load", file, "--after", "check")[0], "KK");
  },
);

pageTest(
  "errors are in words and go with their cause, and a met target says so",
  hash({ ...TURN, rake: "5", rakeCap: "-1" }),
  async (page) => {
    assert.doesNotMatch(await messages(page, "Rake cap"), /^$|rakeCap|\d{10}/);
    await fill(page, "Rake cap", "7,5");
    assert.equal(await page.locator(".error").count(), 0);
    await click(page, "Solve further");
    await page.getByText("The target is already met").waitFor();
  },
);

pageTest("the count of iterations moves between two measurements", hash(LARGE), async (page) => {
  await button(page, "Solve").click();
  const [seen, figure] = [
    new Map(),
    (name) => page.locator(`dt:text-is("${name}") + dd`).innerText(),
  ];
  for (let same = 0; same < 3;) {
    const error = await figure("Exploitability");
    seen.set(error, new Set(seen.get(error)).add(await figure("Iterations")));
    same = seen.get(error).size;
  }
  await click(page, "Stop");
});

// The first release's link gives no river sizes, and none of the later fields.
pageTest(
  "a link of the first release opens the same spot",
  "#solver?game=holdem&oop=QQ%2B%2C+33&ip=KK&board=Qs9h7d4c2s&pot=100&stack=300&raises=3x&target=0.5%25&line=bet+66",
  async (page) => {
    const flags = "--board Qs9h7d4c2s --pot 100 --stack 300 --bets 66% --after b66".split(" ");
    await assertShows(page, program("postflop", "QQ+,33", "KK", ...flags)[0], "KK");
  },
);
