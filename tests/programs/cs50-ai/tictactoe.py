from functools import cache

X, O, EMPTY = "X", "O", None
CELLS = [(i, j) for i in range(3) for j in range(3)]


def initial_state():
    return [[EMPTY] * 3 for _ in range(3)]


def player(board):
    return X if len(actions(board)) % 2 else O


def actions(board):
    return {(i, j) for i, j in CELLS if board[i][j] is EMPTY}


def result(board, action):
    if action not in actions(board):
        raise ValueError("no such move")
    after = [list(row) for row in board]
    after[action[0]][action[1]] = player(board)
    return after


def winner(board):
    diagonals = [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    lines = [*board, *zip(*board), *diagonals]
    return next((a for a, b, c in lines if a and a == b == c), None)


def terminal(board):
    return bool(winner(board)) or not actions(board)


def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]


@cache
def search(board):
    if terminal(board):
        return utility(board), None
    choose = max if player(board) == X else min
    return choose((search(frozen(result(board, move)))[0], move) for move in actions(board))


def frozen(board):
    return tuple(map(tuple, board))


def minimax(board):
    return search(frozen(board))[1]
