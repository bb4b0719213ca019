// Serves the built page from a subfolder, and finds the browser.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { chromium, firefox } from "playwright-core";
import { preview } from "vite";

export const path = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

const which = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

// Playwright is pinned, since later versions use commands that Debian's Firefox lacks.
export const launch = () =>
  process.env.BROWSER === "firefox"
    ? firefox.launch({
        channel: "moz-firefox",
        executablePath: process.env.FIREFOX ?? which("firefox-esr"),
      })
    : chromium.launch({ executablePath: process.env.CHROMIUM ?? which("chromium") });

export async function serve() {
  const server = await preview({
    root: path("web"),
    base: "/any/folder/",
    preview: { host: "localhost", port: 0 },
  });
  return { server, address: server.resolvedUrls.local[0] };
}
