//! A game with functions of many shapes, and a crate that is not installed.

use std::io;

use canvas::draw;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    X,
    O,
}

enum Outcome {
    Won(Side),
    Open,
}

struct Move {
    row: usize,
    col: usize,
}

struct Game {
    cells: Vec<Vec<Option<Side>>>,
}

fn won<T: PartialEq>(at: impl Fn(usize) -> T, mark: T) -> bool {
    let mut lines = b"012345678036147258048246".chunks(3);
    lines.any(|line| line.iter().all(|cell| at(usize::from(cell - b'0')) == mark))
}

fn wins(cells: &[char; 10], last: u8) -> bool {
    won(|cell| cells[cell + 1], cells[usize::from(last)])
}

fn asks(_: &str) -> bool {
    io::stdin().read_line(&mut String::new()).is_ok()
}

impl Game {
    fn outcome(&self) -> Outcome {
        let has = |side: &Side| won(|cell| self.cells[cell / 3][cell % 3], Some(*side));
        [Side::X, Side::O].into_iter().find(has).map_or(Outcome::Open, Outcome::Won)
    }

    fn search(&mut self, me: Side) -> (i32, Option<Move>) {
        if let Outcome::Won(_) = self.outcome() {
            return (-1, None);
        }
        let mut best = (0, None);
        for (row, col) in (0..9).map(|cell| (cell / 3, cell % 3)) {
            if self.cells[row][col].is_none() && best.0 < 1 {
                self.cells[row][col] = Some(me);
                let value = -self.search(if me == Side::X { Side::O } else { Side::X }).0;
                self.cells[row][col] = None;
                if best.1.is_none() || value > best.0 {
                    best = (value, Some(Move { row, col }));
                }
            }
        }
        best
    }

    fn play(&mut self, me: Side) {
        let Move { row, col } = self.search(me).1.unwrap();
        self.cells[row][col] = Some(me);
    }
}

fn main() {
    draw(Game { cells: vec![vec![None; 3]; 3] });
}
