//! The task of a validator: to give each board the problem's answer for its verdict.

use std::ops::Range;

use itertools::Itertools;

use super::boards::BoardSet;
use super::case::{Case, Coverage};
use super::judge::{Judge, Kind};
use super::response::{Reading, Response, Responses};
use super::{Task, labels, mistakes};
use crate::fault::{Diagnosis, diagnose};
use crate::game::Verdict;
use crate::problem::{Answer, Encoder, Problem};

/// A hint speaks of all the wrong answers, so with more than this many there is none.
const MAX_HINT_BOARDS: usize = 200_000;

pub(super) struct ValidatorTask {
    problem: Problem,
    boards: BoardSet,
    encoder: Encoder,
}

impl ValidatorTask {
    pub(super) fn new(problem: Problem, seed: u64) -> ValidatorTask {
        let (boards, encoder) = (BoardSet::new(&problem, seed), Encoder::new(&problem));
        ValidatorTask { problem, boards, encoder }
    }

    fn hints(&self, responses: &Responses) -> Diagnosis {
        let all = mistakes(self, &self, responses, 0..self.len());
        let wrong = all.filter_map(|(case, ..)| match responses.get(case) {
            Response::Answer(answer) => Some((case, answer)),
            _ => None,
        });
        let wrong = wrong.map(|(case, answer)| (self.boards.board(case), Answer(answer)));
        let wrong = wrong.take(MAX_HINT_BOARDS + 1).collect_vec();
        if wrong.len() > MAX_HINT_BOARDS {
            return Diagnosis::Hints(Vec::new());
        }
        Diagnosis::from_mismatches(&self.problem, wrong.iter().map(|(board, said)| (board, *said)))
    }
}

impl Task for ValidatorTask {
    fn problem(&self) -> &Problem {
        &self.problem
    }

    fn len(&self) -> usize {
        self.boards.len()
    }

    fn coverage(&self) -> Coverage {
        self.boards.coverage()
    }

    fn case(&self, index: usize) -> Case {
        Case::Board(self.boards.board(index))
    }

    fn verdicts(&self, cases: Range<usize>) -> Vec<Verdict> {
        self.boards.verdicts(cases)
    }

    fn write(&self, cases: Range<usize>, gap: &[u8], out: &mut Vec<u8>) {
        match &self.boards {
            BoardSet::Every(every) => every.stones(cases).for_each(|stones| {
                out.extend(gap.iter().copied());
                self.encoder.write_stones(stones, out);
            }),
            BoardSet::Sample { boards, .. } => {
                for (board, _) in &boards[cases] {
                    out.extend_from_slice(gap);
                    self.encoder.write_cells(board.cells().iter().copied(), out);
                }
            }
        }
    }

    fn read(&self, line: &[u8], _case: usize, place: usize) -> Reading {
        labels::read(&self.problem, line, place)
    }

    fn judge(&self, _responses: &Responses) -> Box<dyn Judge + '_> {
        Box::new(self)
    }
}

impl Judge for &ValidatorTask {
    fn mistake(&self, _case: usize, truth: Verdict, answer: u8) -> Option<Kind> {
        labels::mistake(&self.problem, truth, Answer(answer))
    }

    fn expected(&self, _case: usize, truth: Verdict) -> String {
        self.words(labels::right_answer(&self.problem, truth).0)
    }

    fn words(&self, answer: u8) -> String {
        self.problem.answers.words(Answer(answer)).to_owned()
    }

    fn diagnose(&self, responses: &Responses) -> Option<Diagnosis> {
        let every = match &self.boards {
            BoardSet::Every(every) if !responses.has_untried() => every,
            _ => return Some(self.hints(responses)),
        };
        if every.len() as u64 == every.order.len() {
            return Some(diagnose(&self.problem, responses.bytes()));
        }
        let mut by_rank = vec![Response::Untried.byte(); every.order.len() as usize];
        for (case, &byte) in responses.bytes().iter().enumerate() {
            by_rank[every.rank(case) as usize] = byte;
        }
        Some(diagnose(&self.problem, &by_rank))
    }
}
