use crate::game::{BoardOrder, First, Player, Rules, Stones, Verdict};
use crate::predicate::FactTable;
use crate::space::{BestPlay, Contradiction, Solution};

/// What the explorer on the census page shows of every board, smallest first.
pub(crate) type ExplorerData = Vec<(Stones, ExplorerEntry)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ExplorerEntry {
    pub verdict: Verdict,
    pub best_play: Option<BestPlay>,
}

/// Only 3x3 has an explorer: on larger boards its data would outweigh every report.
pub(super) fn data(rules: Rules, table: &FactTable) -> Result<Option<ExplorerData>, Contradiction> {
    if (rules.rows(), rules.cols()) != (3, 3) {
        return Ok(None);
    }
    let solution = Solution::new(rules)?;
    let entry = |stones| ExplorerEntry {
        verdict: table.facts(stones).verdict(First::X),
        best_play: solution.best_play(stones, Player::to_move_at(stones.count())),
    };
    Ok(Some(BoardOrder::new(rules.cells()).all().map(|stones| (stones, entry(stones))).collect()))
}
