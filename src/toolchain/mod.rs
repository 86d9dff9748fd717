//! From what the user names to something that can be started.

mod build;
mod code;
mod discover;
mod java;
mod language;
mod native;
mod scripts;
mod source;
mod wrapper;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, path};

use itertools::Itertools;

use self::build::Builder;
pub(crate) use self::discover::{Discovery, discover};
use self::language::Language;
use self::source::Source;
pub(crate) use self::wrapper::check_wrapper;

use crate::problem::{BuiltIn, Problem, Task};
use crate::system::process::Streams;

/// A program to check.
#[derive(Debug)]
pub(crate) struct Submission {
    pub name: String,
    form: Form,
}

#[derive(Debug)]
enum Form {
    Command(Vec<OsString>),
    Source(Source),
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
        let mut problems = BuiltIn::all().map(|built_in| built_in.problem);
        match &self.form {
            Form::Command(_) => problems.find(|problem| problem.name == "lines"),
            Form::Source(source) => {
                // `move` is a common name, so the engine is the last guess.
                let solved = problems.filter(|problem| source.solves(problem));
                solved.min_by_key(|problem| problem.task == Task::Engine)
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
        let wrap =
            if settings.wrap.is_empty() { Vec::new() } else { anchored(&settings.wrap, true)? };
        let launch = Launch {
            wrap,
            arguments: Vec::new(),
            has_driver: false,
            warm: None,
            starts_quickly: false,
            environment: Vec::new(),
        };
        match &self.form {
            Form::Unreadable(why) => Err(BuildError::Environment(why.clone())),
            Form::Command(words) => Ok(Launch {
                arguments: anchored(words, launch.wrap.is_empty())?,
                environment: search_paths(words),
                ..launch
            }),
            Form::Source(source) => {
                let builder = Builder { source, problem, settings, folder, launch };
                match source.language {
                    Language::Python => scripts::python(&builder),
                    Language::JavaScript => scripts::javascript(&builder),
                    Language::C => native::c(&builder),
                    Language::Cpp => native::cpp(&builder),
                    Language::Rust => native::rust(&builder),
                    Language::Java => java::build(&builder),
                }
            }
        }
    }
}

/// How to start a built program.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    wrap: Vec<OsString>,
    pub arguments: Vec<OsString>,
    has_driver: bool,
    /// What starts an interpreter that runs the program many times over.
    pub warm: Option<Vec<OsString>>,
    /// Whether a run is known to cost little, as that of native code does.
    pub starts_quickly: bool,
    environment: Vec<(&'static str, PathBuf)>,
}

impl Launch {
    pub(crate) fn streams<'a>(&self, problem: &'a Problem) -> Streams<'a> {
        let own = Streams {
            input: problem.input.file.as_deref(),
            output: problem.output.file.as_deref(),
        };
        if self.has_driver { Streams::DRIVER } else { own }
    }

    /// These `arguments` behind the user's wrapper.
    pub(crate) fn command(&self, arguments: &[OsString], unbuffered: bool) -> Command {
        let words = [&self.wrap, arguments].concat();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(self.environment.iter().cloned());
        command.envs(unbuffered.then_some(("PYTHONUNBUFFERED", "1")));
        command
    }
}

/// A command runs in a scratch folder, so the words that name the user's files are made absolute.
/// A folder counts only if it is written as a path: `test` in `npm test` is none.
fn anchored(words: &[OsString], must_exist: bool) -> Result<Vec<OsString>, BuildError> {
    let anchor = |word: &OsString| {
        let path = Path::new(word);
        let is_written_as_path =
            word.as_encoded_bytes().contains(&b'/') || word == "." || word == "..";
        let names_a_file = path.is_file() || is_written_as_path && path.exists();
        path::absolute(path)
            .ok()
            .filter(|_| names_a_file)
            .map_or_else(|| word.clone(), PathBuf::into_os_string)
    };
    let name = &words[0];
    let program = match which::which(name).map(path::absolute) {
        Ok(Ok(found)) if must_exist => found.into_os_string(),
        _ if must_exist => {
            let name = name.display();
            let why = format!(
                "`{name}` is no program on the PATH and no executable file; install it, or give its path"
            );
            return Err(BuildError::Environment(why));
        }
        _ => anchor(name),
    };
    Ok([program].into_iter().chain(words[1..].iter().map(anchor)).collect())
}

/// `java Main` and `python3 -m solution` look in the current folder, and still find the user's.
fn search_paths(words: &[OsString]) -> Vec<(&'static str, PathBuf)> {
    let names_a_module = words.iter().any(|word| word == "-m");
    let variables = ["CLASSPATH"].into_iter().chain(names_a_module.then_some("PYTHONPATH"));
    let unset = variables.filter(|variable| env::var_os(variable).is_none());
    unset.cartesian_product(env::current_dir().ok()).collect()
}

/// What the user's options say about building and starting a program.
#[derive(Clone, Debug)]
pub(crate) struct BuildSettings {
    /// How long a program may stall on one case.
    pub timeout: std::time::Duration,
    pub memory: u64,
    /// The command in front of every build and run. May be empty.
    pub wrap: Vec<OsString>,
}

/// Why a program could not be started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BuildError {
    /// The program is at fault. This holds the compiler's words, on several lines.
    Program(String),
    /// The machine is at fault: it lacks a toolchain, or a file could not be read or written.
    Environment(String),
}
