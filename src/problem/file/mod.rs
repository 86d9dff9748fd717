//! Reads a problem from its TOML, and refuses whatever could not be run as meant.

mod schema;
mod tables;

use std::ops::Range;

use toml::Spanned;

use self::schema::{Document, Version};
use super::{Framing, Input, Output, Problem, Question, Scope};
use crate::game::First;

/// The newest format that this release reads. It reads every earlier one too.
const FORMAT: u32 = 1;

/// What is wrong with a problem file, and where.
#[derive(Debug)]
pub(crate) struct Mistake {
    pub line: usize,
    pub message: String,
}

/// A [`Mistake`] at a byte offset, before the line is counted.
struct Flaw(usize, String);

fn flaw<T>(span: Range<usize>, message: impl Into<String>) -> Result<T, Flaw> {
    Err(Flaw(span.start, message.into()))
}

impl From<toml::de::Error> for Flaw {
    fn from(error: toml::de::Error) -> Flaw {
        Flaw(error.span().map_or(0, |span| span.start), error.message().to_owned())
    }
}

impl Flaw {
    fn located_in(self, text: &str) -> Mistake {
        let Flaw(offset, message) = self;
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Mistake { line, message }
    }
}

impl Problem {
    pub(crate) fn from_toml(text: &str) -> Result<Problem, Mistake> {
        check_version(text)
            .and_then(|()| build(toml::from_str(text)?))
            .map_err(|flaw| flaw.located_in(text))
    }
}

fn check_version(text: &str) -> Result<(), Flaw> {
    let Some(format) = toml::from_str::<Version>(text)?.format else {
        return flaw(0..0, format!("the file must start with `format = {FORMAT}`"));
    };
    match *format.get_ref() {
        0 => flaw(format.span(), "formats count from 1"),
        1..=FORMAT => Ok(()),
        newer => flaw(
            format.span(),
            format!(
                "format {newer} is newer than format {FORMAT}, the last that this release reads; upgrade everyboard"
            ),
        ),
    }
}

fn build(document: Document) -> Result<Problem, Flaw> {
    let task = document.task.as_ref().map_or(Question::Board, |task| *task.get_ref());
    let (rules, first) = (tables::rules(&document.rules)?, tables::first(&document.rules)?);
    check_task(&document, task, first, rules.rows() == rules.k() && rules.cols() == rules.k())?;
    let scope = match task {
        Question::Board => document.rules.scope.map(Spanned::into_inner).unwrap_or_default(),
        Question::Game | Question::Engine => Scope::Reachable,
    };
    let function = document.function.as_ref().map(tables::function).transpose()?;
    let (input, output) = match (&function, document.input, document.output) {
        (None, Some(input), output) => {
            let output = output.map(|output| tables::output(output.into_inner())).transpose()?;
            (tables::input(input.into_inner())?, output.unwrap_or_default())
        }
        (Some(_), None, None) => (one_case_a_line(), Output::default()),
        (None, None, _) => {
            return flaw(0..0, "add [input] for whole programs, or [function] for functions");
        }
        (Some(_), Some(input), _) => {
            return flaw(input.span(), "a [function] reads no [input]; remove one of the two");
        }
        (Some(_), _, Some(output)) => {
            return flaw(output.span(), "a [function] has no [output]; remove one of the two");
        }
    };
    let name = tables::line(&document.name)?;
    Ok(Problem {
        aliases: document.aliases.iter().map(tables::line).collect::<Result<_, _>>()?,
        title: document.title.as_ref().map_or_else(|| Ok(name.clone()), tables::line)?,
        name,
        question: task,
        tests: document.tests,
        rules,
        first,
        scope,
        marks: tables::marks(&document.marks, function.is_some())?,
        input,
        output,
        answers: tables::answers(&document.answers, first, scope, function.is_some())?,
        function,
        call: None,
    })
}

fn check_task(
    document: &Document,
    task: Question,
    first: First,
    is_n_by_n: bool,
) -> Result<(), Flaw> {
    let span = document.task.as_ref().map_or(0..0, Spanned::span);
    match task {
        Question::Board => Ok(()),
        _ if document.function.is_none() => flaw(span, "this task needs a [function]"),
        _ if document.rules.scope.is_some() => flaw(span, "only the task `board` has a `scope`"),
        Question::Game if first == First::Either => {
            flaw(span, "a list of moves does not say who started; set `first` to \"x\" or \"o\"")
        }
        Question::Engine if !is_n_by_n => {
            flaw(span, "an engine plays n in a row on n by n cells; give `size = n` and no `k`")
        }
        Question::Game | Question::Engine => Ok(()),
    }
}

fn one_case_a_line() -> Input {
    Input {
        framing: Framing::UntilEnd,
        terminator: None,
        header: None,
        cell_separator: String::new(),
        row_separator: String::new(),
        blank_line: false,
        max_boards: None,
        file: None,
    }
}
