use super::lanes::Lanes;
use crate::game::{GameState, Verdict};
use crate::problem::{Answer, Problem};

/// Enough for twelve answers, and for none.
const BITS: usize = 4;

/// The code of an answer is its number plus one, which leaves 0 for no answer.
pub(super) fn code(problem: &Problem, verdict: Verdict) -> u8 {
    // A validator that wrongly lets either side start has only the problem's words to say it in.
    let in_other_words = || match verdict {
        Verdict::Reachable(GameState::EitherToMove) => {
            problem.answer(Verdict::Reachable(GameState::XToMove))
        }
        _ => None,
    };
    problem.answer(verdict).or_else(in_other_words).map_or(0, |answer| answer.0 + 1)
}

/// An answer, or none, for each board of a block.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Answers([Lanes; BITS]);

impl Answers {
    pub(crate) fn new(answers: impl Iterator<Item = Option<Answer>>) -> Answers {
        Answers(Lanes::slice(answers.map(|answer| answer.map_or(0, |a| u64::from(a.0) + 1))))
    }

    /// Answers boards that have no answer yet.
    #[inline]
    pub(super) fn give(&mut self, boards: Lanes, code: u8) {
        for bit in 0..BITS {
            if code >> bit & 1 == 1 {
                self.0[bit] |= boards;
            }
        }
    }

    pub(crate) fn differ_from(&self, other: &Answers) -> Lanes {
        Lanes::union((0..BITS).map(|bit| self.0[bit] ^ other.0[bit]))
    }
}
