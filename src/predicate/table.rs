use rayon::prelude::*;

use super::{Facts, Lines, runs};
use crate::game::{Board, Player, Rules, Stones};

/// The facts of every board of a small size, at two look-ups a board.
///
/// A player's lines depend on that player's stones alone. So the code that judges single boards is
/// run once on each of the 2^cells sets of stones, and serves all 3^cells boards.
#[derive(Clone, Debug)]
pub(crate) struct FactTable {
    cells: usize,
    lines: Vec<Lines>,
}

impl FactTable {
    pub(crate) const MAX_CELLS: usize = 25;

    pub(crate) fn new(rules: Rules) -> FactTable {
        assert!(rules.cells() <= FactTable::MAX_CELLS, "too many sets of stones to tabulate");
        let look = |board: &mut Board, x: usize| {
            for (cell, stone) in board.cells_mut().iter_mut().enumerate() {
                *stone = (x >> cell & 1 == 1).then_some(Player::X);
            }
            Lines::of(Player::X, &runs(board), rules.k())
        };
        let masks = (0..1 << rules.cells()).into_par_iter();
        FactTable {
            cells: rules.cells(),
            lines: masks.map_init(|| Board::new(rules), look).collect(),
        }
    }

    /// The lines of a player who holds the cells in `mask`.
    #[inline]
    pub(crate) fn lines(&self, mask: u64) -> Lines {
        self.lines[mask as usize]
    }

    #[inline]
    pub(crate) fn facts(&self, Stones { x, o }: Stones) -> Facts {
        let counts = [x.count_ones() as usize, o.count_ones() as usize];
        Facts::new(self.cells, counts, [self.lines(x), self.lines(o)])
    }
}
