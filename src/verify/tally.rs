//! Holds a program's answers against the truth, and makes the result.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use super::cases::{CHUNK, chunks};
use super::ledger::{Entry, Ledger};
use super::paper::Paper;
use super::result::{Case, Finding, Graded, Group, Kind};
use crate::engine::Game;
use crate::fault::{Diagnosis, diagnose};
use crate::game::{BoardOrder, Verdict};
use crate::predicate::exact_with_first;
use crate::problem::{Answer, Task};

const MAX_HINT_BOARDS: u64 = 200_000;

/// Fills in the counts, groups and diagnosis, and up to `limit` findings for wrong answers and as
/// many for other mistakes.
pub(super) fn mark(paper: &Paper, ledger: &Ledger, limit: usize, graded: &mut Graded) {
    let marking = Marking { paper, ledger };
    let Tally { tried, groups } = marking.tally();
    graded.counts.cases = tried;
    for (&(kind, truth, answer), &cases) in &groups {
        *graded.counts.of(kind) += cases;
        let answer = answer.map(|answer| marking.words(answer));
        graded.groups.push(Group { kind, truth, answer, cases });
    }
    graded.groups.sort_by_key(|group| std::cmp::Reverse(group.cases));
    let (wrong_answers, failures) = (graded.counts.wrong_answers(), graded.counts.failures);
    if paper.problem.task == Task::Board && wrong_answers > 0 {
        graded.diagnosis = Some(marking.diagnosis(graded));
    }
    // Taking no more than there are saves a pass over all the cases.
    let wrong = paper.mistakes(ledger).filter(|&index| ledger.entry(index).answer().is_some());
    let wrong = wrong.take(limit.min(wrong_answers as usize));
    let failed =
        ledger.bytes.iter().positions(|&byte| matches!(Entry::from_byte(byte), Entry::Failed(_)));
    let failed = failed.take(limit.min(failures as usize));
    let noted = ledger.stale.keys().chain(ledger.steps.keys()).copied();
    graded.findings = marking.findings(wrong.chain(failed).chain(noted), limit);
}

type GroupKey = (Kind, Option<Verdict>, Option<Answer>);

#[derive(Default)]
struct Tally {
    tried: u64,
    groups: BTreeMap<GroupKey, u64>,
}

impl Tally {
    fn merge(mut self, other: Tally) -> Tally {
        self.tried += other.tried;
        for (key, cases) in other.groups {
            *self.groups.entry(key).or_default() += cases;
        }
        self
    }
}

struct Marking<'a> {
    paper: &'a Paper,
    ledger: &'a Ledger,
}

