//! Calls a function on each line of `cases`, and writes one line for each to `answers`.
//!
//! `solution.rs` is the user's file, followed by `use crate::*;` and one call of a macro below.

use std::cmp::*;
use std::collections::*;

use solution::*;

/// LeetCode declares this. A file that declares its own uses that.
pub struct Solution;

macro_rules! everyboard_function {
    ($function:path) => {
        pub fn everyboard_answer(case: &crate::everyboard::Case, out: &mut String) {
            let value = $function(crate::everyboard::Argument::of(case));
            out.push_str(&crate::everyboard::words(&value));
        }
    };
}

macro_rules! everyboard_engine {
    ($engine:ident, $method:ident) => {
        pub fn everyboard_answer(case: &crate::everyboard::Case, out: &mut String) {
            let calls = case.lists_of_numbers();
            let mut engine = $engine::new(calls[0][0] as _);
            for call in &calls[1..] {
                let value = engine.$method(call[0] as _, call[1] as _, call[2] as _);
                out.push_str(&(crate::everyboard::words(&value) + " "));
            }
        }
    };
}

mod solution;

mod everyboard {
    pub struct Case<'a> {
        line: &'a str,
        rows: Vec<&'a str>,
        owned_rows: Vec<String>,
    }

    impl<'a> Case<'a> {
        pub fn new(line: &'a str) -> Case<'a> {
            let rows: Vec<&str> = line.split('"').skip(1).step_by(2).collect();
            Case { line, owned_rows: rows.iter().map(|&row| row.to_owned()).collect(), rows }
        }

        pub fn lists_of_numbers(&self) -> Vec<Vec<i32>> {
            let numbers = |list: &str| list.split(',').filter_map(|n| n.parse().ok()).collect();
            self.line.trim_matches(['[', ']']).split("],[").map(numbers).collect()
        }
    }

    /// The function's own signature picks the implementation.
    pub trait Argument<'a> {
        fn of(case: &'a Case<'a>) -> Self;
    }

    impl Argument<'_> for Vec<String> {
        fn of(case: &Case) -> Self {
            case.owned_rows.clone()
        }
    }

    impl<'a> Argument<'a> for &'a Vec<String> {
        fn of(case: &'a Case<'a>) -> Self {
            &case.owned_rows
        }
    }

    impl<'a> Argument<'a> for &'a [String] {
        fn of(case: &'a Case<'a>) -> Self {
            &case.owned_rows
        }
    }

    impl<'a> Argument<'a> for &'a [&'a str] {
        fn of(case: &'a Case<'a>) -> Self {
            &case.rows
        }
    }

    impl Argument<'_> for Vec<Vec<i32>> {
        fn of(case: &Case) -> Self {
            case.lists_of_numbers()
        }
    }

    /// `Ok("A")` is `"A"`, `Win` is `win`, and `Err("why")` is an exception.
    pub fn words(value: &dyn std::fmt::Debug) -> String {
        let text = format!("{value:?}");
        let inside = |variant: &str| text.strip_prefix(variant)?.strip_suffix(')');
        if let Some(message) = inside("Err(") {
            return format!("error: {}\tErr", message.trim_matches('"'));
        }
        let value = inside("Ok(").unwrap_or(&text);
        if value.starts_with('"') { value.to_owned() } else { value.to_lowercase() }
    }
}

fn main() -> std::io::Result<()> {
    use std::io::Write;
    use std::panic::{self, AssertUnwindSafe};
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

    static PANIC_LINE: AtomicU32 = AtomicU32::new(0);
    panic::set_hook(Box::new(|panic| {
        PANIC_LINE.store(panic.location().map_or(0, |place| place.line()), Relaxed);
    }));
    let mut answers = std::fs::File::create("answers")?;
    for line in std::fs::read_to_string("cases")?.lines() {
        let (case, mut out) = (everyboard::Case::new(line), String::new());
        let call = AssertUnwindSafe(|| solution::everyboard_answer(&case, &mut out));
        if let Err(payload) = panic::catch_unwind(call) {
            let message = payload.downcast_ref::<String>().map(String::as_str);
            let message = message.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
            out += &format!("error: {message}\ta panic at line {}", PANIC_LINE.load(Relaxed));
        }
        answers.write_all((out.replace('\n', " ") + "\n").as_bytes())?;
    }
    Ok(())
}
