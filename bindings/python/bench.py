"""Times riverrank beside phevaluator, eval7 and pokerkit, and its array calls beside Rust's.

Usage: python bindings/python/bench.py [ranking] [equity] [self-play] [arrays]
"""

import random
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import eval7
import numpy as np
import phevaluator
import pokerkit
import riverrank
from numpy.typing import NDArray

SINGLE_CALLS = 50_000
SEATS, STACK, BLINDS = 6, 200, (1, 2)

Work = Callable[[], object]


def random_hands(size: int, lowest: int = 0) -> NDArray[np.uint8]:
    """A million hands of the cards from this number up."""
    decks = np.tile(np.arange(lowest, 52, dtype=np.uint8), (1_000_000, 1))
    return np.ascontiguousarray(np.random.default_rng(1).permuted(decks, axis=1)[:, :size])


def best_rates(contestants: dict[str, tuple[int, Work]], seconds: float = 6) -> dict[str, float]:
    """The most items a second of each, as they take turns."""
    rates, end = dict.fromkeys(contestants, 0.0), time.perf_counter() + seconds
    while time.perf_counter() < end:
        for name, (count, work) in contestants.items():
            start = time.perf_counter()
            work()
            rates[name] = max(rates[name], count / (time.perf_counter() - start))
    return rates


def each(call: Callable[[Any], object], inputs: list[Any]) -> None:
    for item in inputs:
        call(item)


def ranking() -> None:
    hands = random_hands(7)
    numbers = hands[:SINGLE_CALLS].tolist()
    # Each peer gets its cards ready-made, in the form that it is fastest with.
    deck = [eval7.Card(rank + suit) for rank in "23456789TJQKA" for suit in "cdhs"]
    objects = [[deck[card] for card in hand] for hand in numbers]
    expected = [7463 - phevaluator.evaluate_cards(*hand) for hand in numbers]
    assert riverrank.evaluate_batch(hands)[:SINGLE_CALLS].tolist() == expected
    assert [int(riverrank.evaluate(hand)) for hand in numbers] == expected

    def each_spread(evaluate: Callable[..., object]) -> None:
        for hand in numbers:
            evaluate(*hand)

    rates = best_rates(
        {
            "riverrank.evaluate_batch": (len(hands), lambda: riverrank.evaluate_batch(hands)),
            "riverrank.evaluate": (SINGLE_CALLS, lambda: each(riverrank.evaluate, numbers)),
            "eval7": (SINGLE_CALLS, lambda: each(eval7.evaluate, objects)),
            "phevaluator": (SINGLE_CALLS, lambda: each_spread(phevaluator.evaluate_cards)),
        }
    )
    peer = max(rates["eval7"], rates["phevaluator"])
    for name, rate in rates.items():
        print(f"{name:<28}{rate / 1e6:>9.2f} M hands/s{rate / peer:>9.2f} x the faster peer")


def equity() -> None:
    """One hand against another on the river, in units of one `evaluate`."""
    deals = random_hands(9)[:5000].tolist()
    sevens = [deal[2:] for deal in deals]
    numbers = [([deal[:2], deal[2:4]], deal[4:]) for deal in deals]
    text = riverrank.format_cards
    texts = [([text(hole) for hole in holes], text(board)) for holes, board in numbers]
    for holes, board in numbers:
        first, second = (int(riverrank.evaluate(hole + board)) for hole in holes)
        share = riverrank.equity(holes, board=board).players[0].equity
        assert share == (np.sign(first - second) + 1) / 2

    def equities(spots: list[Any]) -> None:
        for holes, board in spots:
            riverrank.equity(holes, board=board)

    rates = best_rates(
        {
            "evaluate": (len(deals), lambda: each(riverrank.evaluate, sevens)),
            "river equity, from numbers": (len(deals), lambda: equities(numbers)),
            "river equity, from text": (len(deals), lambda: equities(texts)),
        }
    )
    for name, rate in rates.items():
        print(f"{name:<28}{1e6 / rate:>9.2f} us{rates['evaluate'] / rate:>9.1f} x an evaluate")


