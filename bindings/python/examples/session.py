"""Totals your own hands in pandas: results by position, and what you do on each street.

Usage: python session.py FILE_OR_FOLDER...
"""

import sys

import pandas as pd
import riverrank


def main(paths: list[str]) -> None:
    tables = riverrank.hand_tables(paths)
    hands = pd.DataFrame(tables.hands).dropna(subset="player")
    if hands.empty:
        sys.exit("these files have no valid hand that says whose it is")

    results = hands.groupby(["unit", "position"]).agg(
        hands=("id", "size"),
        net=("recorded_net", "sum"),
        adjusted=("adjusted_recorded_net", "sum"),
    )
    print(results.round(2), end="\n\n")

    actions = pd.DataFrame(tables.actions).merge(hands[["file", "line", "player"]])
    chosen = actions[~actions["action"].isin(["ante", "blind"])]
    print(chosen.groupby(["street", "action"], sort=False).size().unstack(fill_value=0))


if __name__ == "__main__":
    main(sys.argv[1:])
