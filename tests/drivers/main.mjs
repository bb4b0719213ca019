// For each line of card numbers, prints each game's strength and category.
import { readFileSync } from "node:fs";
import { category, evaluate } from "./holdem.js.mjs";
import { categoryShortDeckTrips, evaluateShortDeckTrips } from "./short-deck-trips.js.mjs";
import { categoryShortDeck, evaluateShortDeck } from "./short-deck.js.mjs";

for (const odd of [null, "51474", [51, 47, 43, 39, 0.5], [51, 47, 43, 39, -1], [51, 47, 43, 39, "35"]]) {
  if (evaluate(odd) !== 0) throw new Error(`${odd} has a strength`);
}
const games = [
  [evaluate, category],
  [evaluateShortDeck, categoryShortDeck],
  [evaluateShortDeckTrips, categoryShortDeckTrips],
];
const answer = (line) => {
  const cards = line.split(" ").filter(Boolean).map(Number);
  return games.map(([rank, name]) => `${rank(cards)} ${name(rank(cards)) ?? "-"};`).join("");
};
console.log(readFileSync(0, "utf8").split("\n").slice(0, -1).map(answer).join("\n"));
