"""Engines, their searches, and a game against one."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from os import PathLike
from typing import Literal, TypeAlias

from . import _native
from ._json import build
from ._native import Board, Game

Path: TypeAlias = str | PathLike[str]
Kind: TypeAlias = Literal["book", "heuristic", "probable", "exact"]
Unit: TypeAlias = Literal["none", "points", "discs", "win_rate", "outcome"]
Value: TypeAlias = bool | int | float | Path


@dataclass(frozen=True)
class Candidate:
    """One move with a score of its own. A Monte Carlo search counts its `visits`."""

    move: str
    score: float
    kind: Kind
    visits: int | None
    pv: list[str]
    depth: int


@dataclass(frozen=True)
class Report:
    """What a search found. The `score` is for the side to move, and counts the `unit`.

    `kind` says how far it can be trusted. `pv` is the move and the replies that the search expects.
    """

    move: str
    score: float
    unit: Unit
    kind: Kind
    depth: int
    nodes: int
    seconds: float
    pv: list[str]
    candidates: list[Candidate] = field(repr=False)


@dataclass(frozen=True)
class Explanation:
    """An evaluator's score for the side to move, with no search, and the terms that it sums."""

    score: float
    unit: Literal["points", "discs"]
    terms: dict[str, float]


class Engine:
    """The engine of a SPEC, such as "amateur" or "negascout+nnue", or else the default one.

    Each keyword is a key of the SPEC: `Engine("puct", simulations=400)`. An engine plays the game
    of whatever board it is given, and remembers its earlier searches until `new_game`.
    With `game`, a SPEC that cannot play that one is refused at once.
    """

    def __init__(
        self, spec: str | None = None, /, *, game: str | None = None, **keys: Value | None
    ) -> None:
        pairs = (f",{key}={spec_value(it)}" for key, it in keys.items() if it is not None)
        self._player = _native.Player(spec, "".join(pairs), game)

    @property
    def spec(self) -> str:
        """The whole SPEC, as the command line takes it."""
        return self._player.spec

    def search(
        self,
        board: Board,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        candidates: int = 1,
        seed: int | None = None,
        progress: Callable[[Report], object] | None = None,
    ) -> Report:
        """Chooses a move. A limit that is given here beats the engine's own.

        So many `candidates` get a score of their own, if the searcher can give one. `progress`
        hears each report on the way. Other threads run meanwhile, and Ctrl-C stops the search.
        """
        flags = dict(time=time, depth=depth, nodes=nodes, candidates=candidates, seed=seed)
        return _report(self._player.search(board, flags, _teller(progress)))

    def evaluate(self, board: Board) -> Explanation:
        """What the engine's evaluator makes of `board`."""
        found = json.loads(self._player.explain(board))
        step = 100 if found["unit"] == "discs" else 1
        terms = {term["name"]: term["value"] / step for term in found["terms"]}
        return Explanation(found["value"] / step, found["unit"], terms)

    def new_game(self) -> None:
        """Forgets earlier searches, so that the next goes as it would in a new engine."""
        self._player.new_game()

    def __reduce__(self) -> tuple[type["Engine"], tuple[str]]:
        return Engine, (self.spec,)

    def __repr__(self) -> str:
        return f"Engine({self.spec!r})"

    def __str__(self) -> str:
        return self.spec


def solve(
    board: Board,
    *,
    wld: bool = False,
    all_moves: bool = False,
    engine: Engine | str | None = None,
    threads: int | None = None,
    progress: Callable[[Report], object] | None = None,
) -> Report:
    """The best move and the result of perfect play, on every core.

    `wld` finds only who wins, which is faster. `all_moves` gives each move a candidate.
    """
    flags = dict(wld=wld, all_moves=all_moves, engine=engine, threads=threads)
    return _report(_native.solve(board, flags, _teller(progress)))


def play(
    difficulty: Engine | str = "amateur",
    color: str = "black",
    *,
    board: Board | None = None,
    seed: int | None = None,
) -> Game:
    """Plays against you through `input` and `print`, in a terminal or a notebook.

    The `difficulty` is "beginner", "amateur", "professional" or any SPEC, and `color` is your side.
    The game begins at `board`, which may be of any game, and is returned when it ends or you quit.
    """

    def ask(prompt: str) -> str | None:
        try:
            return input(f"{prompt} ").strip()
        except EOFError:
            return None

    flags = dict(engine=difficulty, color=color, seed=seed)
    return _native.converse(board or Board(), flags, print, ask)


def configure(config: Path | None = None, *, plugins: Iterable[Path] | Path = ()) -> None:
    """Reads the settings afresh, as `--config` and `--plugin` do, for all that is made from now on.

    `plugins` are Python files or shared libraries. Loading one runs its code, in a child process.
    """
    _native.configure(config, [plugins] if isinstance(plugins, str | PathLike) else list(plugins))


def spec_value(value: Value) -> str:
    """`value` as a SPEC holds it. A whole float, such as 1e6, does for a count."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = str(value).lower() if isinstance(value, bool) else str(value).replace(",", "\\,")
    # A backslash at its end would escape the comma that follows. Values are trimmed.
    return f"{text} " if text.endswith("\\") else text


def _report(text: str) -> Report:
    found = json.loads(text)
    return build(Report, found, candidates=[build(Candidate, it) for it in found["candidates"]])


def _teller(progress: Callable[[Report], object] | None) -> Callable[[str], object] | None:
    return None if progress is None else lambda text: progress(_report(text))
