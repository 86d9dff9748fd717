//! Finds the programs among some files and folders.

use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;

use super::language::Language;
use super::source::Source;
use super::{Form, Submission};
use crate::problem::Problem;
use crate::system::files::{is_real_folder, visible_in};

/// Folders that tools fill. Hidden ones are passed over too.
const GENERATED: [&str; 3] = ["node_modules", "__pycache__", "venv"];
/// These are generated only beside the file of a build tool.
const BUILD_FOLDERS: [&str; 2] = ["target", "build"];
const BUILD_FILES: [&str; 10] = [
    "Cargo.toml",
    "CMakeLists.txt",
    "Makefile",
    "meson.build",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "package.json",
    "pyproject.toml",
    "setup.py",
];
const TEST_FRAMEWORKS: [&str; 7] =
    ["unittest", "pytest", "junit", "describe", "expect", "TEST_CASE", "assert_eq"];
/// A file in one of these languages is a submission that the user should hear was left out.
const OTHER_LANGUAGES: [&str; 12] =
    ["go", "rb", "cs", "kt", "ts", "php", "swift", "scala", "hs", "pas", "pl", "lua"];

#[derive(Debug, thiserror::Error)]
pub(crate) enum DiscoveryError {
    #[error("cannot read {}: {cause}", .path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error(
        "{} is not executable and does not end in {}; give the command that runs it, after `--`",
        .0.display(), Language::EXTENSIONS
    )]
    UnknownLanguage(PathBuf),
    #[error("{} holds no program; its files should end in {}", .0.display(), Language::EXTENSIONS)]
    Empty(PathBuf),
}

#[derive(Debug, Default)]
pub(crate) struct Discovery {
    pub submissions: Vec<Submission>,
    /// Source files in the folders that are tests, parts of a program, or in another language.
    pub passed_over: Vec<PathBuf>,
}

/// A file is a program. A folder holds programs at any depth, each perhaps with files that it uses.
pub(crate) fn discover(
    paths: &[PathBuf],
    problem: Option<&Problem>,
) -> Result<Discovery, DiscoveryError> {
    let mut found = Discovery::default();
    for path in paths.iter().unique() {
        let before = found.submissions.len();
        if fs::metadata(path).map_err(unreadable(path))?.is_dir() {
            found.search(path, problem)?;
        } else if let Some(language) = Language::of(path) {
            found.add(path, Source::read(path, language));
        } else if which::which(Path::new(".").join(path)).is_ok() {
            let form = Form::Command(vec![Path::new(".").join(path).into()]);
            found.submissions.push(Submission { name: path.display().to_string(), form });
        } else {
            return Err(DiscoveryError::UnknownLanguage(path.clone()));
        }
        if found.submissions.len() == before {
            return Err(DiscoveryError::Empty(path.clone()));
        }
    }
    Ok(found)
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> DiscoveryError {
    move |cause| DiscoveryError::Unreadable { path: path.to_owned(), cause }
}

impl Discovery {
    fn add(&mut self, path: &Path, source: io::Result<Source>) {
        let form = source.map_or_else(
            |cause| Form::Unreadable(unreadable(path)(cause).to_string()),
            Form::Source,
        );
        self.submissions.push(Submission { name: path.display().to_string(), form });
    }

    fn search(&mut self, folder: &Path, problem: Option<&Problem>) -> Result<(), DiscoveryError> {
        let paths = visible_in(folder).map_err(unreadable(folder))?;
        let read = |path: &PathBuf| {
            Some((
                path.clone(),
                Source::read(
                    path,
                    Language::of(path).filter(|_| path.is_file() || !path.exists())?,
                ),
            ))
        };
        let sources = paths.iter().filter_map(read).collect_vec();
        let readable = sources.iter().flat_map(|(_, source)| source).collect_vec();
        let is_extra = |source| is_extra(source, &readable, problem);
        let extras =
            sources.iter().map(|(_, source)| source.as_ref().is_ok_and(is_extra)).collect_vec();
        for ((path, source), is_extra) in sources.into_iter().zip(extras) {
            if is_extra { self.passed_over.push(path) } else { self.add(&path, source) }
        }
        for path in paths {
            if is_real_folder(&path) && !is_generated(&path) {
                self.search(&path, problem)?;
            } else if path
                .extension()
                .is_some_and(|ending| OTHER_LANGUAGES.iter().any(|other| ending == *other))
            {
                self.passed_over.push(path);
            }
        }
        Ok(())
    }
}

fn is_generated(folder: &Path) -> bool {
    let is_among = |names: &[&str]| names.iter().any(|name| folder.ends_with(name));
    is_among(&GENERATED)
        || is_among(&BUILD_FOLDERS)
            && BUILD_FILES.iter().any(|name| folder.with_file_name(name).exists())
}

/// Whether a file is a test, a part of a program beside it, or a demonstration of a solution.
/// Anything else is graded, so that a submission that is empty or misnamed is not lost from sight.
fn is_extra(source: &Source, folder: &[&Source], problem: Option<&Problem>) -> bool {
    let wants_programs = problem.is_some_and(|problem| problem.function.is_none());
    let is_part = || folder.iter().any(|user| source.is_part_of(user) && !is_test(user));
    let is_demo = || folder.iter().any(|used| used.is_part_of(source) && used.is_solution(problem));
    let stands_alone = if wants_programs { source.has_main() } else { source.is_solution(problem) };
    !stands_alone && (is_test(source) || is_part() || is_demo())
}

/// Exercism's folders come with tests, and with settings written in JavaScript.
fn is_test(source: &Source) -> bool {
    let name = source.stem();
    let is_test_word = |word: &str| {
        ["test", "tests", "spec", "conftest"].contains(&word.to_ascii_lowercase().as_str())
            || word.ends_with("Test")
            || word.ends_with("Tests")
            || word.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("test"))
                && word[4..].starts_with(char::is_uppercase)
    };
    let is_named_so = name.split(|each: char| !each.is_alphabetic()).any(is_test_word)
        || source.path.parent().is_some_and(|folder| folder.ends_with("tests"));
    // In C++, `TEST_CASE(...) { ... }` only looks like a definition.
    let is_own = |word| source.language != Language::Cpp && source.code.defines(word);
    let is_borrowed = |&word| source.code.mentions(word) && !is_own(word);
    name.ends_with(".config") || is_named_so && TEST_FRAMEWORKS.iter().any(is_borrowed)
}
