class Solution:
    def validTicTacToe(self, board: list[str]) -> bool:
        cells = "".join(board)
        if cells.count("X") - cells.count("O") not in (0, 1):
            return False

        columns = [cells[start::3] for start in range(3)]
        diagonals = [cells[0::4], cells[2:7:2]]
        lines = board + columns + diagonals
        return not ("XXX" in lines and "OOO" in lines)
