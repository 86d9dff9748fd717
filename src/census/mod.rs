//! A ground truth and some predicates in, one [`Census`] out.
//!
//! This is the only place where the two sides meet: `space` knows what moves can reach, `predicate`
//! says what looks reachable, and each board is counted by whether they agree.

mod check;
mod explicit;
mod groups;
mod plan;
mod request;
mod scope;
mod symbolic;

use std::collections::BTreeMap;

use num_bigint::BigUint;

pub(crate) use self::check::{Formula, MisjudgedBoard, PredicateCheck};
pub(crate) use self::explicit::{ExplorerData, ExplorerEntry};
pub(crate) use self::plan::{CensusError, CensusPlan, Method};
pub(crate) use self::request::CensusRequest;
use crate::game::{Reason, Rules, Value};
use crate::progress::Progress;
use crate::space::explicit::ValueCounts;
use crate::space::{Contradiction, GameCounts, PerValue, PlyCount};

/// Everything that one run found. Every report is made from this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Census {
    pub rules: Rules,
    pub method: Method,
    /// One entry for every ply from 0 to the number of cells.
    pub plies: Vec<PlyCount>,
    pub games: GameCounts,
    pub games_up_to_symmetry: Option<BigUint>,
    /// How many boards are impossible for each reason. Every reason has an entry.
    pub reasons: BTreeMap<Reason, u128>,
    /// One for each predicate, in the order of the plan.
    pub checks: Vec<PredicateCheck>,
    pub play: Option<SolvedFigures>,
    pub explorer: Option<ExplorerData>,
    /// Whether every single game was also played, on both engines.
    pub walked: bool,
}

/// What only explicit search finds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SolvedFigures {
    pub best: ValueCounts,
    /// The games that follow each first move.
    pub openings: Vec<PerValue<BigUint>>,
    pub games_merging_symmetric_moves: Option<u64>,
}

impl Census {
    fn take(plan: &CensusPlan<'_>, progress: &dyn Progress) -> Result<Census, CensusError> {
        plan.check_size()?;
        let census = match plan.method {
            Method::Explicit => explicit::take(plan, progress)?,
            Method::Symbolic => symbolic::take(plan, progress)?,
        };
        census.check_totals()?;
        Ok(census)
    }

    /// Adds what follows from the counts, whichever method found them.
    fn new(
        plan: &CensusPlan<'_>,
        plies: Vec<PlyCount>,
        reasons: BTreeMap<Reason, u128>,
        checks: Vec<PredicateCheck>,
    ) -> Census {
        let CensusPlan { rules, method, .. } = *plan;
        let games = GameCounts::new(&plies);
        let games_up_to_symmetry = games.up_to_symmetry(rules);
        Census {
            rules,
            method,
            plies,
            games,
            games_up_to_symmetry,
            reasons,
            checks,
            play: None,
            explorer: None,
            walked: false,
        }
    }

    /// No board may be lost or counted twice.
    fn check_totals(&self) -> Result<(), Contradiction> {
        for check in &self.checks {
            Contradiction::unless_equal("the boards", check.boards(), self.boards())?;
            let reachable = check.true_accepts + check.false_rejects;
            Contradiction::unless_equal("the positions", reachable, self.positions())?;
        }
        // The reasons come from the exact rule. Where a check shows that to be wrong, it is a finding.
        if self.checks.iter().any(|check| check.is_exact() && check.mismatches() > 0) {
            return Ok(());
        }
        let impossible: u128 = self.reasons.values().sum();
        Contradiction::unless_equal(
            "the impossible boards",
            impossible,
            self.boards() - self.positions(),
        )
    }

    /// The checks that make the verdict.
    pub(crate) fn deciding_checks(&self) -> impl Iterator<Item = &PredicateCheck> {
        self.checks.iter().filter(|check| check.is_deciding)
    }

    pub(crate) fn has_findings(&self) -> bool {
        self.deciding_checks().any(|check| check.mismatches() > 0)
    }

    pub(crate) fn boards(&self) -> u128 {
        3u128.pow(self.rules.cells() as u32)
    }

    pub(crate) fn positions(&self) -> u128 {
        self.plies.iter().map(|ply| ply.positions).sum()
    }

    /// The positions in which the game is over, by result.
    pub(crate) fn ended(&self) -> PerValue<u128> {
        PerValue::from_fn(|result: Value| self.plies.iter().map(|ply| ply.ended[result]).sum())
    }

    pub(crate) fn classes(&self) -> Option<u128> {
        self.plies.iter().map(|ply| ply.classes).sum()
    }

    pub(crate) fn terminal_classes(&self) -> Option<u128> {
        self.plies.iter().map(|ply| ply.terminal_classes).sum()
    }

    /// The legal moves from one position to another.
    pub(crate) fn moves(&self) -> u128 {
        self.plies.iter().rev().zip(0..).map(|(ply, empty_cells)| ply.open() * empty_cells).sum()
    }
}
