"""What each move of a game lost."""

import json
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from . import _native
from ._json import build
from ._native import Board, Game
from .engines import Engine, Kind, Unit
from .progress import Listener, watching


@dataclass(frozen=True)
class Verdict:
    """One move against the `best`. Scores are the mover's, and `pv` begins with the best move.

    A verdict from the book has its `depth`, and the `opening` that the best move leads to.
    """

    number: int
    side: Literal["black", "white"]
    player: str
    move: str
    best: str
    loss: float
    score: float
    best_score: float
    unit: Unit
    kind: Kind
    pv: list[str]
    depth: int | None
    opening: str | None


@dataclass(frozen=True)
class Totals:
    """How one side played. A mistake loses two discs or more, and `loss` is all the discs lost.

    Both are None if the engine counts no discs.
    """

    moves: int
    best_moves: int
    mistakes: int | None
    loss: float | None


@dataclass(frozen=True)
class Review:
    """A verdict for each move but the passes. `pandas.DataFrame(review.verdicts)` is a table."""

    black: Totals
    white: Totals
    verdicts: list[Verdict] = field(repr=False)


def review(
    game: Game | Board, engine: Engine | str | None = None, *, progress: Listener = None
) -> Review:
    """Reviews a game, or the moves that led to a board, as `othello analyze` does."""
    game = Game(game) if isinstance(game, Board) else game
    judged, total = count(1), sum(move != "pass" for move in game.moves)
    with watching(progress) as show:
        spec = None if engine is None else str(engine)
        found = json.loads(_native.review(game, spec, lambda: show(next(judged), total, "moves")))
    black, white = (build(Totals, totals) for totals in found["totals"])
    return Review(black, white, [build(Verdict, verdict) for verdict in found["verdicts"]])
