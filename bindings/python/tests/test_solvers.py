import _thread
import multiprocessing
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import riverrank as rr

TURN = {"board": "Qs9h7d4c", "pot": 100, "stack": 100, "bets": "100%"}


def test_a_line_can_be_built_from_a_decisions_own_parts():
    solution = rr.postflop("AA,33", "KK", **TURN)
    first = solution.decision()
    second = solution.decision(first.line, first.actions[0])
    river = solution.decision(second.line, "check", rr.parse_cards("2s")[0])
    assert (first.to_act, second.to_act, river.to_act) == ("oop", "ip", "oop")
    assert river.to_dict() == solution.decision("check, check, 2s").to_dict()
    quick = np.column_stack(list(solution.strategy(river.line).values()))
    reached = river.weights > 0
    np.testing.assert_allclose(quick[reached], river.strategy[reached], atol=1e-6)
    np.testing.assert_allclose(quick[reached].sum(axis=1), 1, atol=1e-6)


def test_a_solution_survives_a_file_and_a_pickle_and_goes_on(scratch):
    solution = rr.postflop("AA,33", "KK", **TURN, target="2%")
    solution.save("turn.sol")
    for copy in (rr.Postflop.load("turn.sol"), pickle.loads(pickle.dumps(solution))):
        assert copy.to_dict() == solution.to_dict()
        copy.solve("0.05%")
        assert copy.iterations > solution.iterations and copy.exploitability <= 0.05
    assert rr.Postflop.load("data/solution-v1-16.sol").iterations > 0


def test_next_leads_through_the_tree():
    solution = rr.postflop("AA,33", "KK", **TURN | {"pot": 100.0})
    assert solution.next() == rr.Next("decision", "oop", ["check", "bet 100"])
    assert (solution.next("bet 100", "fold").kind, len(solution.next("check, check").steps)) == (
        "fold",
        48,
    )


def test_a_solution_can_be_read_by_threads_and_saved_and_stopped_from_progress(scratch):
    solution = rr.postflop("15%", "25%", **TURN, max_iterations=0)

    def checkpoint(iterations, _):
        solution.save("so-far.sol")
        return iterations < 3

    with ThreadPoolExecutor(3) as pool:
        solving = pool.submit(solution.solve, "1e-9%", progress=checkpoint)
        assert {it.to_act for it in pool.map(solution.decision, ["", "check"] * 4)} == {"oop", "ip"}
        solving.result()
    assert 3 <= rr.Postflop.load("so-far.sol").iterations == solution.iterations < 10_000


def test_a_lock_fixes_a_strategy():
    solution = rr.postflop("AA,33", "KK", **TURN, lock="check for AA")
    assert solution.decision().strategy[rr.combo_index("AsAh")].tolist() == [1, 0]


def test_stopping_short_is_a_note():
    seen = []
    with pytest.warns(rr.Note, match="short of the target"):
        rr.postflop("AA,33", "KK", **TURN, max_iterations=2, progress=lambda *it: seen.append(it))
    assert seen[-1][0] == 2


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"bets": 0.5}, TypeError, "bets must be text"),
        ({"rake": 0.05}, rr.Error, "with its sign"),
        ({"target": "0%"}, rr.Error, "above 0"),
        ({"board": "Qs9h"}, rr.CardError, "board"),
        ({"game": "omaha"}, rr.Error, "omaha"),
        ({"memory": 0}, rr.Error, "MB"),
    ],
)
def test_a_bad_spot_names_its_cause(options, kind, message):
    with pytest.raises(kind, match=message):
        rr.postflop("AA,33", "KK", **TURN | options)


def test_a_position_agrees_with_solve_and_survives_pickling():
    spot = {"ante": 10, "stack": 50, "board": "2h7h9c", "betting": "pot-limit"}
    position = rr.face_up("AhKh", "QsQd", **spot).act("check").act("bet 20")
    expected = rr.solve("AhKh", "QsQd", **spot, after="check, bet 20")
    position = pickle.loads(pickle.dumps(position))
    assert (position.value, position.best) == (expected.value, expected.best)
    dealing = position.act("call")
    assert (dealing.to_act, dealing.cards_to_deal, dealing.deal("3h").pot) == (None, 1, 60)


def test_ctrl_c_keeps_a_solves_work():
    solution = rr.postflop("15%", "25%", board="Qs9h7d4c", pot=100, stack=400, max_iterations=0)
    # A background job starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        solution.solve("1e-9%", progress=lambda done, _: done and not timer.ident and timer.start())
    assert 0 < solution.iterations < 10_000


def test_a_forked_process_has_threads_of_its_own():
    expected = rr.equity(["AK", "QQ"])
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(rr.equity, [["AK", "QQ"]]).get(timeout=60) == expected
