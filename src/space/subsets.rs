//! Counting over all sets of cells at once. A set is a bit mask, and the index of its count.

/// The masks over `cells` bits that have `size` of them set, in ascending order (Gosper's hack).
pub(super) fn sets_of_size(cells: usize, size: usize) -> impl Iterator<Item = usize> {
    let next = |&set: &usize| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << size) - 1), next).take_while(move |set| set >> cells == 0)
}

/// Replaces the count of each set with the sum over its subsets.
pub(crate) fn sum_over_subsets(counts: &mut [u32]) {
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
