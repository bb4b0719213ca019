"""Runs the manual's snippets, and the examples."""

import doctest
import subprocess
import sys

import pytest


@pytest.mark.parametrize(("page", "snippets"), [("python", 40), ("write-a-bot", 5)])
def test_the_manual_prints_what_it_says(root, scratch, page, snippets):
    results = doctest.testfile(f"{root}/docs/{page}.md", module_relative=False, encoding="utf-8")
    assert results.attempted > snippets and not results.failed


@pytest.fixture
def example(root, scratch):
    def run(name, *arguments, status=0):
        script = root / "bindings/python/examples" / f"{name}.py"
        done = subprocess.run([sys.executable, script, *arguments], capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done

    return run


def test_the_bot_beats_a_caller_and_a_random_player(example):
    rates = [line.split() for line in example("heads_up_bot", "300").stdout.splitlines()]
    assert [words[-1] for words in rates] == ["caller", "at_random"]
    assert all(int(words[0]) > 0 for words in rates)


def test_the_abstraction_fills_every_bucket(example):
    first, *buckets = example("abstraction", "3").stdout.splitlines()
    sizes = [int(line.split()[2].replace(",", "")) for line in buckets]
    assert len(sizes) == 8 and first.startswith(f"{sum(sizes):,} of the 1,286,792 classes")


def test_the_session_adds_up_to_the_programs_total(example):
    results = example("session", "data/sites/pokerstars.txt").stdout.split("\n\n")[0]
    nets = [float(line.split()[-2]) for line in results.splitlines()[2:]]
    assert sum(nets) == pytest.approx(-38.3)
