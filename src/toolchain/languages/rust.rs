//! Rust.

use std::ffi::OsString;

use tree_sitter::Language;

use crate::problem::Question;
use crate::toolchain::build::{Builder, Callee, words};
use crate::toolchain::error::BuildError;
use crate::toolchain::language::Toolchain;
use crate::toolchain::launch::Launch;
use crate::toolchain::source::Source;

#[derive(Debug)]
pub(super) struct Rust;

impl Toolchain for Rust {
    fn name(&self) -> &'static str {
        "Rust"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["rs"]
    }

    fn grammar(&self) -> Language {
        tree_sitter_rust::LANGUAGE.into()
    }

    fn uses(&self, user: &Source, stem: &str) -> bool {
        user.nodes_of("mod_item").any(|module| user.name(module) == Some(stem))
    }

    fn build(&self, builder: &Builder) -> Result<Launch, BuildError> {
        let (rustc, source) = (builder.tool(&["rustc"])?, builder.source);
        let mut arguments = words![rustc, "-O", "--cap-lints=allow", "--crate-name=program"];
        match builder.callee()? {
            None => arguments.extend(words![&source.path]),
            Some(callee) => {
                let entry = entry_point(builder, &callee);
                let copy = builder
                    .write("solution.rs", &format!("{}\nuse crate::*;\n{entry}\n", source.text))?;
                for part in builder.parts {
                    builder.write(format!("solution/{}.rs", part.stem()), &part.text)?;
                }
                let shown = source.shown.to_string_lossy().replace('=', "-");
                arguments.push(OsString::from_iter(words![
                    "--remap-path-prefix=",
                    copy,
                    "=",
                    shown
                ]));
                arguments.push(
                    builder.write("driver.rs", include_str!("../drivers/function.rs"))?.into(),
                );
            }
        }
        builder
            .compile_executable(&arguments, &[words!["--edition=2021"], words!["--edition=2024"]])
    }
}

/// The macro call that tells the driver what to call.
fn entry_point(builder: &Builder, Callee { function, name, .. }: &Callee) -> String {
    let source = builder.source;
    if builder.problem.question == Question::Engine {
        return format!("everyboard_engine!({}, r#{name});", function.class);
    }
    let scopes = source.definitions(name).take(1).flat_map(|function| source.scopes(function));
    let owner: String = scopes.map(|scope| format!("{}::", scope.name)).collect();
    format!("everyboard_function!({owner}r#{name});")
}
