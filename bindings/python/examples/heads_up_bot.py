"""A heads-up bot that plays whole hands, against a caller and against a random player.

Before the flop it plays a `preflop` solution, and on the river it solves the spot. In between it
goes by its equity against the opponent's range.

Usage: python heads_up_bot.py [HANDS]
"""

import random
import statistics
import sys
from collections.abc import Callable

import riverrank as rr

BIG_BLIND, STACK = 10, 50

# A player sees only its own view, and answers with how often to take each action.
Mix = dict[rr.Action, float]
Player = Callable[[rr.View], Mix]

FOLD, CALL = rr.Action("fold"), rr.Action("call")


class Bot:
    def __init__(self) -> None:
        self.preflop = rr.preflop(players=2, stack=STACK)

    def __call__(self, view: rr.View) -> Mix:
        if view.street == "preflop":
            return self.preflop.act(view)
        # Opponents stray from the solution, so every hand keeps a little weight.
        ranges = [it | "random:0.02" for it in self.preflop.ranges(view)]
        if view.street != "river":
            return by_equity(view, ranges[1 - view.seat])
        pot = view.pot - sum(view.street_bets)
        stacks = [stack + bet for stack, bet in zip(view.stacks, view.street_bets, strict=True)]
        river = rr.postflop(ranges[0], ranges[1], board=view.board, pot=pot, stack=stacks)
        return river.act(view, solve_again=True)


def by_equity(view: rr.View, opponent: rr.Range) -> Mix:
    """Bets two thirds of the pot with a strong hand, and otherwise calls if the pot odds allow."""
    legal = view.legal_actions()
    assert legal
    equity = rr.equity([view.hole, opponent], board=view.board).players[0].equity
    if equity > 0.65 and not legal.to_call and legal.min_raise_to and legal.max_raise_to:
        size = min(max(round(view.pot * 2 / 3), legal.min_raise_to), legal.max_raise_to)
        return {rr.Action("bet", size): 1}
    return {CALL if equity * (view.pot + legal.to_call) >= legal.to_call else FOLD: 1}


def caller(view: rr.View) -> Mix:
    return {CALL: 1}


def at_random(view: rr.View) -> Mix:
    """Folds, calls or raises, equally often. A raise is of any size up to the pot."""
    legal = view.legal_actions()
    assert legal
    mix = {CALL: 1.0, FOLD: float(legal.to_call > 0)}
    if legal.min_raise_to and legal.max_raise_to:
        most = min(max(view.street_bets) + view.pot + legal.to_call, legal.max_raise_to)
        sizes = range(int(legal.min_raise_to), int(most) + 1)
        mix |= {rr.Action("raise", size): 1 / len(sizes) for size in sizes}
    return mix


def play(players: list[Player], seed: int) -> list[float]:
    rng = random.Random(seed)
    blinds = [BIG_BLIND // 2, BIG_BLIND]
    hand = rr.DealtHand([STACK * BIG_BLIND] * 2, blinds=blinds, seed=seed)
    while not hand.is_over:
        view = hand.view()
        mix = players[view.seat](view)
        hand.act(rng.choices(list(mix), list(mix.values()))[0])
    return hand.net()


def main(hands: int) -> None:
    bot = Bot()
    for other in caller, at_random:
        # Each deal is played from both seats, which cancels much of the luck of the cards.
        wins = [play([bot, other], it)[0] + play([other, bot], it)[1] for it in range(hands // 2)]
        scale = 100 / (2 * BIG_BLIND)
        rate = scale * statistics.mean(wins)
        margin = 1.96 * scale * statistics.stdev(wins) / len(wins) ** 0.5
        print(f"{rate:.0f} ± {margin:.0f} big blinds in 100 hands (95%), against {other.__name__}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
