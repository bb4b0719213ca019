/** Keeps a grid where it is while it is being clicked, whatever text comes or goes above it. */

/** What changes its height as the fields change. */
const ELASTIC = ".field, .heading, .ranges > div, .row > div";

let held: HTMLElement[] = [];

function release() {
  held.forEach((element) => element.removeAttribute("style"));
  held = [];
}

function hold({ target }: Event) {
  const grid = (target as Element).closest(".inputs .matrix");
  const elastic = grid?.closest(".inputs")?.querySelectorAll<HTMLElement>(ELASTIC) ?? [];
  for (const element of elastic) {
    const place = grid && element.compareDocumentPosition(grid);
    const isAbove = place === Node.DOCUMENT_POSITION_FOLLOWING;
    if (!isAbove || held.includes(element)) continue;
    const height = `${element.getBoundingClientRect().height}px`;
    // Only what grows downwards is cut off, so that a field's focus ring still shows.
    Object.assign(element.style, { height, overflowY: "clip", alignContent: "start" });
    held.push(element);
  }
}

/** From a press on a grid until the user turns to something else. */
export function keepGridsSteady(): void {
  const releaseIfElsewhere = ({ target }: Event) => {
    if (!(target as Element).closest(".matrix")) release();
  };
  addEventListener("pointerdown", hold, { capture: true });
  for (const type of ["click", "input", "keydown"]) addEventListener(type, releaseIfElsewhere);
  addEventListener("hashchange", release);
}
