//! Moves under a header: a game in each row, or a move in each.

use itertools::Itertools;

use super::lines::{add_moves, is_title};
use super::step::{count, named_cell, player};
use super::{Script, Step, is_filler, lists, rules_of_board};
use crate::game::{Rules, Size};
use crate::notation::layout::fields::{self, DELIMITERS};
use crate::notation::shape::nested::is_literal;
use crate::notation::source::Source;
use crate::notation::span::Span;
use crate::notation::{Flaw, literal};

const MAX_TITLE_LINES: usize = 20;

#[derive(Debug)]
pub(super) struct Table {
    delimiter: char,
    width: usize,
    columns: Columns,
}

#[derive(Debug)]
enum Columns {
    Games(GameColumns),
    Moves(MoveColumns),
}

/// A new game starts where `ply` starts again, or `game` changes.
#[derive(Debug)]
struct MoveColumns {
    /// Those that spell a move.
    parts: Vec<usize>,
    ply: Option<usize>,
    game: Option<usize>,
}

/// The columns of everyboard's own tables that say something about a game.
#[derive(Debug)]
struct GameColumns {
    moves: usize,
    /// In the mismatches of `verify`, a game or else the board that `moves` reach.
    case: Option<usize>,
    board: Option<usize>,
    size: Option<usize>,
    k: Option<usize>,
    first: Option<usize>,
    /// Filled in for an impossible board, which has no game.
    reason: Option<usize>,
    reachable: Option<usize>,
}

impl GameColumns {
    fn game(&self, values: &[Span]) -> Result<Option<Script>, Flaw> {
        let value =
            |column: Option<usize>| Some(values[column?].trim()).filter(|value| !value.is_empty());
        let case =
            value(self.case).filter(|case| case.words().all(|word| named_cell(word).is_some()));
        let is_impossible = value(self.reachable)
            .map_or(value(self.reason).is_some(), |reachable| reachable.is("false"));
        if is_impossible && case.is_none() {
            return Ok(None);
        }
        let mut script = game_in(case.unwrap_or(values[self.moves]))?;
        script.first = value(self.first).map(player).transpose()?;
        script.rules = value(self.size).map(rules_of_size).transpose()?.or(script.rules);
        script.rules = script.rules.or_else(|| rules_of_board(value(self.board)?));
        script.k = value(self.k).map(count).transpose()?;
        Ok(Some(script))
    }
}

/// `4` or `3x4`
fn rules_of_size(size: Span) -> Result<Rules, Flaw> {
    let rules =
        size.chars().collect::<String>().parse().ok().and_then(|size: Size| size.rules(None).ok());
    rules
        .ok_or_else(|| size.flaw(format!("{} is not a size", size.cited()), "write N or ROWSxCOLS"))
}

impl Columns {
    fn named(names: &[Span]) -> Option<Columns> {
        let find = |wanted: &[&str]| {
            wanted.iter().find_map(|wanted| names.iter().position(|name| name.trim().is(wanted)))
        };
        if let Some(moves) = find(&["moves", "witness"]) {
            return Some(Columns::Games(GameColumns {
                moves,
                case: find(&["case"]),
                board: find(&["board"]),
                size: find(&["size"]),
                k: find(&["k"]),
                first: find(&["first"]),
                reason: find(&["reason"]),
                reachable: find(&["reachable"]),
            }));
        }
        let mut parts = match (find(&["row", "r"]), find(&["col", "column", "c"])) {
            (Some(row), Some(col)) => vec![row, col],
            _ => vec![find(&["move"])?],
        };
        parts.extend(find(&["player"]));
        let game = find(&["game", "game_id", "match"]);
        Some(Columns::Moves(MoveColumns { parts, ply: find(&["ply"]), game }))
    }
}

impl Table {
    /// If there is a header, passes it and any title above it.
    pub(super) fn detect(source: &mut Source) -> Option<Table> {
        let lines = source.ahead().iter().enumerate().filter(|(_, line)| !is_filler(line));
        let leading = lines.take(MAX_TITLE_LINES).map(|(index, line)| (index, line.glyphs()));
        let leading = leading.take_while(|(_, text)| {
            is_title(text.span()) || text.span().find(|char| char.is_ascii_digit()).is_none()
        });
        let headers = leading.filter_map(|(index, text)| {
            DELIMITERS.into_iter().find_map(|delimiter| {
                let names = fields::split(text.span(), delimiter).ok()?;
                let columns = Columns::named(&names)?;
                let is_sentence = delimiter == ' ' && matches!(columns, Columns::Games(_));
                let delimiter = if names.len() == 1 { '\n' } else { delimiter };
                (!is_sentence).then_some((index, Table { delimiter, width: names.len(), columns }))
            })
        });
        let (index, table) = headers.last()?;
        source.advance(index + 1);
        Some(table)
    }

    /// The next game, unless its row is that of an impossible board.
    pub(super) fn read(&self, source: &mut Source) -> Option<Result<Script, Flaw>> {
        match &self.columns {
            Columns::Games(columns) => {
                self.with_row(source, |values| columns.game(values)).transpose()
            }
            Columns::Moves(columns) => Some(self.game_of_rows(source, columns)),
        }
    }

    fn game_of_rows(
        &self,
        source: &mut Source,
        MoveColumns { parts, ply, game }: &MoveColumns,
    ) -> Result<Script, Flaw> {
        let mut script = Script::new(source.ahead()[0].number);
        let (first_ply, own_game) = (self.ahead(source, *ply), self.ahead(source, *game));
        let mut flaw = None;
        loop {
            let step = self.with_row(source, |values| {
                let mut parts = parts.iter().map(|&column| values[column].trim()).collect_vec();
                if parts.len() == 3 && parts[2].is_empty() {
                    parts.pop();
                }
                Step::of(parts[0], &parts)
            });
            step.map_or_else(|error| flaw = flaw.take().or(Some(error)), |step| script.push(step));
            source.skip_while(is_filler);
            if source.ahead().is_empty()
                || first_ply.is_some() && self.ahead(source, *ply) == first_ply
                || self.ahead(source, *game).is_some_and(|next| Some(next) != own_game)
            {
                return flaw.map_or(Ok(script), Err);
            }
        }
    }

    /// What the next row has in a column, if anything.
    fn ahead(&self, source: &Source, column: Option<usize>) -> Option<String> {
        let (column, text) = (column?, source.ahead()[0].glyphs());
        let value = fields::split(text.span(), self.delimiter).ok()?.get(column)?.trim();
        (!value.is_empty()).then(|| value.to_string())
    }

    fn with_row<T>(
        &self,
        source: &mut Source,
        read: impl FnOnce(&[Span]) -> Result<T, Flaw>,
    ) -> Result<T, Flaw> {
        let (text, lines) = fields::row(source.ahead(), self.delimiter);
        source.advance(lines);
        let values = fields::split(text.span(), self.delimiter)?;
        let extra = values.get(self.width..);
        if extra.is_none_or(|extra| extra.iter().any(|value| !value.trim().is_empty())) {
            return Err(fields::misfit(text.span(), values.len(), self.width));
        }
        read(&values)
    }
}

fn game_in(field: Span) -> Result<Script, Flaw> {
    if is_literal(field) {
        return lists::game(&literal::parse(fields::undoubled(field).span())?.0);
    }
    let mut script = Script::new(field.place.line);
    add_moves(field, &mut script)?;
    Ok(script)
}
