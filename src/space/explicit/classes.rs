use rayon::prelude::*;

use super::PositionTable;
use super::layout::MaskIndex;
use crate::game::{Status, Symmetry};

impl PositionTable {
    /// The classes among the `positions` of a ply, and among the `terminal` ones. By Burnside's lemma,
    /// that is the mean number of them that a symmetry leaves as they are.
    pub(super) fn classes(&self, ply: usize, positions: u128, terminal: u128) -> (u128, u128) {
        let symmetries = Symmetry::all(self.rules);
        let (fixed, fixed_terminal) = symmetries[1..]
            .par_iter()
            .map(|symmetry| self.fixed_by(symmetry, ply))
            .reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        let order = symmetries.len() as u128;
        ((positions + fixed) / order, (terminal + fixed_terminal) / order)
    }

    fn fixed_by(&self, symmetry: &Symmetry, ply: usize) -> (u128, u128) {
        let (mut fixed, mut terminal) = (0, 0);
        for &occupied in
            self.occupancies(ply).iter().filter(|&&occupied| symmetry.fixes(occupied.into()))
        {
            let boards = self.boards_on(occupied);
            for (status, batch) in boards
                .batches(MaskIndex::xs_at(ply))
                .filter(|(status, _)| *status != Status::Impossible)
            {
                let count = batch.filter(|stones| symmetry.fixes(stones.x)).count() as u128;
                fixed += count;
                terminal += count * u128::from(status.is_over());
            }
        }
        (fixed, terminal)
    }
}
