//! TypeScript, which the user's own esbuild or tsc turns into JavaScript. Types are not checked.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use itertools::iproduct;
use serde_json::json;
use tree_sitter::Language;

use super::javascript::{self, JavaScript};
use crate::problem::Call;
use crate::toolchain::build::{Builder, words};
use crate::toolchain::error::BuildError;
use crate::toolchain::language::Toolchain;
use crate::toolchain::launch::Launch;
use crate::toolchain::source::{Source, stem};

const TOOLS: [&str; 2] = ["esbuild", "tsc"];

/// `<T>x` is a cast in a `.ts` file and an element in a `.tsx` file, so each has its own grammar.
#[derive(Debug)]
pub(super) enum TypeScript {
    Plain,
    WithJsx,
}

/// What becomes of a file's imports and exports.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::toolchain) enum Format {
    Unchanged,
    CommonJs,
}

impl Toolchain for TypeScript {
    fn name(&self) -> &'static str {
        "TypeScript"
    }

    fn extensions(&self) -> &'static [&'static str] {
        match self {
            TypeScript::Plain => &["ts", "mts", "cts"],
            TypeScript::WithJsx => &["tsx"],
        }
    }

    fn grammar(&self) -> Language {
        match self {
            TypeScript::Plain => tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
            TypeScript::WithJsx => tree_sitter_typescript::LANGUAGE_TSX.into(),
        }
    }

    fn uses(&self, user: &Source, stem: &str) -> bool {
        JavaScript.uses(user, stem)
    }

    fn has_main(&self, _: &Source) -> bool {
        false
    }

    fn is_opt_in(&self, _: &Path) -> bool {
        true
    }

    fn trivial_program(&self) -> &'static str {
        JavaScript.trivial_program()
    }

    fn missing_library<'a>(&self, source: Option<&Source>, errors: &'a str) -> Option<&'a str> {
        JavaScript.missing_library(source, errors)
    }

    fn build(&self, builder: &Builder) -> Result<Launch, BuildError> {
        if builder.problem.function.is_some() {
            return JavaScript.build(builder);
        }
        for part in builder.parts {
            transpile(builder, &part.path, "program", Format::CommonJs)?;
        }
        builder.write("program/package.json", "{}")?;
        javascript::whole_program(
            builder,
            &transpile(builder, &builder.source.path, "program", Format::CommonJs)?,
        )
    }

    fn build_call(&self, builder: &Builder, call: &Call) -> Result<Launch, BuildError> {
        JavaScript.build_call(builder, call)
    }
}

pub(in crate::toolchain) fn accepts(path: &Path) -> bool {
    TypeScript::Plain.accepts(path) || TypeScript::WithJsx.accepts(path)
}

/// Writes the file's JavaScript and source map to a folder of the build's, and returns the first.
pub(in crate::toolchain) fn transpile(
    builder: &Builder,
    path: &Path,
    folder: &str,
    format: Format,
) -> Result<PathBuf, BuildError> {
    let tool = find_tool(builder, path)?;
    let has_jsx = TypeScript::WithJsx.accepts(path);
    // A copy is out of reach of the user's own settings, and has an ending that every version knows.
    let copy = format!("{folder}/{}.{}", stem(path), if has_jsx { "tsx" } else { "ts" });
    let copy = builder.write(copy, &Source::read(path, &TypeScript::Plain.grammar())?.text)?;
    let output = copy.with_extension(if has_jsx { "jsx" } else { "js" });
    let options = json!({
        "isolatedModules": true, "jsx": "preserve", "noCheck": true, "noResolve": true,
        "sourceMap": true, "target": "es2022", "types": [], "useDefineForClassFields": false,
        "experimentalDecorators": true, "esModuleInterop": true,
        "module": if format == Format::CommonJs { "commonjs" } else { "esnext" },
        // The call may use an import that the file uses only as a type.
        "verbatimModuleSyntax": format == Format::Unchanged,
    });
    let settings = json!({ "compilerOptions": options, "files": [copy.to_string_lossy()] });
    let settings = builder.write(format!("{folder}/tsconfig.json"), &settings.to_string())?;
    let mut command = words![&tool];
    if stem(Path::new(&tool)) == "esbuild" {
        let outfile = OsString::from_iter(words!["--outfile=", &output]);
        command.extend(words![
            &copy,
            outfile,
            "--jsx=preserve",
            "--sourcemap",
            "--log-level=error"
        ]);
        command.extend((format == Format::CommonJs).then(|| "--format=cjs".into()));
    } else {
        command.extend(words!["--project", settings]);
    }
    match builder.run(&command) {
        // An older tsc complains of types and of options that it lacks, and still writes the file.
        Err(BuildError::Program(errors)) if output.exists() && !has_syntax_error(&errors) => {
            Ok(output)
        }
        Err(BuildError::Program(errors)) => {
            Err(BuildError::Program(errors.replace(&format!("../{folder}/"), "")))
        }
        result => result.map(|_| output),
    }
}

/// The errors of tsc's parser have the numbers from 1000 to 1199.
fn has_syntax_error(errors: &str) -> bool {
    super::between(errors, "error TS", ":").any(|number| matches!(number.parse(), Ok(1000..1200)))
}

/// The project's own tool goes before one on the PATH.
fn find_tool(builder: &Builder, path: &Path) -> Result<OsString, BuildError> {
    let mut own = iproduct!(path.ancestors(), TOOLS)
        .map(|(folder, tool)| folder.join("node_modules/.bin").join(tool));
    own.find(|tool| tool.is_file()).map_or_else(
        || {
            builder.tool(&TOOLS).map_err(|_| {
                let why = "TypeScript needs `esbuild` or `tsc`, in a node_modules above the file or on \
                    the PATH; install one, as with `npm install esbuild`";
                BuildError::Environment(why.to_owned())
            })
        },
        |tool| Ok(tool.into()),
    )
}
