//! JavaScript.

use tree_sitter::Language;

use crate::toolchain::build::{Builder, Callee, words};
use crate::toolchain::error::BuildError;
use crate::toolchain::language::Toolchain;
use crate::toolchain::launch::Launch;
use crate::toolchain::source::Source;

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

    fn build(&self, builder: &Builder) -> Result<Launch, BuildError> {
        let (node, source) = (builder.tool(&["node", "nodejs"])?, &builder.source.path);
        if builder.problem.function.is_none() {
            builder.run(&words![&node, "--check", source])?;
            let mut arguments = words![node];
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
            arguments.extend(words![kind, &function.class, name]);
        }
        Ok(builder.launch(arguments))
    }
}
