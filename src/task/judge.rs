//! Tells right responses from mistakes.

use super::response::{Failure, Response, Responses};
use crate::fault::Diagnosis;
use crate::game::Verdict;

/// Judges the answers to a task's cases. `truth` is always the task's verdict on `case`.
pub(crate) trait Judge: Sync {
    /// The kind of mistake that an answer is, if it is one.
    fn mistake(&self, case: usize, truth: Verdict, answer: u8) -> Option<Kind>;

    /// The right answer, as reports write it.
    fn expected(&self, case: usize, truth: Verdict) -> String;

    /// An answer, as reports write it.
    fn words(&self, answer: u8) -> String;

    /// Why the program is wrong, given that some of its answers are.
    fn diagnose(&self, _responses: &Responses) -> Option<Diagnosis> {
        None
    }

    /// The kind of mistake that any response is, if it is one.
    fn kind(&self, case: usize, truth: Verdict, response: Response) -> Option<Kind> {
        match response {
            Response::Answer(answer) => self.mistake(case, truth, answer),
            Response::Failed(failure) => Some(Kind::Failure(failure)),
            Response::Stale => Some(Kind::Stale),
            Response::Untried => None,
        }
    }
}

/// A kind of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    FalseAccept,
    FalseReject,
    OtherWrong,
    /// An engine names a result before the last move of a game.
    Premature,
    Failure(Failure),
    /// Wrong in a batch, and right alone.
    Stale,
}

impl Kind {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Kind::FalseAccept => "false-accept",
            Kind::FalseReject => "false-reject",
            Kind::OtherWrong | Kind::Premature => "other-wrong",
            Kind::Stale => "stale",
            Kind::Failure(Failure::Crash) => "crash",
            Kind::Failure(Failure::Exception) => "exception",
            Kind::Failure(Failure::Hang) => "hang",
            Kind::Failure(Failure::OutOfMemory) => "out-of-memory",
            Kind::Failure(Failure::EndlessOutput) => "endless-output",
            Kind::Failure(Failure::NoAnswer) => "no-answer",
            Kind::Failure(Failure::ExtraLine) => "extra-line",
            Kind::Failure(Failure::UnknownWord) => "unknown-word",
        }
    }

    pub(crate) const fn is_wrong_answer(self) -> bool {
        !matches!(self, Kind::Failure(_) | Kind::Stale)
    }
}
