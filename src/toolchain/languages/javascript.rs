//! JavaScript.

use std::ffi::OsString;

use tree_sitter::Language;

use super::between;
use crate::toolchain::build::{Builder, Callee, words};
use crate::toolchain::error::BuildError;
use crate::toolchain::language::Toolchain;
use crate::toolchain::launch::Launch;
use crate::toolchain::source::Source;
use crate::toolchain::syntax::ancestors;

#[derive(Debug)]
pub(super) struct JavaScript;

impl Toolchain for JavaScript {
    fn name(&self) -> &'static str {
        "JavaScript"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["js", "mjs", "cjs"]
    }

    fn grammar(&self) -> Language {
        tree_sitter_javascript::LANGUAGE.into()
    }

    fn uses(&self, user: &Source, stem: &str) -> bool {
        ["'", "\"", "."].iter().any(|end| user.text.contains(&format!("./{stem}{end}")))
    }

    fn has_main(&self, _: &Source) -> bool {
        false
    }

    fn trivial_program(&self) -> &'static str {
        "console.log('ready')"
    }

    /// A path is a file of the program's own. LeetCode supplies lodash as `_`.
    fn missing_library<'a>(&self, _: Option<&Source>, errors: &'a str) -> Option<&'a str> {
        let modules = between(errors, "Cannot find module '", "'");
        let mut names = modules.chain(between(errors, "Cannot find package '", "'"));
        let lodash = errors.contains(": _ is not defined").then_some("lodash");
        names.find(|name| !name.starts_with(['.', '/'])).or(lodash)
    }

    fn build(&self, builder: &Builder) -> Result<Launch, BuildError> {
        let (node, source) = (builder.tool(&["node", "nodejs"])?, &builder.source.path);
        if builder.problem.function.is_none() {
            let mut arguments = words![node, format!("--stack-size={}", builder.stack() / 1024)];
            let check =
                |node: &[OsString]| builder.run(&[node, &words!["--check", source]].concat());
            if let Err(error) = check(&arguments) {
                // Before version 22, Node does not notice by itself that a `.js` file is a module.
                arguments.push("--experimental-default-type=module".into());
                check(&arguments).map_err(|_| error)?;
            }
            if !["require", "import"].iter().any(|word| builder.source.mentions(word)) {
                let shell = builder.write("shell.cjs", include_str!("../drivers/shell.cjs"))?;
                arguments.extend(words!["--require", shell]);
            }
            arguments.push(source.into());
            return Ok(builder.launch(arguments));
        }
        let driver = builder.write("function.cjs", include_str!("../drivers/function.cjs"))?;
        let mut arguments = words![node, driver, source];
        builder.run(&arguments)?;
        if let Some(Callee { function, name, kind }) = builder.callee()? {
            arguments.extend(words![kind, name, &function.class, "Solution"]);
            arguments.extend(holders(builder.source, name).map(Into::into));
        }
        Ok(builder.launch(arguments))
    }
}

/// The names of the classes and objects that a method of this name stands in.
fn holders<'a>(source: &'a Source, method: &'a str) -> impl Iterator<Item = &'a str> {
    source.definitions(method).flat_map(ancestors).filter_map(|around| source.name(around))
}
