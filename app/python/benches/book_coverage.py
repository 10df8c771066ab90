"""How many of the first moves of some games have a value in the configured book.

python book_coverage.py GAMES
"""

import sys

import othello


def main(games: str) -> None:
    has_value: dict[tuple[othello.Board, str], bool] = {}
    known, played = [0] * 20, [0] * 20
    for game in othello.read_games(games):
        board = othello.Board()
        for number, move in enumerate(game.moves[:20]):
            if (board, move) not in has_value:
                has_value[board, move] = any(it.move == move for it in othello.book_values(board))
            known[number] += has_value[board, move]
            played[number] += 1
            board = board.play(move)
    for moves in 12, 20:
        print(f"first {moves} moves: {sum(known[:moves]) / sum(played[:moves]):.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
