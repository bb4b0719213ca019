import _thread
import pickle
import signal
import threading
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
import riverrank as rr


def random_hands(count, size):
    decks = np.tile(np.arange(52, dtype=np.uint8), (count, 1))
    return np.ascontiguousarray(np.random.default_rng(1).permuted(decks, axis=1)[:, :size])


@pytest.mark.parametrize(
    "cards",
    ["As Ks Qs Js 10s", ["As", "Ks", "Qs", "Js", "Ts"], (51, 47, 43, 39, 35), np.arange(35, 52, 4)],
)
def test_every_spelling_gives_the_same_hand(cards):
    hand = rr.evaluate(cards)
    assert (int(hand), hand.cactus_kev, hand.best) == (7462, 1, "AsKsQsJsTs")
    assert (hand.category, hand.description) == ("straight flush", "straight flush, ace high")


def test_a_hand_survives_pickling():
    hand = pickle.loads(pickle.dumps(rr.evaluate("As6d", board="7c8h9s", game="short-deck")))
    assert hand.description == "straight, nine high"


def test_hands_compare_within_a_game_only():
    assert rr.evaluate("Ac2d3h4s5c") < rr.evaluate("2d3c4h5s6d") == rr.evaluate("2c3c4h5s6d")
    assert rr.evaluate("As2sKdKc", board="3s4s8hKhQd", game="omaha-hi-lo").best_low == "8h4s3s2sAs"
    with pytest.raises(TypeError, match="short-deck"):
        _ = rr.evaluate("AsKsQsJsTs") < rr.evaluate("AsKsQsJsTs", game="short-deck")


@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.parametrize("kind", ["u1", "i1", ">u2", "i8", "u8"])
def test_a_batch_of_any_type_and_order_matches_single_calls(size, kind):
    hands = random_hands(5000, size)
    expected = [int(rr.evaluate(hand)) for hand in hands.tolist()]
    for array in [hands.astype(kind), np.asfortranarray(hands.astype(kind)), hands[:, ::-1]]:
        strengths = rr.evaluate_batch(array)
        assert strengths.dtype == np.int16
        assert strengths.tolist() == expected


def test_contiguous_bytes_are_not_copied():
    hands = random_hands(100_000, 7)
    tracemalloc.start()
    rr.evaluate_batch(hands)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < hands.nbytes / 2


@pytest.mark.parametrize(
    ("card", "message"),
    [(52, "0 to 51"), (256, "0 to 51"), (-1, "0 to 51"), (0, "2c appears twice")],
)
def test_a_batch_names_its_first_bad_row(card, message):
    hands = random_hands(5000, 5).astype(np.int64)
    hands[3000] = hands[4000] = [0, 1, 2, 3, card]
    with pytest.raises(ValueError, match=f"row 3000: .*{message}"):
        rr.evaluate_batch(hands)


def test_equity_has_the_fields_of_the_json():
    result = rr.equity(["AsTh", "random"], board=["Ah", "Kd", "Jc"], by_card=True)
    assert (result.exact, result.deals, result.players[0].wins) == (True, 1_070_190, 896_263)
    assert result.players[0].fraction == Fraction(2 * 896_263 + 58_572, 2 * 1_070_190)
    assert len(result.by_card) == 47
    omaha = rr.equity(["5dQsQc7d", "KdKhAdKs"], board="2d5cQhJs", game="omaha")
    assert omaha.players[0].fraction == Fraction(7, 8)


def test_solve_gives_exact_values():
    assert rr.solve("AcQd", "KhJh", ante=10, stack=10).value == Fraction(557_855, 23_782)
    later = rr.solve(
        "AhKh",
        "QsQd",
        ante=10,
        stack=50,
        board="2h7h9c",
        betting="pot-limit",
        after="check, bet 20",
    )
    assert (later.best, later.actions[0].value) == (rr.Action("raise", 50), Fraction(1862, 33))


def test_solve_takes_its_own_actions():
    def after(actions):
        spot = {"ante": 10, "stack": 50, "board": "2h7h9c", "betting": "fixed-limit", "min_bet": 5}
        return rr.solve("AhKh", "QsQd", after=actions, **spot)

    first = after("")
    assert after([first.best]) == after(first.best) == after("bet 5") == after(["bet"])
    assert after([first.best, after("bet").actions[1]]) == after("bet 5, raise to 10")
    with pytest.raises(TypeError, match="not an action"):
        after([5])


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: rr.evaluate("As As Qs Js Ts"), ValueError, "As appears twice"),
        (lambda: rr.evaluate([1, 2, 3, 4]), ValueError, "5 to 7 cards"),
        (lambda: rr.evaluate([1, 2, 3, 4, 10**30]), ValueError, "0 to 51"),
        (lambda: rr.evaluate([1, 2, 3, 4, 5.0]), TypeError, "not a card"),
        (lambda: rr.evaluate(bytearray(b"23 10")), TypeError, "cards are text"),
        (lambda: rr.evaluate_batch(np.zeros((2, 5))), TypeError, "integers"),
        (lambda: rr.evaluate_batch(np.zeros((2, 8), int)), ValueError, "5 to 7 cards"),
        (lambda: rr.equity(["AA", "T9s+"]), ValueError, "player 2"),
        (lambda: rr.solve("AcQd", "KhJh", ante=-1, stack=1), ValueError, "ante"),
        (lambda: rr.solve("AcQd", "KhJh", ante=1, stack=1, cap=2), ValueError, "cap"),
    ],
)
def test_bad_input_names_its_cause(call, kind, message):
    with pytest.raises(kind, match=message):
        call()


