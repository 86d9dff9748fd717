use std::fmt;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// Player 1, who starts unless the caller says otherwise.
    X,
    /// Player 2.
    O,
}

impl Player {
    pub(crate) const BOTH: [Player; 2] = [Player::X, Player::O];

    /// The other side.
    #[must_use]
    pub const fn opponent(self) -> Player {
        match self {
            Player::X => Player::O,
            Player::O => Player::X,
        }
    }

    /// 1 for X and 2 for O, as in LeetCode 348.
    pub const fn number(self) -> u8 {
        match self {
            Player::X => 1,
            Player::O => 2,
        }
    }

    /// Who is to move after `ply` moves of a game that X started.
    pub(crate) const fn to_move_at(ply: usize) -> Player {
        Player::BOTH[ply % 2]
    }

    /// The name in reports and options.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Player::X => "x",
            Player::O => "o",
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Player::X => "X",
            Player::O => "O",
        })
    }
}

/// Who may make the first move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum First {
    /// X starts.
    #[default]
    X,
    /// O starts.
    O,
    /// Either side may start.
    Either,
}

impl First {
    pub(crate) const ALL: [First; 3] = [First::X, First::O, First::Either];

    pub(crate) const fn only(starter: Player) -> First {
        First::ALL[starter as usize]
    }

    /// The players who may start, X first.
    pub(crate) const fn players(self) -> &'static [Player] {
        match self {
            First::X => &[Player::X],
            First::O => &[Player::O],
            First::Either => &Player::BOTH,
        }
    }

    /// The name in options and problem files.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            First::X => "x",
            First::O => "o",
            First::Either => "either",
        }
    }
}

impl fmt::Display for First {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            First::X => "X starts",
            First::O => "O starts",
            First::Either => "either side starts",
        })
    }
}
