import pytest
import riverrank as rr


def test_a_line_goes_on_to_the_flop_and_a_file_keeps_it(tmp_path):
    table = rr.preflop(stacks=(20, 25, 30), open=[2.2, "SB: 3"], rake="5%", rake_cap=1)
    first = table.decision()
    assert first.actions[1].to == 2.2 and first.hands["AA"].action_evs[0] == 0
    assert table.decision(*first.after, first.actions[1], "fold").to_act == 2
    assert table.range("BTN") == first.actions[1].range
    assert table.decisions()[0].actions == first.actions

    table.save(tmp_path / "three.pre")
    start = rr.Preflop.load(tmp_path / "three.pre").flop("BTN vs BB")
    assert start["oop"] == table.range("BB", "BTN raise, BB call")
    assert (start["pot"], start["stack"], start["rake"]) == (4.9, (27.8, 17.8), "5%")
    assert 4 < sum(rr.postflop(**start, board="Ks7h2d4c4d").ev) < 4.9
    assert rr.flop_report(**start, flops="Ks7s2s", bets="allin", max_iterations=1)


def test_progress_stops_a_solve_and_keeps_it():
    with pytest.warns(rr.Note, match="short of the target"):
        table = rr.preflop(progress=lambda done: done < 0.02)
    assert table.short_of_target and table.iterations < 100
    with pytest.raises(ZeroDivisionError):
        rr.preflop(progress=lambda _: 1 / 0)


def test_an_error_names_its_option():
    with pytest.raises(rr.Error, match="3x") as raised:
        rr.preflop(three_bet=3)
    assert raised.value.field == "three_bet"
