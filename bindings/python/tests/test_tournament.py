"""Prize equity, and play for prizes."""

import pickle

import numpy as np
import pytest
import riverrank as rr


def test_lists_are_numbers_or_their_text():
    expected = rr.icm([5000, 3000, 2000], [70, 30])
    assert expected.equities == pytest.approx([45.178571, 32.25, 22.571429])
    assert rr.icm(np.array([5000, 3000, 2000]), (70.0, 30.0)) == expected
    assert rr.icm("5,000 3k 2000", ["$70", "$30"]) == expected
    with pytest.warns(rr.Note, match="only the first 2"):
        rr.icm([1, 1], [3, 2, 1])
    with pytest.raises(TypeError, match="stacks is a list"):
        rr.icm({5000, 3000}, [70, 30])
    with pytest.raises(rr.Error, match="ambiguous") as caught:
        rr.icm([1, 2], "12,500")
    assert caught.value.field == "prizes"


def test_a_table_has_ranges_and_can_be_pickled():
    table = rr.push_fold(stacks=(8, 8), lock="BB calls AA", after=[])
    assert table.decisions[0].actions[1].range == rr.Range("random")
    assert table.decisions[0].hand_gains["72o"] > 1
    assert pickle.loads(pickle.dumps(table)) == table


def test_a_postflop_ev_is_a_prize_equity():
    tournament = {"prizes": [50, 30, 20], "others": [3000, 900]}
    spot = {"board": "Qs9h7d4c2s", "pot": 600, "stack": (600, 2400), "bets": "none"}
    solution = rr.postflop("AA", "KK", **spot, **tournament)
    assert solution.ev == pytest.approx(rr.icm([1200, 2400], **tournament).equities)
    assert pickle.loads(pickle.dumps(solution)).ev == solution.ev
