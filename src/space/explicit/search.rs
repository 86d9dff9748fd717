//! Plays every move of every unfinished position, ply by ply from the empty board.

use bitvec::prelude::*;
use rayon::prelude::*;

use super::layout::{BitScatter, MaskIndex};
use super::wins::WinningMoves;
use super::{PlyTable, PositionTable, bit};
use crate::engine::Engine;
use crate::game::{Player, Rules, Value, cells_of};
use crate::progress::Progress;
use crate::space::games::orders;
use crate::space::{Contradiction, PerValue};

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
        let mut openings = vec![PerValue::default(); cells];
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
                full: ply == cells,
            };
            let (table, endings) = round.play();
            if endings.engine_is_inconsistent {
                return Err(Contradiction(format!(
                    "at ply {ply} the engine calls a position both won and not"
                )));
            }
            // Once the first and the last move are fixed, the other stones may come in any order.
            let orders_between = orders(ply - 1) / MaskIndex::xs_at(ply - 1).max(1);
            for (games, pairs) in openings.iter_mut().zip(endings.first_and_last) {
                for result in Value::ALL {
                    games[result] += &orders_between * pairs[result];
                }
            }
            plies.push(table);
            progress.advance(slots(ply));
        }
        Ok(PositionTable { rules, layout, plies, openings })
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
    full: bool,
}

/// What is noted about the games that end at one ply.
#[derive(Clone, Copy, Default)]
struct Endings {
    /// For each first move, the pairs of a final position that holds it and another, last move.
    first_and_last: [PerValue<u64>; PositionTable::MAX_CELLS],
    engine_is_inconsistent: bool,
}

impl Endings {
    fn merge(mut self, other: Endings) -> Endings {
        for (sum, pairs) in self.first_and_last.iter_mut().zip(other.first_and_last) {
            *sum = PerValue::from_fn(|result| sum[result] + pairs[result]);
        }
        Endings {
            engine_is_inconsistent: self.engine_is_inconsistent || other.engine_is_inconsistent,
            ..self
        }
    }
}

impl PlyStep<'_> {
    fn play(&self) -> (PlyTable, Endings) {
        let rows = self.layout.rows(self.ply);
        let words_in_row = self.layout.patterns(self.ply).len().div_ceil(64);
        let [mut reached, mut won] = [(); 2].map(|()| vec![0; rows.len() * words_in_row]);
        let endings =
            (rows, reached.par_chunks_mut(words_in_row), won.par_chunks_mut(words_in_row))
                .into_par_iter()
                .fold(Endings::default, |mut endings, (&occupied, reached, won)| {
                    self.settle(occupied, &self.arrivals(occupied), reached, won, &mut endings);
                    endings
                })
                .reduce(Endings::default, Endings::merge);
        (
            PlyTable {
                words_in_row,
                reached: BitVec::from_vec(reached),
                won: BitVec::from_vec(won),
            },
            endings,
        )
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
        endings: &mut Endings,
    ) {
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
            for column in cells_of(if self.full { *reached } else { *won }) {
                let (pattern, moves) = (patterns[column], onto_cells.apply(arrivals[column]));
                let is_won = *won >> column & 1 == 1;
                endings.engine_is_inconsistent |= is_won && moves & !winning_moves(pattern) != 0;
                let result = if is_won { Value::win_for(self.mover) } else { Value::Draw };
                let last_moves = moves.count_ones();
                for first in cells_of(onto_cells.apply(pattern).into()) {
                    // Only in a game of one move is the first move also the last.
                    let clash = if self.ply == 1 { 0 } else { moves >> first & 1 };
                    endings.first_and_last[first][result] += u64::from(last_moves - clash);
                }
            }
        }
    }
}
