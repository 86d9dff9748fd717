// A game with functions of many shapes, and a library that is not installed.
#include <Window/Graphics.hpp>
#include <array>
#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;
using namespace window;

enum class Cell { Empty, X, O };

template <class At, class Mark> bool won(At at, Mark mark) {
  const string lines = "012345678036147258048246";
  for (int i = 0; i < 24; i += 3)
    if (at(lines[i] - '0') == mark && at(lines[i + 1] - '0') == mark && at(lines[i + 2] - '0') == mark) return true;
  return false;
}

bool wins(const vector<string> &rows, char mark) {
  return won([&](int i) { return rows[i / 3][i % 3]; }, mark);
}

bool wins(map<char, string> &cells, char last) {
  return won([&](int i) { return cells['1' + i]; }, cells[last]);
}

class Game {
  array<array<Cell, 3>, 3> cells;
  Canvas canvas;
  struct Move { int row, col; };

  bool has(Cell side) const {
    return won([&](int i) { return cells[i / 3][i % 3]; }, side);
  }
  Cell winner() const { return has(Cell::X) ? Cell::X : has(Cell::O) ? Cell::O : Cell::Empty; }

  int search(Cell me, Move &best) {
    int top = -2;
    Move ignored;
    if (winner() != Cell::Empty) return -1;
    for (int i = 0; i < 9 && top < 1; i++) {
      Cell &cell = cells[i / 3][i % 3];
      if (cell != Cell::Empty) continue;
      cell = me;
      int value = -search(me == Cell::X ? Cell::O : Cell::X, ignored);
      cell = Cell::Empty;
      if (value > top) top = value, best = {i / 3, i % 3};
    }
    return top == -2 ? 0 : top;
  }
  Move best(Cell me) {
    Move move;
    search(me, move);
    return move;
  }

 public:
  void show() { canvas.draw(cells); }
};

int main() { Game().show(); }
