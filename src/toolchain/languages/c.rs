//! C, and the way of compiling that C++ shares with it.

use std::ffi::OsString;
use std::path::Path;

use tree_sitter::Language;

use crate::toolchain::build::{Builder, words};
use crate::toolchain::error::BuildError;
use crate::toolchain::language::Toolchain;
use crate::toolchain::launch::Launch;
use crate::toolchain::source::Source;

#[derive(Debug)]
pub(super) struct C;

impl Toolchain for C {
    fn name(&self) -> &'static str {
        "C"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["c"]
    }

    /// A capital `.C` is C++.
    fn accepts(&self, path: &Path) -> bool {
        path.extension().is_some_and(|ending| ending == "c")
    }

    fn grammar(&self) -> Language {
        tree_sitter_c::LANGUAGE.into()
    }

    fn uses(&self, user: &Source, stem: &str) -> bool {
        [".h", ".c"].iter().any(|ending| user.text.contains(&format!("\"{stem}{ending}")))
    }

    fn build(&self, builder: &Builder) -> Result<Launch, BuildError> {
        if builder.problem.function.is_some() {
            let why = "C is run as whole programs only; name a --problem that reads standard input";
            return Err(BuildError::Program(why.to_owned()));
        }
        let command = words![builder.tool(&["gcc", "cc", "clang"])?, &builder.source.path];
        compile(builder, command, &[words!["-std=gnu17"], words!["-std=gnu89"]])
    }
}

/// Completes a `command` that names the compiler and the main file, and runs it.
pub(super) fn compile(
    builder: &Builder,
    mut command: Vec<OsString>,
    dialects: &[Vec<OsString>],
) -> Result<Launch, BuildError> {
    for part in builder.parts {
        let file_name = part.path.file_name().unwrap_or_default().to_string_lossy();
        let is_included = builder.source.text.contains(&format!("{file_name}\""));
        if !is_included && !part.defines("main") {
            command.push(part.path.clone().into());
        }
    }
    command.extend(words!["-O2", "-w", "-DONLINE_JUDGE", "-lm"]);
    builder.compile_executable(&command, dialects)
}
