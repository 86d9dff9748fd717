use super::*;
use crate::engine::Game;
use crate::game::{Board, BoardOrder, First, Move, Player, Rules, Status, Stones, Value, cells_of};
use crate::space::Solution;

/// Calls `check` with the explanation of every board, after replaying its witness.
fn explain_all(rules: Rules, first: First, mut check: impl FnMut(Stones, &Explanation)) {
    let mut explainer = Explainer::default();
    for stones in BoardOrder::new(rules.cells()).all() {
        let board = stones.to_board(rules);
        explainer.prepare(&board, first).unwrap();
        let explanation = explainer.explain(&board, first).unwrap();
        if let Some(witness) = explanation.judgement.witness() {
            assert!(first.players().contains(&witness.first()));
            assert_eq!(
                Game::replay(rules, witness.first(), witness.moves()).unwrap().board(),
                &board
            );
        }
        check(stones, &explanation);
    }
}

#[test]
fn explain_agrees_with_the_search_on_every_board() {
    for (rules, positions) in [(Rules::default(), 5478), (Rules::new(3, 4, 3).unwrap(), 111_973)] {
        let (solution, mut reachable) = (Solution::new(rules).unwrap(), 0);
        explain_all(rules, First::X, |stones, explanation| {
            assert_eq!(explanation.judgement.status(), solution.space().status(stones));
            assert_eq!(
                explanation.best_play.map(|play| (play.value, play.moves_to_end)),
                solution.outlook(stones).map(|outlook| (outlook.value, outlook.moves_to_end))
            );
            reachable += usize::from(explanation.judgement.is_reachable());
        });
        assert_eq!(reachable, positions);
    }
}

/// The value and the moves to the end, by trying everything.
fn minimax(game: &Game) -> (Value, usize) {
    let Some(player) = game.to_move() else {
        let winner =
            Player::BOTH.into_iter().find(|&player| game.status() == Status::won_by(player));
        return (winner.map_or(Value::Draw, Value::win_for), 0);
    };
    let worth = |&(value, moves): &(Value, usize)| match value {
        Value::Draw => 0,
        _ if value == Value::win_for(player) => 100 - moves as i32,
        _ => moves as i32 - 100,
    };
    let outcomes = replies(game).map(|(_, next)| minimax(&next));
    outcomes.max_by_key(worth).map(|(value, moves)| (value, moves + 1)).unwrap()
}

fn replies(game: &Game) -> impl Iterator<Item = (Move, Game)> {
    game.board().rules().moves().filter_map(|at| {
        let mut next = game.clone();
        next.play(at, game.to_move()?).ok().map(|_| (at, next))
    })
}

#[test]
fn either_starter_reaches_8533_boards_and_is_solved_for() {
    let (rules, mut reachable) = (Rules::default(), 0);
    explain_all(rules, First::Either, |stones, Explanation { judgement, best_play, .. }| {
        reachable += usize::from(judgement.is_reachable());
        let is_solved = judgement.is_reachable() && judgement.status() != Status::EitherToMove;
        assert_eq!(best_play.is_some(), is_solved);
        if let (Some(play), Some(witness), 5..) = (best_play, judgement.witness(), stones.count()) {
            let game = Game::replay(rules, witness.first(), witness.moves()).unwrap();
            assert_eq!((play.value, play.moves_to_end), minimax(&game));
            let best = replies(&game).filter(|(_, next)| minimax(next).0 == play.value);
            assert!(best.map(|(at, _)| rules.cell(at)).eq(cells_of(play.best_moves())));
            for (at, next) in replies(&game) {
                assert_eq!(play.value_after(rules.cell(at)), Some(minimax(&next).0));
            }
        }
    });
    assert_eq!(reachable, 8533);
}

#[test]
fn a_large_board_is_judged_but_not_solved() {
    let board = Board::new(Rules::new(3, 6, 3).unwrap());
    let mut explainer = Explainer::default();
    explainer.prepare(&board, First::O).unwrap();
    let explanation = explainer.explain(&board, First::O).unwrap();
    assert_eq!((explanation.judgement.status(), explanation.best_play), (Status::OToMove, None));
}
