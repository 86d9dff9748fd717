//! Which boards of a block hold a line, a whole word of columns at a time.

use itertools::iproduct;

use super::half::PatternClass;
use super::index::{Block, ColumnGroup, PlaneIndex};
use crate::game::{Player, cells_of};

/// The winning lines, split between the halves.
#[derive(Debug)]
pub(super) struct LineIndex {
    /// Masks of cells.
    pub lines: Vec<u64>,
    /// By the stones of X and of O in the columns' half.
    lists: Vec<Vec<ColumnFacts>>,
}

/// What is known of the columns that have the same stone counts.
#[derive(Debug)]
struct ColumnFacts {
    groups: Vec<ColumnGroup>,
    /// For each player and then each line, the columns in which the player holds all of the line
    /// that lies in their half.
    held: [Vec<u64>; 2],
}

/// A row of words for each set of one player's stones in the rows' half.
pub(super) struct RowMasks {
    player: Player,
    width: usize,
    words: Vec<u64>,
}

impl RowMasks {
    /// The masks for each lane of a row.
    #[inline(always)]
    pub(super) fn of<const LANES: usize>(&self, row: &PatternClass) -> [&[u64]; LANES] {
        let subsets = &row.subsets[self.player as usize];
        std::array::from_fn(|lane| {
            &self.words[usize::from(subsets[lane]) * self.width..][..self.width]
        })
    }
}

impl LineIndex {
    pub(super) fn new(index: &PlaneIndex, lines: Vec<u64>) -> LineIndex {
        let half = &index.columns;
        let facts = |xs, os| {
            let list = half.list([xs, os]);
            let held = |player| {
                let word = |(line, classes): (&u64, &[PatternClass])| {
                    let holds = |class: &PatternClass| {
                        line & half.cells & !class.representative.of(player) == 0
                    };
                    classes.iter().rfold(0, |word, class| word << 1 | u64::from(holds(class)))
                };
                iproduct!(&lines, list.classes.chunks(64)).map(word).collect()
            };
            ColumnFacts { groups: ColumnGroup::all(list), held: Player::BOTH.map(held) }
        };
        let with_xs = |xs| (0..=half.len() - xs).map(|os| facts(xs, os)).collect();
        LineIndex { lists: (0..=half.len()).map(with_xs).collect(), lines }
    }

    pub(super) fn column_groups(&self, block: &Block) -> &[ColumnGroup] {
        &self.facts(block).groups
    }

    fn facts(&self, block: &Block) -> &ColumnFacts {
        &self.lists[block.column_stones[0]][block.column_stones[1]]
    }

    /// The boards on which `player` has a line.
    pub(super) fn with_line(&self, index: &PlaneIndex, block: &Block, player: Player) -> RowMasks {
        self.with_line_avoiding(index, block, player, 0)
    }

    /// The boards on which one stone lies on all the lines of `player`, so that it can have come last.
    /// Boards without a line are among them.
    pub(super) fn with_last_move(
        &self,
        index: &PlaneIndex,
        block: &Block,
        player: Player,
    ) -> RowMasks {
        let mut masks = self.with_line(index, block, player);
        masks.words.iter_mut().for_each(|word| *word = !*word);
        for cell in cells_of(index.rows.cells | index.columns.cells) {
            let others = self.with_line_avoiding(index, block, player, 1 << cell);
            masks.words.iter_mut().zip(others.words).for_each(|(word, others)| *word |= !others);
        }
        masks
    }

    fn with_line_avoiding(
        &self,
        index: &PlaneIndex,
        block: &Block,
        player: Player,
        cells: u64,
    ) -> RowMasks {
        let (width, subsets) = (block.width, index.rows.subsets(block.row_stones[player as usize]));
        let mut words = vec![0; subsets.len() * width];
        for (line, held) in
            self.lines.iter().zip(self.facts(block).held[player as usize].chunks(width))
        {
            if line & cells != 0 {
                continue;
            }
            let in_rows = line & index.rows.cells;
            for (row, _) in
                words.chunks_exact_mut(width).zip(subsets).filter(|(_, own)| in_rows & !**own == 0)
            {
                row.iter_mut().zip(held).for_each(|(word, held)| *word |= held);
            }
        }
        RowMasks { player, width, words }
    }
}
