"""Ranks hands with a file from `riverrank export --format binary`.

echo 51 47 43 39 35 | python3 examples/read_tables.py holdem.bin
"""

import struct
import sys
import zlib
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

RAZZ, DEUCE_TO_SEVEN, BADUGI = 3, 4, 5


class Tables:
    """The tables of one game."""

    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        if not b"RIVRRANK".startswith(data[:8]):
            raise ValueError(f"{path} is not a riverrank table file")
        if len(data) < 128:
            raise ValueError(f"{path} is truncated")
        version, checksum, length, self.game, self.first_row = struct.unpack_from("<5I", data, 8)
        if version > 2:
            raise ValueError(f"{path} is newer than this reader: its version is {version}")
        if len(data) < length:
            raise ValueError(f"{path} is truncated: it has {len(data)} of {length} bytes")
        if version == 0 or zlib.crc32(data[16:]) != checksum:
            raise ValueError(f"{path} is damaged: its checksum is wrong")

        def section(number: int, kind: str) -> tuple[int, ...]:
            start, count = struct.unpack_from("<2I", data, 32 + 8 * number)
            return struct.unpack_from(f"<{count}{kind}", data, start)

        self.card_keys, self.offsets = section(0, "I"), section(1, "I")
        self.strengths, self.flushes = section(2, "H"), section(3, "H")

    def evaluate(self, cards: Sequence[int]) -> int:
        """The strength of five to seven distinct cards, or in badugi of one to four, or 0."""
        sizes = range(1, 5) if self.game == BADUGI else range(5, 8)
        in_deck = all(0 <= card < 52 and self.card_keys[card] for card in cards)
        if not in_deck or len(cards) not in sizes or len(set(cards)) < len(cards):
            return 0
        if self.game == BADUGI:
            parts = (part for size in sizes for part in combinations(cards, size))
            return max(self.badugi(part) for part in parts)
        if self.game == DEUCE_TO_SEVEN and len(cards) > 5:
            return max(self.evaluate(five) for five in combinations(cards, 5))
        for suit in range(0 if self.game == RAZZ else 4):
            ranks = [card // 4 for card in cards if card % 4 == suit]
            if len(ranks) >= 5:
                return self.flushes[sum(1 << rank for rank in ranks)]
        key = sum(self.card_keys[card] for card in cards)
        offset = self.offsets[(key >> 16) - self.first_row]
        return int(self.strengths[(key + offset) % 2**32])

    def badugi(self, cards: Sequence[int]) -> int:
        """The strength of cards that all play, or 0 if a rank or a suit comes twice."""
        ranks, suits = {card // 4 for card in cards}, {card % 4 for card in cards}
        if min(len(ranks), len(suits)) < len(cards):
            return 0
        return int(self.flushes[sum(1 << rank for rank in ranks)])


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        tables = Tables(Path(sys.argv[1]))
        for line in sys.stdin:
            print(tables.evaluate([int(word) for word in line.split()]))
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
