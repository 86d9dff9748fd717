//! The data behind the explorer. Its script only looks boards up, and knows no rule of the game.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::census::{ExplorerData, ExplorerEntry};
use crate::game::{Player, Stones, Verdict, cells_of};
use crate::text::counted;

pub(super) const SCRIPT: &str = include_str!("templates/explorer.js");

#[derive(Serialize)]
struct ExplorerJson {
    descriptions: Vec<BoardDescription>,
    /// The description of each board, by its cells as digits in base 3, with the first cell lowest.
    boards: Vec<usize>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct BoardDescription {
    status: &'static str,
    reason: String,
    value: String,
    best: Vec<usize>,
}

impl BoardDescription {
    fn new(entry: ExplorerEntry) -> BoardDescription {
        let value = entry.best_play.map(|play| match play.moves_to_end {
            0 => format!("{}; the game is over", play.value.in_words()),
            moves => format!("{} in {}", play.value.in_words(), counted(moves, "move")),
        });
        let reason = match entry.verdict {
            Verdict::Reachable(_) => String::new(),
            Verdict::Impossible(reason) => format!("{reason}: {}", reason.in_words()),
        };
        let (status, best) = (
            entry.verdict.status().name(),
            cells_of(entry.best_play.map_or(0, |play| play.best_moves())).collect(),
        );
        BoardDescription { status, reason, value: value.unwrap_or_default(), best }
    }
}

/// JSON that holds only the product's own words and numbers, and so is safe inside a `script` element.
pub(super) fn json(boards: &ExplorerData) -> String {
    let mut data = ExplorerJson { descriptions: Vec::new(), boards: vec![0; boards.len()] };
    let mut known = FxHashMap::default();
    for &(stones, entry) in boards {
        data.boards[number(stones)] =
            *known.entry(BoardDescription::new(entry)).or_insert_with_key(|description| {
                data.descriptions.push(description.clone());
                data.descriptions.len() - 1
            });
    }
    serde_json::to_string(&data).expect("plain data can be written as JSON")
}

fn number(stones: Stones) -> usize {
    let digits = |player: Player| {
        cells_of(stones.of(player)).map(|cell| 3usize.pow(cell as u32)).sum::<usize>()
    };
    digits(Player::X) + 2 * digits(Player::O)
}
