use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use super::ledger::{Entry, Ledger, Trouble};
use super::paper::Paper;
use super::result::{Case, CutShort, Failure, Graded, Outcome};
use super::tally;
use crate::game::{Board, GameState, Reason, Rules, Verdict};
use crate::problem::Problem;
use crate::report;

const MAX_FINDINGS: usize = 1000;
/// Each panic prints its message, so a closure that keeps panicking is not asked to the end.
const MAX_PANICS: usize = 100;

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
    let paper = Paper::new(Problem { rules, ..lines }, 0).unwrap_or_else(|error| panic!("{error}"));
    let [invalid, valid] =
        [Verdict::Impossible(Reason::BothWon), Verdict::Reachable(GameState::Drawn)]
            .map(|verdict| Entry::Answered(paper.answer(verdict)));
    let mut ledger = Ledger::default();
    for index in 0..paper.cases.len() {
        let Case::Board(board) = paper.cases.case(index) else {
            unreachable!("`lines` has boards")
        };
        if ledger.troubles.len() >= MAX_PANICS {
            ledger.bytes.resize(paper.cases.len(), Entry::Untried.byte());
            break;
        }
        match panic::catch_unwind(AssertUnwindSafe(|| is_valid(&board))) {
            Ok(accepts) => ledger.push(if accepts { valid } else { invalid }),
            Err(_) => ledger.push_failure(Trouble::new(Failure::Exception, "panics")),
        }
    }
    let mut graded = paper.blank_result("the validator");
    tally::mark(&paper, &ledger, MAX_FINDINGS, &mut graded);
    graded.cut_short = (graded.counts.cases < graded.planned).then_some(CutShort::Failures);
    Findings(graded)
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
