import datetime
import io
import warnings
import zipfile

import pandas as pd
import pytest
import riverrank as rr

STARS = "data/sites/pokerstars.txt"


def test_every_sites_hands_are_rows(scratch):
    hands = pd.DataFrame(rr.read_hands("data/sites"))
    assert set(hands.site) == {"PokerStars", "GGPoker", "Winamax", "PokerNow"}
    assert set(hands.status) == {"ok"}


def test_hands_are_read_lazily_and_a_bad_one_is_a_row_and_a_note(scratch):
    text = (scratch / "data/sites/pokerstars.txt").read_text("utf-8")
    (scratch / "cut.txt").write_text(text[: text.rindex("*** SUMMARY") - 80], "utf-16")
    hands = rr.read_hands("cut.txt")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert next(hands).id == "1001"
    with pytest.warns(rr.Note, match="1 of 3"):
        assert [hand.status for hand in hands] == ["ok", "skipped"]


def test_an_open_file_reads_like_its_path(scratch):
    path = scratch / "data/sites/pokernow.csv"
    expected = [(hand.time, hand.net) for hand in rr.read_hands(path)]
    text = path.read_text("utf-8")
    for file in (io.BytesIO(text.encode("utf-16")), io.StringIO(text.replace("Z,", "+0000,"))):
        assert [(hand.time, hand.net) for hand in rr.read_hands(file)] == expected


def test_a_missing_file_is_an_error_at_once():
    with pytest.raises(FileNotFoundError, match="none.txt"):
        rr.read_hands("none.txt")


def test_a_zip_is_read_from_a_path_or_from_memory(scratch):
    with zipfile.ZipFile("download.zip", "w", zipfile.ZIP_DEFLATED) as download:
        download.write(STARS, "March/hands.txt")
        download.write("data/summaries/ggpoker.txt", "summaries.txt")
    expected = rr.replay([STARS, "data/summaries/ggpoker.txt"])
    assert expected.valid == 3 and expected.tournaments
    for source in ("download.zip", io.BytesIO((scratch / "download.zip").read_bytes())):
        session = rr.replay(source)
        assert session.players == expected.players
        assert session.tournament_totals == expected.tournament_totals
    with pytest.warns(rr.Note, match="not hands"):
        assert {it.file for it in rr.read_hands("download.zip")} == {"download.zip/March/hands.txt"}


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        ({"position": ("SB", "BTN")}, ["1001", "1002"]),
        ({"hole_cards": rr.Range("QQ+")}, ["1002"]),
        ({"saw_flop": True, "showdown": False}, ["1001"]),
        ({"since": datetime.datetime(2026, 3, 1, 14, 1), "stakes": 1}, ["1002", "1003"]),
        ({"until": datetime.date(2026, 2, 28)}, []),
    ],
)
def test_filters_choose_the_same_hands_for_records_totals_and_tables(filters, ids, scratch):
    hands = list(rr.read_hands(STARS, **filters))
    assert [hand.id for hand in hands] == rr.hand_tables(STARS, **filters).hands["id"] == ids
    session = rr.replay(STARS, **filters)
    assert (session.valid, session.matching) == (3, len(ids))
    won = sum(hand.recorded_net[hand.owner] for hand in hands)
    assert sum(player["net"] for player in session.players) == pytest.approx(won)


def test_the_tables_hold_every_seat_and_action(scratch):
    tables, records = rr.hand_tables("data/sites"), list(rr.read_hands("data/sites"))
    assert tables.seats["net"] == [net for hand in records for net in hand.net]
    assert tables.actions["to"] == [it["to"] for hand in records for it in hand.actions]
    assert {type(amount) for amount in tables.actions["amount"]} == {float}
    joined = pd.DataFrame(tables.seats).merge(pd.DataFrame(tables.hands), on=["file", "line"])
    assert len(joined) == len(tables.seats["seat"])


def test_a_bad_filter_is_named(scratch):
    with pytest.raises(rr.Error, match="position.*BTN"):
        rr.read_hands(STARS, position="dealer")
    with pytest.raises(TypeError, match="colour"):
        rr.replay(STARS, colour="red")
    with pytest.raises(rr.Error, match="Zed"):
        rr.replay(STARS, player="Zed")
    with pytest.raises(rr.Error, match="empty"):
        rr.replay(STARS, position=[])


def test_a_review_can_be_stopped_and_names_what_it_cannot_do(scratch):
    stopped = rr.review(STARS, postflop=1, progress=lambda done: False)
    assert stopped.stopped and "stopped" in stopped.decisions[-2]["reason"]
    with pytest.raises(rr.Error, match="player"):
        rr.review("data/session.phhs")
    with pytest.raises(rr.Error, match="no hands"):
        rr.review("data/summaries")


def test_a_reviewed_decision_is_that_of_its_line(scratch):
    (decision,) = rr.review(STARS, hand="1002", postflop=0).decisions[:1]
    played = rr.preflop_played("BTN raise to 3", players=3, stack=72, rake="5%", rake_cap=3)
    assert decision["options"][1]["ev"] == pytest.approx(played.hands["QQ"].action_evs[1], abs=1e-4)
