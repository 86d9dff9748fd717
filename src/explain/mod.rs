//! Everything that can be said of a single board.

mod question;

use rustc_hash::FxHashMap;

pub(crate) use self::question::{ChosenRules, Question};
use crate::game::{Board, First, Player, Rules, Status, Stones, Value};
use crate::predicate::{Facts, Judgement, exact_with_first};
use crate::space::{BestPlay, Contradiction, Solution};

/// The judgement of a board, and best play from it.
#[derive(Clone, Debug)]
pub(crate) struct Explanation<'a> {
    pub board: &'a Board,
    /// Who was allowed to start.
    pub first: First,
    pub judgement: Judgement,
    /// `None` if the board is impossible or too large to solve, or if it is unknown whose turn it is.
    pub best_play: Option<BestPlay>,
}

/// Explains boards of any rules, and solves each set of rules at most once.
#[derive(Debug, Default)]
pub(crate) struct Explainer {
    solutions: FxHashMap<Rules, Solution>,
}

impl Explainer {
    /// Solves the rules of `board`, if explaining it takes that. Many threads can then explain.
    pub(crate) fn prepare(&mut self, board: &Board, first: First) -> Result<(), Contradiction> {
        let rules = board.rules();
        if rules.cells() <= Solution::MAX_CELLS
            && !self.solutions.contains_key(&rules)
            && mover(Facts::of(board).verdict(first).status()).is_some()
        {
            self.solutions.insert(rules, Solution::new(rules)?);
        }
        Ok(())
    }

    /// `board` must have been passed to [`Explainer::prepare`].
    pub(crate) fn explain<'a>(
        &self,
        board: &'a Board,
        first: First,
    ) -> Result<Explanation<'a>, Contradiction> {
        let judgement = exact_with_first(board, first);
        let stones =
            Stones::from_board(board).filter(|_| board.cells().len() <= Solution::MAX_CELLS);
        let best_play = match (stones, mover(judgement.status())) {
            (Some(stones), Some(mover)) => {
                let play = self.solutions[&board.rules()].best_play(stones, mover);
                Some(play.ok_or_else(Contradiction::unreached_position)?)
            }
            (Some(_), None) => Value::of_finished(judgement.status()).map(BestPlay::ended_in),
            (None, _) => None,
        };
        Ok(Explanation { board, first, judgement, best_play })
    }
}

fn mover(status: Status) -> Option<Player> {
    Player::BOTH.into_iter().find(|&player| status == Status::to_move(player))
}

#[cfg(test)]
mod tests;
