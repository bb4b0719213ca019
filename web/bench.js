// Times the first equity, from the start of navigation, in a new browser with an empty cache.
import { launch, serve } from "./test/site.js";

const RUNS = 7;

const { server, address } = await serve();
const times = [];
for (let run = 0; run < RUNS; run++) {
  const browser = await launch();
  const page = await browser.newPage();
  await page.goto(address, { waitUntil: "commit" });
  const shownAt = () =>
    globalThis.document.querySelector("[aria-label=Equity] td") && performance.now();
  times.push(Math.round(await (await page.waitForFunction(shownAt)).jsonValue()));
  await browser.close();
}
await server.close();
console.log(`The first equity showed after ${times.sort((a, b) => a - b).join(", ")} ms.`);
