use std::fs::{self, File};
use std::io::{BufWriter, Write};

use anyhow::Result;
use everyboard::{Board, Player, Rules};

use crate::lab::{Job, Lab};
use crate::table;

pub(crate) fn run(lab: &Lab) -> Result<()> {
    write_random_boards(lab, "many.txt", 1_000_000)?;
    let [many] =
        lab.measure(5, [Job::ours("explain --format csv --file many.txt").finding_faults()])?;
    table::time("`explain --format csv`, a million random 3x3 boards", many.seconds);

    let mut slowest = 0.0f64;
    for k in [1, 2, 3, 5, 500, 1000] {
        let jobs = [
            striped(lab, 1000, k, "csv")?,
            striped(lab, 1000, k, "text")?,
            striped(lab, 500, k.min(500), "csv")?,
        ];
        let [large, as_text, quarter] = lab.measure(7, jobs)?;
        slowest = slowest.max(large.seconds).max(as_text.seconds);
        if k == 5 {
            table::ratio("`explain`, 500x500 against 1000x1000 (linear is 4×)", large, quarter);
        }
    }
    table::time(
        "`explain`, one full 1000x1000 board of plain marks, the slowest of six k, as text or CSV",
        slowest,
    );

    let [export] = lab.measure(3, [Job::ours("export positions --size 4")])?;
    table::rate("`export positions --size 4`, rows", 9_722_011, export);
    Ok(())
}

fn write_random_boards(lab: &Lab, name: &str, count: usize) -> Result<()> {
    let mut file = BufWriter::new(File::create(lab.path(name))?);
    let mut random = fastrand::Rng::with_seed(1);
    let mut board = Board::new(Rules::default());
    for _ in 0..count {
        for at in board.rules().moves() {
            board[at] = [None, Some(Player::X), Some(Player::O)][random.usize(..3)];
        }
        writeln!(file, "{board}")?;
    }
    Ok(file.flush()?)
}

/// A full board with no three in a row. From k = 3 on it is drawn, and its witness plays every cell.
fn striped(lab: &Lab, side: usize, k: usize, format: &str) -> Result<Job> {
    let mut board = Board::new(Rules::square(side)?);
    for at in board.rules().moves() {
        board[at] =
            Some(if (at.row + at.col / 2).is_multiple_of(2) { Player::X } else { Player::O });
    }
    fs::write(lab.path(&format!("{side}.txt")), board.to_string())?;
    let job = Job::ours(&format!("explain -k {k} --format {format} --file {side}.txt"));
    Ok(if k < 3 { job.finding_faults() } else { job })
}
