//! One run of a program on some cases.
//!
//! The standard streams are files, as they are on judges' machines. So a program may buffer its
//! output, map its input or never read it, and nobody waits for anybody.

mod transcript;
mod warm;

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use self::transcript::Transcript;
use super::Settings;
use super::cases::{CHUNK, chunks};
use super::ledger::{Ledger, Trouble};
use super::paper::Paper;
use super::result::Failure;
use crate::progress::Progress;
use crate::system::process::{Ending, Limits, Pulse};
use crate::system::process::{Streams, Workspace};
use crate::text::counted;
use crate::toolchain::Launch;

/// A run may write this much, and [`OUTPUT_A_CASE`] for each case, up to [`MAX_OUTPUT`].
const BASE_OUTPUT: u64 = 1 << 20;
const OUTPUT_A_CASE: u64 = 1 << 10;
const MAX_OUTPUT: u64 = 64 << 20;
/// A shorter run is read once, when it is over.
const FOLLOW_AFTER: Duration = Duration::from_millis(250);

/// What one run yielded.
#[derive(Debug)]
pub(super) struct Attempt {
    /// An entry for each case, or for the first few if the budget ran out. Empty if spoiled.
    pub ledger: Ledger,
    /// A run on several cases that went wrong says nothing sure about any one of them.
    pub spoiled: Option<Spoiled>,
    pub time: Duration,
}

#[derive(Debug)]
pub(super) struct Spoiled {
    pub trouble: Trouble,
    /// The place in the run at which the output suggests that it went wrong.
    pub suspect: Option<usize>,
}

impl Attempt {
    pub(super) fn hung(&self) -> bool {
        self.failures().any(|failure| failure == Failure::Hang)
    }

    pub(super) fn has_wrong_line_count(&self) -> bool {
        self.failures().any(|failure| matches!(failure, Failure::ExtraLine | Failure::NoAnswer))
    }

    fn failures(&self) -> impl Iterator<Item = Failure> {
        let spoiled = self.spoiled.iter().map(|spoiled| &spoiled.trouble);
        spoiled.chain(self.ledger.troubles.values()).map(|trouble| trouble.failure)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Runner<'a> {
    pub paper: &'a Paper,
    pub launch: &'a Launch,
    pub settings: &'a Settings,
    pub scratch: &'a Path,
    pub progress: &'a dyn Progress,
    pub deadline: Option<Instant>,
    /// Whether to ask for unbuffered output, which is slower but shows where a run stops.
    pub searching: bool,
}

impl Runner<'_> {
    pub(super) fn alone(&self, case: usize) -> io::Result<Attempt> {
        self.run(std::slice::from_ref(&(case..case + 1)))
    }

    /// Gives these cases to one process, in this order.
    pub(super) fn run(&self, asked: &[Range<usize>]) -> io::Result<Attempt> {
        let cases: usize = asked.iter().map(Range::len).sum();
        let streams = self.launch.streams(&self.paper.problem);
        let workspace = Workspace::new(self.scratch, streams)?;
        self.write_input(asked, cases, &mut workspace.input()?)?;
        let mut command = self.launch.command(&self.launch.arguments, self.searching);
        let max_output = (BASE_OUTPUT + OUTPUT_A_CASE * cases as u64).min(MAX_OUTPUT);

        let started = Instant::now();
        let (mut so_far, mut tail) = (Transcript::new(self.paper, asked), workspace.output());
        let follow_after = FOLLOW_AFTER.min(self.settings.build.timeout / 2);
        let ending = workspace.supervise(&mut command, self.limits(), max_output, || {
            let before = so_far.answers();
            if started.elapsed() < follow_after || tail.feed(|line| so_far.read(line)).is_err() {
                return Pulse::Quiet;
            }
            if so_far.answers() == before {
                return Pulse::Quiet;
            }
            self.progress.detail(&counted(so_far.answers(), "answer"));
            Pulse::Progress
        })?;
        let time = started.elapsed();

        // A program may have replaced a file of its own since it was first followed.
        if streams.output.is_some() {
            (so_far, tail) = (Transcript::new(self.paper, asked), workspace.output());
        }
        if ending != Ending::Flooded {
            tail.feed(|line| so_far.read(line))?;
        }
        if matches!(ending, Ending::Exited(_)) {
            so_far.read(tail.rest());
        }
        Ok(so_far.finish(ending, self.settings, || workspace.errors(), time))
    }

    fn limits(&self) -> Limits {
        Limits {
            stall: self.settings.build.timeout,
            deadline: self.deadline,
            memory: self.settings.build.memory,
        }
    }

    fn write_input(
        &self,
        asked: &[Range<usize>],
        cases: usize,
        file: &mut impl Write,
    ) -> io::Result<()> {
        let input = &self.paper.problem.input;
        let mut text = input.opening(cases as u64).into_bytes();
        let mut gap_before_first = Some(text.len()..text.len() + input.gap().len());
        for chunk in asked.iter().flat_map(|range| chunks(range.clone(), CHUNK / 4)) {
            self.paper.cases.write(chunk, input.gap().as_bytes(), &mut text);
            text.drain(gap_before_first.take().unwrap_or_default());
            if text.len() >= 1 << 16 {
                file.write_all(&text)?;
                text.clear();
            }
        }
        text.extend_from_slice(input.closing().as_bytes());
        file.write_all(&text)
    }
}
