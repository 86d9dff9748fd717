//! Tells a wrapper that runs nothing from a program that is broken.

use itertools::Itertools;

use super::build::words;
use super::command;
use super::error::BuildError;
use super::launch::BuildSettings;
use crate::system::process::{Ending, Limits, Pulse, Scratch, Streams, Workspace};

const WORD: &str = "everyboard";
const MAX_OUTPUT: u64 = 1 << 20;

/// Fails if there is a wrapper, and it cannot even run `echo`.
pub(crate) fn check_wrapper(settings: &BuildSettings) -> Result<(), BuildError> {
    if settings.wrap.is_empty() {
        return Ok(());
    }
    let scratch = Scratch::new()?;
    let workspace = Workspace::new(scratch.path(), Streams::default())?;
    let mut command = command::wrapped(settings)?.command(&words!["echo", WORD], false);
    let limits = Limits { stall: settings.timeout, deadline: None, memory: settings.memory };
    let ending = workspace.supervise(&mut command, limits, MAX_OUTPUT, || Pulse::Quiet)?;
    let mut has_echoed = false;
    workspace.output().feed(|line| has_echoed |= line.trim_ascii() == WORD.as_bytes())?;
    if ending == Ending::Exited(0) && has_echoed {
        return Ok(());
    }
    let wrapper = settings.wrap.iter().map(|word| word.display()).join(" ");
    let why = format!(
        "--wrap `{wrapper}` cannot even run `echo`; it must run the words after it, and pass on \
         their output and exit code\n{}",
        workspace.errors()
    );
    Err(BuildError::Environment(why.trim_end().to_owned()))
}
