/** Whole hands, and what each player may see of them. */

import type { Cards, Game } from "./cards.js";
import * as check from "./check.js";
import { shared } from "./engine.js";
import type { Choice, RulesRequest, ViewReport } from "./generated.js";
import { holding, type Holding } from "./range.js";

/** Text such as `"call"` or `"raise to 6"`, or one of the actions that `act` gives. */
export type Action = string | Pick<Choice, "action" | "to">;

export interface DealOptions extends Partial<Omit<RulesRequest, "stacks">> {
  game?: Game;
  /** The cards in an Omaha hand, by default 4. */
  holeCards?: number;
  /** The cards follow from it. It is random if left out. */
  seed?: number;
  /** Cards that you choose, for the first seats and for the start of the board. */
  holes?: readonly Cards[];
  board?: Cards;
}

interface State {
  to_act: number | null;
  holes: string[];
  net: number[] | null;
}

const seatNumber = (seat: unknown) =>
  seat === undefined ? null : check.wholeUpTo(9)(seat, "seat");

function actionText(action: unknown): string {
  if (check.typeName(action) !== "Object") return check.text(action, "the action");
  const { action: name, to } = action as Choice;
  const text = check.text(name, "the action");
  return to === undefined ? text : `${text} to ${check.number(to, "to")}`;
}

let handOf: (start: object, actions: readonly string[]) => DealtHand;

/** A hand that deals its own cards, takes the players' actions and settles its pots. Seat 0 sits after the button. */
export class DealtHand {
  #start: object;
  #actions: readonly string[] = [];
  #state: State;

  static {
    handOf = (start, actions) => {
      const hand = new DealtHand([1, 1], { minBet: 1 });
      hand.#start = start;
      hand.#goTo(actions);
      return hand;
    };
  }

  constructor(stacks: ArrayLike<number>, options: DealOptions = {}) {
    const [{ holeCards, seed = check.randomSeed(), ...cards }, rules] = check.options(options, {
      game: check.text,
      holeCards: check.plain,
      seed: check.seed,
      holes: check.listOf(check.plain),
      board: check.plain,
    });
    rules.stacks = check.plain(stacks, "stacks");
    this.#start = { deal: { rules, hole_cards: holeCards, seed, ...cards } };
    this.#state = this.#ask("state") as State;
  }

  /** The seat whose turn it is, or `null` once the hand is over. */
  get toAct(): number | null {
    return this.#state.to_act;
  }

  /** Every seat's hole cards. Give a player only its {@link view}. */
  get holes(): string[] {
    return [...this.#state.holes];
  }

  /** What each seat has won or lost, or `null` until the hand is over. */
  get net(): number[] | null {
    return this.#state.net && [...this.#state.net];
  }

  /** Takes the action of the player to act. An illegal one throws, and changes nothing. */
  act(action: Action): void {
    this.#goTo([...this.#actions, actionText(action)]);
  }

  /** What a seat may see now. By default it is the seat to act. */
  view(seat?: number): View {
    return new View(this.#ask("view", this.#actions, seatNumber(seat)));
  }

  /** A hand that goes on by itself, with the same cards to come. */
  copy(): DealtHand {
    return handOf(this.#start, this.#actions);
  }

  /** The hand's history, with every card. */
  toPhh(): string {
    return this.#ask("phh") as string;
  }

  #goTo(actions: readonly string[]): void {
    this.#state = this.#ask("state", actions) as State;
    this.#actions = actions;
  }

  #ask(name: string, actions = this.#actions, seat: number | null = null): unknown {
    return shared().run(`play.${name}`, [this.#start, actions, seat]);
  }
}

/** A view as the module reads it. It may be a plain copy, as one from a worker is. */
export function seen(view: unknown): [string, number | null] {
  const { phh, seat } = (view ?? {}) as Partial<ViewReport>;
  if (phh === null) throw new Error("PHH cannot express this hand, so its views can only be read");
  if (typeof phh !== "string") check.refuse(view, "the view", "a View");
  return [phh, seatNumber(seat)];
}

const Report = Object as unknown as new () => Readonly<ViewReport>;

/** What one seat could see of a hand. Later play does not change it. */
export class View extends Report {
  /** Get one from `DealtHand.view`, `readDecisions` or {@link fromPhh}. */
  constructor(report: unknown) {
    super();
    Object.assign(this, report);
  }

  /** The view after the last action of a hand in PHH, which may be unfinished. By default it is the seat to act's. */
  static fromPhh(text: string, seat?: number): View {
    return new View(shared().run("play.fromPhh", [check.text(text, "text"), seatNumber(seat)]));
  }

  /** Whether the two show the same, whatever the hidden cards are. */
  equals(other: View): boolean {
    return JSON.stringify(this) === JSON.stringify(other);
  }

  /**
   * A hand that looks the same from this seat, with every card that it cannot see dealt afresh. `ranges` has one for
   * each seat to be dealt from, or `null`.
   */
  redeal(options: { seed?: number; ranges?: readonly (Holding | null)[] } = {}): DealtHand {
    const { seed = check.randomSeed(), ranges } = check.only(options, {
      seed: check.seed,
      ranges: check.listOf((range, name) => (range === null ? null : holding(range, name))),
    });
    return handOf({ redeal: { view: seen(this), ranges, seed } }, []);
  }
}
