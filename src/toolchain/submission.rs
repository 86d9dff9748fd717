use std::ffi::OsString;
use std::path::Path;

use itertools::Itertools;

use super::command;
use super::error::BuildError;
use super::launch::{BuildSettings, Launch};
use super::program::Program;
use crate::problem::{Problem, Question};

/// A program to check.
#[derive(Debug)]
pub(crate) struct Submission {
    pub name: String,
    pub(super) form: Form,
}

#[derive(Debug)]
pub(super) enum Form {
    Command(Vec<OsString>),
    Source(Box<Program>),
    /// A source file that could not be read, with the reason.
    Unreadable(String),
}

impl Submission {
    pub(crate) fn command(words: Vec<OsString>) -> Submission {
        let texts = words.iter().map(|word| word.to_string_lossy()).collect_vec();
        let quoted = shlex::try_join(texts.iter().map(AsRef::as_ref));
        Submission { name: quoted.unwrap_or_else(|_| texts.join(" ")), form: Form::Command(words) }
    }

    /// The built-in problem that this is a solution to, where that can be told.
    pub(crate) fn own_problem(&self) -> Option<Problem> {
        let mut problems = Problem::built_in().iter().cloned();
        match &self.form {
            Form::Command(_) => problems.find(|problem| problem.name == "lines"),
            Form::Source(program) => {
                // `move` is a common name, so the engine is the last guess.
                let solved = problems.filter(|problem| program.source.solves(problem));
                solved.min_by_key(|problem| problem.question == Question::Engine)
            }
            Form::Unreadable(_) => None,
        }
    }

    /// Builds the program in `folder`, if it needs building.
    pub(crate) fn prepare(
        &self,
        problem: &Problem,
        settings: &BuildSettings,
        folder: &Path,
    ) -> Result<Launch, BuildError> {
        match &self.form {
            Form::Command(_) if problem.call.is_some() => Err(BuildError::Call(
                "a call is made into a source file, not a command; name the file".to_owned(),
            )),
            Form::Command(words) => command::launch(words, settings),
            Form::Source(program) => program.build(problem, settings, folder),
            Form::Unreadable(why) => Err(BuildError::Environment(why.clone())),
        }
    }
}
