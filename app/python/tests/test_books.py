"""The book's values, and books written in Python."""

import pytest

import othello
from othello import Board, BookValue, Engine


def test_the_book_gives_values_best_first_and_the_engine_reports_them():
    board = Board(moves="f5d6c3d3c4f4")
    values = othello.book_values(board)
    assert values == sorted(values, key=lambda it: -it.score)
    assert all(it.depth >= 18 and it.move in board.legal_moves() for it in values)
    report = Engine().search(board, candidates=99)
    assert report.kind == "book"
    assert {BookValue(it.move, it.score, it.depth) for it in report.candidates} == set(values)
    assert othello.book_values(Board(game="checkers")) == []


def test_a_file_that_is_no_book_is_named(tmp_path):
    (tmp_path / "notes.book").write_text("mine")
    with pytest.raises(othello.Error, match=r"notes\.book: it is not a book"):
        othello.book_values(Board(), tmp_path / "notes.book")


def test_a_python_book_plays_its_best_value():
    @othello.plugin("tiny")
    class Tiny(othello.Book):
        def values(self, board):
            if board == Board(moves="f5"):
                return [BookValue("f4", -6, 9), BookValue("f6", 0.25, 12)]
            return []

    engine = Engine("greedy", book="tiny")
    report = engine.search(Board(moves="f5"), candidates=2)
    assert (report.move, report.score, report.kind) == ("f6", 0.25, "book")
    assert [(it.move, it.depth) for it in report.candidates] == [("f6", 12), ("f4", 9)]
    assert engine.search(Board()).kind == "heuristic"


@pytest.mark.parametrize(
    ("value", "cause"), [(BookValue("a1", 0), "a1"), (BookValue("f5", float("nan")), "range")]
)
def test_a_faulty_value_names_its_book(value, cause):
    members = {"values": lambda self, board: [value], "moves": lambda self, board: ["f5"]}
    othello.plugin("faulty")(type("Faulty", (othello.Book,), members))
    with pytest.raises(othello.Error, match=f"(?s)book `faulty`.*{cause}"):
        Engine("greedy", book="faulty").search(Board())
