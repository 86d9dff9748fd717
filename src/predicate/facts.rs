use super::{Run, runs};
use crate::game::{Board, First, GameState, Player, Reason, Verdict};

/// What one player's lines of `k` are like. A row of `k + 1` stones is two lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Lines {
    None,
    One,
    /// Several, and some cell lies on all of them.
    Crossing,
    /// Several, and no cell lies on all of them.
    Apart,
}

impl Lines {
    pub(crate) const ALL: [Lines; 4] = [Lines::None, Lines::One, Lines::Crossing, Lines::Apart];

    pub(super) fn of(player: Player, runs: &[Run], k: usize) -> Lines {
        let own = runs.iter().filter(|run| run.player == player);
        match own.map(|run| run.lines(k)).sum() {
            0usize => Lines::None,
            1 => Lines::One,
            _ if shared_cell(player, runs, k).is_some() => Lines::Crossing,
            _ => Lines::Apart,
        }
    }

    pub(crate) fn any(self) -> bool {
        self != Lines::None
    }
}

/// The first cell that lies on all of a player's lines, if the player has lines and there is one.
///
/// There are at most `k` candidates and a run has at least `k` stones, so this stays linear.
pub(super) fn shared_cell(player: Player, runs: &[Run], k: usize) -> Option<usize> {
    let mut own = runs.iter().filter(|run| run.player == player);
    let mut candidates = own.next()?.core_cells(k);
    candidates.find(|&cell| own.clone().all(|run| run.core_contains(k, cell)))
}

/// All that a predicate knows about a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Facts {
    /// X's stones less O's.
    pub lead: isize,
    pub full: bool,
    pub x: Lines,
    pub o: Lines,
}

impl Facts {
    pub(crate) fn of(board: &Board) -> Facts {
        Facts::with_runs(board, &runs(board))
    }

    pub(super) fn with_runs(board: &Board, runs: &[Run]) -> Facts {
        let rules = board.rules();
        let counts = Player::BOTH.map(|player| board.count(player));
        let lines = Player::BOTH.map(|player| Lines::of(player, runs, rules.k()));
        Facts::new(rules.cells(), counts, lines)
    }

    /// The facts of a board of `cells` cells, from the stone counts and the lines of X and of O.
    pub(crate) fn new(cells: usize, [xs, os]: [usize; 2], [x, o]: [Lines; 2]) -> Facts {
        Facts { lead: xs as isize - os as isize, full: xs + os == cells, x, o }
    }

    fn lines(self, player: Player) -> Lines {
        match player {
            Player::X => self.x,
            Player::O => self.o,
        }
    }

    /// Whose turn the stone counts make it, if they fit a game that `starter` began.
    fn turn(self, starter: Player) -> Option<Player> {
        match (starter, self.lead) {
            (_, 0) => Some(starter),
            (Player::X, 1) | (Player::O, -1) => Some(starter.opponent()),
            _ => None,
        }
    }

    /// The player who has a line, where only one has.
    pub(super) fn winner(self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.lines(player).any())
    }

    /// The exact rule: whether a game reaches such a board, and how it stands or why not.
    #[inline]
    pub(crate) fn verdict(self, first: First) -> Verdict {
        let may_be_next = |player: Player| {
            first.players().iter().any(|&starter| self.turn(starter) == Some(player))
        };
        let turn = match [may_be_next(Player::X), may_be_next(Player::O)] {
            [false, false] if self.lead.is_negative() => {
                return Verdict::Impossible(Reason::TooManyO);
            }
            [false, false] => return Verdict::Impossible(Reason::TooManyX),
            [true, false] => GameState::XToMove,
            [false, true] => GameState::OToMove,
            [true, true] => GameState::EitherToMove,
        };
        if self.x.any() && self.o.any() {
            return Verdict::Impossible(Reason::BothWon);
        }
        match self.winner() {
            None if self.full => Verdict::Reachable(GameState::Drawn),
            None => Verdict::Reachable(turn),
            Some(Player::X) if !may_be_next(Player::O) => {
                Verdict::Impossible(Reason::MovedAfterXWon)
            }
            Some(Player::O) if !may_be_next(Player::X) => {
                Verdict::Impossible(Reason::MovedAfterOWon)
            }
            Some(winner) if self.lines(winner) == Lines::Apart => {
                Verdict::Impossible(Reason::NoLastMove)
            }
            Some(winner) => Verdict::Reachable(GameState::won_by(winner)),
        }
    }
}
