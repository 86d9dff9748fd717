//! Where each position stands in the table of its ply.

use crate::game::{Stones, cells_of};

/// Lists and ranks the bit masks that have a given number of bits set.
///
/// In ascending order, the masks over fewer bits come first. So one list serves both for rows, which
/// are masks over the cells, and for patterns, which are masks over the stones.
#[derive(Debug)]
pub(super) struct MaskIndex {
    cells: usize,
    by_size: Vec<Vec<u32>>,
    ranks: Vec<u32>,
}

impl MaskIndex {
    pub(super) fn new(cells: usize) -> MaskIndex {
        let mut by_size = vec![Vec::new(); cells + 1];
        let rank = |mask: u32| {
            let same_size = &mut by_size[mask.count_ones() as usize];
            same_size.push(mask);
            same_size.len() as u32 - 1
        };
        let ranks = (0..1 << cells).map(rank).collect();
        MaskIndex { cells, by_size, ranks }
    }

    /// How many stones X has after `ply` moves.
    pub(super) fn xs_at(ply: usize) -> usize {
        ply.div_ceil(2)
    }

    /// The masks over `bits` bits that have `size` of them set.
    pub(super) fn subsets(&self, bits: usize, size: usize) -> &[u32] {
        let masks = &self.by_size[size];
        // The last of them has its set bits at the top.
        &masks[..=self.rank(((1 << size) - 1) << (bits - size))]
    }

    pub(super) fn rows(&self, ply: usize) -> &[u32] {
        &self.by_size[ply]
    }

    pub(super) fn patterns(&self, ply: usize) -> &[u32] {
        self.subsets(ply, MaskIndex::xs_at(ply))
    }

    pub(super) fn rank(&self, mask: u32) -> usize {
        self.ranks[mask as usize] as usize
    }

    /// The pattern of a board, unless its stone counts are in no table.
    pub(super) fn pattern(stones: Stones) -> Option<u32> {
        let is_x = |(place, cell): (usize, usize)| (stones.x as u32 >> cell & 1) << place;
        let pattern: u32 = cells_of(stones.occupied()).enumerate().map(is_x).sum();
        (pattern.count_ones() as usize == MaskIndex::xs_at(stones.count())).then_some(pattern)
    }

    /// The row and column of a board, unless its stone counts are in no table.
    pub(super) fn locate(&self, stones: Stones) -> Option<(usize, usize)> {
        Some((self.rank(stones.occupied() as u32), self.rank(MaskIndex::pattern(stones)?)))
    }

    /// The empty cells of a row.
    pub(super) fn free(&self, occupied: u32) -> impl Iterator<Item = usize> + use<> {
        cells_of(!u64::from(occupied) & ((1 << self.cells) - 1))
    }
}

/// How many of the occupied cells come before `cell`.
pub(super) fn place(occupied: u32, cell: usize) -> usize {
    (occupied & ((1 << cell) - 1)).count_ones() as usize
}

/// Moves each bit of a pattern to a place of its own, in two look-ups and on any processor.
pub(super) struct BitScatter {
    low_bits: usize,
    low: Vec<u32>,
    high: Vec<u32>,
}

impl BitScatter {
    /// Bit `i` goes to the `i`th of the `places`.
    pub(super) fn new(places: impl Iterator<Item = usize>) -> BitScatter {
        let places: Vec<usize> = places.collect();
        let table = |places: &[usize]| {
            let mut table = Vec::with_capacity(1 << places.len());
            table.push(0);
            for place in places {
                let without = table.len();
                table.extend_from_within(..);
                table[without..].iter_mut().for_each(|mask| *mask |= 1 << place);
            }
            table
        };
        let (low, high) = places.split_at(places.len() / 2);
        BitScatter { low_bits: low.len(), low: table(low), high: table(high) }
    }

    /// Turns a pattern into the cells of X.
    pub(super) fn onto(occupied: u32) -> BitScatter {
        BitScatter::new(cells_of(occupied.into()))
    }

    #[inline]
    pub(super) fn apply(&self, pattern: u32) -> u32 {
        let pattern = pattern as usize;
        self.low[pattern & (self.low.len() - 1)] | self.high[pattern >> self.low_bits]
    }
}
