// Solutions near the most that a page may have.
import assert from "node:assert/strict";
import { join } from "node:path";

import { button, cells, fill, idle, link, pageTest, percent, program, scratch } from "./support.js";

const FLOP = {
  oop: "37%",
  ip: "46%",
  board: "Ks9h6d",
  pot: 5.5,
  stack: 97.5,
  bets: "66%\nriver: 66%,150%",
  allInThreshold: "20%",
  target: "1000%",
};

pageTest(
  "a solution near the limit is solved while another is held",
  link("solver", FLOP),
  async (page) => {
    page.on("dialog", (dialog) => dialog.accept());
    for (const board of ["Ks9h6d", "Qs8h5d"]) {
      await fill(page, "Board", board);
      const [, megabytes] = /needs ([\d,]+) MB/.exec(
        await page.getByText(/This spot needs/).innerText(),
      );
      assert.ok(Number(megabytes.replace(",", "")) > 1800, megabytes);
      await button(page, /^Solve$/).click();
      await idle(page);
      assert.equal(await page.locator(".error, .stale").count(), 0);
      assert.ok((await cells(page, "Strategy")).length > 20);
    }
  },
);

pageTest(
  "a flop that is too large to solve here opens from the program's file",
  "#solver",
  async (page) => {
    const file = join(scratch, "large.sol");
    const spot = "45% 55% --board Ks9h6d --pot 5.5 --stack 97.5 --target 1000% --as-solved".split(
      " ",
    );
    const [{ actions }] = program("postflop", ...spot, "--save", file);
    await page.getByLabel("Open…").setInputFiles(file);
    await idle(page);
    assert.match(await page.locator(".error").first().innerText(), /a page may have 2,000/);
    assert.match(await button(page, /^check/).innerText(), new RegExp(percent(actions[0].share)));
  },
);