impl Marking<'_> {
    fn words(&self, answer: Answer) -> String {
        self.paper.problem.answers.words(answer).to_owned()
    }

    /// The kind of mistake that an entry is, if it is one.
    fn kind(&self, entry: Entry, truth: Verdict) -> Option<Kind> {
        let (right, answers) = (self.paper.answer(truth), &self.paper.problem.answers);
        match entry {
            Entry::Untried => None,
            Entry::Answered(given) if given == right => None,
            Entry::Answered(given) => {
                Some(match (answers.rejects(right), answers.rejects(given)) {
                    (true, false) => Kind::FalseAccept,
                    (false, true) => Kind::FalseReject,
                    _ => Kind::OtherWrong,
                })
            }
            Entry::Premature(_) => Some(Kind::OtherWrong),
            Entry::Failed(failure) => Some(Kind::Failure(failure)),
            Entry::Stale => Some(Kind::Stale),
        }
    }

    fn tally(&self) -> Tally {
        let count = |chunk: Range<usize>| {
            let mut tally = Tally::default();
            for (index, truth) in chunk.clone().zip(self.paper.cases.verdicts(chunk)) {
                let entry = self.ledger.entry(index);
                tally.tried += u64::from(entry != Entry::Untried);
                if let Some(kind) = self.kind(entry, truth) {
                    let truth = matches!(entry, Entry::Answered(_)).then_some(truth);
                    *tally.groups.entry((kind, truth, entry.answer())).or_default() += 1;
                }
            }
            tally
        };
        let chunks = chunks(0..self.ledger.bytes.len(), CHUNK).collect_vec();
        chunks.into_par_iter().map(count).reduce(Tally::default, Tally::merge)
    }

    /// An engine's game is cut at its first wrong answer, so that many games may give one finding.
    fn findings(&self, mistakes: impl Iterator<Item = usize>, limit: usize) -> Vec<Finding> {
        let steps = |index| self.ledger.steps.get(&index).copied();
        let by_size =
            |&index: &usize| (steps(index).unwrap_or(self.paper.cases.steps(index)), index);
        let cut = |index| {
            let mut case = self.paper.cases.case(index);
            if let (Case::Game(game), Some(steps)) = (&mut case, steps(index)) {
                game.moves.truncate(steps);
            }
            (index, case)
        };
        let mut room = [limit; 2];
        let has_room = |(index, _): &(usize, Case)| {
            let room = &mut room[usize::from(self.ledger.entry(*index).answer().is_some())];
            room.checked_sub(1).map(|left| *room = left).is_some()
        };
        let distinct = mistakes.sorted_by_key(by_size).map(cut).unique_by(|(_, case)| case.clone());
        distinct.filter(has_room).filter_map(|(index, case)| self.finding(index, case)).collect()
    }

    fn finding(&self, index: usize, case: Case) -> Option<Finding> {
        let (truth, witness) = match &case {
            Case::Board(board) => {
                let judgement = exact_with_first(board, self.paper.problem.first);
                (judgement.verdict(), judgement.witness().cloned())
            }
            Case::Game(game) => {
                let played = Game::replay(game.rules, game.first, &game.moves);
                (Verdict::Reachable(played.expect("only legal games are sent").state()), None)
            }
        };
        let (entry, trouble) = (self.ledger.entry(index), self.ledger.troubles.get(&index));
        let kind = self.kind(entry, truth)?;
        let what = trouble.map(|trouble| &trouble.what).or(self.ledger.stale.get(&index));
        let what = || what.map_or(kind.name(), String::as_str).to_owned();
        Some(Finding {
            kind,
            input: self.paper.input(std::slice::from_ref(&case)),
            case,
            expected: self.words(self.paper.answer(truth)),
            answer: entry.answer().map_or_else(what, |answer| self.words(answer)),
            truth,
            witness,
            errors: trouble.map(|trouble| trouble.errors.clone()).unwrap_or_default(),
        })
    }

    fn diagnosis(&self, graded: &Graded) -> Diagnosis {
        let Paper { problem, cases } = self.paper;
        if !graded.is_exhaustive() {
            let wrong = self.paper.mistakes(self.ledger).filter_map(|index| {
                let answer = self.ledger.entry(index).answer()?;
                let Case::Board(board) = cases.case(index) else { return None };
                Some((board, answer))
            });
            // A hint speaks of all the wrong answers, so with too many to hold there is none.
            if graded.counts.wrong_answers() > MAX_HINT_BOARDS {
                return Diagnosis::Hints(Vec::new());
            }
            let wrong = wrong.collect_vec();
            return Diagnosis::from_mismatches(
                problem,
                wrong.iter().map(|(board, answer)| (board, *answer)),
            );
        }
        let boards = BoardOrder::new(problem.rules.cells()).len() as usize;
        if boards == cases.len() {
            return diagnose(problem, &self.ledger.bytes);
        }
        let mut by_rank = Ledger::untried(boards).bytes;
        for (&byte, rank) in
            self.ledger.bytes.iter().zip((0..).map_while(|index| cases.rank(index)))
        {
            by_rank[rank] = byte;
        }
        diagnose(problem, &by_rank)
    }
}
