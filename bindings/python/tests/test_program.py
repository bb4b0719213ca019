"""Repeats the `--json` examples whose output the program has recorded, and expects the same."""

import json
import pickle
import re
import shlex
from pathlib import Path

import pytest
import riverrank as rr

ROOT = Path(__file__).parents[3]
SWITCHES = {"exact", "categories", "by_card", "by_hand", "by_combo", "kickers"}


def numbers(text):
    return map(int, str(text).split(","))


def equity(*players, above=None, **options):
    return [rr.equity(players, above=above and float(above[:-1]) / 100, **options)]


def evaluate(*hands, **options):
    hands = hands if "board" in options else [" ".join(hands)]
    return [rr.evaluate(hand, **options) for hand in hands]


def preflop(after, **options):
    return [AtDecision(rr.preflop(**options), after)]


class AtDecision:
    def __init__(self, table, after):
        self.table, self.after = table, after

    def to_dict(self):
        report = self.table.to_dict(self.after)
        assert report["decisions"] == [self.table.decision(self.after).to_dict()]
        return report


class Line(dict):
    def to_dict(self):
        return dict(self)


COMMANDS = {
    "air-poker": lambda mo, larro, **rest: [rr.air_poker(numbers(mo), numbers(larro), **rest)],
    "equity": equity,
    "eval": evaluate,
    "icm": lambda *stacks, **options: [rr.icm(stacks, **options)],
    "postflop": lambda *ranges, after, **rest: [rr.postflop(*ranges, **rest).decision(after)],
    "preflop": preflop,
    "push-fold": lambda **options: [rr.push_fold(**options)],
    "range": lambda hands, **options: [rr.describe_range(hands, **options)],
    "replay": lambda *paths: rr.read_hands(paths),
    "review": lambda *paths, **options: map(Line, rr.review(paths, **options).decisions),
    "solve": lambda *hands, **options: [rr.solve(*hands, **options)],
}

PAGES = [*ROOT.glob("docs/*.md"), *ROOT.glob("tests/snapshots/*")]
EXAMPLES = [
    pytest.param(name, words, output, id=f"{name} {words[:60]}")
    for page in sorted(PAGES)
    for name, words, output in re.findall(
        r"^\$ riverrank (\S+) (.*) --json\n((?:\{.*\n)+)", page.read_text("utf-8"), re.MULTILINE
    )
    if name in COMMANDS and "--file" not in words
]


def parse(command):
    words, operands, options = iter(shlex.split(command)), [], {}
    for word in words:
        name = word[2:].replace("-", "_")
        if not word.startswith("--"):
            operands.append(word)
        elif name in SWITCHES:
            options[name] = True
        else:
            value = next(words)
            options[name] = json.loads(value) if re.fullmatch(r"\d+(\.\d+)?", value) else value
    return operands, options


def comparable(report):
    """`evaluate` ranks one hand, so it has no winner, and it keeps no order of cards."""
    if "cards" in report and "grade" not in report:
        report["cards"] = sorted(rr.parse_cards(report["cards"]))
    return {name: value for name, value in report.items() if not name.endswith("winner")}


def test_every_command_has_an_example():
    assert {example.values[0] for example in EXAMPLES} == set(COMMANDS)


@pytest.mark.filterwarnings("ignore::riverrank.Note")
@pytest.mark.parametrize(("name", "words", "output"), EXAMPLES)
def test_a_result_and_its_pickle_give_the_programs_json(name, words, output, scratch):
    operands, options = parse(words)
    results = list(COMMANDS[name](*operands, **options))
    expected = [comparable(json.loads(line)) for line in output.splitlines()]
    for copies in (results, pickle.loads(pickle.dumps(results))):
        assert [comparable(json.loads(json.dumps(it.to_dict()))) for it in copies] == expected
