//! Lists every board or game of a kind, as the rows of a data set, in bounded memory.

mod boards;

use std::ops::Range;

use itertools::Itertools;
use num_bigint::BigUint;
use rayon::prelude::*;

use self::boards::BoardList;
pub(crate) use self::boards::{BoardKind, LabelledBoard};
use crate::engine::GameWalk;
use crate::game::{Move, Player, Rules, Status};
use crate::progress::Progress;
use crate::space::Contradiction;
use crate::text::grouped;

/// The most rows without `--limit`: more than every board of 4x4, and some gigabytes of text.
const MAX_ROWS: u64 = 100_000_000;

/// The boards that one thread looks at in one go, and the games that are written at once.
const ROWS_A_TASK: u64 = 4096;
const TASKS_A_BATCH: usize = 32;

/// What an export lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DataSet {
    Boards(BoardKind),
    Games,
}

/// Turns rows into lines of text.
pub(crate) trait RowPrinter: Sync {
    fn header(&self, data_set: DataSet) -> String;
    fn board(&self, out: &mut Vec<u8>, board: &LabelledBoard);
    fn game(&self, out: &mut Vec<u8>, moves: &[Move], status: Status);
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error("export takes boards of up to {} cells; lower --size", BoardList::MAX_CELLS)]
    TooLarge,
    #[error("this export of {0} has {rows} rows; give --limit ROWS for the first of them", rows = grouped(.1))]
    TooManyRows(Rules, BigUint),
    #[error(
        "this export of {0} is too large to count at once, though `census` can; \
         give --limit ROWS for the first of them"
    )]
    Uncounted(Rules),
    #[error(transparent)]
    Contradiction(#[from] Contradiction),
}

/// An export whose size has been accepted.
#[derive(Debug)]
pub(crate) struct Export {
    rules: Rules,
    data_set: DataSet,
    list: BoardList,
    most_rows: u64,
}

impl Export {
    pub(crate) fn new(
        rules: Rules,
        data_set: DataSet,
        limit: Option<u64>,
    ) -> Result<Export, ExportError> {
        if rules.cells() > BoardList::MAX_CELLS {
            return Err(ExportError::TooLarge);
        }
        let list = BoardList::new(rules)?;
        let count = match data_set {
            DataSet::Boards(kind) => list.count(kind).map(BigUint::from),
            DataSet::Games => list.games(),
        };
        let saturated = count.as_ref().and_then(|count| count.try_into().ok()).unwrap_or(u64::MAX);
        let most_rows = match (count, limit) {
            (_, Some(limit)) => saturated.min(limit),
            (Some(_), None) if saturated <= MAX_ROWS => saturated,
            (Some(count), None) => return Err(ExportError::TooManyRows(rules, count)),
            (None, None) => return Err(ExportError::Uncounted(rules)),
        };
        Ok(Export { rules, data_set, list, most_rows })
    }

    /// Prints the header and the rows, and hands the text to `write` in order.
    pub(crate) fn run<E: From<Contradiction> + Send>(
        &self,
        printer: &impl RowPrinter,
        mut write: impl FnMut(&[u8]) -> Result<(), E> + Send,
        progress: &dyn Progress,
    ) -> Result<(), E> {
        progress.start("exporting", self.most_rows, "rows");
        write(printer.header(self.data_set).as_bytes())?;
        let mut left = self.most_rows;
        let write_rows = |rows: PrintedRows| {
            let count = rows.count.min(left);
            write(rows.first(count))?;
            left -= count;
            progress.advance(count);
            Ok(left > 0)
        };
        match self.data_set {
            DataSet::Boards(kind) => self.boards(kind, printer, write_rows),
            DataSet::Games => self.games(printer, write_rows),
        }
    }

    /// Each batch is written while the next one is worked out. `write` says whether it wants more.
    fn boards<E: From<Contradiction> + Send>(
        &self,
        kind: BoardKind,
        printer: &impl RowPrinter,
        mut write: impl FnMut(PrintedRows) -> Result<bool, E> + Send,
    ) -> Result<(), E> {
        let print = |ranks: Range<u64>| -> Result<PrintedRows, Contradiction> {
            let mut rows = PrintedRows::default();
            for board in self.list.boards(kind, ranks) {
                printer.board(&mut rows.text, &board?);
                rows.count += 1;
            }
            Ok(rows)
        };
        let Range { start, end } = self.list.ranks(kind);
        let starts = (start..end).step_by(ROWS_A_TASK as usize);
        let mut tasks = starts.map(|start| start..end.min(start + ROWS_A_TASK));
        let mut ready: Vec<Result<PrintedRows, Contradiction>> = Vec::new();
        loop {
            let batch = tasks.by_ref().take(TASKS_A_BATCH).collect_vec();
            let write_ready = || ready.into_iter().try_fold(true, |_, rows| write(rows?));
            let (wants_more, next): (_, Vec<_>) =
                rayon::join(write_ready, || batch.into_par_iter().map(print).collect());
            if !wants_more? || next.is_empty() {
                return Ok(());
            }
            ready = next;
        }
    }

    fn games<E>(
        &self,
        printer: &impl RowPrinter,
        mut write: impl FnMut(PrintedRows) -> Result<bool, E>,
    ) -> Result<(), E> {
        let (mut walk, mut rows) = (GameWalk::new(self.rules, Player::X), PrintedRows::default());
        while let Some(status) = walk.advance() {
            if status.is_over() {
                printer.game(&mut rows.text, walk.moves(), status.status());
                rows.count += 1;
            }
            if rows.count == ROWS_A_TASK && !write(std::mem::take(&mut rows))? {
                break;
            }
        }
        write(rows).map(drop)
    }
}

/// Whole lines, and how many.
#[derive(Default)]
struct PrintedRows {
    text: Vec<u8>,
    count: u64,
}

impl PrintedRows {
    fn first(&self, count: u64) -> &[u8] {
        let last_end = memchr::memrchr_iter(b'\n', &self.text).nth((self.count - count) as usize);
        &self.text[..last_end.map_or(0, |end| end + 1)]
    }
}

#[cfg(test)]
mod tests;