def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c():
    # A background job starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        rr.equity(["random"] * 9, samples=10**12)


def test_the_first_releases_pickles_load(root):
    assert pickle.loads((root / "data/python-0.1.pickle").read_bytes()) == [
        rr.evaluate("As2sKdKc", board="3s4s8hKhQd", game="omaha-hi-lo"),
        rr.equity(["AhKh", "QsQd"], board="2h7h9cJs", categories=True),
        rr.solve("AhKh", "QsQd", ante=2, stack=4, board="2h7h9cJs", by_card=True),
    ]


def test_a_batch_takes_any_shape_and_boards_that_broadcast():
    deals = random_hands(60, 9).reshape(3, 20, 9)
    holes, boards = deals[..., :4], deals[..., 4:]
    for game, size in [("holdem", 2), ("omaha", 4), ("omaha-hi-lo", 4)]:
        low = game == "omaha-hi-lo"
        found = rr.evaluate_batch(holes[..., :size], board=boards, game=game, low=low)
        for at in np.ndindex(3, 20):
            hand = rr.evaluate(holes[at][:size], board=boards[at], game=game)
            assert found[at] == ((hand.low or 0) if low else hand.strength)
            assert low or rr.CATEGORIES[rr.categories(found)[at]] == hand.category
    both = rr.evaluate_batch(holes.reshape(3, 20, 2, 2), board=boards[:, :, np.newaxis])
    assert (both[..., 1] == rr.evaluate_batch(deals[..., 2:])).all()
    with pytest.raises(rr.CardError, match=r"row \(0, 0\): .* appears twice"):
        rr.evaluate_batch(boards[..., :2], board=boards)


def test_differences_of_results_do_not_wrap_around():
    holes = [rr.parse_cards("AhQh"), rr.parse_cards("7s2d")]
    strengths = rr.evaluate_batch(holes, board="Kh7h2c3h")
    assert (strengths[1:] - strengths[:1])[0] == int(strengths[1]) - int(strengths[0]) < 0
    assert np.diff(rr.categories(strengths))[0] < 0
    hands = rr.Indexer([2, 3]).hand([0, 1000])
    assert hands.dtype.kind == "i" and len(rr.evaluate_batch(hands)) == 2


SPOT = {"board": "Qs9h7d4c2s", "pot": 100, "stack": 100, "bets": "100%"}


@pytest.mark.parametrize(
    "call",
    [
        lambda: rr.postflop("AA,33", "KK", **SPOT, lock={"bet 100": {"fold": 0.75, "call": 0.25}}),
        lambda: rr.postflop("AA,33", "KK", **SPOT, raises={"3x": 1}),
        lambda: rr.equity({"AA": 1, "KK": 0.5}),
        lambda: rr.equity({"AA", "KK"}),
        lambda: rr.air_poker({20: 1}, [30]),
        lambda: rr.Indexer({2: 3}),
        lambda: rr.read_hands({"data/sites": 1}),
        lambda: rr.solve("AhKh", "QsQd", ante=1, stack=1, board="2c3c4d5s9h", after={"check": 1}),
    ],
)
def test_no_argument_is_iterated_for_what_it_is_not(call):
    with pytest.raises(TypeError):
        call()


def test_rows_of_hands_are_a_range_only_if_that_is_said():
    rows = np.array([[51, 50], [0, 5]])
    for player in (rows, rows.tolist(), list(rows)):
        with pytest.raises(TypeError, match=r"player 1: .*Range\(rows\)"):
            rr.equity([player, "random"], board="Kh7h2s")
    assert rr.equity([rr.Range(rows), "random"], board="Kh7h2s").exact


def test_errors_are_in_our_own_words():
    with pytest.raises(rr.MemoryLimitError, match="needs") as raised:
        rr.postflop("30%", "30%", board="Qs9h5h", pot=10, stack=100, memory=1)
    assert pickle.loads(pickle.dumps(raised.value)).needed == raised.value.needed > 1
    with pytest.raises(rr.CardError, match="^99 is not a card"):
        rr.combo_equities(np.array([1, 2, 99]), "AA")
