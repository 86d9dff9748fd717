//! C, C++ and Rust, which are compiled to one executable.

use std::ffi::OsString;
use std::path::Path;

use super::BuildError;
use super::Launch;
use super::build::{Builder, Callee, words};
use super::source::Source;
use crate::problem::Task;

/// Older libraries brought these in along with any other header.
const ONCE_IMPLICIT: [&str; 5] = ["cstdio", "cstdlib", "cstring", "climits", "algorithm"];

pub(super) fn c(builder: &Builder) -> Result<Launch, BuildError> {
    if builder.problem.function.is_some() {
        let why = "C is run as whole programs only; name a --problem that reads standard input";
        return Err(BuildError::Program(why.to_owned()));
    }
    let dialects = [words!["-std=gnu17"], words!["-std=gnu89"]];
    compile(
        builder,
        &builder.tool(&["gcc", "cc", "clang"])?,
        &words![&builder.source.path],
        dialects,
    )
}

pub(super) fn cpp(builder: &Builder) -> Result<Launch, BuildError> {
    let compiler = builder.tool(&["g++", "c++", "clang++"])?;
    let Some(callee) = builder.callee()? else {
        let mut old = words!["-std=gnu++11", "-fpermissive"];
        old.extend(ONCE_IMPLICIT.iter().flat_map(|header| words!["-include", header]));
        return compile(
            builder,
            &compiler,
            &words![&builder.source.path],
            [words!["-std=gnu++2a"], old],
        );
    };
    let path = builder.source.path.to_string_lossy();
    let shown = path.replace('\\', "\\\\").replace('"', "\\\"");
    builder.write(
        "everyboard-solution.h",
        &format!("#line 1 \"{shown}\"\n{}\n", builder.source.text),
    )?;
    let mut arguments = cpp_defines(builder, &callee);
    arguments.extend(words!["-iquote", builder.source.path.parent().unwrap_or(Path::new("/"))]);
    arguments.push(builder.write("driver.cpp", include_str!("drivers/function.cpp"))?.into());
    compile(builder, &compiler, &arguments, [words!["-std=gnu++2a"], words!["-std=gnu++14"]])
}

fn cpp_defines(builder: &Builder, Callee { function, name, kind }: &Callee) -> Vec<OsString> {
    let code = &builder.source.code;
    let caller = match builder.problem.task {
        Task::Board => "Rows",
        Task::Game => "Moves",
        Task::Engine => "Engine",
    };
    let scope: String =
        code.scopes(&["namespace"], name).iter().map(|name| format!("{name}::")).collect();
    let outside =
        [&function.class, "Solution"].into_iter().find(|class| code.qualifies(class, name));
    let mut defines = words![format!("-DEVERYBOARD_KIND={caller}")];
    defines.extend((*kind == "predicate").then(|| "-DEVERYBOARD_PREDICATE".into()));
    defines.extend(match code.scopes(&["class", "struct"], name).pop().or(outside) {
        Some(class) => words![
            format!("-DEVERYBOARD_CLASS={scope}{class}"),
            format!("-DEVERYBOARD_FUNCTION={name}")
        ],
        None => words![format!("-DEVERYBOARD_FUNCTION={scope}{name}")],
    });
    defines
}

/// A file does not say which dialect it is in. The errors that are shown are those of the first.
fn run_in_either(
    builder: &Builder,
    arguments: &[OsString],
    dialects: [Vec<OsString>; 2],
) -> Result<String, BuildError> {
    let [usual, other] = dialects.map(|dialect| [arguments, &dialect].concat());
    builder.run(&usual).or_else(|first| builder.run(&other).map_err(|_| first))
}

fn compile(
    builder: &Builder,
    compiler: &OsString,
    inputs: &[OsString],
    dialects: [Vec<OsString>; 2],
) -> Result<Launch, BuildError> {
    let program = builder.folder.join("program");
    let is_included = |part: &Source| {
        let file_name = part.path.file_name().unwrap_or_default().to_string_lossy();
        builder.source.text.contains(&format!("{file_name}\""))
    };
    let parts = builder
        .source
        .companions()
        .into_iter()
        .filter(|part| !is_included(part) && !part.has_main());
    let mut arguments = words![compiler, "-O2", "-w", "-DONLINE_JUDGE", "-o", &program];
    arguments.extend(
        inputs.iter().cloned().chain(parts.map(|part| part.path.into())).chain(words!["-lm"]),
    );
    run_in_either(builder, &arguments, dialects)?;
    Ok(Launch { starts_quickly: true, ..builder.launch(words![program]) })
}

pub(super) fn rust(builder: &Builder) -> Result<Launch, BuildError> {
    let (source, program) = (builder.source, builder.folder.join("program"));
    let mut arguments = words![
        builder.tool(&["rustc"])?,
        "-O",
        "--cap-lints=allow",
        "--crate-name=program",
        "-o",
        &program
    ];
    match builder.callee()? {
        None => arguments.extend(words![&source.path]),
        Some(callee) => {
            let entry = rust_entry(builder, &callee);
            let copy = builder
                .write("solution.rs", &format!("{}\nuse crate::*;\n{entry}\n", source.text))?;
            for part in source.companions() {
                builder.write(format!("solution/{}.rs", part.stem()), &part.text)?;
            }
            let shown = source.shown.to_string_lossy().replace('=', "-");
            arguments.push(OsString::from_iter(words!["--remap-path-prefix=", copy, "=", shown]));
            arguments.push(builder.write("driver.rs", include_str!("drivers/function.rs"))?.into());
        }
    }
    run_in_either(builder, &arguments, [words!["--edition=2021"], words!["--edition=2024"]])?;
    Ok(Launch { starts_quickly: true, ..builder.launch(words![program]) })
}

fn rust_entry(builder: &Builder, Callee { function, name, .. }: &Callee) -> String {
    let code = &builder.source.code;
    if builder.problem.task == Task::Engine {
        return format!("everyboard_engine!({}, r#{name});", function.class);
    }
    let owner =
        code.scopes(&["impl"], name).pop().map(|owner| format!("{owner}::")).unwrap_or_default();
    format!("everyboard_function!({owner}r#{name});")
}
