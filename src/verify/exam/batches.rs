//! Many cases a process. Only a run that ends well, with one line for each case, is believed. Any
//! other is cut up and run again, until the case that spoils it stands alone.
//!
//! Batches, rounds and effort are counted without regard to threads, so the findings do not vary.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::time::Duration;

use itertools::Itertools;

use super::Exam;
use crate::verify::cases::chunks;
use crate::verify::ledger::{Entry, Trouble};
use crate::verify::result::Failure;
use crate::verify::run::{Attempt, Runner, Spoiled};

/// Starting a process is cheap beside this many cases. All 3x3 boards fit in one batch.
const MIN_BATCH: usize = 1 << 15;
const MAX_BATCHES: usize = 128;
const RUNS_A_ROUND: usize = 16;
const PIECES: usize = 4;
/// Each level of the search for a hang costs a time-out, so there are few levels.
const PIECES_AFTER_HANG: usize = 32;

/// So many runs may be spoiled, and more for each failure that the search has found.
const SPOILED_RUNS: usize = 200;
const SPOILED_RUNS_A_FAILURE: usize = 12;
const MAX_SPOILED_RUNS: usize = 2000;
const MAX_SPOILED_TIME: Duration = Duration::from_secs(300);

#[derive(Default)]
struct Search {
    /// The start and the end of each batch to run, the smallest cases first.
    queue: BTreeMap<usize, usize>,
    spoiled: Vec<(Range<usize>, Trouble)>,
    spoiled_time: Duration,
    found: usize,
    rounds_with_a_hang: usize,
}

impl Search {
    fn may_go_on(&self) -> bool {
        let allowed = (SPOILED_RUNS + SPOILED_RUNS_A_FAILURE * self.found).min(MAX_SPOILED_RUNS);
        self.spoiled.len() < allowed && self.spoiled_time < MAX_SPOILED_TIME
    }

    fn enqueue(&mut self, batches: impl IntoIterator<Item = Range<usize>>) {
        let batches = batches.into_iter().filter(|batch| !batch.is_empty());
        self.queue.extend(batches.map(|batch| (batch.start, batch.end)));
    }

    fn take(&mut self, max_len: usize) -> Option<Range<usize>> {
        let (start, end) = self.queue.pop_first()?;
        let cut = end.min(start.saturating_add(max_len));
        self.enqueue(std::iter::once(cut..end));
        Some(start..cut)
    }
}

