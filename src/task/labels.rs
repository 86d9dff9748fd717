//! Replies in a problem's own words, where the right one follows from the verdict.

use super::judge::Kind;
use super::response::{Failure, Reading, quote};
use crate::game::Verdict;
use crate::problem::{Answer, Problem, RAISED};

pub(super) fn read(problem: &Problem, line: &[u8], place: usize) -> Reading {
    match problem.parse_reply(line, place as u64) {
        Some(answer) => Reading::answer(answer.0),
        None if problem.function.is_some() && line.starts_with(RAISED.as_bytes()) => {
            read_exception(problem, line)
        }
        None => {
            let what = match problem.returned_string(line) {
                Some(string) => format!("returns the string {}", quote(string)),
                None => format!("prints {}", quote(line)),
            };
            Reading::failure(Failure::UnknownWord, what + ", which is no answer")
        }
    }
}

/// A driver reports an exception as `error: MESSAGE`, a tab, and its type and place.
fn read_exception(problem: &Problem, line: &[u8]) -> Reading {
    let (raised, origin) = match memchr::memrchr(b'\t', line) {
        Some(tab) => (&line[..tab], String::from_utf8_lossy(&line[tab + 1..])),
        None => (line, "an error".into()),
    };
    if let Some(answer) = problem.parse_output(raised, 0) {
        return Reading::answer(answer.0);
    }
    let message = quote(raised.get(RAISED.len()..).unwrap_or_default());
    Reading::failure(Failure::Exception, format!("raises {origin}: {message}"))
}

pub(super) fn right_answer(problem: &Problem, truth: Verdict) -> Answer {
    problem.answer(truth).expect("only cases in scope are asked")
}

pub(super) fn mistake(problem: &Problem, truth: Verdict, given: Answer) -> Option<Kind> {
    let right = right_answer(problem, truth);
    if given == right {
        return None;
    }
    Some(match (problem.answers.rejects(right), problem.answers.rejects(given)) {
        (true, false) => Kind::FalseAccept,
        (false, true) => Kind::FalseReject,
        _ => Kind::OtherWrong,
    })
}
