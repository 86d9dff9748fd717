//! Reads a run's output line by line, and decides whether it can be trusted.

use std::iter::{Cloned, Flatten};
use std::ops::Range;
use std::slice;
use std::time::Duration;

use bytesize::ByteSize;

use super::{Attempt, Spoiled};
use crate::game::{GameState, Verdict};
use crate::problem::{Answer, AnswerPlace, Framing, RAISED, Task};
use crate::system::process::{Ending, signal_name};
use crate::text::counted;
use crate::verify::Settings;
use crate::verify::ledger::{Entry, Ledger, Trouble};
use crate::verify::paper::Paper;
use crate::verify::result::Failure;

const MAX_QUOTED_BYTES: usize = 160;

pub(super) struct Transcript<'a> {
    paper: &'a Paper,
    unanswered: Flatten<Cloned<slice::Iter<'a, Range<usize>>>>,
    cases: usize,
    ledger: Ledger,
    /// How many lines answered a case, even if by an exception.
    answers: usize,
    /// The first line that was no answer, and its place.
    stray: Option<(usize, String)>,
    /// The first line after every case had one.
    surplus: Option<String>,
}

impl<'a> Transcript<'a> {
    pub(super) fn new(paper: &'a Paper, asked: &'a [Range<usize>]) -> Transcript<'a> {
        Transcript {
            paper,
            unanswered: asked.iter().cloned().flatten(),
            cases: asked.iter().map(Range::len).sum(),
            ledger: Ledger::default(),
            answers: 0,
            stray: None,
            surplus: None,
        }
    }

    pub(super) fn answers(&self) -> usize {
        self.answers
    }

    pub(super) fn read(&mut self, line: &[u8]) {
        let problem = &self.paper.problem;
        let line = line.trim_ascii();
        if line.is_empty() {
            return;
        }
        let place = self.ledger.bytes.len();
        if problem.output.answer == AnswerPlace::LastLine {
            if problem.input.framing == Framing::Single {
                self.ledger = Ledger::default();
                return self.judge(line, 0);
            }
            if problem.parse_reply(line, place as u64).is_none() {
                return;
            }
        }
        match self.unanswered.next() {
            None => _ = self.surplus.get_or_insert_with(|| quote(line)),
            Some(case) if problem.task == Task::Engine => self.judge_moves(line, case),
            Some(_) => self.judge(line, place),
        }
    }

    fn judge(&mut self, line: &[u8], place: usize) {
        match self.paper.problem.parse_reply(line, place as u64) {
            Some(answer) => self.accept(Entry::Answered(answer)),
            None => self.judge_other(line),
        }
    }

    fn accept(&mut self, entry: Entry) {
        self.ledger.push(entry);
        self.answers = self.ledger.bytes.len();
    }

    /// A driver reports an exception as `error: MESSAGE`, a tab, and its type and place.
    fn judge_other(&mut self, line: &[u8]) {
        let problem = &self.paper.problem;
        if problem.function.is_none() || !line.starts_with(RAISED.as_bytes()) {
            let what = match problem.returned_string(line) {
                Some(string) => format!("returns the string {}", quote(string)),
                None => format!("prints {}", quote(line)),
            };
            let trouble = Trouble::new(Failure::UnknownWord, what + ", which is no answer");
            self.stray.get_or_insert_with(|| (self.ledger.bytes.len(), quote(line)));
            return self.ledger.push_failure(trouble);
        }
        let (raised, origin) = match memchr::memrchr(b'\t', line) {
            Some(tab) => (&line[..tab], String::from_utf8_lossy(&line[tab + 1..])),
            None => (line, "an error".into()),
        };
        if let Some(answer) = problem.parse_output(raised, 0) {
            return self.accept(Entry::Answered(answer));
        }
        let message = quote(raised.get(RAISED.len()..).unwrap_or_default());
        self.ledger
            .push_failure(Trouble::new(Failure::Exception, format!("raises {origin}: {message}")));
        self.answers = self.ledger.bytes.len();
    }

    /// An engine's line has a word for each move. Only the first mistake in a game counts.
    fn judge_moves(&mut self, line: &[u8], case: usize) {
        let (place, moves) = (self.ledger.bytes.len(), self.paper.cases.steps(case));
        let mut rest = line;
        for step in 1..moves {
            let end = rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len());
            match self.paper.problem.parse_reply(&rest[..end], 0) {
                Some(answer) if self.means_ongoing(answer) => rest = rest[end..].trim_ascii_start(),
                mistake => {
                    self.ledger.steps.insert(place, step);
                    return match mistake {
                        Some(answer) => self.accept(Entry::Premature(answer)),
                        None if rest.starts_with(RAISED.as_bytes()) => self.judge_other(rest),
                        None => self.judge_other(&rest[..end]),
                    };
                }
            }
        }
        self.judge(rest, place);
    }

    fn means_ongoing(&self, answer: Answer) -> bool {
        answer == self.paper.answer(Verdict::Reachable(GameState::XToMove))
    }

    /// Where each case got one line and the program ended well, a stray line is that case's own.
    pub(super) fn finish(
        mut self,
        ending: Ending,
        settings: &Settings,
        errors: impl FnOnce() -> String,
        time: Duration,
    ) -> Attempt {
        let Some(mut trouble) = self.trouble(ending, settings) else {
            if ending == Ending::PastDeadline && self.cases == 1 {
                self.ledger = Ledger::default();
            }
            return Attempt { ledger: self.ledger, spoiled: None, time };
        };
        let mut ledger = Ledger::default();
        if self.cases > 1 {
            let spoiled = Spoiled { suspect: self.suspect(ending), trouble };
            return Attempt { ledger, spoiled: Some(spoiled), time };
        }
        trouble.errors = errors();
        ledger.push_failure(trouble);
        Attempt { ledger, spoiled: None, time }
    }

    fn trouble(&self, ending: Ending, settings: &Settings) -> Option<Trouble> {
        let lines = self.ledger.bytes.len();
        let after = if self.answers == self.cases { " after answering" } else { "" };
        let (failure, what) = match (ending, &self.surplus) {
            (Ending::Exited(0) | Ending::PastDeadline, Some(surplus)) => {
                let line = self.stray.as_ref().map_or(surplus, |(_, line)| line);
                (Failure::ExtraLine, format!("prints an extra line, {line}"))
            }
            (Ending::PastDeadline, None) => {
                let (_, line) = self.stray.as_ref().filter(|_| self.cases > 1)?;
                (Failure::UnknownWord, format!("prints {line}, which is no answer"))
            }
            (Ending::Exited(0), None) if lines == self.cases => return None,
            (Ending::Exited(0), None) if lines == 0 => {
                (Failure::NoAnswer, "ends without an answer".to_owned())
            }
            (Ending::Exited(0), None) => {
                (Failure::NoAnswer, format!("ends after {}", counted(lines, "line")))
            }
            (Ending::Exited(code), _) => (Failure::Crash, format!("exits with code {code}{after}")),
            (Ending::Signalled(signal), _) => {
                let name = signal_name(signal).map(|name| format!(" ({name})")).unwrap_or_default();
                (Failure::Crash, format!("dies of signal {signal}{name}{after}"))
            }
            (Ending::Stalled, _) => (
                Failure::Hang,
                format!("stalls for over {} s{after}", settings.build.timeout.as_secs_f64()),
            ),
            (Ending::OutOfMemory, _) => (
                Failure::Memory,
                format!("takes more than {} of memory", ByteSize(settings.build.memory)),
            ),
            (Ending::Flooded, _) => (Failure::Flood, "prints far more than an answer".to_owned()),
        };
        Some(Trouble::new(failure, what))
    }

    /// A few lines short after a normal end says nothing of where they are missing.
    fn suspect(&self, ending: Ending) -> Option<usize> {
        let lines = self.ledger.bytes.len();
        let stopped_early =
            lines < if ending == Ending::Exited(0) { self.cases.div_ceil(2) } else { self.cases };
        let stray = self.stray.as_ref().map(|&(place, _)| place);
        stray.or((stopped_early && lines > 0).then_some(lines))
    }
}

fn quote(line: &[u8]) -> String {
    let shown = String::from_utf8_lossy(&line[..line.len().min(MAX_QUOTED_BYTES)]);
    format!("\"{shown}{}\"", if line.len() > MAX_QUOTED_BYTES { "..." } else { "" })
}
