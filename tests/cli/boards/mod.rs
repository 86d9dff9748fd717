mod explain;
mod export;
mod replay;
mod solve;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use itertools::Itertools;

use crate::support::{Row, Run, Scratch, rows, run};

fn column(csv: &str, name: &str) -> Vec<String> {
    rows(csv).into_iter().map(|mut row: Row| row.remove(name).unwrap()).collect()
}

fn run_with_input(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    Scratch::new().run_with_input(arguments, input)
}

/// Reads one line and leaves, as `| head -1` does. Gives the exit code and stderr.
fn leave_early(scratch: &Scratch, arguments: &str) -> (Option<i32>, String) {
    let mut child =
        scratch.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}
