"""Times `riverrank review`, and measures what its small trees do to a loss after the flop.

Usage: python benches/review.py PROGRAM FOLDER [ID...]

FOLDER has GGPoker's files. With ids, it takes those hands, which must be heads-up from the
flop. Without, it takes the whole folder before the flop.
"""

import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HEADER = b"Poker Hand #"

# The sizes of the later streets, in the larger tree.
LARGER = {
    "flop": {"--bets": "50%,125%", "--raises": "3x", "--donks": "50%"},
    "turn": {"--bets": "33%,75%,125%,allin", "--raises": "3x,allin"},
    "river": {},
}


def timed(label: str, *command: str) -> list[dict[str, Any]]:
    """Prints the seconds and the peak memory of a run, and gives its lines of JSON."""
    run = subprocess.run(
        ["time", "--format", "%e %M", *command, "--json"], capture_output=True, check=True
    )
    seconds, kilobytes = run.stderr.split()[-2:]
    print(f"{label:<32} {float(seconds):6.1f} s {int(kilobytes) / 1000:6.0f} MB", flush=True)
    return [json.loads(line) for line in run.stdout.splitlines()]


def output(*words: str) -> str:
    """What a command prints, or nothing if it fails."""
    return subprocess.run(words, capture_output=True, check=False, text=True).stdout.strip()


def losses(*words: str) -> dict[str, tuple[float, list[float]]]:
    """Each combo's weight, and each action's loss as a share of the pot."""
    report = json.loads(output(*words, "--json"))
    return {
        it["combo"]: (
            it["weight"],
            [(max(it["action_evs"]) - ev) / report["pot"] for ev in it["action_evs"]],
        )
        for it in report["combos"]
    }


def compare(program: str, decisions: list[dict[str, Any]], saved: str) -> None:
    """Prints how far the losses under a tenth of the pot move, if all trees were larger."""
    ranges: list[str] = []
    for street, last in {it["street"]: it for it in decisions if it["street"] in LARGER}.items():
        words = [program, *shlex.split(last["command"])[1:]]
        larger = [*words[:-2], *(ranges or words[-2:]), "--save", f"{saved}/{street}.sol"]
        for flag, sizes in LARGER[street].items():
            larger[words.index(flag) + 1] = sizes
        small, large = losses(*words), losses(*larger)
        gaps = [
            (small[combo][0], one - other)
            for combo in small.keys() & large.keys()
            for one, other in zip(small[combo][1], large[combo][1], strict=True)
            if min(one, other) < 0.1
        ]
        square = sum(weight * gap**2 for weight, gap in gaps) / sum(it[0] for it in gaps)
        print(f"  {street}: a loss moves by {square**0.5:.1%} of the pot", flush=True)

        taken = min(
            (it for it in last["options"] if it["action"] == last["action"]),
            key=lambda it: abs(it.get("to", 0) - last.get("to", 0)),
        )
        line = f"{words[words.index('--after') + 1]}, {taken['action']} {taken.get('to', '')}"
        card = decisions[-1]["board"][len(last["board"]) :][:2]
        load = [program, "postflop", "--load", larger[-1], "--as-solved", "--after"]
        for reply in ("", "call", "check") if card else ():
            after = f"{line}, {reply}, {card}"
            ranges = [output(*load, after, "--range", player) for player in ("oop", "ip")]
            if all(ranges):
                break


def main() -> None:
    program, folder, *ids = sys.argv[1:]
    for hand in ids:
        decisions = timed(f"hand {hand}", program, "review", folder, "--hand", hand)
        with tempfile.TemporaryDirectory() as scratch:
            compare(program, decisions, scratch)
    if ids:
        return
    text = b"\n".join(file.read_bytes() for file in sorted(Path(folder).iterdir()))
    hands = text.split(HEADER)[1:]
    with tempfile.TemporaryDirectory() as scratch:
        for part, copies in ((hands[::10], 1), (hands, 1), (hands, 10)):
            renumbered = (b"%s%d%s" % (HEADER, copy, it) for copy in range(copies) for it in part)
            Path(scratch, "hands.txt").write_bytes(b"".join(renumbered))
            lines = timed(f"{len(part)} hands, {copies} time(s)", program, "review", scratch)
            judged = [it["loss"] is not None for it in lines if it["street"] == "preflop"]
            print(f"  {sum(judged) / len(judged):.1%} of the decisions before the flop are judged")


if __name__ == "__main__":
    main()
