"""Evaluators, searchers and books as Python classes."""

import inspect
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar, overload

from . import _native
from ._native import Board, Boards, Search
from .books import BookValue
from .errors import PluginError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

T = TypeVar("T", bool, int, float, str)


class Option(Generic[T]):
    """An option of a plugin: a key in a SPEC and in config.toml, and a field in the menus.

    Its `default` gives its type. A number lies from `low` to `high`. Text may be limited to some
    `choices`, or be a `path`, which a config file gives from its own folder.

        class Corners(othello.Evaluator):
            weight = othello.Option(25, low=0, high=100, help="Points for each corner")
    """

    def __init__(
        self,
        default: T,
        *,
        low: float | None = None,
        high: float | None = None,
        choices: Iterable[str] = (),
        path: bool = False,
        help: str = "",
    ) -> None:
        if not isinstance(default, int | float | str):
            raise PluginError(f"an option is a bool, an int, a float or a str, not {default!r}")
        self.default: T = default
        self.low, self.high, self.choices, self.is_path = low, high, list(choices), path
        self.help, self.name = help, ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, instance: None, owner: type) -> "Option[T]": ...
    @overload
    def __get__(self, instance: object, owner: type) -> T: ...
    def __get__(self, instance: object, owner: type) -> "T | Option[T]":
        return self if instance is None else self.default


class _Plugin:
    game: str = "othello"
    """The game that this instance plays. It and the options are set before `__init__` runs."""


class Evaluator(_Plugin):
    """Scores positions for the side to move. Define `position`, `batch` or `policy`, or several.

    The same position must always get the same score.
    """

    unit: ClassVar[Literal["points", "discs", "outcome"]] = "points"
    """What a score counts: points of your own within ±30,000, the final margin in discs, or the
    expected outcome from -1 for a loss to 1 for a win."""

    factor: ClassVar[float | None] = None
    """What points are multiplied by, before a search rounds them. If None, it is 1 for whole
    numbers, and otherwise a power of ten that keeps about three digits."""

    symmetric: ClassVar[bool] = False
    """Whether all mirror images of a position get its score. `othello plugins check` tests that."""

    def position(self, board: Board) -> float:
        """The score of one board."""
        return float(floats(self.batch(Boards([board]))).item())

    def batch(self, boards: Boards) -> "ArrayLike":
        """A score for each board. `boards.planes()` has them all in one array."""
        if _defines(type(self), "policy") and not _defines(type(self), "position"):
            return self.policy(boards)[0]
        return [_number(self.position(board)) for board in boards]

    def policy(self, boards: Boards) -> "tuple[ArrayLike, ArrayLike | None]":
        """A score for each board, and priors in the shape (boards, actions), for `puct`.

        Priors are not negative. Only those of legal actions are read, and only their ratios count.
        """
        return self.batch(boards), None

    def terms(self, board: Board) -> dict[str, float]:
        """The named parts that add up to the score, for explanations."""
        return {}


@dataclass(frozen=True)
class Answer:
    """A searcher's move, with what it knows of it.

    The `score` is on the scale of `Search.evaluate`. The `continuation` holds the expected replies,
    without the move itself.
    """

    move: str
    score: float | None = None
    win_rate: float | None = None
    depth: int = 0
    nodes: int = 0
    continuation: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.depth < 0 or self.nodes < 0:
            raise ValueError(f"the depth {self.depth} and the nodes {self.nodes} are counts")


class Searcher(_Plugin):
    """Chooses moves. Define `search`."""

    evaluator_use: ClassVar[Literal["required", "optional", "never"]] = "required"
    """If it is required and the SPEC names none, the engine has the game's default evaluator."""

    def search(self, board: Board, context: Search) -> str | Answer | Iterator[str | Answer]:
        """Returns a legal move, even if no time is left. A long search asks `context.is_spent`.

        It may yield its answers instead. Each is shown as progress, and the last is played.
        """
        raise NotImplementedError

    def new_game(self) -> None:
        """Forgets earlier searches, so that the next goes as it would in a new instance."""


