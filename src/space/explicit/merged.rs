//! Counts the games that are left when moves to symmetric positions are merged at every step: the
//! paths through the graph of classes.

use itertools::Itertools;
use rayon::prelude::*;

use super::layout::{BitScatter, place};
use super::{PositionTable, bit};
use crate::game::{Player, Symmetry, cells_of};

impl PositionTable {
    /// Beyond this, a count for each position of two plies takes gigabytes.
    pub(crate) const MAX_CELLS_TO_MERGE: usize = 16;

    /// A `u64` holds the result, which is at most the factorial of the cells.
    pub(crate) fn games_merging_symmetric_moves(&self) -> Option<u64> {
        if self.rules.cells() > PositionTable::MAX_CELLS_TO_MERGE {
            return None;
        }
        let symmetries = Symmetry::all(self.rules);
        let mut later = Vec::new();
        for ply in (0..=self.rules.cells()).rev() {
            let (rows, width) = (self.layout.rows(ply), self.layout.patterns(ply).len());
            let mut paths = vec![0; rows.len() * width];
            paths.par_chunks_mut(width).zip(rows).for_each(|(paths, &occupied)| {
                // A class is filed under its image that comes first in the table.
                if symmetries
                    .iter()
                    .all(|symmetry| symmetry.mask(occupied.into()) >= occupied.into())
                {
                    self.count_paths(&symmetries, occupied, &later, paths);
                }
            });
            later = paths;
        }
        Some(later[0])
    }

    fn count_paths(
        &self,
        symmetries: &[Symmetry],
        occupied: u32,
        later: &[u64],
        paths: &mut [u64],
    ) {
        let (reached, won) =
            self.plies[occupied.count_ones() as usize].row(self.layout.rank(occupied));
        let moves = self
            .layout
            .free(occupied)
            .map(|cell| self.classes_after(symmetries, occupied, cell))
            .collect_vec();
        let mut met = Vec::new();
        for (column, paths) in
            paths.iter_mut().enumerate().filter(|&(column, _)| bit(reached, column))
        {
            if moves.is_empty() || bit(won, column) {
                *paths = 1;
                continue;
            }
            met.clear();
            for class in moves.iter().map(|classes| classes[column]) {
                if !met.contains(&class) {
                    met.push(class);
                    *paths += later[class as usize];
                }
            }
        }
    }

    /// For each column of a row, where the class that a move on `cell` leads to is filed.
    fn classes_after(&self, symmetries: &[Symmetry], occupied: u32, cell: usize) -> Vec<u32> {
        let ply = occupied.count_ones() as usize;
        let image = |symmetry: &Symmetry| symmetry.mask((occupied | 1 << cell).into()) as u32;
        let to_first_row = symmetries.iter().min_set_by_key(|symmetry| image(symmetry));
        let row = image(to_first_row[0]);
        let row_start = self.layout.rank(row) * self.layout.patterns(ply + 1).len();
        let patterns = self.layout.patterns(ply);
        let mut classes = vec![u32::MAX; patterns.len()];
        for symmetry in to_first_row {
            let place_of = |cell: usize| place(row, symmetry.cell(cell));
            let old_stones = BitScatter::new(cells_of(occupied.into()).map(place_of));
            let new_stone = u32::from(Player::to_move_at(ply) == Player::X) << place_of(cell);
            for (class, &pattern) in classes.iter_mut().zip(patterns) {
                let column = self.layout.rank(old_stones.apply(pattern) | new_stone);
                *class = (*class).min((row_start + column) as u32);
            }
        }
        classes
    }
}
