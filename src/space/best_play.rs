use super::PerValue;
use crate::game::Value;

/// How a position goes on with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BestPlay {
    pub value: Value,
    /// The moves until the game ends, if the winner hurries and the loser delays.
    pub moves_to_end: usize,
    /// The legal moves by the value that they lead to, as masks of cells.
    pub moves: PerValue<u64>,
}

impl BestPlay {
    /// For a game that is over.
    pub(crate) fn ended_in(value: Value) -> BestPlay {
        BestPlay { value, moves_to_end: 0, moves: PerValue::default() }
    }

    /// The cells on which a move keeps the value, as a mask.
    pub(crate) fn best_moves(&self) -> u64 {
        self.moves[self.value]
    }

    /// The value after a move on `cell`, if that move is legal.
    #[cfg_attr(not(test), allow(dead_code))]
    pub(crate) fn value_after(&self, cell: usize) -> Option<Value> {
        Value::ALL.into_iter().find(|&value| self.moves[value] >> cell & 1 == 1)
    }

    pub(super) fn with_colours_swapped(self) -> BestPlay {
        let moves = PerValue::from_fn(|value| self.moves[value.opposite()]);
        BestPlay { value: self.value.opposite(), moves, ..self }
    }
}
