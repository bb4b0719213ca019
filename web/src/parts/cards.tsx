/** Cards: as pictures, as a grid of the deck, and as a field with a picker. */

import type { ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { formatCards, parseCards, Range } from "riverrank";

import { attempt } from "../errors";
import { Messages, TextField } from "./field";
import { type Cell, Matrix, type MatrixProps } from "./matrix";

const RANKS = "AKQJT98765432".split("");
const SUITS: Record<string, string> = { s: "♠", h: "♥", d: "♦", c: "♣" };
const DECK = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => rank + suit));

/** The cards of some text, or none if it is anything else. */
export const cardsIn = (text: string): string[] =>
  attempt(() => parseCards(text)).value?.map((card) => formatCards([card])) ?? [];

/** Cards as the library writes them, in which `??` is an unknown one. */
export function Cards({ text }: { text: string }) {
  return (
    <span class="cards" role="img" aria-label={text || "no cards"}>
      {text.match(/../g)?.map((card) => (
        <Card card={card} />
      ))}
    </span>
  );
}

export function Card({ card }: { card: string }) {
  const [rank, suit] = [card.charAt(0), card.charAt(1)];
  // The variation selector keeps a suit from being drawn as an emoji.
  return <span class={`card suit-${suit}`}>{`${rank}${SUITS[suit] ?? ""}\uFE0E`}</span>;
}

type CardGridProps = Omit<MatrixProps, "cells"> & { cell: (card: string) => Partial<Cell> };

export function CardGrid({ cell, ...rest }: CardGridProps) {
  const base = (card: string) => ({ name: card, description: card, content: <Card card={card} /> });
  return <Matrix class="deck" cells={DECK.map((it) => ({ ...base(it), ...cell(it) }))} {...rest} />;
}

export interface Table {
  game: string;
  /** The text of every field of cards. Those of other fields cannot be picked. */
  fields: string[];
}

interface CardsFieldProps extends ComponentProps<typeof TextField> {
  table: Table;
  /** The most cards that can be picked. */
  most?: number;
  /**
   * For a field that may hold a range: each range that picking has replaced, by the cards picked.
   * Fields share it, so that it follows a player who moves up the list.
   */
  replaced?: Map<string, string>;
}

/** The cards of one hand or board. Commas make a range of hands, as in `AhKh,QsQd`. */
export const exactCards = (text: string): string[] =>
  /\w\w\w\w\s*,/.test(text) ? [] : cardsIn(text);

/** A text field, with a button that opens the card picker. */
export function CardsField({ table, most, replaced, ...field }: CardsFieldProps) {
  const [isOpen, setOpen] = useState(false);
  const earlier = replaced?.get(field.value);
  function closeOnEscape(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    if (event.key !== "Escape" || !isOpen) return;
    setOpen(false);
    event.currentTarget.querySelector("button")?.focus();
  }
  return (
    <div class={isOpen ? "picking" : undefined} onKeyDown={closeOnEscape}>
      {/* A message above the deck would move it between two clicks. */}
      <TextField {...field} hasMessagesApart={isOpen}>
        <button
          type="button"
          aria-label={`Pick cards: ${field.label}`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          Cards
        </button>
        {field.children}
      </TextField>
      {isOpen && <Picker {...field} table={table} most={most} replaced={replaced} />}
      {isOpen && <Messages error={field.error} notes={field.notes} />}
      {earlier && (
        <button type="button" class="quiet one-line" onClick={() => field.onChange(earlier)}>
          Put back {earlier}
        </button>
      )}
    </div>
  );
}

function Picker({ label, value, onChange, table, most = Infinity, replaced }: CardsFieldProps) {
  const [chosen, taken] = [
    (replaced ? exactCards : cardsIn)(value),
    table.fields.flatMap(exactCards),
  ];
  const all = attempt(() => new Range("random", { game: table.game }).grid()).value;
  const lacks = (rank: string) => all?.some((it) => it.hand === rank + rank && it.weight === 0);
  const cell = (card: string) => ({
    isSelected: chosen.includes(card),
    isDisabled:
      !chosen.includes(card) &&
      (chosen.length >= most || taken.includes(card) || lacks(card.charAt(0))),
  });
  function toggle(card: string) {
    const cards = chosen.includes(card) ? chosen.filter((it) => it !== card) : [...chosen, card];
    const range = chosen.length > 0 ? replaced?.get(value) : value.trim();
    replaced?.delete(value);
    if (range && cards.length > 0) replaced?.set(cards.join(""), range);
    // Taking back the last card brings back the range.
    onChange(cards.length > 0 ? cards.join("") : (range ?? ""));
  }
  return <CardGrid label={`Cards: ${label}`} cell={cell} onPick={toggle} />;
}
