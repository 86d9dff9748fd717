//! Calls into Python. The driver does all of the work, with Python's own syntax trees.

use std::ffi::OsString;

use super::driver;
use crate::problem::Call;
use crate::toolchain::build::{Builder, words};
use crate::toolchain::error::BuildError;
use crate::toolchain::launch::Launch;

const DRIVER: [(&str, &str); 15] = driver::sources!(
    "__main__.py",
    "boards.py",
    "caller.py",
    "effects.py",
    "guards.py",
    "loader.py",
    "modules.py",
    "names.py",
    "plan.py",
    "reach.py",
    "request.py",
    "snapshot.py",
    "stand_ins.py",
    "steps.py",
    "values.py",
);

pub(in crate::toolchain) fn build(
    builder: &Builder,
    call: &Call,
    python: OsString,
) -> Result<Launch, BuildError> {
    for (name, text) in DRIVER {
        builder.write(format!("driver/{name}"), text)?;
    }
    let request = builder.write("request.json", &driver::request(builder, call)?.to_string())?;
    driver::describe(builder, words![python, builder.folder.join("driver"), request])
}
