import assert from "node:assert/strict";

import { button, field, fill, idle, pageTest, PHONE, shown } from "./support.js";

const TOOLS = [
  "hands",
  "practice",
  "preflop",
  "solver",
  "flops",
  "icm",
  "push-fold",
  "equity",
  "board",
];

/** What is wrong with the layout, in words. */
function faults() {
  const { document, getComputedStyle, innerWidth } = globalThis;
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const box = (it) => it.getBoundingClientRect();
  const overlap = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const links = all("header a, header button");
  return [
    document.documentElement.scrollWidth > innerWidth && "the page scrolls sideways",
    ...all(".error").map((it) => it.innerText),
    ...links.map(
      (a) =>
        (a.scrollWidth > a.clientWidth + 1 ||
          links.some((b) => a !== b && overlap(box(a), box(b)))) &&
        `${a.innerText} overlaps`,
    ),
    ...all("[role=gridcell]").map(
      (it) => parseFloat(getComputedStyle(it).fontSize) < 10 && "a label is under 10 px",
    ),
    ...all("td").map(
      (it) => box(it).right > innerWidth && `${it.closest("table").ariaLabel} loses a column`,
    ),
  ].filter(Boolean);
}

for (const tool of TOOLS) {
  const check = async (page) => {
    await shown(page).getByLabel("Results", { exact: true }).getByRole("heading").first().waitFor();
    assert.deepEqual([...new Set(await page.evaluate(faults))], []);
  };
  pageTest(`${tool} opens on an example that fits a phone`, `#${tool}`, check, PHONE);
}

pageTest(
  "a disabled Solve has its reason beside it",
  "#solver",
  async (page) => {
    await fill(page, "Pot", "x");
    assert.ok(
      await button(page, /^Solve/)
        .first()
        .isDisabled(),
    );
    assert.match(
      await shown(page).getByLabel("Results", { exact: true }).innerText(),
      /Fix the marked field first/,
    );
  },
  PHONE,
);

pageTest("the first equity loads neither the solvers nor the other tools", "", async (page) => {
  const loaded = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .map((it) => it.name)
      .join(),
  );
  assert.match(loaded, /light-[^,]*\.wasm/);
  assert.doesNotMatch(loaded, /riverrank-[^,]*\.wasm|solver-|hands-/);
});

pageTest("the keyboard alone goes to a tool, and down its tree", "#equity", async (page) => {
  async function tabTo(locator) {
    for (let presses = 0; !(await locator.evaluate((it) => it.matches(":focus"))); presses++) {
      assert.ok(presses < 60, "Tab never gets there");
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
    await idle(page);
  }
  await tabTo(page.getByRole("link", { name: "Solver", exact: true }));
  await tabTo(button(page, /^bet 73/));
  await tabTo(button(page, /^call/));
  await page.getByText("The hand goes to a showdown.").waitFor();
  assert.equal(await field(page, "Pot").inputValue(), "220");
});
