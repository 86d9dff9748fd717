//! Best play, worked backwards from the full board. The winner hurries and the loser delays.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use rayon::prelude::*;

use super::layout::{MaskIndex, insert};
use super::{PositionTable, bit};
use crate::engine::CounterEngine;
use crate::game::{Player, Rules, Stones, Value, cells_of};
use crate::progress::{Progress, Silent};
use crate::space::{BestPlay, Contradiction, PerValue};

/// How a position ends with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Outlook {
    pub value: Value,
    pub moves_to_end: usize,
}

/// What a position is worth to whoever moved into it: 0 for a draw, and for a win one more than the
/// cells that stay empty. So the better of two scores is the greater.
type Score = i8;

fn outlook(score: Score, ply: usize, cells: usize) -> Outlook {
    let to_move = Player::to_move_at(ply);
    let value = match score.cmp(&0) {
        Ordering::Greater => Value::win_for(to_move.opponent()),
        Ordering::Equal => Value::Draw,
        Ordering::Less => Value::win_for(to_move),
    };
    let left_empty = usize::from(score.unsigned_abs()).saturating_sub(1);
    Outlook { value, moves_to_end: cells - left_empty - ply }
}

/// The statistics of best play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ValueCounts {
    /// The value of the empty board, and after each first move.
    pub value: Value,
    pub openings: Vec<Value>,
    /// How many positions of each ply have each value.
    pub by_ply: Vec<PerValue<u64>>,
    /// How many positions have each outlook.
    pub endings: BTreeMap<Outlook, u64>,
}

impl PositionTable {
    /// Solves every position, with only two plies in memory at a time.
    pub(crate) fn best_play(&self, progress: &dyn Progress) -> ValueCounts {
        let cells = self.rules.cells();
        let positions = |ply: usize| self.plies[ply].reached.count_ones() as u64;
        progress.start("solving", (0..=cells).map(positions).sum(), "positions");
        let mut by_ply = vec![PerValue::default(); cells + 1];
        let (mut endings, mut openings) = (BTreeMap::new(), Vec::new());
        let mut scores = Vec::new();
        for ply in (0..=cells).rev() {
            scores = self.scores(ply, &scores);
            for (score, count) in self.tally(ply, &scores) {
                let outlook = outlook(score, ply, cells);
                by_ply[ply][outlook.value] += count;
                *endings.entry(outlook).or_default() += count;
            }
            if ply == 1 {
                openings = scores.iter().map(|&score| outlook(score, ply, cells).value).collect();
            }
            progress.advance(by_ply[ply].total());
        }
        ValueCounts { value: outlook(scores[0], 0, cells).value, openings, by_ply, endings }
    }

    /// The table of scores of a ply, from that of the next. Unreached slots hold no meaning, and no
    /// reached position depends on them.
    fn scores(&self, ply: usize, later: &[Score]) -> Vec<Score> {
        let (layout, cells) = (&self.layout, self.rules.cells());
        let step = (ply < cells).then(|| (layout.step(ply), layout.patterns(ply + 1).len()));
        let (rows, width) = (layout.rows(ply), layout.patterns(ply).len());
        let mut scores = vec![0; rows.len() * width];
        scores.par_chunks_mut(width).zip(rows).for_each(|(scores, &occupied)| {
            if let Some((step, later_width)) = &step {
                scores.fill(Score::MAX);
                for cell in layout.free(occupied) {
                    let replies = &later[layout.rank(occupied | 1 << cell) * later_width..];
                    for (score, &column) in scores.iter_mut().zip(step.columns(occupied, cell)) {
                        *score = (*score).min(-replies[column as usize]);
                    }
                }
            }
            let (_, won) = self.plies[ply].row(layout.rank(occupied));
            for (scores, &won) in scores.chunks_mut(64).zip(won) {
                cells_of(won).for_each(|column| scores[column] = (cells - ply + 1) as Score);
            }
        });
        scores
    }

    /// The scores that the positions of a ply have, and how many have each.
    fn tally(&self, ply: usize, scores: &[Score]) -> impl Iterator<Item = (Score, u64)> + use<> {
        let count_row = |mut counts: Vec<u64>, (row, scores): (usize, &[Score])| {
            let (reached, _) = self.plies[ply].row(row);
            for (column, &score) in scores.iter().enumerate() {
                counts[usize::from(score as u8)] += u64::from(bit(reached, column));
            }
            counts
        };
        let rows = scores.par_chunks(self.layout.patterns(ply).len()).enumerate();
        let parts: Vec<Vec<u64>> = rows.fold(|| vec![0; 256], count_row).collect();
        (Score::MIN..=Score::MAX)
            .map(move |score| {
                (score, parts.iter().map(|counts| counts[usize::from(score as u8)]).sum())
            })
            .filter(|&(_, count)| count > 0)
    }
}

/// Best play in each position of a small board, for games that X starts.
#[derive(Debug)]
pub(crate) struct Solution {
    space: PositionTable,
    scores: Vec<Vec<Score>>,
}

impl Solution {
    /// It keeps a byte for each position: 10 MB at this size.
    pub(crate) const MAX_CELLS: usize = 16;

    /// Searches and solves a board of up to [`Solution::MAX_CELLS`] cells.
    pub(crate) fn new(rules: Rules) -> Result<Solution, Contradiction> {
        assert!(rules.cells() <= Solution::MAX_CELLS, "too many positions to keep");
        let space = PositionTable::search::<CounterEngine>(rules, &Silent)?;
        let mut scores: Vec<Vec<Score>> = Vec::new();
        for ply in (0..=rules.cells()).rev() {
            scores.push(space.scores(ply, scores.last().map_or(&[], Vec::as_slice)));
        }
        scores.reverse();
        Ok(Solution { space, scores })
    }

    /// The positions themselves.
    pub(crate) fn space(&self) -> &PositionTable {
        &self.space
    }

    /// How the position ends with best play, if it is reachable.
    pub(crate) fn outlook(&self, stones: Stones) -> Option<Outlook> {
        let PositionTable { layout, plies, rules, .. } = &self.space;
        let (ply, (row, column)) = (stones.count(), layout.locate(stones)?);
        let score = self.scores[ply][row * layout.patterns(ply).len() + column];
        bit(plies[ply].row(row).0, column).then(|| outlook(score, ply, rules.cells()))
    }

    /// Best play with `mover` to move, whoever started. `None` if no game gets there.
    pub(crate) fn best_play(&self, stones: Stones, mover: Player) -> Option<BestPlay> {
        if mover != Player::to_move_at(stones.count()) {
            let swapped = self.best_play(Stones { x: stones.o, o: stones.x }, mover.opponent());
            return swapped.map(BestPlay::with_colours_swapped);
        }
        let Outlook { value, moves_to_end } = self.outlook(stones)?;
        let mut play = BestPlay { moves_to_end, ..BestPlay::ended_in(value) };
        if moves_to_end == 0 {
            return Some(play);
        }
        let PositionTable { layout, rules, .. } = &self.space;
        let (occupied, ply, pattern) =
            (stones.occupied() as u32, stones.count(), MaskIndex::pattern(stones)?);
        let (replies, width) = (&self.scores[ply + 1], layout.patterns(ply + 1).len());
        for (free_before, cell) in layout.free(occupied).enumerate() {
            let column = layout.rank(insert(pattern, cell - free_before, mover));
            let score = replies[layout.rank(occupied | 1 << cell) * width + column];
            play.moves[outlook(score, ply + 1, rules.cells()).value] |= 1 << cell;
        }
        Some(play)
    }
}
