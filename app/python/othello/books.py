"""The values of the opening book."""

import json
from dataclasses import dataclass
from typing import Literal

from . import _native
from ._json import build
from ._native import Board
from .engines import Path


@dataclass(frozen=True)
class BookValue:
    """What a book says that a move is worth to the side that plays it.

    `depth` is that of the search which the score comes from.
    """

    move: str
    score: float
    depth: int = 0
    unit: Literal["discs", "points"] = "discs"


def book_values(board: Board, book: Path | None = None) -> list[BookValue]:
    """The moves that have a value, best first, as `othello book show` gives them.

    They come from the configured book with your own over it, or else from the file `book` alone.
    """
    return [build(BookValue, it) for it in json.loads(_native.book_values(board, book))]
