"""Leaks, and playing from a solution."""

import numpy as np
import pytest
import riverrank as rr

RIVER = dict(board="Qs9h7d4c2s", pot=100, stack=100, target="0.01%")


def river(bet, board="Qs9h7d4c2s", hole="KhKd"):
    """IP's view of a bet into 100, with 100 behind."""
    actions = ["d dh p1 ????", f"d dh p2 {hole}", "p2 cbr 50", "p1 cc"]
    for cards in board[:6], board[6:8]:
        actions += [f"d db {cards}", "p1 cc", "p2 cc"]
    actions += [f"d db {board[8:]}", f"p1 cbr {bet}"]
    return rr.View.from_phh(
        "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\n"
        f"starting_stacks = [150, 150]\nactions = {actions}"
    )


def test_a_frozen_leak_has_its_closed_form_worth(tmp_path):
    locks = tmp_path / "locks.txt"
    locks.write_text("# too tight\nbet => folds 25 points more\n", encoding="utf-8-sig")
    solution = rr.postflop("AA,33", "KK", bets="100%", lock=locks, freeze=True, **RIVER)
    # Aces then win 125 and not 150, and threes 50 and not 0.
    assert solution.leak.worth == pytest.approx(12.5, abs=0.1)
    assert solution.decision().to_dict()["locks"] == ["bet => fold 25 points more"]
    assert rr.postflop("AA,33", "KK", **RIVER).leak is None


def test_one_hand_the_next_card_and_solving_on():
    solution = rr.postflop("AA,33", "KK", **RIVER | {"board": "Qs9h7d4c"}, bets="100%")
    outside = solution.decision("b100", hand="QhQd").hand
    assert (outside.weight, outside.strategy) == (0, [0, 1])
    assert solution.next_cards("x, x").cards["Ks"].equity[0] == 0
    later = solution.solve_from("x, x, 2s", bets="50%").decision()
    assert [str(it) for it in later.actions] == ["check", "bet 50"]


def test_act_renames_suits_and_translates_or_solves_a_bet():
    solution = rr.postflop("AA,33", "KK", bets="100%", raises="none", **RIVER)
    call = rr.Action("call")
    assert solution.act(river(100, "Qh9s7c4d2h"))[call] == pytest.approx(0.5, abs=0.01)
    assert sum(solution.act(river(50)).values()) == pytest.approx(1)
    assert solution.act(river(50), solve_again=True)[call] > 0.6
    with pytest.raises(rr.Error, match="in other suits"):
        solution.act(river(100, "Js9h7d4c2s"))


def test_views_have_keys_and_deal_again_from_ranges():
    view, renamed = river(50), river(50, "Qh9s7c4d2h", "KsKc")
    assert view == river(50) and view != renamed and len({view, river(50)}) == 1
    assert view.key == renamed.key != river(60).key
    hand = view.redeal(1, ranges=["AcAd", None])
    assert (hand.view(0).hole, hand.view()) == ("AdAc", view)
    assert set(rr.Range("AA").sample(40, dead="AsAh", seed=1)) == {"AdAc"}


def test_a_record_gives_each_decision(root):
    record = next(rr.read_hands(root / "data/review.phhs"))
    seen = [(view.seat, str(action)) for view, action in record.decisions()]
    assert seen == [(2, "raise to 5"), (0, "fold"), (1, "fold")]


def test_a_batch_has_the_equities_of_single_calls():
    rng = np.random.default_rng(1)
    deals = np.array([rng.permutation(52)[:7] for _ in range(70)])
    found = rr.equity_batch(deals[:, :4].reshape(-1, 2, 2), board=deals[:, 4:])
    for row, deal in zip(found, deals.tolist(), strict=True):
        one = rr.equity([rr.format_cards(deal[:2]), rr.format_cards(deal[2:4])], board=deal[4:])
        assert row.tolist() == pytest.approx([it.equity for it in one.players])
    with pytest.raises(rr.CardError, match="row 1"):
        rr.equity_batch([[51, 50], [0, 0]], board="Kh7h3c")


def test_canonical_flops_short_deck_and_features_against_a_range():
    assert rr.canonical("Kd7d2h", "AdQs").board in rr.flops()
    assert len(rr.flops("short-deck")) == len(rr.Indexer([3], "short-deck")) == 573
    means = rr.hand_strengths("Kh7h2c9s4d", against="15%").mean
    assert means == pytest.approx(rr.combo_equities("Kh7h2c9s4d", "15%"), nan_ok=True, abs=1e-6)
