"""Times `riverrank replay` on GGPoker's files beside pokerkit, and then on a million hands.

Usage: python benches/histories.py PROGRAM FOLDER [EARLIER_PROGRAM]
"""

import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

from pokerkit import HandHistory

HEADER = b"Poker Hand #"


def replay(program: str, folder: Path, threads: int) -> tuple[float, float]:
    """The seconds and the peak megabytes of a whole run, with its all-in equities."""
    started = time.perf_counter()
    # GNU time gives the peak: the figure for a child of this process would start at Python's own.
    command = ["time", "--format", "%M", program, "replay", str(folder), "--threads", str(threads)]
    kilobytes = subprocess.run(command, capture_output=True, check=True).stderr.split()[-1]
    return time.perf_counter() - started, int(kilobytes) / 1000


def replay_in_pokerkit(file: Path) -> tuple[float, int]:
    """The seconds to load the hands and play each to its end, and their number."""
    started = time.perf_counter()
    with file.open("rb") as opened:
        finished = [not list(hand)[-1].status for hand in HandHistory.load_all(opened)]
    assert all(finished)
    return time.perf_counter() - started, len(finished)


def main() -> None:
    program, folder = sys.argv[1], Path(sys.argv[2])
    text = b"\n".join(file.read_bytes() for file in sorted(folder.iterdir()))
    hands = text.count(HEADER)
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as scratch:
        # pokerkit gets only the hands that PHH can express, and riverrank gets them all.
        converted = Path(scratch, "hands.phhs")
        command = [program, "convert", str(folder), "--output", str(converted)]
        subprocess.run(command, capture_output=True, check=False)
        ours = theirs = float("inf")
        for _ in range(3):
            ours = min(ours, *(replay(program, folder, 1)[0] for _ in range(5)))
            seconds, their_hands = replay_in_pokerkit(converted)
            theirs = min(theirs, seconds)
        print(f"riverrank {hands:>9} hands {ours:8.3f} s")
        print(f"pokerkit  {their_hands:>9} hands {theirs:8.3f} s {theirs / ours:6.0f}×")

        copies = Path(scratch, "copies")
        copies.mkdir()
        for wanted in (100_000, 1_000_000):
            count = -(-wanted // hands)
            for copy in range(count):
                renumbered = text.replace(HEADER, HEADER + b"%d" % copy)
                (copies / f"{copy}.txt").write_bytes(renumbered)
            for threads in (1, 2):
                seconds, megabytes = replay(program, copies, threads)
                total = count * hands
                print(f"threads {threads} {total:>9} hands {seconds:8.3f} s {megabytes:6.0f} MB")
            for earlier in sys.argv[3:]:
                print(f"earlier 1 {count * hands:>9} hands {replay(earlier, copies, 1)[0]:8.3f} s")


if __name__ == "__main__":
    main()
