"""Othello and checkers: boards, a strong engine, honest matches, and your own model as a plugin.

>>> import othello
>>> board = othello.Board().play("f5")
>>> othello.Engine("negascout+nnue", depth=8).search(board).move in board.legal_moves()
True
"""

import atexit as _atexit
import sys as _sys

from . import _exit, _native
from ._native import Batch, Board, Boards, Game, Search, games, parse_games, read_games, write_games
from .arena import MatchResult, TournamentResult, match, tournament
from .books import BookValue, book_values
from .engines import Candidate, Engine, Explanation, Report, configure, play, solve
from .errors import (
    EngineError,
    Error,
    ExistingFileError,
    FileError,
    IllegalMoveError,
    InputError,
    MissingFileError,
    OthelloWarning,
    ParseError,
    PluginError,
)
from .learning import Dataset, dataset, symmetries
from .plugins import Answer, Book, Evaluator, Option, Searcher, plugin
from .progress import Progress
from .reviews import Review, Totals, Verdict, review

__version__: str = _native.VERSION

__all__ = [
    "Answer",
    "Batch",
    "Board",
    "Boards",
    "Book",
    "BookValue",
    "Candidate",
    "Dataset",
    "Engine",
    "EngineError",
    "Error",
    "Evaluator",
    "ExistingFileError",
    "Explanation",
    "FileError",
    "Game",
    "IllegalMoveError",
    "InputError",
    "MatchResult",
    "MissingFileError",
    "Option",
    "OthelloWarning",
    "ParseError",
    "PluginError",
    "Progress",
    "Report",
    "Review",
    "Search",
    "Searcher",
    "Totals",
    "TournamentResult",
    "Verdict",
    "book_values",
    "configure",
    "dataset",
    "games",
    "match",
    "parse_games",
    "play",
    "plugin",
    "read_games",
    "review",
    "solve",
    "symmetries",
    "tournament",
    "write_games",
]

_native.start(_sys.executable or "python3", _native.__file__)
_atexit.register(_exit.close)
