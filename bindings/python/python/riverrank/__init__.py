"""Fast poker arithmetic: hand ranks, ranges, equity, solvers, play and hand histories.

Cards are text ("As Kd"), or a list of card texts or of numbers: 4 * rank + suit, from 0 (2c) to
51 (As). Bad input raises `Error`, which is a ValueError, or else TypeError. Long calls release the
GIL and stop on Ctrl-C. Results can be pickled, and `to_dict()` gives the program's JSON.
"""

from . import _native
from ._air_poker import AirPoker, AirPokerHand, air_poker, air_poker_hands
from ._arguments import Cards, RangeLike
from ._batch import CATEGORIES, categories, equity_batch, evaluate_batch
from ._combos import (
    ClassMatrix,
    HandStrengths,
    class_matrix,
    combo_equities,
    equity_matrix,
    hand_strengths,
)
from ._decision import CardFigures, Decision, GroupStrategy, HandStrategy, Leak, Next, NextCards
from ._equity import ComboEquity, Equity, PlayerEquity, PotOdds, equity
from ._errors import ActionError, CardError, Error, FileError, MemoryLimitError, Note, RangeError
from ._flops import FlopReport, FlopRow, flop_report, flop_subset
from ._history import PlayedAction, Record
from ._indexer import Canonical, Indexer, canonical, flops
from ._native import (
    DealtHand,
    Deck,
    Legal,
    MadeHand,
    Range,
    Table,
    View,
    combo_index,
    evaluate,
    format_cards,
    parse_cards,
)
from ._partial import PartialHand, evaluate_partial
from ._position import Position, face_up
from ._postflop import Postflop, postflop
from ._preflop import Preflop, PreflopAction, PreflopDecision, PreflopHand, preflop, preflop_played
from ._push_fold import (
    ActionRange,
    PushFold,
    PushFoldDecision,
    PushFoldStrategy,
    PushFoldTable,
    push_fold,
)
from ._ranges import COMBOS, HAND_CLASSES, RangeDescription, RangeGroup, describe_range
from ._replay import Filters, HandTables, Session, hand_tables, read_hands, replay
from ._review import Review, review
from ._solve import Action, ActionValue, Showdown, Solution, solve
from ._tournament import Icm, icm

__version__: str = _native.VERSION

__all__ = [
    "CATEGORIES",
    "COMBOS",
    "HAND_CLASSES",
    "Action",
    "ActionError",
    "ActionRange",
    "ActionValue",
    "AirPoker",
    "AirPokerHand",
    "Canonical",
    "CardError",
    "CardFigures",
    "Cards",
    "ClassMatrix",
    "ComboEquity",
    "DealtHand",
    "Decision",
    "Deck",
    "Equity",
    "Error",
    "FileError",
    "Filters",
    "FlopReport",
    "FlopRow",
    "GroupStrategy",
    "HandStrategy",
    "HandStrengths",
    "HandTables",
    "Icm",
    "Indexer",
    "Leak",
    "Legal",
    "MadeHand",
    "MemoryLimitError",
    "Next",
    "NextCards",
    "Note",
    "PartialHand",
    "PlayedAction",
    "PlayerEquity",
    "Position",
    "Postflop",
    "Preflop",
    "PreflopAction",
    "PreflopDecision",
    "PreflopHand",
    "PotOdds",
    "PushFold",
    "PushFoldDecision",
    "PushFoldStrategy",
    "PushFoldTable",
    "Range",
    "RangeDescription",
    "RangeError",
    "RangeGroup",
    "RangeLike",
    "Record",
    "Review",
    "Session",
    "Showdown",
    "Solution",
    "Table",
    "View",
    "air_poker",
    "air_poker_hands",
    "canonical",
    "categories",
    "class_matrix",
    "combo_equities",
    "combo_index",
    "describe_range",
    "equity",
    "equity_batch",
    "equity_matrix",
    "evaluate",
    "evaluate_batch",
    "evaluate_partial",
    "face_up",
    "flop_report",
    "flop_subset",
    "flops",
    "format_cards",
    "hand_strengths",
    "hand_tables",
    "icm",
    "parse_cards",
    "postflop",
    "preflop",
    "preflop_played",
    "push_fold",
    "read_hands",
    "replay",
    "review",
    "solve",
]
