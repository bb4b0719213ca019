import copy
import pickle
import random

import pytest
import riverrank as rr


def act_at_random(hand, rng):
    legal, draw = hand.legal_actions(), rng.random()
    if draw < 0.15 and legal.to_call:
        hand.act("fold")
    elif draw > 0.7 and legal.min_raise_to:
        hand.act("raise", rng.choice([legal.min_raise_to, legal.max_raise_to]))
    else:
        hand.act("call")


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"antes": 0.25, "betting": "pot-limit", "game": "omaha"},
        {"betting": "fixed-limit", "game": "omaha-hi-lo"},
        {"game": "short-deck"},
    ],
    ids=str,
)
def test_random_play_conserves_chips_and_survives_pickling_at_every_turn(rules):
    rng = random.Random(1)
    for seed in range(40):
        stacks = [rng.randint(5, 60) for _ in range(rng.randint(2, 6))]
        hand = rr.DealtHand(stacks, blinds=[0.5, 1], seed=seed, **rules)
        holes = hand.holes
        while not hand.is_over:
            act_at_random(hand, rng)
            hand = pickle.loads(pickle.dumps(hand))
        record = hand.record()
        assert sum(hand.net()) == pytest.approx(0)
        assert (record.status, record.net, record.hole_cards) == ("ok", hand.net(), holes)


def test_a_view_hides_the_other_cards_even_in_its_pickle():
    hand = rr.DealtHand([100] * 3, blinds=[1, 2], holes=["AsAh", "KsKh", "QsQh"], board="2c3d4h")
    view = hand.view()
    assert view.holes == [None, None, "QsQh"]
    assert b"AsAh" not in pickle.dumps(view) and "AsAh" not in view.record().to_phh()
    assert {view.redeal(seed).holes[2] for seed in range(9)} == {"QsQh"}
    assert len({view.redeal(seed).holes[0] for seed in range(9)}) > 5
    hand.act("call")
    assert (view.pot, hand.pot, hand.view(2).legal_actions()) == (3, 5, None)


@pytest.mark.parametrize("duplicate", [lambda it: it.copy(), copy.copy, copy.deepcopy])
@pytest.mark.parametrize("kind", [rr.DealtHand, rr.Table])
def test_a_copy_goes_on_by_itself(kind, duplicate):
    first = kind([100, 100], blinds=[1, 2])
    first.act("raise to 6")
    second = duplicate(first)
    second.act("fold")
    assert (first.is_over, first.legal_actions(), second.is_over) == (
        False,
        rr.Legal(4, 10, 100),
        True,
    )


def test_a_table_settles_side_pots():
    table = rr.Table([10, 50, 50], blinds=[1, 2])
    for action in ["raise to 50", "call", "call"]:
        table.act(action)
    assert table.pots == [(30, [0, 1, 2]), (80, [1, 2])]
    while not table.is_over:
        table.deal()
    assert table.settle(["AsAh", "KsKh", "QsQh"], "2c3d7h8s9c") == [30, 80, 0]


def test_a_table_reconstructs_the_missing_actions():
    found = rr.Table([100, 100], blinds=[1, 2]).reconstruct(0, "preflop", [98, 94])
    assert found == [[(1, "raise to 6")]]


@pytest.mark.parametrize(
    ("action", "message"),
    [(["check"], "2 to call"), (["raise", 3], "4"), (["raise"], "amount"), (["limp"], "limp")],
)
def test_an_illegal_action_changes_nothing(action, message):
    hand = rr.DealtHand([100] * 3, blinds=[1, 2])
    with pytest.raises(rr.ActionError, match=message):
        hand.act(*action)
    assert (hand.to_act, hand.pot, len(hand.actions)) == (2, 3, 2)
