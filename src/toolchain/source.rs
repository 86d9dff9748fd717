use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};

use itertools::Itertools;

use super::code::{Code, Token};
use super::language::Language;
use crate::notation::decode;
use crate::problem::{BuiltIn, Function, Problem, Task};

const MAX_BYTES: u64 = 16 << 20;
/// The modules of Python's library that solutions import, directly or through one another.
const STANDARD_MODULES: &str = "abc argparse array ast bisect code collections contextlib copy csv \
    dataclasses datetime decimal dis doctest enum fileinput fractions functools hashlib heapq inspect \
    io itertools json keyword logging math numbers operator os pathlib pprint queue random re select \
    signal statistics string struct sys textwrap threading time token tokenize traceback types typing \
    unittest warnings";

/// A source file.
#[derive(Clone, Debug)]
pub(super) struct Source {
    /// As the user gave it.
    pub shown: PathBuf,
    pub path: PathBuf,
    pub language: Language,
    pub text: String,
    pub code: Code,
}

impl Source {
    pub(super) fn read(shown: &Path, language: Language) -> io::Result<Source> {
        let mut bytes = Vec::new();
        File::open(shown)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(io::Error::other(format!("a source file has at most {MAX_BYTES} bytes")));
        }
        let text = decode(&bytes);
        let code = Code::new(&text, language);
        Ok(Source { shown: shown.to_owned(), path: path::absolute(shown)?, language, text, code })
    }

    pub(super) fn stem(&self) -> &str {
        stem(&self.path)
    }

    /// The name under which this file defines the function, if it does.
    pub(super) fn name_of<'a>(&self, function: &'a Function) -> Option<&'a str> {
        function.names.iter().map(String::as_str).find(|name| self.code.defines(name))
    }

    /// Whether the file defines the problem's function.
    pub(super) fn solves(&self, problem: &Problem) -> bool {
        problem.function.as_ref().is_some_and(|function| {
            self.name_of(function).is_some()
                && (problem.task != Task::Engine || self.code.declares_type(&function.class))
        })
    }

    /// Whether it solves the problem's function, or with no problem named, any built-in one's.
    pub(super) fn is_solution(&self, problem: Option<&Problem>) -> bool {
        match problem {
            Some(problem) => self.solves(problem),
            None => BuiltIn::all().any(|known| self.solves(&known.problem)),
        }
    }

    pub(super) fn has_main(&self) -> bool {
        !matches!(self.language, Language::Python | Language::JavaScript)
            && self.code.defines("main")
    }

    /// Whether this file draws on the one beside it that has this `stem`.
    pub(super) fn uses(&self, stem: &str) -> bool {
        let names_file = |before: &str, endings: &[&str]| {
            endings.iter().any(|ending| self.text.contains(&format!("{before}{stem}{ending}")))
        };
        stem != self.stem()
            && match self.language {
                Language::Python => {
                    self.code.after(&["import", "from"]).any(|name| name.text == stem)
                }
                Language::Rust => self.code.after(&["mod"]).any(|name| name.text == stem),
                Language::Java => self.code.mentions(stem) && !self.code.declares_type(stem),
                Language::JavaScript => names_file("./", &["'", "\"", "."]),
                Language::C | Language::Cpp => names_file("\"", &[".h", ".c"]),
            }
    }

    /// Whether this file could be built along with `user`. In Java, a file that only shares its
    /// name with one of the user's variables cannot, and nor can a rival solution.
    fn fits_with(&self, user: &Source) -> bool {
        let clashes = |name: &Token| name.depth == 0 && user.code.declares_type(&name.text);
        let fits_in_java =
            || self.code.declares_type(self.stem()) && !self.code.after(&["class"]).any(clashes);
        self.language == user.language
            && (self.language != Language::Java || fits_in_java())
            && !self.shadows_library()
    }

    /// Whether this is a script that only shares its name with a module of Python's. Whoever
    /// imports that name means the module.
    fn shadows_library(&self) -> bool {
        self.language == Language::Python
            && STANDARD_MODULES.split(' ').contains(&self.stem())
            && ["input", "stdin", "open", "fileinput"].iter().any(|word| self.code.mentions(word))
    }

    /// Whether Python would import such a script, if this file were run where it is.
    pub(super) fn has_shadowed_library(&self) -> bool {
        let paths =
            STANDARD_MODULES.split(' ').map(|name| self.path.with_file_name(format!("{name}.py")));
        let sources =
            paths.filter(|path| path.is_file()).map(|path| Source::read(&path, Language::Python));
        sources.flatten().any(|source| source.shadows_library())
    }

    pub(super) fn is_part_of(&self, user: &Source) -> bool {
        user.uses(self.stem()) && self.fits_with(user)
    }

    /// The files beside this one that it draws on, directly or not.
    pub(super) fn companions(&self) -> Vec<Source> {
        let entries = self.path.parent().and_then(|folder| fs::read_dir(folder).ok());
        let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
        let is_kin = |path: &PathBuf| {
            Language::of(path) == Some(self.language) && path.is_file() && *path != self.path
        };
        let mut unused = paths.filter(is_kin).sorted().collect_vec();
        let (mut companions, mut unvisited) = (Vec::new(), vec![self.clone()]);
        while let Some(user) = unvisited.pop() {
            let used = unused.extract_if(.., |path| user.uses(stem(path)));
            let used = used.filter_map(|path| Source::read(&path, self.language).ok());
            let used = used.filter(|part| part.fits_with(self)).collect_vec();
            companions.extend(used.iter().cloned());
            unvisited.extend(used);
        }
        companions
    }
}

fn stem(path: &Path) -> &str {
    path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}
