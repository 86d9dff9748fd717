use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};

use super::lexer::{Code, Syntax};
use crate::notation::decode;
use crate::problem::{Function, Problem, Question};

const MAX_BYTES: u64 = 16 << 20;

/// A source file.
#[derive(Clone, Debug)]
pub(super) struct Source {
    /// The path as the user gave it.
    pub shown: PathBuf,
    pub path: PathBuf,
    pub text: String,
    pub code: Code,
}

impl Source {
    pub(super) fn read(shown: &Path, syntax: Syntax) -> io::Result<Source> {
        let mut bytes = Vec::new();
        File::open(shown)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(io::Error::other(format!("a source file has at most {MAX_BYTES} bytes")));
        }
        let text = decode(&bytes);
        let code = Code::new(&text, syntax);
        Ok(Source { shown: shown.to_owned(), path: path::absolute(shown)?, text, code })
    }

    pub(super) fn stem(&self) -> &str {
        stem(&self.path)
    }

    pub(super) fn defines(&self, function: &str) -> bool {
        self.code.defines(function)
    }

    pub(super) fn declares_type(&self, name: &str) -> bool {
        self.code.declares_type(name)
    }

    /// Whether `word` stands in the code, outside comments and strings.
    pub(super) fn mentions(&self, word: &str) -> bool {
        self.code.mentions(word)
    }

    /// The name under which this file defines the function, if it does.
    pub(super) fn name_of<'a>(&self, function: &'a Function) -> Option<&'a str> {
        function.names.iter().map(String::as_str).find(|name| self.defines(name))
    }

    /// Whether the file defines the problem's function.
    pub(super) fn solves(&self, problem: &Problem) -> bool {
        problem.function.as_ref().is_some_and(|function| {
            self.name_of(function).is_some()
                && (problem.question != Question::Engine || self.declares_type(&function.class))
        })
    }
}

pub(super) fn stem(path: &Path) -> &str {
    path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}
