//! C++.

use std::ffi::OsString;
use std::path::Path;

use tree_sitter::Language;

use super::c::{C, compile};
use crate::problem::Question;
use crate::toolchain::build::{Builder, Callee, words};
use crate::toolchain::error::BuildError;
use crate::toolchain::language::Toolchain;
use crate::toolchain::launch::Launch;
use crate::toolchain::source::Source;

/// Older libraries brought these in along with any other header.
const ONCE_IMPLICIT: [&str; 5] = ["cstdio", "cstdlib", "cstring", "climits", "algorithm"];

#[derive(Debug)]
pub(super) struct Cpp;

impl Toolchain for Cpp {
    fn name(&self) -> &'static str {
        "C++"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["cpp", "cc", "cxx", "c++"]
    }

    fn grammar(&self) -> Language {
        tree_sitter_cpp::LANGUAGE.into()
    }

    fn accepts(&self, path: &Path) -> bool {
        let ending = path.extension().unwrap_or_default();
        ending == "C" || self.extensions().iter().any(|own| ending.eq_ignore_ascii_case(own))
    }

    fn uses(&self, user: &Source, stem: &str) -> bool {
        C.uses(user, stem)
    }

    fn build(&self, builder: &Builder) -> Result<Launch, BuildError> {
        let (compiler, source) = (builder.tool(&["g++", "c++", "clang++"])?, builder.source);
        let Some(callee) = builder.callee()? else {
            let mut old = words!["-std=gnu++11", "-fpermissive"];
            old.extend(ONCE_IMPLICIT.iter().flat_map(|header| words!["-include", header]));
            return compile(
                builder,
                words![compiler, &source.path],
                &[words!["-std=gnu++2a"], old],
            );
        };
        let path = source.path.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
        builder
            .write("everyboard-solution.h", &format!("#line 1 \"{path}\"\n{}\n", source.text))?;
        let driver = builder.write("driver.cpp", include_str!("../drivers/function.cpp"))?;
        let folder = source.path.parent().unwrap_or(Path::new("/"));
        let command =
            [words![compiler, driver, "-iquote", folder], defines(builder, &callee)].concat();
        compile(builder, command, &[words!["-std=gnu++2a"], words!["-std=gnu++14"]])
    }
}

/// The macros that tell the driver what to call.
fn defines(builder: &Builder, Callee { function, name, kind }: &Callee) -> Vec<OsString> {
    let source = builder.source;
    let caller = match builder.problem.question {
        Question::Game => "Moves",
        Question::Engine => "Engine",
        _ => "Rows",
    };
    let scopes = source.definitions(name).take(1).flat_map(|function| source.scopes(function));
    let (classes, namespaces): (Vec<_>, Vec<_>) = scopes.partition(|scope| scope.is_type);
    let scope: String = namespaces.iter().map(|scope| format!("{}::", scope.name)).collect();
    let is_qualified = |class: &&str| source.text.contains(&format!("{class}::{name}"));
    let outside = [&function.class, "Solution"].into_iter().find(is_qualified);
    let mut defines = words![format!("-DEVERYBOARD_KIND={caller}")];
    defines.extend((*kind == "predicate").then(|| "-DEVERYBOARD_PREDICATE".into()));
    defines.extend(match classes.last().map(|class| class.name).or(outside) {
        Some(class) => words![
            format!("-DEVERYBOARD_CLASS={scope}{class}"),
            format!("-DEVERYBOARD_FUNCTION={name}")
        ],
        None => words![format!("-DEVERYBOARD_FUNCTION={scope}{name}")],
    });
    defines
}
