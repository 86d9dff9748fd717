use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};

use super::Exit;
use super::options::RulesArgs;
use super::progress::Console;
use crate::export::{BoardKind, DataSet, Export};
use crate::progress::{Progress, Silent};
use crate::report::boards::{ExportPrinter, Syntax};

/// Write every board, position, class or game with its labels, as a data set
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  everyboard export positions > positions.csv
  everyboard export terminal --size 3x4 --format jsonl > endgames.jsonl
  everyboard export games --size 4 --limit 1000

Boards come smallest first, and games in row-major order of their moves.")]
pub(super) struct Args {
    /// What to list
    what: What,

    #[command(flatten)]
    rules: RulesArgs,

    /// The form of the rows
    #[arg(long, value_enum, default_value_t)]
    format: RowFormat,

    /// Stop after this many rows; needed for more than 100,000,000
    #[arg(long, value_name = "ROWS")]
    limit: Option<u64>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum What {
    /// Every arrangement of stones, reachable or not
    Boards,
    /// Every board that a game reaches
    Positions,
    /// Every board on which a game ends
    Terminal,
    /// The smallest position among each set of rotations and reflections
    Classes,
    /// Every game, to its end
    Games,
}

impl What {
    fn data_set(self) -> DataSet {
        match self {
            What::Boards => DataSet::Boards(BoardKind::All),
            What::Positions => DataSet::Boards(BoardKind::Positions),
            What::Terminal => DataSet::Boards(BoardKind::Terminal),
            What::Classes => DataSet::Boards(BoardKind::Classes),
            What::Games => DataSet::Games,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum RowFormat {
    #[default]
    Csv,
    Jsonl,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Exit> {
        let rules = self.rules.rules()?;
        let syntax = match self.format {
            RowFormat::Csv => Syntax::Csv,
            RowFormat::Jsonl => Syntax::Json,
        };
        // A bar would run through rows that go to the same terminal.
        let progress: &dyn Progress = if io::stdout().is_terminal() { &Silent } else { console };
        let export = Export::new(rules, self.what.data_set(), self.limit)?;
        export.run(&ExportPrinter::new(rules, syntax), write, progress)?;
        Ok(Exit::Clean)
    }
}

fn write(bytes: &[u8]) -> Result<()> {
    io::stdout().write_all(bytes).context("cannot write to standard output")
}
