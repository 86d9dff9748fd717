//! Holds a program's responses against the truth, and makes the result.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use super::result::{Finding, Graded, Group};
use super::scheduler::Evidence;
use crate::game::Verdict;
use crate::task::{CHUNK, Case, Judge, Kind, Response, Responses, Task, chunks, mistakes};

/// The result, with up to `limit` findings for wrong answers and as many for other mistakes.
pub(super) fn tally(program: &str, task: &dyn Task, evidence: Evidence, limit: usize) -> Graded {
    let Evidence { responses, sequence, cut_short } = evidence;
    let judge = task.judge(&responses);
    let tally = Tally { task, judge: &*judge, responses: &responses };
    let mut graded = Graded { groups: tally.groups(), cut_short, ..Graded::blank(program, task) };
    graded.counts.cases = responses.iter().filter(|&said| said != Response::Untried).count() as u64;
    for group in &graded.groups {
        *graded.counts.of(group.kind) += group.cases;
    }
    graded.counts.failures += u64::from(sequence.as_ref().is_some_and(|cases| cases.is_failure));
    graded.sequence = sequence;
    let wrong_answers = graded.counts.wrong_answers() as usize;
    if wrong_answers > 0 {
        graded.diagnosis = judge.diagnose(&responses);
    }
    // Asking for no more wrong answers than there are saves a pass over all the cases.
    graded.findings = tally.findings(limit.min(wrong_answers), limit);
    graded
}

struct Tally<'a> {
    task: &'a dyn Task,
    judge: &'a dyn Judge,
    responses: &'a Responses,
}

type GroupSizes = BTreeMap<(Kind, Option<Verdict>, Response), u64>;

impl Tally<'_> {
    fn groups(&self) -> Vec<Group> {
        let count = |mut sizes: GroupSizes, chunk: Range<usize>| {
            for (case, truth, kind) in mistakes(self.task, self.judge, self.responses, chunk) {
                let truth = (kind.is_wrong_answer() && kind != Kind::Premature).then_some(truth);
                *sizes.entry((kind, truth, self.responses.get(case))).or_default() += 1;
            }
            sizes
        };
        let merge = |mut sizes: GroupSizes, more: GroupSizes| {
            more.into_iter().for_each(|(key, cases)| *sizes.entry(key).or_default() += cases);
            sizes
        };
        let chunks = chunks(0..self.task.len(), CHUNK).collect_vec().into_par_iter();
        let sizes = chunks.fold(GroupSizes::new, count).reduce(GroupSizes::new, merge);
        let groups = sizes.into_iter().map(|((kind, truth, response), cases)| Group {
            kind,
            truth,
            answer: self.words(response),
            cases,
        });
        groups.sorted_by_key(|group| Reverse(group.cases)).collect()
    }

    fn words(&self, response: Response) -> Option<String> {
        match response {
            Response::Answer(answer) => Some(self.judge.words(answer)),
            _ => None,
        }
    }

    /// An engine's game is cut at its first wrong answer, so that many games may give one finding.
    fn findings(&self, wrong_answers: usize, others: usize) -> Vec<Finding> {
        let (responses, steps) = (self.responses, self.responses.steps());
        let all = mistakes(self.task, self.judge, responses, 0..self.task.len());
        let wrong = all.filter(|(.., kind)| kind.is_wrong_answer()).map(|(case, ..)| case);
        let other = responses
            .iter()
            .positions(|said| matches!(said, Response::Failed(_) | Response::Stale));
        let cases =
            wrong.take(wrong_answers).chain(other.take(others)).chain(steps.keys().copied());
        let moves = |index: usize, case: &Case| match case {
            Case::Game(game) => (game.moves.len(), index),
            _ => (0, index),
        };
        let distinct = cases
            .map(|index| (index, self.task.counterexample(index, steps.get(&index).copied())))
            .sorted_by_key(|(index, (case, _))| moves(*index, case))
            .unique_by(|(_, (case, _))| case.clone());
        let mut room = [others, wrong_answers];
        let mut findings = Vec::new();
        for (index, (case, input)) in distinct {
            let room = &mut room[usize::from(responses.get(index).is_answer())];
            if *room > 0 {
                *room -= 1;
                findings.extend(self.finding(index, case, input));
            }
        }
        findings
    }

    fn finding(&self, index: usize, case: Case, input: String) -> Option<Finding> {
        let first = self.task.problem().first;
        let (response, truth) = (self.responses.get(index), case.verdict(first));
        let kind = self.judge.kind(index, truth, response)?;
        let detail = self.responses.detail(index);
        let described = detail.map(|detail| detail.what.clone()).or_else(|| self.words(response));
        Some(Finding {
            kind,
            witness: case.witness(first),
            case,
            input,
            expected: self.judge.expected(index, truth),
            answer: described.unwrap_or_else(|| kind.name().to_owned()),
            truth,
            stderr: detail.map(|detail| detail.stderr.clone()).unwrap_or_default(),
        })
    }
}