class Book(_Plugin):
    """Knows the first positions of a game. Define `moves` or `values`, or both."""

    def moves(self, board: Board) -> Iterable[str]:
        """The moves to choose among. One that is listed twice is twice as likely.

        Unless it is defined, these are the moves with the best value.
        """
        values = list(self.values(board))
        best = max((value.score for value in values), default=0)
        return [value.move for value in values if value.score == best]

    def values(self, board: Board) -> Iterable[BookValue]:
        """The moves that have a value. No move that is left out may be better than them all."""
        return ()

    def name(self, board: Board) -> str | None:
        """The name of the opening that ends at `board`."""
        return None


METHODS: dict[type[_Plugin], list[str]] = {
    Evaluator: ["position", "batch", "policy"],
    Searcher: ["search"],
    Book: ["moves", "values"],
}
"""Each kind of plugin, and the methods of which it must define one."""


@dataclass(frozen=True)
class Declaration:
    """A plugin as the extension module reads it."""

    name: str
    about: str
    games: list[str]
    options: list[Option[Any]]
    kind: str
    evaluator_use: str | None
    cls: type[_Plugin]

    def build(self, game: str, options: dict[str, object]) -> _Plugin:
        instance = self.cls.__new__(self.cls)
        vars(instance).update(options, game=game)
        self.cls.__init__(instance)
        return instance


receivers: list[Callable[[Declaration], None]] = [_native.declare]
"""The last takes each declaration. While a plugin file is run, that is its loader."""

P = TypeVar("P", bound=type[Evaluator] | type[Searcher] | type[Book])


def plugin(name: str, *, games: Iterable[str] | str = ()) -> Callable[[P], P]:
    """Makes a class the evaluator, searcher or book `name`, for some `games` or for all.

    In a script it plays at once, and declaring the name again replaces it. In a file that
    `--plugin` or config.toml names, it runs in a child process.
    """
    if not isinstance(name, str):
        raise PluginError('a plugin needs a name, as in `@othello.plugin("mine")`')

    def declare(cls: P) -> P:
        kind = next((it for it in METHODS if inspect.isclass(cls) and issubclass(cls, it)), None)
        if kind is None:
            raise PluginError(f"`{name}` must be a subclass of othello.Evaluator, Searcher or Book")
        methods = METHODS[kind]
        if not any(_defines(cls, method) for method in methods):
            raise PluginError(f"`{name}` must define `{'` or `'.join(methods)}`")
        members = {key: it for base in reversed(cls.__mro__) for key, it in vars(base).items()}
        options = [member for member in members.values() if isinstance(member, Option)]
        for option in options:
            if hasattr(kind, option.name):
                raise PluginError(f"the option `{option.name}` would hide a member: rename it")
        declaration = Declaration(
            name=name,
            about=inspect.cleandoc(cls.__doc__ or cls.__name__).split("\n")[0],
            games=[games] if isinstance(games, str) else list(games),
            options=options,
            kind=kind.__name__,
            evaluator_use=cls.evaluator_use if issubclass(cls, Searcher) else None,
            cls=cls,
        )
        receivers[-1](declaration)
        return cls

    return declare


def answers(searcher: Searcher, board: Board, context: Search) -> Iterator[Answer]:
    """Whatever `search` returns or yields, as answers."""

    found: Any = searcher.search(board, context)
    for item in _with_return(found) if isinstance(found, Generator) else [found]:
        if item is not None:
            yield item if isinstance(item, Answer) else Answer(item)


def floats(given: Any) -> "NDArray[Any]":
    """A list, an array or a tensor of any device, as an array of float64."""
    import numpy

    array = numpy.asarray(given.detach().cpu().double() if hasattr(given, "detach") else given)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"expected numbers, not {given!r:.60}")
    return array.astype(numpy.float64)


def _number(score: Any) -> float:
    if not hasattr(score, "__float__"):
        raise TypeError(f"`position` must return a number, not {score!r:.60}")
    return float(score)


def _with_return(items: Generator[Any, None, Any]) -> Iterator[Any]:
    """What a generator yields, and then what it returns."""
    yield (yield from items)


def _defines(cls: type, method: str) -> bool:
    kind = next(kind for kind, methods in METHODS.items() if method in methods)
    return getattr(cls, method) is not getattr(kind, method)
