//! Takes one built program through its cases, and pins each mistake on the case that causes it.

mod batches;
mod confirm;
mod lanes;
mod singles;
mod stale;

use std::io;
use std::ops::Range;
use std::time::{Duration, Instant};

use itertools::Itertools;

pub(super) use self::lanes::Lanes;
use super::ledger::Ledger;
use super::result::{CutShort, Sequence};
use super::run::{Attempt, Runner};

/// How many cases a program may fail alone, with no answer to any, before it is called broken.
const PROBES: usize = 16;
/// The same, where it fails by hanging.
const HANGING_PROBES: usize = 3;
/// Waiting for hangs may take this long in all, or [`MIN_HANGS`] time-outs if that is longer.
const HANG_TIME: Duration = Duration::from_secs(40);
const MIN_HANGS: usize = 12;
/// A sequence of up to this many cases is shown.
const MAX_SHOWN_CASES: usize = 6;

pub(super) struct Exam<'a> {
    runner: Runner<'a>,
    lanes: &'a Lanes,
    pub ledger: Ledger,
    pub sequence: Option<Sequence>,
    /// Whether the sequence ends in a failure that the ledger holds against no case.
    pub sequence_fails: bool,
    /// The batches whose answers are in the ledger, and how long each took.
    passed: Vec<(Range<usize>, Duration)>,
    gave_up: bool,
    /// Whether some answers from batches proved worthless, and were not asked for again.
    left_in_doubt: bool,
}

impl<'a> Exam<'a> {
    pub(super) fn hold(runner: Runner<'a>, lanes: &'a Lanes) -> io::Result<Exam<'a>> {
        let ledger = Ledger::untried(runner.paper.cases.len());
        let mut exam = Exam {
            runner,
            lanes,
            ledger,
            sequence: None,
            sequence_fails: false,
            passed: Vec::new(),
            gave_up: false,
            left_in_doubt: false,
        };
        if runner.paper.problem.input.capacity() == 1 {
            exam.ask_singly()?;
        } else {
            let varying = exam.ask_in_batches()?;
            if !varying.is_empty() {
                exam.ask_again_alone(&varying)?;
            }
        }
        Ok(exam)
    }

    /// Why cases are left untried, supposing that some are.
    pub(super) fn why_cut_short(&self) -> CutShort {
        match (self.gave_up, self.left_in_doubt) {
            (true, _) => CutShort::Failures,
            (false, true) => CutShort::Stale,
            (false, false) => CutShort::Budget,
        }
    }

    /// The first run and the confirming runs are not cut off, or a short budget would prove nothing.
    fn unhurried(&self) -> Runner<'a> {
        Runner { deadline: None, ..self.runner }
    }

    fn is_out_of_time(&self) -> bool {
        self.runner.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    fn max_hangs(&self) -> usize {
        MIN_HANGS.max(HANG_TIME.div_duration_f64(self.runner.settings.build.timeout) as usize)
    }

    fn each_alone(&self, cases: &[usize]) -> io::Result<Vec<Attempt>> {
        let runner = self.unhurried();
        self.lanes.map(cases, |&case| runner.alone(case)).into_iter().collect()
    }

    /// After a first run that yielded nothing: whether the program answers any of a spread of cases.
    fn shows_life(&mut self) -> io::Result<bool> {
        let last = self.ledger.bytes.len() - 1;
        // Five is prime to the number of probes, and so spreads the first few as well.
        let probes = (0..PROBES).map(|probe| probe * 5 % PROBES * last / (PROBES - 1)).unique();
        let (mut hangs, mut has_answered) = (0, false);
        for probes in probes.collect_vec().chunks(HANGING_PROBES) {
            for (&case, attempt) in probes.iter().zip(self.each_alone(probes)?) {
                hangs += usize::from(attempt.hung());
                has_answered |= attempt.ledger.has_answer();
                self.ledger.record(case, attempt.ledger);
            }
            if has_answered || hangs >= HANGING_PROBES {
                break;
            }
        }
        self.gave_up = !has_answered;
        Ok(has_answered)
    }

    fn describe(&self, asked: &[Range<usize>], what: String, parts_pass: bool) -> Sequence {
        let paper = self.runner.paper;
        let count: usize = asked.iter().map(Range::len).sum();
        let cases = asked.iter().cloned().flatten().map(|index| paper.cases.case(index));
        let input = (count <= MAX_SHOWN_CASES).then(|| paper.input(&cases.collect_vec()));
        let may_be_too_long = input.is_none() && paper.problem.function.is_none();
        Sequence { cases: count as u64, input, what, parts_pass, may_be_too_long }
    }
}
