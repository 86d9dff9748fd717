//! Holds your own validator against the truth, from a `#[test]`.
//!
//! ```
//! use everyboard::{Board, Rules, verify};
//!
//! fn is_valid(board: &Board) -> bool {
//!     // Your code here.
//!     # everyboard::exact(board).is_reachable()
//! }
//!
//! verify::validator(Rules::default(), is_valid).assert_ok();
//! ```

use std::fmt;
use std::time::Duration;

use crate::executor::{ClosureExecutor, WorkerPool};
use crate::game::{Board, Rules};
use crate::grading::result::{Graded, Outcome};
use crate::grading::{Program, Schedule, grade};
use crate::problem::Problem;
use crate::progress::Silent;
use crate::report;
use crate::task::{self, Case, Task};

const MAX_FINDINGS: usize = 1000;

/// Holds `is_valid` against the truth: it should accept just the boards that a game can reach when
/// X starts. Boards of up to 16 cells are all tried, and larger ones by a fixed sample.
///
/// ```
/// use everyboard::{Player, Rules, verify};
///
/// let findings = verify::validator(Rules::default(), |board| {
///     let (xs, os) = (board.count(Player::X), board.count(Player::O));
///     xs == os || xs == os + 1
/// });
/// assert_eq!((findings.false_accepts(), findings.false_rejects()), (568, 0));
/// assert_eq!(findings.smallest().unwrap().to_string(), ".../XXX/OOO");
/// ```
///
/// # Panics
/// If the board is too large to sample: its lines times its cells may be 10 million at most. A panic
/// in `is_valid` is a finding, and not passed on.
#[must_use = "call `assert_ok` to fail a test on a finding"]
pub fn validator(rules: Rules, is_valid: impl Fn(&Board) -> bool) -> Findings {
    let lines = Problem::load("lines").expect("`lines` is built in");
    let task = task::of(Problem { rules, ..lines }, 0).unwrap_or_else(|error| panic!("{error}"));
    check("the validator", &*task, &|case, reply| {
        reply.push_str(if is_valid(&case.board()) { "valid" } else { "invalid" });
    })
}

/// Takes a closure, which writes the line that a program would print, through a task.
fn check(name: &str, task: &dyn Task, reply: &dyn Fn(&Case, &mut String)) -> Findings {
    let program =
        Program { executor: &ClosureExecutor::new(reply), warm: None, starts_quickly: true };
    let pool = &WorkerPool::new(1);
    let schedule = Schedule { timeout: Duration::MAX, deadline: None, pool, progress: &Silent };
    Findings(grade(name, task, program, schedule, MAX_FINDINGS).expect("a closure opens no files"))
}

/// What [`validator`] found. It displays as the report of `everyboard verify`, with the smallest
/// mistake, its witness or reason, and the diagnosis.
#[derive(Clone, Debug)]
pub struct Findings(Graded);

impl Findings {
    /// Fails a test, with the whole report as the message, unless [`Findings::is_ok`].
    ///
    /// # Panics
    /// If a mistake was found.
    #[track_caller]
    pub fn assert_ok(&self) {
        assert!(self.is_ok(), "{self}");
    }

    /// Whether no mistake was found. That proves the validator right if [`Findings::is_exhaustive`].
    pub fn is_ok(&self) -> bool {
        self.0.outcome() <= Outcome::NoFaultFound
    }

    /// Whether every board of the size was tried.
    pub fn is_exhaustive(&self) -> bool {
        self.0.is_exhaustive()
    }

    /// How many impossible boards were called valid.
    pub fn false_accepts(&self) -> u64 {
        self.0.counts.false_accepts
    }

    /// How many reachable boards were called invalid.
    pub fn false_rejects(&self) -> u64 {
        self.0.counts.false_rejects
    }

    /// The smallest board that got a wrong answer or caused a panic. [`exact`](crate::exact) gives
    /// its witness or reason.
    pub fn smallest(&self) -> Option<&Board> {
        match &self.0.findings.first()?.case {
            Case::Board(board) => Some(board),
            Case::Game(_) => None,
        }
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&report::verify::account(&self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Player, Predicate};

    fn check(rules: Rules, predicate: Predicate) -> Findings {
        validator(rules, |board| predicate.accepts(board))
    }

    #[test]
    fn a_right_closure_is_proved_right() {
        let findings = check(Rules::default(), Predicate::Classic);
        findings.assert_ok();
        assert!(findings.is_exhaustive() && findings.smallest().is_none());
    }

    #[test]
    #[should_panic(expected = "behaves exactly as")]
    fn a_wrong_closure_fails_its_test_with_the_diagnosis() {
        let findings = check(Rules::default(), Predicate::SingleLine);
        assert_eq!((findings.false_accepts(), findings.false_rejects()), (0, 22));
        findings.assert_ok();
    }

    #[test]
    fn a_sample_is_not_called_exhaustive_and_finds_the_missing_last_move() {
        let rules = Rules::new(6, 7, 4).unwrap();
        let exact = check(rules, Predicate::Exact);
        assert!(exact.is_ok() && !exact.is_exhaustive());
        assert!(check(rules, Predicate::Classic).to_string().contains("no-last-move"));
    }

    #[test]
    fn a_panic_is_a_finding() {
        let findings = validator(Rules::default(), |board| {
            assert!(board.count(Player::O) < 9);
            Predicate::Exact.accepts(board)
        });
        assert!(!findings.is_ok());
        assert_eq!(findings.smallest().unwrap().to_string(), "OOO/OOO/OOO");
    }
}
