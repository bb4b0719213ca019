/** The choice of game. */

import { type FieldProps, Select } from "./field";

const TWO_CARD_GAMES = {
  holdem: "Hold'em",
  "short-deck": "Short deck",
  "short-deck-trips": "Short deck, trips beat a straight",
};
const OMAHA_GAMES = { omaha: "Omaha", "omaha-hi-lo": "Omaha hi-lo" };

/** Each with the most cards in a hand, and two players to start with. */
export const BOARDLESS_GAMES: Record<
  string,
  { title: string; cards: number; example: string[] } | undefined
> = {
  stud: { title: "Seven-card stud", cards: 7, example: ["AsAd7c", "KhQh9h"] },
  "stud-hi-lo": { title: "Stud hi-lo", cards: 7, example: ["As2d4s", "KhKc9h"] },
  razz: { title: "Razz", cards: 7, example: ["As2d7c", "3h4h8s"] },
  draw: { title: "Five-card draw", cards: 5, example: ["AsAd", "KhQh9h4h"] },
  "deuce-to-seven": { title: "Deuce-to-seven", cards: 5, example: ["2s3d4c7h", "9s8d6c5h2d"] },
  badugi: { title: "Badugi", cards: 4, example: ["As2d3c", "Th8s6d4c"] },
};

export const GAMES_WITH_RANGES = { ...TWO_CARD_GAMES, ...OMAHA_GAMES };
const CHOICES = {
  "two cards": TWO_CARD_GAMES,
  "with ranges": GAMES_WITH_RANGES,
  all: {
    ...GAMES_WITH_RANGES,
    ...Object.fromEntries(
      Object.entries(BOARDLESS_GAMES).map(([game, it]) => [game, it?.title ?? game]),
    ),
  },
};

export const isOmaha = (game: string): boolean => Object.hasOwn(OMAHA_GAMES, game);
export const hasBoard = (game: string): boolean => !Object.hasOwn(BOARDLESS_GAMES, game);

/** Whether its ranges are of two-card hands, on the 13 × 13 grid. */
export const hasGrid = (game: string): boolean => hasBoard(game) && !isOmaha(game);

/** An address that names no game means hold'em. */
export const gameOf = (form: { game: string }): string => form.game || "holdem";

export function GameField({
  games,
  ...field
}: Omit<FieldProps, "label"> & { games: keyof typeof CHOICES }) {
  return <Select label="Game" choices={CHOICES[games]} {...field} />;
}
