use std::io::{Cursor, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::Exit;
use super::explain::drawing::draw;
use super::explain::streams::{self, Format};
use super::options::RulesArgs;
use super::output::{self, BAD, GOOD, STRONG, columns, paint};
use super::progress::Console;
use crate::game::{Player, Rules, Size};
use crate::notation::{Flaw, MAX_CELLS, Script, Scripts};
use crate::predicate::runs;
use crate::replay::Replay;
use crate::report::boards;
use crate::text::{counted, grouped};

const BUFFER_BYTES: usize = 64 << 10;

/// Play moves through the engine, and show the result after each
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  everyboard replay r0c0 r1c1 r0c1 r2c2 r0c2
  everyboard replay '[[0,0],[2,0],[1,1],[2,1],[2,2]]' --format csv
  everyboard replay '[\"TicTacToe\",\"move\",\"move\"] [[4],[0,0,2],[1,1,1]]'
  everyboard replay --file moves.txt --size 15 -k 5

Exit codes: 0 every move is legal, 1 one is not, 2 something could not be read.")]
pub(super) struct Args {
    /// Such as `r0c0 r1c1`, `[[0,0],[1,1]]`, or lines of `row col [player]`
    #[arg(required_unless_present = "file")]
    moves: Vec<String>,

    /// Read the moves from a file, or with `-` from standard input
    #[arg(long, conflicts_with = "moves")]
    file: Option<PathBuf>,

    #[command(flatten)]
    rules: RulesArgs,

    /// Who makes the first move [default: the player given with it, or else x]
    #[arg(long, value_enum, ignore_case = true)]
    first: Option<Starter>,

    /// The form of the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Starter {
    X,
    O,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Exit> {
        self.rules.size.map(|_| self.rules(None, None)).transpose()?;
        let (input, name) = self.input()?;
        let scripts = Scripts::new(input).with_context(|| name.clone())?;
        let scripts = scripts.inspect(|script| {
            let titles = script.iter().flat_map(|script| &script.titles);
            titles.for_each(|&line| streams::note_title(console, &name, line as usize));
        });
        let mut exit = Exit::Clean;
        let streamed = self.replay_all(scripts, &name, &mut exit);
        streams::exit_after(streamed, exit)
    }

    fn input(&self) -> Result<(Box<dyn Read + Send>, String)> {
        if let Some(path) = &self.file {
            return streams::open(path);
        }
        // `"0 0" "1 1"` are two lines, and `0 0` is one.
        let are_lines = self.moves.iter().any(|argument| argument.contains(' '));
        let text = self.moves.join(if are_lines { "\n" } else { " " });
        let hint = streams::file_hint(&text);
        ensure!(hint.is_empty(), "{text} is not a list of moves{hint}");
        Ok((Box::new(Cursor::new(text)), "the moves".to_owned()))
    }

    fn replay_all(
        &self,
        scripts: impl Iterator<Item = Result<Script, Flaw>>,
        name: &str,
        exit: &mut Exit,
    ) -> Result<()> {
        let mut out = Vec::new();
        if self.format == Format::Csv {
            out.extend(boards::REPLAY_HEADER.bytes());
        }
        for (index, script) in scripts.enumerate() {
            let complaint = match script.map_err(Into::into).and_then(|script| self.replay(&script))
            {
                Ok(replay) => {
                    *exit = Exit::findings_if(replay.refusal.is_some()).max(*exit);
                    self.render(&replay, index, &mut out)
                }
                Err(error) => {
                    *exit = Exit::Failed;
                    Some(format!("{error:#}"))
                }
            };
            if complaint.is_some() || out.len() >= BUFFER_BYTES {
                self.format.write(&std::mem::take(&mut out))?;
            }
            complaint.inspect(|complaint| output::error(&format!("{name}: {complaint}")));
        }
        self.format.write(&out)
    }

    fn replay(&self, script: &Script) -> Result<Replay> {
        let rules =
            self.rules(script.rules, script.k).with_context(|| format!("line {}", script.line))?;
        let first = self.first.map(|first| match first {
            Starter::X => Player::X,
            Starter::O => Player::O,
        });
        Ok(Replay::new(rules, first.or(script.first), &script.steps))
    }

    /// The rules asked for, which must not contradict the size that the input `declared`.
    fn rules(&self, declared: Option<Rules>, k: Option<usize>) -> Result<Rules> {
        let mut asked = RulesArgs { k: self.rules.k.or(k), ..self.rules };
        if let (Some(declared), Some(size)) = (declared, asked.size) {
            let agree = size == Size::of(declared);
            ensure!(agree, "the moves are for {declared}, not {size}; leave --size out");
            asked.size = None;
        }
        let rules = asked.rules_or(declared.unwrap_or_default())?;
        ensure!(
            rules.cells() <= MAX_CELLS,
            "{rules} is past the limit; use at most {} cells",
            grouped(MAX_CELLS)
        );
        Ok(rules)
    }

    /// Adds the results to `out`, and gives what the format has no place for.
    fn render(&self, replay: &Replay, index: usize, out: &mut Vec<u8>) -> Option<String> {
        let Some(syntax) = self.format.syntax() else {
            out.extend((index > 0).then_some(b'\n'));
            out.extend(text(replay).bytes());
            return None;
        };
        boards::replay(out, syntax, replay);
        replay.refusal.as_ref().map(|refusal| format!("line {}: {refusal}", refusal.step.line))
    }
}

fn text(replay: &Replay) -> String {
    let (board, moves) = (replay.game.board(), counted(replay.plies.len(), "move"));
    let verdict = match &replay.refusal {
        Some(_) => paint(BAD, format!("An illegal move after {moves}")),
        None => paint(GOOD, format!("{} after {moves}", replay.game.status())),
    };
    let header = ["ply", "move", "player", "result"].map(|title| paint(STRONG, title)).to_vec();
    let rows = replay.plies.iter().zip(1..).map(|(ply, number): (_, usize)| {
        let result = match ply.wins {
            true => format!("{} wins", ply.player),
            false if number == board.cells().len() => "a draw".to_owned(),
            false => "goes on".to_owned(),
        };
        vec![number.to_string(), ply.at.to_string(), ply.player.to_string(), result]
    });
    let table = columns("><<<", &[header].into_iter().chain(rows).collect_vec());
    let refusal =
        replay.refusal.iter().map(|refusal| format!("\n{}\n", paint(BAD, refusal))).join("");
    let drawing = draw(board, &runs(board));
    format!("{verdict} ({}, {} starts)\n\n{table}\n{drawing}{refusal}", board.rules(), replay.first)
}
