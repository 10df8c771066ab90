import json
from pathlib import Path

import numpy
import pytest
from pettingzoo.test import api_test, seed_test

import othello
from othello import Batch, Board
from othello.pettingzoo import env


@pytest.mark.parametrize("game", othello.games())
def test_a_batch_plays_as_its_boards_do(game):
    batch, boards, ended = Batch(8, game, margin=True, seed=1), [Board(game)] * 8, 0
    for _ in range(300):
        assert (batch.planes() == [it.planes() for it in boards]).all()
        assert (batch.legal_masks() == [it.legal_mask() for it in boards]).all()
        signs, actions = 1 - 2 * batch.sides(), batch.random_actions()
        rewards, done = batch.step(actions)
        boards = [board.play(action) for board, action in zip(boards, actions, strict=True)]
        assert done.tolist() == [it.is_over() for it in boards]
        assert (rewards * signs).tolist() == [it.result() or 0 for it in boards]
        boards = [Board(game) if it.is_over() else it for it in boards]
        ended += done.sum()
    assert ended >= 8 and list(batch) == boards


def test_without_auto_reset_a_finished_game_waits():
    batch, total = Batch(50, "othello4", auto_reset=False, seed=1), 0
    for _ in range(30):
        rewards, done = batch.step(batch.random_actions())
        total += abs(rewards)
    assert done.all() and not batch.legal_masks().any()
    assert total.tolist() == [board.result() != 0 for board in batch]
    batch.reset()
    assert batch[-1] == Board("othello4")


def test_an_illegal_action_plays_none():
    batch = Batch(2)
    for actions, message in ([19, 0], "game 1: action 0"), ([19], "each of 2"), ([1.5, 2], "whole"):
        with pytest.raises(othello.InputError, match=message):
            batch.step(actions)
    assert list(batch) == [Board()] * 2
    with pytest.raises(othello.InputError, match="size"):
        Batch(10**12)


@pytest.mark.parametrize("game", ["othello", "othello6", "othello4"])
def test_mirrored_arrays_are_those_of_the_mirrored_boards(game):
    batch = Batch(5, game, seed=2)
    for _ in range(5):
        batch.step(batch.random_actions())
    planes, masks = othello.symmetries(batch.planes(), batch.legal_masks())
    for index, board in enumerate(batch):
        images = othello.Boards(board.symmetries())
        assert (planes[:, index] == images.planes()).all()
        assert (masks[:, index] == images.legal_masks()).all()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", othello.games())
def test_pettingzoo_accepts_the_environment(game):
    api_test(env(game), num_cycles=300)
    seed_test(lambda: env(game))


def test_the_winner_gets_the_reward():
    game = env()
    game.reset()
    for move in Board(moves="e6f4e3f6g5d6e7f5c5").moves:
        game.step(game.unwrapped.board.action(move))
    assert game.rewards == {"player_0": 1, "player_1": -1}


@pytest.mark.parametrize(
    ("game", "engine"), [("othello", "negascout,depth=2"), ("checkers", "puct,simulations=20")]
)
def test_both_formats_hold_the_same_rows(game, engine):
    options = dict(selfplay=3, game=game, engine=engine)
    written = othello.dataset(out="a.npz", **options)
    othello.dataset(out="a.jsonl", **options)
    data = dict(numpy.load(written))
    rows = [json.loads(line) for line in Path("a.jsonl").read_text().splitlines()]
    assert {len(array) for array in data.values()} == {len(rows)} == {written.positions}
    for index, row in enumerate(rows):
        board, cells = Board(game, position=row["position"]), {k: v[index] for k, v in data.items()}
        assert (cells["planes"] == board.planes()).all()
        assert (cells["legal"] == board.legal_mask()).all()
        assert cells["action"] == board.action(row["move"])
        assert numpy.isfinite(cells["scores"]).sum() == len(row["scores"])
        assert cells["visits"].sum() == sum(row["visits"].values())
        for move, score in row["scores"].items():
            assert cells["scores"][board.action(move)] == pytest.approx(score, abs=1e-4)
        for key in "result", "outcome", "unit", "kind", "game_number", "ply":
            assert cells[key] == row[key]


def test_an_action_has_the_score_of_the_route_that_it_plays():
    position = "B:W6,14,K7,K15,32:B2,4"
    Path("p.txt").write_text(position)
    for out in "a.npz", "a.jsonl":
        othello.dataset("p.txt", out, game="checkers")
    scores = json.loads(Path("a.jsonl").read_text().splitlines()[0])["scores"]
    assert scores["2x9x18"] < scores["2x11x18"]
    board = Board("checkers", position=position)
    action = board.action("2x11x18")
    assert board.play(action) == board.play("2x9x18")
    assert numpy.load("a.npz")["scores"][0, action] == pytest.approx(scores["2x9x18"])


def test_the_twin_writes_what_the_command_writes(command):
    Path("games.txt").write_text("Game 1: f5d6c3\nGame 2: e6f4c3d6\n")
    written = othello.dataset("games.txt", "a.npz", depth=3, dedupe="mirrors")
    command("dataset", "games.txt", "b.npz", "--depth", "3", "--dedupe", "mirrors")
    assert Path("a.npz").read_bytes() == Path("b.npz").read_bytes()
    othello.dataset(othello.read_games("games.txt"), "~/c.npz", depth=3.0, dedupe="mirrors")
    assert (Path.home() / "c.npz").read_bytes() == Path("b.npz").read_bytes()
    assert (written.games, written.positions, written.duplicates) == (2, 5, 4)