impl Exam<'_> {
    /// Returns the mistakes that were seen to depend on the other cases in their batch.
    pub(super) fn ask_in_batches(&mut self) -> io::Result<Vec<usize>> {
        let mut search = Search::default();
        search.enqueue(self.first_batches());
        let Some(first) = search.take(usize::MAX) else { return Ok(Vec::new()) };
        let attempt = self.unhurried().run(std::slice::from_ref(&first))?;
        if !attempt.ledger.has_answer() && !self.shows_life()? {
            return Ok(Vec::new());
        }
        self.settle_round(vec![first], vec![attempt], &mut search);
        loop {
            self.work_off(&mut search)?;
            let varying = self.varying()?;
            if !self.reopen_shifted(&varying, &mut search)? {
                self.report_unexplained(search);
                return Ok(varying);
            }
        }
    }

    fn work_off(&mut self, search: &mut Search) -> io::Result<()> {
        while !self.is_out_of_time() && search.rounds_with_a_hang < self.max_hangs() {
            let round = self.next_round(search);
            if round.is_empty() {
                break;
            }
            let runner = Runner { searching: !search.spoiled.is_empty(), ..self.runner };
            let attempts = self.lanes.map(&round, |batch| runner.run(std::slice::from_ref(batch)));
            self.settle_round(round, attempts.into_iter().try_collect()?, search);
        }
        Ok(())
    }

    /// An extra line and a missing one cancel, and shift the answers between them. Cutting the
    /// batch at a shifted answer parts the two. Returns whether any batch was like that.
    fn reopen_shifted(&mut self, varying: &[usize], search: &mut Search) -> io::Result<bool> {
        let batches = self.passed.iter().map(|(batch, _)| batch.clone());
        let first_varying = |batch: Range<usize>| {
            let case = *varying.get(varying.partition_point(|&case| case < batch.start))?;
            (batch.len() > 1 && batch.contains(&case)).then_some((batch, case))
        };
        let cuts = batches.filter_map(first_varying).take(RUNS_A_ROUND).collect_vec();
        let (runner, mut has_reopened) = (self.unhurried(), false);
        for (batch, case) in cuts {
            let mut parts = vec![batch.start..case, case..case + 1];
            parts.retain(|part| !part.is_empty());
            let attempts = self.lanes.map(&parts, |part| runner.run(std::slice::from_ref(part)));
            let attempts: Vec<Attempt> = attempts.into_iter().try_collect()?;
            if !attempts.iter().any(Attempt::has_wrong_line_count) {
                continue;
            }
            has_reopened = true;
            self.passed.retain(|(passed, _)| *passed != batch);
            batch.clone().for_each(|case| self.ledger.forget(case));
            self.settle_round(parts, attempts, search);
            self.enqueue_or_give_up(std::iter::once(case + 1..batch.end), search);
        }
        Ok(has_reopened)
    }

    /// Under a budget they start small and grow, so that even a slow program finishes some.
    fn first_batches(&self) -> Vec<Range<usize>> {
        let cases = self.ledger.bytes.len();
        let capacity = self.runner.paper.problem.input.capacity();
        let size = cases.div_ceil(MAX_BATCHES).max(MIN_BATCH).min(capacity);
        let growing = std::iter::successors(Some(1), |end| Some(end * PIECES));
        let growing =
            growing.take_while(|&end| self.runner.deadline.is_some() && end < size.min(cases));
        let cuts = [0].into_iter().chain(growing).chain([cases]);
        cuts.tuple_windows().flat_map(|(start, end)| chunks(start..end, size)).collect()
    }

    /// After a hang, batches run one by one, and no longer than the program has shown it can manage
    /// in time: it may be merely slow, and keep its answers in a buffer.
    fn next_round(&self, search: &mut Search) -> Vec<Range<usize>> {
        if search.rounds_with_a_hang == 0 {
            return std::iter::from_fn(|| search.take(usize::MAX)).take(RUNS_A_ROUND).collect();
        }
        let half = self.runner.settings.build.timeout / 2;
        let manageable = |(batch, time): &(Range<usize>, Duration)| {
            batch.len().max((batch.len() as f64 * half.div_duration_f64(*time)) as usize)
        };
        Vec::from_iter(search.take(self.passed.iter().map(manageable).max().unwrap_or(usize::MAX)))
    }

    fn settle_round(
        &mut self,
        round: Vec<Range<usize>>,
        attempts: Vec<Attempt>,
        search: &mut Search,
    ) {
        search.rounds_with_a_hang += usize::from(attempts.iter().any(Attempt::hung));
        self.gave_up |= search.rounds_with_a_hang >= self.max_hangs();
        for (batch, attempt) in round.into_iter().zip(attempts) {
            self.settle(batch, attempt, search);
        }
    }

    fn settle(&mut self, batch: Range<usize>, attempt: Attempt, search: &mut Search) {
        let Some(spoiled) = attempt.spoiled else {
            let answered = attempt.ledger.bytes.len();
            search.found += usize::from(batch.len() == 1 && !attempt.ledger.troubles.is_empty());
            self.runner.progress.advance(answered as u64);
            self.passed.extend(
                (answered > 0).then(|| (batch.start..batch.start + answered, attempt.time)),
            );
            return self.ledger.record(batch.start, attempt.ledger);
        };
        self.enqueue_or_give_up(pieces(batch.clone(), &spoiled), search);
        search.spoiled_time += attempt.time;
        search.spoiled.push((batch, spoiled.trouble));
    }

    fn enqueue_or_give_up(
        &mut self,
        batches: impl IntoIterator<Item = Range<usize>>,
        search: &mut Search,
    ) {
        if search.may_go_on() {
            search.enqueue(batches);
        } else {
            self.gave_up = true;
        }
    }

    /// A spoiled batch in which no single case fails is a finding too, unless it was only too large.
    fn report_unexplained(&mut self, search: Search) {
        let finds_fault = |(batch, trouble): &(Range<usize>, Trouble)| {
            let mut entries = batch.clone().map(|case| self.ledger.entry(case));
            !entries.any(|entry| matches!(entry, Entry::Failed(_)))
                && !self.is_excused(batch, trouble)
        };
        let mut smallest_first = search.spoiled.into_iter().sorted_by_key(|(batch, _)| batch.len());
        if let Some((batch, trouble)) = smallest_first.find(finds_fault) {
            let parts_pass = self.is_all_tried(&batch);
            if parts_pass || search.found == 0 {
                self.sequence = Some(self.describe(&[batch], trouble.what, parts_pass));
                self.sequence_fails = true;
            }
        }
    }

    fn is_all_tried(&self, batch: &Range<usize>) -> bool {
        batch.clone().all(|case| self.ledger.entry(case) != Entry::Untried)
    }

    /// Limits are meant for one case. A stall is excused if the cases do take that long together.
    fn is_excused(&self, batch: &Range<usize>, trouble: &Trouble) -> bool {
        match trouble.failure {
            Failure::Memory | Failure::Flood => self.is_all_tried(batch) || !self.gave_up,
            Failure::Hang if self.is_all_tried(batch) => {
                let parts = self.passed.iter().filter(|(part, _)| batch.contains(&part.start));
                parts.map(|&(_, time)| time).sum::<Duration>()
                    > self.runner.settings.build.timeout / 4
            }
            Failure::Hang => !self.gave_up,
            _ => false,
        }
    }
}

/// The suspect alone, if there is one. The batch is halved besides, in case the suspicion is wrong.
fn pieces(batch: Range<usize>, spoiled: &Spoiled) -> Vec<Range<usize>> {
    let Some(suspect) = spoiled.suspect else {
        let pieces =
            if spoiled.trouble.failure == Failure::Hang { PIECES_AFTER_HANG } else { PIECES };
        return chunks(batch.clone(), batch.len().div_ceil(pieces)).collect();
    };
    let cuts = [0, suspect, suspect + 1, batch.len() / 2, batch.len()].into_iter().sorted();
    cuts.map(|cut| batch.start + cut).tuple_windows().map(|(start, end)| start..end).collect()
}
