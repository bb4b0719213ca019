// Solutions near the most that a page may have.
import assert from "node:assert/strict";

import { button, cells, fill, idle, link, pageTest } from "./support.js";

const FLOP = {
  oop: "26%",
  ip: "41%",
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
      assert.ok(Number(megabytes.replace(",", "")) > 1600, megabytes);
      await button(page, /^Solve$/).click();
      await idle(page);
      assert.equal(await page.locator(".error, .stale").count(), 0);
      assert.ok((await cells(page, "Strategy")).length > 20);
    }
  },
);
