//! A judge's format and verdicts, as data. Built-in problems and users' own are the same TOML.

mod answers;
mod call;
mod catalogue;
mod file;
mod input;
mod output;
mod test_files;

use serde::Deserialize;

pub(crate) use answers::{Answer, Answers, RAISED};
pub(crate) use call::{Call, Convention, Mark, Placeholder, Spelling};
pub(crate) use catalogue::BuiltIn;
pub(crate) use input::{Encoder, Framing, Input, Marks};
pub(crate) use output::{AnswerPlace, Output};

use crate::game::{First, Rules, Verdict};

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub name: String,
    pub aliases: Vec<String>,
    pub title: String,
    pub question: Question,
    pub tests: TestStyle,
    /// For [`Question::Engine`], those of the largest board. Nothing else here depends on the rules,
    /// so `--size` and `-k` may replace them.
    pub rules: Rules,
    pub first: First,
    pub scope: Scope,
    pub marks: Marks,
    pub input: Input,
    pub output: Output,
    /// What to call, where a solution is a function and not a whole program.
    pub function: Option<Function>,
    /// The user's own call, which takes the place of `function`.
    pub call: Option<Call>,
    pub answers: Answers,
}

/// What a solution is asked about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Question {
    /// A board.
    #[default]
    Board,
    /// The moves of a game so far, all at once.
    Game,
    /// Each move of a game as it is made, on n by n cells where n in a row win.
    Engine,
}

impl Question {
    /// What one case is called.
    pub(crate) fn noun(self) -> &'static str {
        if self == Question::Board { "board" } else { "game" }
    }
}

/// How the problem's site stores its test cases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum TestStyle {
    /// Input files and answer files.
    #[default]
    Judge,
    /// Exercism's JSON.
    CanonicalData,
    /// One table of cells and labels, meant to hold every board in scope.
    DataSet,
}

/// The boards that a problem asks about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Scope {
    #[default]
    All,
    Reachable,
    Final,
}

impl Scope {
    pub(crate) fn contains(self, verdict: Verdict) -> bool {
        match self {
            Scope::All => true,
            Scope::Reachable => verdict.is_reachable(),
            Scope::Final => verdict.status().is_over(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Function {
    /// The class that holds it, unless it is free or in `Solution`.
    pub class: String,
    /// Its names in the various languages. There is at least one.
    pub names: Vec<String>,
    /// Whether a string can be an answer, as it cannot where the site wants booleans or numbers.
    pub strings: bool,
}

impl Problem {
    /// The right answer for a board with this verdict, unless the board is out of scope.
    pub(crate) fn answer(&self, verdict: Verdict) -> Option<Answer> {
        self.answers.for_verdict(verdict)
    }
}

#[cfg(test)]
mod tests;
