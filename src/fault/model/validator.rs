//! The model validator itself: the checks, in the order in which people write them.

use super::Edit;
use super::answers::{Answers, code};
use super::block::Block;
use super::lanes::Lanes;
use super::leads::{ByLead, Leads};
use super::logic::{EmptyLine, Logic};
use super::shortcut::{Shortcut, Stage};
use super::sight::{Sight, Test, any_hit, several_hits};
use crate::game::Verdict::{Impossible, Reachable};
use crate::game::{First, GameState, Player, Reason, Verdict, cells_of};
use crate::problem::Problem;

/// A validator with some edits, about to judge one block.
pub(crate) struct Validator<'a> {
    sight: Sight<'a>,
    logic: Logic<'a>,
    shortcuts: Vec<&'a Shortcut>,
}

impl<'a> Validator<'a> {
    pub(super) fn new(
        mut logic: Logic<'a>,
        block: &'a Block,
        edits: impl IntoIterator<Item = &'a Edit>,
    ) -> Validator<'a> {
        let mut sight = Sight::new(block);
        let mut shortcuts = Vec::new();
        for edit in edits {
            match edit {
                Edit::Misreading(misreading) => sight.suffer(misreading),
                Edit::Misjudgement(misjudgement) => logic.suffer(misjudgement),
                Edit::Shortcut(shortcut) => shortcuts.push(shortcut),
            }
        }
        logic.scan(&mut sight.tests);
        Validator { sight, logic, shortcuts }
    }

    /// Its line tests, and what they find.
    pub(crate) fn tests(&self) -> &[Test] {
        &self.sight.tests
    }

    pub(crate) fn answers(&self, problem: &Problem) -> Answers {
        let by_lead = self.sight.by_lead();
        let lines = Player::BOTH.map(|player| self.hits(Some(player)));
        let mut run =
            Run { problem, by_lead: &by_lead, open: Lanes::ALL, answers: Answers::default() };
        self.take_shortcuts(&mut run, Stage::Start);
        self.check_counts(&mut run, lines);
        self.take_shortcuts(&mut run, Stage::AfterCounts);
        self.check_both_won(&mut run, lines);
        self.take_shortcuts(&mut run, Stage::AfterBothWon);
        self.check_turn(&mut run, lines);
        self.check_last_move(&mut run);
        self.take_shortcuts(&mut run, Stage::AfterChecks);
        self.name_winner(&mut run, lines);
        self.take_shortcuts(&mut run, Stage::AfterWins);
        run.decide(self.sight.block.full, Reachable(GameState::Drawn));
        self.name_turn(&mut run, Lanes::ALL);
        run.answers
    }

    fn hits(&self, owner: Option<Player>) -> Lanes {
        any_hit(self.tests(), |test| test.owner == owner)
    }

    fn take_shortcuts(&self, run: &mut Run, stage: Stage) {
        for shortcut in self.shortcuts.iter().filter(|shortcut| shortcut.stage == stage) {
            let boards = shortcut.when.boards(self.sight.block);
            match shortcut.verdict {
                Some(verdict) => run.decide(boards, verdict),
                None => self.name_turn(run, boards),
            }
        }
    }

    fn check_counts(&self, run: &mut Run, [x, o]: [Lanes; 2]) {
        let mut unfair = !run.by_lead.among(self.logic.fair);
        if self.logic.lines_before_counts {
            unfair &= !(x | o);
        }
        let behind = run.by_lead.among(Leads::within(..=Leads::limit(self.logic.first, Player::O)));
        let blames_o = if self.logic.count_reasons_swapped { !behind } else { behind };
        run.decide(unfair & blames_o, Impossible(Reason::TooManyO));
        run.decide(unfair, Impossible(Reason::TooManyX));
    }

    fn check_both_won(&self, run: &mut Run, [x, o]: [Lanes; 2]) {
        let logic = &self.logic;
        if logic.both_may_win.is_none() {
            run.decide(x & o, Impossible(Reason::BothWon));
        }
        match logic.empty_line {
            EmptyLine::Rival => run.decide(self.hits(None) & (x | o), Impossible(Reason::BothWon)),
            EmptyLine::Refused => run.decide(self.hits(None), Impossible(Reason::BothWon)),
            EmptyLine::Ownerless | EmptyLine::CreditedTo(_) | EmptyLine::Wins => {}
        }
    }

    fn check_turn(&self, run: &mut Run, lines: [Lanes; 2]) {
        let logic = &self.logic;
        for player in Player::BOTH {
            let mut checked = lines[player as usize];
            if !logic.turn_check_skips.is_empty() {
                checked = any_hit(self.tests(), |test| {
                    test.owner == Some(player)
                        && !logic.turn_check_skips.contains(&(test.owner, test.line))
                });
            }
            let out_of_turn = !run.by_lead.among(logic.winning[player as usize]);
            run.decide(checked & out_of_turn, moved_after(player));
        }
    }

    fn check_last_move(&self, run: &mut Run) {
        let refusal = Impossible(Reason::NoLastMove);
        if self.logic.one_line_in_all {
            run.decide(several_hits(self.tests(), |_| true), refusal);
        }
        for player in Player::BOTH {
            let own = |test: &Test| test.owner == Some(player);
            if self.logic.one_line_each[player as usize] {
                run.decide(several_hits(self.tests(), own), refusal);
            } else if self.logic.checks_last_move {
                let mut apart = several_hits(self.tests(), own) & run.open;
                for cell in cells_of(self.sight.block.cells) {
                    if apart.any() {
                        apart &= any_hit(self.tests(), |t| own(t) && t.cells >> cell & 1 == 0);
                    }
                }
                run.decide(apart, refusal);
            }
        }
    }

    fn name_winner(&self, run: &mut Run, lines: [Lanes; 2]) {
        let preferred = self.logic.both_may_win.unwrap_or(Player::X);
        for player in [preferred, preferred.opponent()] {
            let named = if self.logic.winners_swapped { player.opponent() } else { player };
            run.decide(lines[player as usize], Reachable(GameState::won_by(named)));
        }
        if self.logic.empty_line == EmptyLine::Wins {
            run.decide(self.hits(None), Reachable(GameState::XWon));
        }
    }

    fn name_turn(&self, run: &mut Run, boards: Lanes) {
        let to_move = |player: Player| {
            let named = if self.logic.turns_swapped { player.opponent() } else { player };
            Reachable(GameState::to_move(named))
        };
        let level = boards & run.by_lead.among(Leads::within(0..=0));
        let (if_level, x_moves) = match self.logic.first {
            First::X => (to_move(Player::X), Lanes::NONE),
            First::O => (to_move(Player::O), Lanes::ALL),
            First::Either => {
                (Reachable(GameState::EitherToMove), run.by_lead.among(Leads::within(..0)))
            }
        };
        run.decide(level, if_level);
        run.decide(boards & x_moves, to_move(Player::X));
        run.decide(boards, to_move(Player::O));
    }
}

/// The verdict on a game that went on after `winner` had won.
pub(crate) fn moved_after(winner: Player) -> Verdict {
    match winner {
        Player::X => Impossible(Reason::MovedAfterXWon),
        Player::O => Impossible(Reason::MovedAfterOWon),
    }
}

/// The state of one pass through the checks.
struct Run<'a> {
    problem: &'a Problem,
    by_lead: &'a ByLead,
    /// The boards for which the validator has not yet returned.
    open: Lanes,
    answers: Answers,
}

impl Run<'_> {
    /// `if boards { return verdict }`, in every lane.
    #[inline]
    fn decide(&mut self, boards: Lanes, verdict: Verdict) {
        self.answers.give(boards & self.open, code(self.problem, verdict));
        self.open &= !boards;
    }
}
