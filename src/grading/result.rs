//! What came of checking one program. Every report is made from this value alone.

use crate::fault::Diagnosis;
use crate::game::{First, Rules, Verdict};
use crate::predicate::Witness;
use crate::problem::Question;
use crate::task::{Case, Coverage, Kind, Task};
use crate::toolchain::BuildError;

#[derive(Clone, Debug)]
pub(crate) struct Graded {
    /// The path or the command, as the user gave it.
    pub program: String,
    pub problem: String,
    pub question: Question,
    pub rules: Rules,
    pub first: First,
    pub coverage: Coverage,
    /// How many cases there were to try.
    pub planned: u64,
    pub counts: Counts,
    /// Why the program was never asked anything, if it was not.
    pub not_run: Option<BuildError>,
    /// Why some cases were not tried, if some were not.
    pub cut_short: Option<CutShort>,
    /// All mistakes, by kind, the largest group first.
    pub groups: Vec<Group>,
    /// The smallest mistakes, the smallest first.
    pub findings: Vec<Finding>,
    /// Cases that go wrong together, though each is answered rightly alone.
    pub sequence: Option<Sequence>,
    pub diagnosis: Option<Diagnosis>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Correct,
    NoFaultFound,
    Wrong,
    Broken,
}

impl Outcome {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Outcome::Correct => "correct",
            Outcome::NoFaultFound => "no-fault-found",
            Outcome::Wrong => "wrong",
            Outcome::Broken => "broken",
        }
    }
}

impl Graded {
    /// The result before any case is tried.
    pub(super) fn blank(program: &str, task: &dyn Task) -> Graded {
        let problem = task.problem();
        Graded {
            program: program.to_owned(),
            problem: problem.name.clone(),
            question: problem.question,
            rules: problem.rules,
            first: problem.first,
            coverage: task.coverage(),
            planned: task.len() as u64,
            counts: Counts::default(),
            not_run: None,
            cut_short: None,
            groups: Vec::new(),
            findings: Vec::new(),
            sequence: None,
            diagnosis: None,
        }
    }

    pub(crate) fn outcome(&self) -> Outcome {
        let Counts { cases, failures, stale, .. } = self.counts;
        if failures >= cases {
            Outcome::Broken
        } else if self.counts.wrong_answers() + failures + stale > 0 {
            Outcome::Wrong
        } else if self.is_exhaustive() {
            Outcome::Correct
        } else {
            Outcome::NoFaultFound
        }
    }

    /// Whether every case that the problem allows was tried.
    pub(crate) fn is_exhaustive(&self) -> bool {
        self.not_run.is_none() && self.counts.cases == self.planned && self.coverage.is_complete()
    }

    /// What kept the program from being run, where that is no fault of its own.
    pub(crate) fn obstacle(&self) -> Option<&str> {
        match self.not_run.as_ref()? {
            BuildError::Program(_) => None,
            BuildError::Call(why) | BuildError::Environment(why) => Some(why),
        }
    }

    /// Whether the program fails the check.
    pub(crate) fn fails(&self, require_exhaustive: bool) -> bool {
        self.outcome() > if require_exhaustive { Outcome::Correct } else { Outcome::NoFaultFound }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    /// The cases that were tried, whatever came of them.
    pub cases: u64,
    pub false_accepts: u64,
    pub false_rejects: u64,
    pub other_wrong: u64,
    pub failures: u64,
    pub stale: u64,
}

impl Counts {
    pub(crate) fn wrong_answers(&self) -> u64 {
        self.false_accepts + self.false_rejects + self.other_wrong
    }

    pub(super) fn of(&mut self, kind: Kind) -> &mut u64 {
        match kind {
            Kind::FalseAccept => &mut self.false_accepts,
            Kind::FalseReject => &mut self.false_rejects,
            Kind::OtherWrong | Kind::Premature => &mut self.other_wrong,
            Kind::Failure(_) => &mut self.failures,
            Kind::Stale => &mut self.stale,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CutShort {
    Budget,
    /// The program fails too often to look for each case that causes it.
    Failures,
    /// Its answers depend on earlier cases, and there are too many to ask each alone.
    Stale,
}

/// Mistakes of one kind. Wrong answers are also split by the truth and by what was said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub kind: Kind,
    pub truth: Option<Verdict>,
    pub answer: Option<String>,
    pub cases: u64,
}

/// One case that a program gets wrong. Its text may hold the program's own, unescaped.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub kind: Kind,
    pub case: Case,
    /// The case as the program reads it, framed as a run of its own.
    pub input: String,
    pub expected: String,
    /// The wrong answer, or for a failure what happened: "exits with code 1".
    pub answer: String,
    pub truth: Verdict,
    pub witness: Option<Witness>,
    /// The end of what the program wrote to stderr when it failed on this case alone.
    pub stderr: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    pub cases: u64,
    /// The input, where it is short enough to show.
    pub input: Option<String>,
    /// What the program does with it: "exits with code 1".
    pub what: String,
    /// Whether each of the cases was seen to pass without the others.
    pub parts_pass: bool,
    /// Whether the cases end in a failure that is held against none of them.
    pub is_failure: bool,
    /// Whether the program may just have no room for so many, which `max_boards` would settle.
    pub may_be_too_long: bool,
}
