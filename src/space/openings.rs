//! The games that follow each first move, from counts of the positions that have no line.
//!
//! Such a position is reached by its stones in every order. So the games from an opening that end at a
//! ply are those that get there, less those that go on.

use bitvec::prelude::*;
use num_bigint::BigUint;

use super::PerValue;
use super::games::orders;
use super::lines::winning_lines;
use crate::engine::CounterEngine;
use crate::game::{Player, Rules, Value, cells_of};

/// The memory that [`games_by_opening`] takes: a count and a bit for each set of cells.
pub(super) fn bytes_needed(rules: Rules) -> u64 {
    (33 << rules.cells()) / 8
}

/// For each first move, the games by result.
pub(super) fn games_by_opening(rules: Rules) -> Vec<PerValue<BigUint>> {
    let (cells, without_line) = (rules.cells(), positions_without_line(rules));
    let of_opening = |cell: usize| {
        let (mut games, mut arriving) = (PerValue::<BigUint>::default(), BigUint::from(1u8));
        for (ply, positions) in without_line.iter().enumerate().skip(1) {
            let unwon = orders(ply) / ply.div_ceil(2) * positions[cell];
            games[Value::win_for(Player::to_move_at(ply - 1))] += arriving - &unwon;
            arriving = &unwon * (cells - ply);
            games[Value::Draw] = unwon;
        }
        games
    };
    (0..cells).map(of_opening).collect()
}

/// For each ply and cell, the positions without a line in which X holds that cell.
fn positions_without_line(rules: Rules) -> Vec<Vec<u64>> {
    let cells = rules.cells();
    let mut counts = vec![0; 1 << cells];
    for line in winning_lines::<CounterEngine>(rules, Player::X) {
        counts[line as usize] = 1;
    }
    sum_over_subsets(&mut counts);
    let word = |counts: &[u32]| counts.iter().rfold(0, |word, &lines| word << 1 | u64::from(lines == 0));
    let has_no_line = BitVec::<u64, Lsb0>::from_vec(counts.chunks(64).map(word).collect());
    let sets_without_line = |size| sets_of_size(cells, size).filter(|&set| has_no_line[set]);

    let mut positions = vec![vec![0; cells]; cells + 1];
    for (os, plies) in positions.chunks_mut(2).enumerate() {
        counts.fill(0);
        sets_without_line(os).for_each(|o| counts[o] = 1);
        sum_over_subsets(&mut counts);
        for (by_cell, xs) in plies.iter_mut().zip(os..) {
            for x in sets_without_line(xs) {
                let ways_for_o = u64::from(counts[counts.len() - 1 - x]);
                cells_of(x as u64).for_each(|cell| by_cell[cell] += ways_for_o);
            }
        }
    }
    positions
}

/// The masks over `cells` bits that have `size` of them set, in ascending order (Gosper's hack).
fn sets_of_size(cells: usize, size: usize) -> impl Iterator<Item = usize> {
    let next = |&set: &usize| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << size) - 1), next).take_while(move |set| set >> cells == 0)
}

/// Replaces the count of each set, whose mask is its index, with the sum over its subsets.
fn sum_over_subsets(counts: &mut [u32]) {
    const FITS_IN_CACHE: usize = 1 << 13;
    #[inline(always)]
    fn add_lower_halves(counts: &mut [u32], half: usize) {
        for pair in counts.chunks_exact_mut(2 * half) {
            let (without, with) = pair.split_at_mut(half);
            with.iter_mut().zip(without).for_each(|(with, without)| *with += *without);
        }
    }
    let half = counts.len() / 2;
    if counts.len() > FITS_IN_CACHE {
        let (without, with) = counts.split_at_mut(half);
        rayon::join(|| sum_over_subsets(without), || sum_over_subsets(with));
        return add_lower_halves(counts, half);
    }
    // With constant lengths the compiler unrolls the short loops.
    add_lower_halves(counts, 1);
    add_lower_halves(counts, 2);
    add_lower_halves(counts, 4);
    add_lower_halves(counts, 8);
    (4..counts.len().ilog2()).for_each(|bit| add_lower_halves(counts, 1 << bit));
}
