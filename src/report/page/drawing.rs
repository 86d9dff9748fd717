//! A board as a small SVG picture.

use askama::Template;
use itertools::Itertools;

use crate::game::{Board, Move, Player, Reason};
use crate::predicate::runs;

/// The side of a cell, in the picture's units.
const CELL: usize = 20;
/// With more, the stones are too small to see.
const MAX_CELLS: usize = 25 * 25;

#[derive(Template)]
#[template(config = "src/report/page/askama.toml", path = "drawing.html")]
pub(in crate::report) struct Drawing {
    text: String,
    width: usize,
    height: usize,
    /// Each of these is the data of one SVG path.
    grid: String,
    xs: String,
    os: String,
    struck: String,
    /// Where each move's number stands, in the order played.
    numbers: Vec<(usize, usize)>,
}

impl askama::filters::HtmlSafe for Drawing {}

impl Drawing {
    /// The board, with the numbers of the moves of a `game` that reaches it, or with the lines struck
    /// through that give the `reason` why none does. There is no picture of a very large board.
    pub(in crate::report) fn new(
        board: &Board,
        game: Option<&[Move]>,
        reason: Option<Reason>,
    ) -> Option<Drawing> {
        let rules = board.rules();
        if rules.cells() > MAX_CELLS {
            return None;
        }
        let (width, height) = (rules.cols() * CELL, rules.rows() * CELL);
        let centre = |at: Move| (at.col * CELL + CELL / 2, at.row * CELL + CELL / 2);
        let stones = |player: Player, shape: &str| {
            let centres = rules.moves().filter(|&at| board[at] == Some(player)).map(centre);
            centres.map(|(x, y)| format!("M{x} {y}{shape}")).join("")
        };
        let strike = |cells: Vec<usize>| {
            let [(x1, y1), (x2, y2)] =
                [cells[0], cells[cells.len() - 1]].map(|cell| centre(rules.move_at(cell)));
            format!("M{x1} {y1}L{x2} {y2}")
        };
        let offending =
            if reason.is_some_and(Reason::is_about_lines) { runs(board) } else { Vec::new() };
        let across = (1..rules.rows()).map(|row| format!("M0 {}H{width}", row * CELL));
        let down = (1..rules.cols()).map(|col| format!("M{} 0V{height}", col * CELL));
        Some(Drawing {
            text: board.to_string(),
            width,
            height,
            grid: across.chain(down).collect(),
            xs: stones(Player::X, "m-4-4l8 8m0-8l-8 8"),
            os: stones(Player::O, "m-4.5 0a4.5 4.5 0 0 0 9 0a4.5 4.5 0 0 0-9 0"),
            struck: offending.iter().map(|run| strike(run.cells().collect())).collect(),
            numbers: game
                .unwrap_or_default()
                .iter()
                .map(|at| (at.col * CELL + 1, at.row * CELL + 5))
                .collect(),
        })
    }
}
