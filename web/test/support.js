// Opens the page in Chromium, or with BROWSER=firefox in Firefox, and reads it as a user would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { launch, path, serve } from "./site.js";

export { path };
export const scratch = mkdtempSync(join(tmpdir(), "riverrank-"));

const { server, address } = await serve();
const browser = await launch();

after(async () => {
  await browser.close();
  await server.close();
  rmSync(scratch, { recursive: true });
});

/** The objects that the program prints. */
export function program(...words) {
  const file = process.env.RIVERRANK_PROGRAM ?? path("target/debug/riverrank");
  const options = { encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 };
  const lines = execFileSync(file, [...words, "--json"], options).trim();
  return lines.split("\n").map((line) => JSON.parse(line));
}

const DESKTOP = { viewport: { width: 1360, height: 1000 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

export const link = (tool, fields) => `#${tool}?${new URLSearchParams(fields)}`;

/** A test on a fresh page, which fails on any script error or any request beyond the page's files. */
export function pageTest(name, hash, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ ...DESKTOP, ...options });
    page.setDefaultTimeout(60_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    page.on("request", (it) => it.url().startsWith(address) || faults.push(it.url()));
    try {
      await page.goto(address + hash);
      await idle(page);
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  });
}

/** Waits until the tool in view has had nothing to work out for a few frames. */
export async function idle(page) {
  const results = shown(page).getByLabel("Results", { exact: true });
  for (let calm = 0; calm < 3;) {
    await page.waitForTimeout(50);
    calm = (await results.getAttribute("aria-busy")) === "true" ? 0 : calm + 1;
  }
}

export const shown = (page) => page.locator(".tool:not([hidden])");

export const field = (page, name) => page.getByRole("textbox", { name, exact: true });
export const button = (page, name) => page.getByRole("button", { name });

export async function fill(page, name, text) {
  await field(page, name).fill(text);
  await idle(page);
}

export async function click(page, name) {
  await button(page, name).first().click();
  await idle(page);
}

export async function follow(page, name) {
  await page.getByRole("link", { name }).first().click();
  await idle(page);
}

/** The errors and notes that a screen reader gives with this field. */
export const messages = async (page, name) =>
  page.locator(`[id="${await field(page, name).getAttribute("aria-describedby")}"]`).innerText();

const grid = (page, name) => page.getByRole("grid", { name, exact: true });

export const cell = (page, gridName, name) =>
  grid(page, gridName).getByRole("gridcell", { name: new RegExp(`^${name}\\b`) });

/** The descriptions of a grid's cells that have more than a name. */
export const cells = (page, name) =>
  grid(page, name)
    .getByRole("gridcell")
    .evaluateAll((all) => all.map((it) => it.ariaLabel).filter((it) => it.includes(" ")));

/** A table's rows, each as the words of its cells. Cards are given as text. */
export const rows = (page, name) =>
  page
    .getByRole("table", { name, exact: true })
    .locator("tbody tr")
    .evaluateAll((all) =>
      all.map((row) =>
        [...row.cells].map((it) => it.querySelector(".cards")?.ariaLabel ?? it.innerText.trim()),
      ),
    );

export const percent = (share, digits = 1) =>
  share.toLocaleString("en", { style: "percent", minimumFractionDigits: digits });
