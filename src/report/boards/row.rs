//! One row of CSV or one JSON object, written straight into a buffer.
//!
//! Exports run to gigabytes, and none of their text comes from outside or needs escaping. So this
//! goes round `csv`, `serde` and `fmt`, which would take most of the time.

use crate::game::{Board, Move, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Csv,
    Json,
}

/// A value that is `None` is an empty cell in CSV, and `null` in JSON.
pub(super) struct Row<'a> {
    out: &'a mut Vec<u8>,
    is_json: bool,
    is_begun: bool,
}

impl<'a> Row<'a> {
    pub(super) fn new(out: &'a mut Vec<u8>, syntax: Syntax) -> Row<'a> {
        Row { out, is_json: syntax == Syntax::Json, is_begun: false }
    }

    #[inline]
    pub(super) fn value<T>(
        &mut self,
        name: &str,
        value: Option<T>,
        push: impl FnOnce(&mut Vec<u8>, T),
    ) {
        if self.is_json {
            self.out.extend_from_slice(if self.is_begun { b",\"" } else { b"{\"" });
            self.out.extend_from_slice(name.as_bytes());
            self.out.extend_from_slice(b"\":");
        } else if self.is_begun {
            self.out.push(b',');
        }
        self.is_begun = true;
        match value {
            Some(value) => push(self.out, value),
            None if self.is_json => self.out.extend_from_slice(b"null"),
            None => {}
        }
    }

    #[inline]
    pub(super) fn text<T>(
        &mut self,
        name: &str,
        value: Option<T>,
        push: impl FnOnce(&mut Vec<u8>, T),
    ) {
        let quote = self.is_json.then_some(b'"');
        self.value(name, value, |out, value| {
            out.extend(quote);
            push(out, value);
            out.extend(quote);
        });
    }

    #[inline]
    pub(super) fn word(&mut self, name: &str, word: Option<&str>) {
        self.text(name, word, |out, word| out.extend_from_slice(word.as_bytes()));
    }

    #[inline]
    pub(super) fn number(&mut self, name: &str, number: Option<usize>) {
        self.value(name, number, push_number);
    }

    #[inline]
    pub(super) fn boolean(&mut self, name: &str, truth: bool) {
        let word: &[u8] = if truth { b"true" } else { b"false" };
        self.value(name, Some(word), Vec::extend_from_slice);
    }

    pub(super) fn finish(self) -> &'a mut Vec<u8> {
        self.out.extend(self.is_json.then_some(b'}'));
        self.out
    }
}

#[inline]
fn push_number(out: &mut Vec<u8>, number: usize) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// A move and the one character that follows it.
#[inline]
fn push_move(out: &mut Vec<u8>, Move { row, col }: Move, after: u8) {
    if row < 10 && col < 10 {
        out.extend_from_slice(&[b'r', b'0' + row as u8, b'c', b'0' + col as u8, after]);
    } else {
        out.push(b'r');
        push_number(out, row);
        out.push(b'c');
        push_number(out, col);
        out.push(after);
    }
}

pub(super) fn push_moves(out: &mut Vec<u8>, moves: impl Iterator<Item = Move>) {
    let start = out.len();
    moves.for_each(|at| push_move(out, at, b' '));
    out.truncate(start.max(out.len().saturating_sub(1)));
}

pub(super) fn push_move_values(out: &mut Vec<u8>, moves: impl Iterator<Item = (Move, Value)>) {
    let start = out.len();
    moves.for_each(|(at, value)| {
        push_move(out, at, b'=');
        out.extend_from_slice(value.name().as_bytes());
        out.push(b' ');
    });
    out.truncate(start.max(out.len().saturating_sub(1)));
}

pub(super) fn push_board(out: &mut Vec<u8>, board: &Board) {
    for row in board.rows() {
        out.extend(row.iter().map(|&cell| Board::mark(cell) as u8));
        out.push(b'/');
    }
    if board.rules().rows() > 1 {
        out.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::MoveList;

    #[test]
    fn boards_and_moves_are_written_as_they_display() {
        for text in ["X/", "XO./", "X/O/.", "XO./.X./..O"] {
            let mut out = Vec::new();
            push_board(&mut out, &text.parse().unwrap());
            assert_eq!(out, text.as_bytes());
        }
        let moves = [Move::new(0, 9), Move::new(10, 3), Move::new(999, 1000)];
        for count in 0..=moves.len() {
            let mut out = b"before ".to_vec();
            push_moves(&mut out, moves[..count].iter().copied());
            assert_eq!(out, format!("before {}", MoveList(&moves[..count])).as_bytes());
        }
    }
}