# Both engines are played alike: fold to a bet one time in four, raise one time in four, and else
# check or call. A raise is to any legal amount.
def play_riverrank(rng: random.Random) -> None:
    hand = riverrank.DealtHand([STACK] * SEATS, blinds=BLINDS, seed=rng.getrandbits(32))
    while legal := hand.legal_actions():
        draw = rng.random()
        if draw < 0.25 and legal.to_call:
            hand.act("fold")
        elif draw > 0.75 and (least := legal.min_raise_to) and (most := legal.max_raise_to):
            hand.act("raise", least + int(rng.random() * (most - least + 1)))
        else:
            hand.act("call")
    assert sum(hand.net()) == 0


def play_pokerkit(game: pokerkit.Poker, rng: random.Random) -> None:
    state = game(STACK, SEATS)
    while state.status:
        draw = rng.random()
        if draw < 0.25 and state.checking_or_calling_amount:
            state.fold()
        elif draw > 0.75 and (least := state.min_completion_betting_or_raising_to_amount):
            most = state.max_completion_betting_or_raising_to_amount or least
            state.complete_bet_or_raise_to(least + int(rng.random() * (most - least + 1)))
        else:
            state.check_or_call()
    assert sum(state.payoffs) == 0


def self_play() -> None:
    game = pokerkit.NoLimitTexasHoldem(tuple(pokerkit.Automation), True, 0, BLINDS, BLINDS[1])
    rng = random.Random(1)
    rates = best_rates(
        {
            "riverrank": (10_000, lambda: each(play_riverrank, [rng] * 10_000)),
            "pokerkit": (200, lambda: each(lambda it: play_pokerkit(game, it), [rng] * 200)),
        },
        seconds=12,
    )
    for name, rate in rates.items():
        print(f"self-play, {name:<17}{rate:>9.0f} hands/s{rate / rates['pokerkit']:>9.1f} x")


def arrays() -> None:
    """The work of `benches/peers/src/arrays.rs`, on one thread."""
    hands, holes, deals = random_hands(7), random_hands(2, lowest=5), random_hands(9)
    omaha, boards = deals[:, :4].copy(), deals[:, 4:].copy()
    indexer = riverrank.Indexer([2, 3, 1, 1])
    classes = indexer.index(hands)
    opponent = riverrank.Range(1.0 + np.arange(1326) * 37 % 101)

    def combos(board: str) -> Work:
        return lambda: riverrank.combo_equities(board, opponent, threads=1)

    cases: dict[str, Work] = {
        "7-card hands": lambda: riverrank.evaluate_batch(hands),
        "hands on one river": lambda: riverrank.evaluate_batch(holes, board=range(5)),
        "Omaha hands": lambda: riverrank.evaluate_batch(omaha, board=boards, game="omaha"),
        "hands indexed": lambda: indexer.index(hands),
        "classes back to hands": lambda: indexer.hand(classes),
        "equities of two hands on a flop": lambda: riverrank.equity_batch(
            hands[:20_000, :4].reshape(-1, 2, 2), board=hands[:20_000, 4:], threads=1
        ),
        "combo equities on a river": combos("Kh7h2c9h4s"),
        "combo equities on a turn": combos("Kh7h2c9h"),
        "combo equities on a flop": combos("Kh7h2c"),
        "hand strengths on a flop": lambda: riverrank.hand_strengths("Kh7h2c", threads=1),
        "the matrix on a turn": lambda: riverrank.equity_matrix("Kh7h2c9h", threads=1),
        "the matrix of classes": lambda: riverrank.class_matrix(threads=1),
    }
    root = Path(__file__).parents[2]
    in_rust, in_python = dict.fromkeys(cases, np.inf), dict.fromkeys(cases, np.inf)
    for _ in range(3):
        output = subprocess.check_output(["cargo", "peers", "arrays"], cwd=root, text=True)
        for name, ms in re.findall(r"  (\S.*?) +([\d.]+) ms", output):
            rate = best_rates({name: (1, cases[name])}, seconds=3)[name]
            in_rust[name] = min(in_rust[name], float(ms))
            in_python[name] = min(in_python[name], 1000 / rate)
    for name, ms in in_python.items():
        print(f"{name:<28}{ms:>9.3f} ms{ms / in_rust[name]:>9.2f} x Rust's time")


GROUPS = {"ranking": ranking, "equity": equity, "self-play": self_play, "arrays": arrays}

if __name__ == "__main__":
    for group in sys.argv[1:] or GROUPS:
        GROUPS[group]()
