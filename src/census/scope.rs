//! What a census did and did not compute, in words that every report shares.

use super::{Census, Method};
use crate::space::explicit::PositionTable;

impl Census {
    pub(crate) fn method_in_words(&self) -> String {
        let walk = if self.walked { ", and every game replayed on two engines" } else { "" };
        format!("{} search{walk}", self.method.name())
    }

    /// One sentence for each kind of figure that is missing, with what would give it.
    pub(crate) fn omissions(&self) -> Vec<String> {
        let by_explicit = |most_cells: usize| match self.rules.cells() <= most_cells {
            true => "--method explicit gives that".to_owned(),
            false => format!("--method explicit gives that for up to {most_cells} cells"),
        };
        let merged = self.play.as_ref().and_then(|play| play.games_merging_symmetric_moves);
        let most = Method::Explicit.max_cells();
        [
            (self.play.is_none(), "best play, openings and endings", by_explicit(most)),
            (
                merged.is_none(),
                "games merging symmetric moves",
                by_explicit(PositionTable::MAX_CELLS_TO_MERGE),
            ),
            (
                self.classes().is_none(),
                "symmetry classes",
                "a --size of up to 25 cells gives that".to_owned(),
            ),
            (self.games_up_to_symmetry.is_none(), "games up to symmetry", by_explicit(most)),
        ]
        .into_iter()
        .filter(|(missing, ..)| *missing)
        .map(|(_, what, remedy)| format!("Not computed: {what}; {remedy}."))
        .collect()
    }
}
