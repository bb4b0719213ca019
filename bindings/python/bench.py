"""Times riverrank beside phevaluator and eval7, on the same random seven-card hands."""

import time
from collections.abc import Callable
from typing import Any

import eval7
import numpy as np
import phevaluator
import riverrank

SINGLE_CALLS = 50_000


def main() -> None:
    decks = np.tile(np.arange(52, dtype=np.uint8), (1_000_000, 1))
    hands = np.ascontiguousarray(np.random.default_rng(1).permuted(decks, axis=1)[:, :7])
    numbers = hands[:SINGLE_CALLS].tolist()
    # Each peer gets its cards ready-made, in the form that it is fastest with.
    deck = [eval7.Card(rank + suit) for rank in "23456789TJQKA" for suit in "cdhs"]
    objects = [[deck[card] for card in hand] for hand in numbers]
    expected = [7463 - phevaluator.evaluate_cards(*hand) for hand in numbers]
    assert riverrank.evaluate_batch(hands)[:SINGLE_CALLS].tolist() == expected
    assert [int(riverrank.evaluate(hand)) for hand in numbers] == expected

    def each(evaluate: Callable[[Any], object], inputs: list[Any]) -> None:
        for hand in inputs:
            evaluate(hand)

    def each_spread(evaluate: Callable[..., object]) -> None:
        for hand in numbers:
            evaluate(*hand)

    contestants: dict[str, tuple[int, Callable[[], object]]] = {
        "riverrank.evaluate_batch": (len(hands), lambda: riverrank.evaluate_batch(hands)),
        "riverrank.evaluate": (SINGLE_CALLS, lambda: each(riverrank.evaluate, numbers)),
        "eval7": (SINGLE_CALLS, lambda: each(eval7.evaluate, objects)),
        "phevaluator": (SINGLE_CALLS, lambda: each_spread(phevaluator.evaluate_cards)),
    }
    rates = dict.fromkeys(contestants, 0.0)
    for _ in range(20):
        for name, (count, work) in contestants.items():
            start = time.perf_counter()
            work()
            rates[name] = max(rates[name], count / (time.perf_counter() - start))
    fastest_peer = max(rates["eval7"], rates["phevaluator"])
    for name, rate in rates.items():
        print(
            f"{name:<26}{rate / 1e6:>9.2f} M hands/s{rate / fastest_peer:>9.2f} x the faster peer"
        )


if __name__ == "__main__":
    main()
