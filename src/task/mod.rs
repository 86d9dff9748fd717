//! What a program is asked, and which answers are right.

mod boards;
mod case;
mod constructed;
mod games;
mod judge;
mod labels;
mod lines;
mod response;
mod sample;
mod validator;

use std::ops::Range;

pub(crate) use self::case::{Case, Coverage};
use self::games::GameTask;
pub(crate) use self::judge::{Judge, Kind};
pub(crate) use self::response::{Detail, Failure, Reading, Response, Responses, quote};
use self::validator::ValidatorTask;
use crate::game::{Rules, Verdict};
use crate::problem::{Problem, Question};

/// How many cases are worked on at a time, so that they stay in the cache.
pub(crate) const CHUNK: usize = 4096;
/// A sample holds a few cases for each line, so it grows with the lines times the cells.
const MAX_LINES_TIMES_CELLS: usize = 10_000_000;

/// The cases of a problem, numbered from the smallest up, and the meaning of a program's replies.
pub(crate) trait Task: Sync {
    fn problem(&self) -> &Problem;

    fn len(&self) -> usize;

    fn coverage(&self) -> Coverage;

    fn case(&self, index: usize) -> Case;

    /// The truth about each case. For a game, that is how it stands after its last move.
    fn verdicts(&self, cases: Range<usize>) -> Vec<Verdict>;

    /// Appends each case as the program reads it, with `gap` before it.
    fn write(&self, cases: Range<usize>, gap: &[u8], out: &mut Vec<u8>);

    /// Reads a line of output as the reply to a case, which has this `place` in its run.
    fn read(&self, line: &[u8], case: usize, place: usize) -> Reading;

    /// The judge of a program that gave these responses.
    fn judge(&self, responses: &Responses) -> Box<dyn Judge + '_>;

    /// The whole input of a run on these cases.
    fn input(&self, cases: &[usize]) -> String {
        let text = |&case: &usize| {
            let mut text = Vec::new();
            self.write(case..case + 1, b"", &mut text);
            String::from_utf8_lossy(&text).into_owned()
        };
        self.problem().input.frame(&cases.iter().map(text).collect::<Vec<_>>())
    }

    /// The case and the input that show a mistake. A game ends at the move numbered `step`.
    fn counterexample(&self, index: usize, _step: Option<usize>) -> (Case, String) {
        (self.case(index), self.input(&[index]))
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TaskError {
    #[error(
        "{0} has too many lines and cells to sample; their product may be {limit} at most, \
         so use a smaller --size",
        limit = crate::text::grouped(MAX_LINES_TIMES_CELLS)
    )]
    TooLarge(Rules),
    #[error("{0} is n in a row on n by n cells; give the largest n as --size N, and no -k")]
    NotSquare(String),
}

/// The task of a problem. `seed` matters only where the cases are a sample.
pub(crate) fn of(problem: Problem, seed: u64) -> Result<Box<dyn Task>, TaskError> {
    let rules = problem.rules;
    if problem.question == Question::Engine && Rules::square(rules.k()) != Ok(rules) {
        return Err(TaskError::NotSquare(problem.name));
    }
    if lines::all(rules).nth(MAX_LINES_TIMES_CELLS / rules.cells()).is_some() {
        return Err(TaskError::TooLarge(rules));
    }
    Ok(match problem.question {
        Question::Board => Box::new(ValidatorTask::new(problem, seed)),
        _ => Box::new(GameTask::new(problem, seed)),
    })
}

/// The cases in `range` whose response is a mistake, in order, each with its verdict and kind.
pub(crate) fn mistakes<'a>(
    task: &'a dyn Task,
    judge: &'a dyn Judge,
    responses: &'a Responses,
    range: Range<usize>,
) -> impl Iterator<Item = (usize, Verdict, Kind)> {
    let truths = chunks(range, CHUNK).flat_map(|chunk| chunk.clone().zip(task.verdicts(chunk)));
    truths.filter_map(|(case, truth)| {
        Some((case, truth, judge.kind(case, truth, responses.get(case))?))
    })
}

/// Cuts a range into ranges of at most `size`.
pub(crate) fn chunks(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    let end = range.end;
    range.step_by(size).map(move |start| start..end.min(start.saturating_add(size)))
}

#[cfg(test)]
mod tests;
