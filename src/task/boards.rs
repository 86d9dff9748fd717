//! The boards that a problem asks about, from the smallest up.

use std::ops::Range;

use itertools::Either;

use super::case::Coverage;
use super::sample;
use crate::game::{Board, BoardOrder, First, Rules, Stones, Verdict};
use crate::predicate::FactTable;
use crate::problem::{Problem, Scope};

/// Up to this many cells, every board is tried.
const MAX_EXHAUSTIVE_CELLS: usize = 16;

pub(super) enum BoardSet {
    Every(EveryBoard),
    /// Boards built to cover a size that is too large to exhaust.
    Sample {
        boards: Vec<(Board, Verdict)>,
        seed: u64,
    },
}

impl BoardSet {
    pub(super) fn new(problem: &Problem, seed: u64) -> BoardSet {
        if problem.rules.cells() <= MAX_EXHAUSTIVE_CELLS {
            return BoardSet::Every(EveryBoard::new(problem));
        }
        let mut boards = sample::boards(problem.rules, problem.first, seed);
        boards.retain(|&(_, verdict)| problem.scope.contains(verdict));
        BoardSet::Sample { boards, seed }
    }

    pub(super) fn len(&self) -> usize {
        match self {
            BoardSet::Every(every) => every.len(),
            BoardSet::Sample { boards, .. } => boards.len(),
        }
    }

    pub(super) fn coverage(&self) -> Coverage {
        match *self {
            BoardSet::Every(_) => Coverage::Complete,
            BoardSet::Sample { seed, .. } => Coverage::Sample { seed },
        }
    }

    pub(super) fn board(&self, index: usize) -> Board {
        match self {
            BoardSet::Every(every) => every.order.nth(every.rank(index)).to_board(every.rules),
            BoardSet::Sample { boards, .. } => boards[index].0.clone(),
        }
    }

    pub(super) fn verdicts(&self, range: Range<usize>) -> Vec<Verdict> {
        match self {
            BoardSet::Every(every) => {
                every.stones(range).map(|stones| every.verdict(stones)).collect()
            }
            BoardSet::Sample { boards, .. } => {
                boards[range].iter().map(|&(_, verdict)| verdict).collect()
            }
        }
    }
}

/// Every board in scope. The boards are made as they are needed.
pub(super) struct EveryBoard {
    rules: Rules,
    first: First,
    pub order: BoardOrder,
    facts: FactTable,
    /// The ranks of the boards in scope, unless all are.
    in_scope: Option<Vec<u32>>,
}

impl EveryBoard {
    fn new(problem: &Problem) -> EveryBoard {
        let &Problem { rules, first, scope, .. } = problem;
        let (order, facts) = (BoardOrder::new(rules.cells()), FactTable::new(rules));
        let mut every = EveryBoard { rules, first, order, facts, in_scope: None };
        if scope != Scope::All {
            let ranked = (0..).zip(every.order.all());
            let in_scope = ranked.filter(|&(_, stones)| scope.contains(every.verdict(stones)));
            every.in_scope = Some(in_scope.map(|(rank, _)| rank).collect());
        }
        every
    }

    pub(super) fn len(&self) -> usize {
        self.in_scope.as_ref().map_or(self.order.len() as usize, Vec::len)
    }

    /// The rank of a board in scope among all boards of its size.
    pub(super) fn rank(&self, index: usize) -> u64 {
        self.in_scope.as_ref().map_or(index as u64, |ranks| ranks[index].into())
    }

    pub(super) fn stones(&self, range: Range<usize>) -> impl Iterator<Item = Stones> {
        match &self.in_scope {
            None => Either::Left(self.order.range(range.start as u64..range.end as u64)),
            Some(_) => Either::Right(range.map(|index| self.order.nth(self.rank(index)))),
        }
    }

    fn verdict(&self, stones: Stones) -> Verdict {
        self.facts.facts(stones).verdict(self.first)
    }
}
