//! Plays every move of every unfinished position, ply by ply from the empty board.

use bitvec::prelude::*;
use rayon::prelude::*;

use super::layout::{BitScatter, MaskIndex};
use super::wins::WinningMoves;
use super::{PlyTable, PositionTable, bit};
use crate::engine::Engine;
use crate::game::{Player, Rules, cells_of};
use crate::progress::Progress;
use crate::space::Contradiction;

impl PositionTable {
    /// Finds the positions, on a board of up to [`PositionTable::MAX_CELLS`] cells.
    pub(crate) fn search<E: Engine>(
        rules: Rules,
        progress: &dyn Progress,
    ) -> Result<PositionTable, Contradiction> {
        let cells = rules.cells();
        assert!(cells <= PositionTable::MAX_CELLS, "too many cells for explicit search");
        let layout = MaskIndex::new(cells);
        let slots = |ply: usize| (layout.rows(ply).len() * layout.patterns(ply).len()) as u64;
        progress.start("searching", (1..=cells).map(slots).sum(), "boards");

        let wins = Player::BOTH.map(|player| WinningMoves::ask::<E>(rules, player));
        let empty_board = PlyTable {
            words_in_row: 1,
            reached: BitVec::from_element(1),
            won: BitVec::from_element(0),
        };
        let mut plies = vec![empty_board];
        for ply in 1..=cells {
            let mover = Player::to_move_at(ply - 1);
            let before = &plies[ply - 1];
            let sources = IncomingMove::all_into(&layout, ply, before.words_in_row);
            let round = PlyStep {
                layout: &layout,
                wins: &wins[mover as usize],
                before,
                sources,
                mover,
                ply,
            };
            let (table, is_consistent) = round.play();
            if !is_consistent {
                return Err(Contradiction(format!(
                    "at ply {ply} the engine calls a position both won and not"
                )));
            }
            plies.push(table);
            progress.advance(slots(ply));
        }
        Ok(PositionTable { rules, layout, plies })
    }
}

/// One move that leads to a column, from one of the rows that lack one of its stones.
#[derive(Clone, Copy)]
struct IncomingMove {
    /// The moved stone, as a bit of a pattern.
    stone: u32,
    /// Where the position before the move stands, with those rows laid end to end.
    position: u32,
}

impl IncomingMove {
    /// The moves into each column of a ply in turn: one for each stone of the mover.
    fn all_into(layout: &MaskIndex, ply: usize, words_in_row_before: usize) -> Vec<IncomingMove> {
        let mover_has_xs = Player::to_move_at(ply - 1) == Player::X;
        let into_column = |&pattern: &u32| {
            let own = if mover_has_xs { pattern } else { !pattern & ((1 << ply) - 1) };
            cells_of(own.into()).map(move |place| {
                let stone = 1 << place;
                let column = layout.rank(pattern & (stone - 1) | pattern >> (place + 1) << place);
                IncomingMove { stone, position: (place * words_in_row_before * 64 + column) as u32 }
            })
        };
        layout.patterns(ply).iter().flat_map(into_column).collect()
    }
}

/// The moves that lead into one ply.
struct PlyStep<'a> {
    layout: &'a MaskIndex,
    wins: &'a WinningMoves,
    before: &'a PlyTable,
    sources: Vec<IncomingMove>,
    mover: Player,
    ply: usize,
}

impl PlyStep<'_> {
    /// Also says whether the engine's wins are the same whichever move came last.
    fn play(&self) -> (PlyTable, bool) {
        let rows = self.layout.rows(self.ply);
        let words_in_row = self.layout.patterns(self.ply).len().div_ceil(64);
        let [mut reached, mut won] = [(); 2].map(|()| vec![0; rows.len() * words_in_row]);
        let is_consistent =
            (rows, reached.par_chunks_mut(words_in_row), won.par_chunks_mut(words_in_row))
                .into_par_iter()
                .all(|(&occupied, reached, won)| self.settle(occupied, &self.arrivals(occupied), reached, won));
        let [reached, won] = [reached, won].map(BitVec::from_vec);
        (PlyTable { words_in_row, reached, won }, is_consistent)
    }

    /// For each column of a row, the stones whose move leads there from an unfinished position.
    fn arrivals(&self, occupied: u32) -> Vec<u32> {
        let mut unfinished = Vec::with_capacity(self.ply * self.before.words_in_row);
        for cell in cells_of(occupied.into()) {
            let (reached, won) = self.before.row(self.layout.rank(occupied ^ 1 << cell));
            unfinished.extend(reached.iter().zip(won).map(|(reached, won)| reached & !won));
        }
        let played = |source: &IncomingMove| {
            source.stone * u32::from(bit(&unfinished, source.position as usize))
        };
        let stones_of_mover = self.ply.div_ceil(2);
        self.sources
            .chunks_exact(stones_of_mover)
            .map(|sources| sources.iter().map(played).sum())
            .collect()
    }

    /// Marks the positions of a row that moves arrived at, and those that the moves won.
    fn settle(
        &self,
        occupied: u32,
        arrivals: &[u32],
        reached: &mut [u64],
        won: &mut [u64],
    ) -> bool {
        let mut is_consistent = true;
        let onto_cells = BitScatter::onto(occupied);
        let x_to_mover = if self.mover == Player::X { 0 } else { occupied };
        let words = self.layout.patterns(self.ply).chunks(64).zip(arrivals.chunks(64));
        for (((patterns, arrivals), reached), won) in words.zip(reached).zip(won) {
            let winning_moves =
                |pattern| self.wins.last_moves(onto_cells.apply(pattern) ^ x_to_mover);
            (*reached, *won) = patterns.iter().zip(arrivals).rfold(
                (0, 0),
                |(reached, won), (&pattern, &stones)| {
                    let wins = onto_cells.apply(stones) & winning_moves(pattern) != 0;
                    (reached << 1 | u64::from(stones != 0), won << 1 | u64::from(wins))
                },
            );
            is_consistent &= cells_of(*won).all(|column| onto_cells.apply(arrivals[column]) & !winning_moves(patterns[column]) == 0);
        }
        is_consistent
    }
}
