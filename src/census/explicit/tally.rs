//! The cross-check: a visit to every board, to note its facts beside its true status.

use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use crate::census::groups::{Group, Groups, Member};
use crate::census::{Formula, PredicateCheck};
use crate::game::{Rules, Status, Stones};
use crate::predicate::{FactTable, Facts, Lines};
use crate::progress::Progress;
use crate::space::Contradiction;
use crate::space::explicit::PositionTable;

pub(super) struct BoardVisit<'a> {
    space: &'a PositionTable,
    table: &'a FactTable,
    pub groups: Groups,
}

/// Boards by their true status, and then by `kind`.
type KindCounts = [[u64; KINDS]; 8];

const KINDS: usize = Lines::ALL.len().pow(2);

fn kind(x: Lines, o: Lines) -> usize {
    x as usize * Lines::ALL.len() + o as usize
}

/// Counts up to 255 boards by `kind`. The counts are the bytes of one number, which stays in registers:
/// a count in memory would make each board wait for the one before.
#[inline]
fn count_kinds(table: &FactTable, batch: impl Iterator<Item = Stones>) -> [u8; KINDS] {
    const ONE_OF: [u128; KINDS] = {
        let (mut ones, mut kind) = ([0; KINDS], 0);
        while kind < KINDS {
            ones[kind] = 1 << (8 * kind);
            kind += 1;
        }
        ones
    };
    batch
        .map(|Stones { x, o }| ONE_OF[kind(table.lines(x), table.lines(o))])
        .sum::<u128>()
        .to_le_bytes()
}

const TRUTHS: [Status; 6] = [
    Status::XToMove,
    Status::OToMove,
    Status::XWon,
    Status::OWon,
    Status::Drawn,
    Status::Impossible,
];

impl<'a> BoardVisit<'a> {
    pub(super) fn of_every_board(
        rules: Rules,
        space: &'a PositionTable,
        table: &'a FactTable,
        progress: &dyn Progress,
    ) -> BoardVisit<'a> {
        progress.start("cross-checking", 3u64.pow(rules.cells() as u32), "boards");
        let groups = (0..=rules.cells()).flat_map(|stones| {
            let groups = visit(rules, space, table, stones);
            progress.advance(groups.iter().map(|group| group.boards as u64).sum());
            groups
        });
        BoardVisit { space, table, groups: Groups::new(rules, groups) }
    }

    pub(super) fn check(
        &self,
        formula: &dyn Formula,
        most: usize,
    ) -> Result<PredicateCheck, Contradiction> {
        self.groups.check(formula, most, |groups, room| Ok(self.smallest(groups, room)))
    }

    /// The `most` smallest boards of some groups with equally many stones.
    fn smallest(&self, groups: &[&Group], most: usize) -> Vec<Member> {
        let members = |&occupied: &u32| {
            let (boards, mut members) = (self.space.boards_on(occupied), Vec::new());
            for group in groups {
                let has_lines = |&Stones { x, o }: &Stones| {
                    (self.table.lines(x), self.table.lines(o)) == (group.facts.x, group.facts.o)
                };
                for (_, batch) in
                    boards.batches(group.stones[0]).filter(|(truth, _)| *truth == group.truth)
                {
                    members.extend(
                        batch.filter(has_lines).map(|stones| (stones, group.is_reachable())),
                    );
                }
            }
            members
        };
        let keep_smallest = |mut kept: Vec<_>, more: Vec<_>| {
            kept.extend(more);
            if kept.len() > 2 * most {
                kept.select_nth_unstable(most);
                kept.truncate(most);
            }
            kept
        };
        let occupancies = self.space.occupancies(groups[0].ply());
        let kept = occupancies.par_iter().map(members).reduce(Vec::new, keep_smallest);
        kept.into_iter().k_smallest(most).collect()
    }
}

/// Visits every board that has this many `stones`.
fn visit(rules: Rules, space: &PositionTable, table: &FactTable, stones: usize) -> Vec<Group> {
    let count_boards = |mut by_xs: Vec<KindCounts>, &occupied: &u32| {
        let boards = space.boards_on(occupied);
        for (xs, counts) in by_xs.iter_mut().enumerate() {
            boards.batches(xs).for_each(|(truth, batch)| {
                for (sum, count) in counts[truth as usize].iter_mut().zip(count_kinds(table, batch))
                {
                    *sum += u64::from(count);
                }
            });
        }
        by_xs
    };
    let nothing = || vec![KindCounts::default(); stones + 1];
    let parts: Vec<_> = space.occupancies(stones).par_iter().fold(nothing, count_boards).collect();
    let group = |(xs, x, o, truth): (usize, Lines, Lines, Status)| {
        let boards: u64 = parts.iter().map(|part| part[xs][truth as usize][kind(x, o)]).sum();
        let stones = [xs, stones - xs];
        Group {
            stones,
            facts: Facts::new(rules.cells(), stones, [x, o]),
            truth,
            boards: boards.into(),
        }
    };
    iproduct!(0..=stones, Lines::ALL, Lines::ALL, TRUTHS)
        .map(group)
        .filter(|group| group.boards > 0)
        .collect()
}
