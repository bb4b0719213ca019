// Answers each line of bytes, written as numbers, with the job that the argument names.
import { deepStrictEqual, strictEqual } from "node:assert";
import { Buffer } from "node:buffer";
import process from "node:process";
import { text } from "node:stream/consumers";
import * as badugi from "./badugi.js.mjs";
import * as deuceToSeven from "./deuce-to-seven.js.mjs";
import * as holdem from "./holdem.js.mjs";
import { bestFiveOmaha, evaluateOmaha, evaluateOmahaLow } from "./omaha.js.mjs";
import * as razz from "./razz.js.mjs";
import * as shortDeckTrips from "./short-deck-trips.js.mjs";
import * as shortDeck from "./short-deck.js.mjs";

const NAMES = ["add", "bestFive", "cardName", "category", "description", "empty", "evaluate", "parseCards", "strength"];
const functionsOf = (module, suffix) => Object.fromEntries(NAMES.map((name) => [name, module[name + suffix]]));
const games = [functionsOf(holdem, ""), functionsOf(shortDeck, "ShortDeck"), functionsOf(shortDeckTrips, "ShortDeckTrips")];
const inEveryGame = (job) => (bytes) => games.map((game) => `${job(game, bytes)};`).join("");

/** The same cards as a typed array, as names, as both mixed, and as one text. */
function otherForms(cards) {
  const names = cards.map((card) => holdem.cardName(card) ?? "Xx");
  return [Uint8Array.from(cards), names, cards.map((card, at) => (at % 2 ? names[at] : card)), names.join(" ")];
}

const fiveNames = (game, five) => five?.map(game.cardName).join("") ?? "-----";

const jobs = {
  strengths: inEveryGame((game, cards) => {
    const strength = game.evaluate(cards);
    for (const form of [cards, ...otherForms(cards)]) {
      strictEqual(game.evaluate(form), strength);
      if (typeof form !== "string") strictEqual(game.strength(form.reduce(game.add, game.empty())), strength);
    }
    return `${strength} ${game.category(strength) ?? "-"}`;
  }),
  "best-fives": inEveryGame(
    (game, cards) => `${fiveNames(game, game.bestFive(cards))} ${game.description(game.evaluate(cards)) ?? "-"}`,
  ),
  text: inEveryGame((game, bytes) => {
    const cards = game.parseCards(Buffer.from(bytes).toString());
    return cards?.map((card) => `${card} `).join("") ?? "-";
  }),
  lows(cards) {
    const lowGames = [functionsOf(razz, "Razz"), functionsOf(deuceToSeven, "DeuceToSeven"), functionsOf(badugi, "Badugi")];
    const answer = (game) => {
      const strength = game.evaluate(cards);
      strictEqual(game.evaluate(otherForms(cards)[3]), strength);
      return `${strength} ${game.category(strength) ?? "-"} ${game.description(strength) ?? "-"};`;
    };
    return lowGames.map(answer).join("") + holdem.evaluateLow(cards);
  },
  // The first byte is the number of hole cards. They follow, and then the board.
  omaha([held, ...cards]) {
    const answer = (hole, board) =>
      `${fiveNames(holdem, bestFiveOmaha(hole, board))} ${evaluateOmaha(hole, board)} ${evaluateOmahaLow(hole, board)}`;
    const [hole, board] = [cards.slice(0, held), cards.slice(held)].map(Object.freeze);
    const boards = otherForms(board);
    otherForms(hole).forEach((form, at) => strictEqual(answer(form, boards[at]), answer(hole, board)));
    return answer(hole, board);
  },
};

const lines = (await text(process.stdin)).split("\n").slice(0, -1);
const bytesOf = (line) => Object.freeze(line.split(" ").filter(Boolean).map(Number));
process.stdout.write(lines.map((line) => `${jobs[process.argv[2]](bytesOf(line))}\n`).join(""));

// Whatever is exported is promised for good.
deepStrictEqual(Object.keys(holdem), [...NAMES, "bestFiveOmaha", "evaluateLow", "evaluateOmaha", "evaluateOmahaLow"].sort());
deepStrictEqual(Object.keys(shortDeck), NAMES.map((name) => `${name}ShortDeck`));
