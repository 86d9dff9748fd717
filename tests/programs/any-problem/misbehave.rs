//! A right validator for `lines`, but for one misbehaviour. Its output is buffered.

use std::io::{self, BufWriter, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

use super::{LINES, answer, cells, lines_of};

const CURSED: &[u8] = b"XO..X...O";

fn hang() -> ! {
    loop {
        thread::sleep(Duration::from_secs(1));
    }
}

/// Notes its own number and that of a child in a group of its own, and hangs.
fn hang_with_a_child(log: &str) -> ! {
    use std::os::unix::process::CommandExt;
    let mut child = Command::new(env::current_exe().unwrap());
    let child = child.args(["misbehave", "never-reads"]).process_group(0).spawn().unwrap();
    let mut log = fs::File::options().append(true).create(true).open(log).unwrap();
    log.write_all(format!("{}\n{}\n", process::id(), child.id()).as_bytes()).unwrap();
    hang()
}

pub fn run(how: &str, arguments: &[String]) {
    match how {
        "never-reads" => hang(),
        "silent" => return,
        "child" => hang_with_a_child(&arguments[0]),
        "litters" => fs::write("litter.txt", "").unwrap(),
        _ => {}
    }
    let mut out = BufWriter::with_capacity(1 << 20, io::stdout().lock());
    let lines: Vec<_> = io::stdin().lines().collect();
    let mut x_has_won = false;
    for (number, line) in lines.into_iter().enumerate() {
        let board = cells("lines", &line.unwrap());
        let mut word = answer("lines", &board, arguments);
        let x_lines = lines_of(&board, b'X', &LINES);
        // C(8, 3) = 56 boards have three X among the first eight cells, and nothing else.
        let is_one_of_56 = board[8] == b'.'
            && !board.contains(&b'O')
            && board.iter().filter(|&&cell| cell == b'X').count() == 3;
        match (how, board == CURSED) {
            ("crash", true) => process::abort(),
            ("panic", true) => panic!("the curse"),
            ("hang", true) => hang(),
            ("exit", true) => return,
            ("skip", true) => continue,
            ("unknown", true) => word = "=maybe(\x1b[2J<&>)",
            ("flood", true) => loop {
                writeln!(out, "{word}").unwrap();
            },
            ("memory", true) => loop {
                std::hint::black_box(vec![1u8; 1 << 20]).leak();
                thread::sleep(Duration::from_millis(1));
            },
            ("repeats", _) if is_one_of_56 => writeln!(out, "{word}").unwrap(),
            ("debugs", _) if is_one_of_56 => writeln!(out, "here").unwrap(),
            ("overflows", _) if number == 5000 => process::exit(3),
            ("overwrites", _) if number >= 19_600 => word = "valid",
            ("stale", _) if x_has_won && lines_of(&board, b'O', &LINES) > 0 => word = "invalid",
            ("slow", _) => thread::sleep(Duration::from_micros(300)),
            _ => {}
        }
        x_has_won |= x_lines > 0;
        writeln!(out, "{word}").unwrap();
    }
}
