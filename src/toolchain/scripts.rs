//! Python and JavaScript, which need no build.

use std::path::PathBuf;
use std::{fs, io};

use super::BuildError;
use super::Launch;
use super::build::{Builder, Callee, words};

pub(super) fn python(builder: &Builder) -> Result<Launch, BuildError> {
    let (launcher, source) = (builder.tool(&["python3", "python"])?, &builder.source.path);
    let check = builder.write("check.py", include_str!("drivers/check.py"))?;
    let python = builder.run(&words![&launcher, check, source])?;
    let python = if python.is_empty() { launcher } else { python.into() };
    let script = match builder.callee()? {
        Some(Callee { function, name, kind }) => {
            let driver = builder.write("function.py", include_str!("drivers/function.py"))?;
            words![driver, source, kind, &function.class, name]
        }
        None if builder.source.has_shadowed_library() => words![copy_apart(builder)?],
        None => words![source],
    };
    let server = builder.write("warm.py", include_str!("drivers/warm.py"))?;
    let warm = Some([words![&python, "-B", server], script.clone()].concat());
    let cold = builder.launch([words![python, "-B"], script].concat());
    Ok(Launch { warm, ..cold })
}

/// Copies a script and its parts to a folder of their own, under a name that cannot be imported.
fn copy_apart(builder: &Builder) -> io::Result<PathBuf> {
    let folder = builder.folder.join("apart");
    fs::create_dir(&folder)?;
    for part in builder.source.companions() {
        fs::copy(&part.path, folder.join(format!("{}.py", part.stem())))?;
    }
    let copy = folder.join(format!("{}.copy.py", builder.source.stem()));
    fs::copy(&builder.source.path, &copy)?;
    Ok(copy)
}

pub(super) fn javascript(builder: &Builder) -> Result<Launch, BuildError> {
    let (node, source) = (builder.tool(&["node", "nodejs"])?, &builder.source.path);
    if builder.problem.function.is_none() {
        builder.run(&words![&node, "--check", source])?;
        let mut arguments = words![node];
        if !["require", "import"].iter().any(|word| builder.source.code.mentions(word)) {
            let shell = builder.write("shell.cjs", include_str!("drivers/shell.cjs"))?;
            arguments.extend(words!["--require", shell]);
        }
        arguments.push(source.into());
        return Ok(builder.launch(arguments));
    }
    let driver = builder.write("function.cjs", include_str!("drivers/function.cjs"))?;
    let mut arguments = words![node, driver, source];
    builder.run(&arguments)?;
    if let Some(Callee { function, name, kind }) = builder.callee()? {
        arguments.extend(words![kind, &function.class, name]);
    }
    Ok(builder.launch(arguments))
}
