use rayon::prelude::*;

use super::PositionTable;
use super::layout::MaskIndex;
use crate::game::{ImageTable, Status};

impl PositionTable {
    /// The classes among the `positions` of a ply, and among the `terminal` ones. By Burnside's lemma,
    /// that is the mean number of them that a symmetry leaves as they are. `others` are all but the identity.
    pub(super) fn classes(
        &self,
        others: &[ImageTable],
        ply: usize,
        positions: u128,
        terminal: u128,
    ) -> (u128, u128) {
        let (fixed, fixed_terminal) = others
            .par_iter()
            .map(|symmetry| self.fixed_by(symmetry, ply))
            .reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        let order = others.len() as u128 + 1;
        ((positions + fixed) / order, (terminal + fixed_terminal) / order)
    }

    fn fixed_by(&self, symmetry: &ImageTable, ply: usize) -> (u128, u128) {
        let is_fixed = |cells: u64| symmetry.of(cells) == cells;
        let (mut fixed, mut terminal, mut cursor) = (0, 0, self.cursor());
        for &occupied in self.occupancies(ply).iter().filter(|&&occupied| is_fixed(occupied.into()))
        {
            let boards = cursor.move_to(occupied);
            for (status, batch) in boards
                .batches(MaskIndex::xs_at(ply))
                .filter(|(status, _)| *status != Status::Impossible)
            {
                let count = batch.filter(|stones| is_fixed(stones.x)).count() as u128;
                fixed += count;
                terminal += count * u128::from(status.is_over());
            }
        }
        (fixed, terminal)
    }
}
