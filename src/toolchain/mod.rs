//! From what the user names to something that can be started.

mod board_variable;
mod build;
mod call;
mod call_style;
mod command;
mod conventions;
mod discover;
mod error;
mod language;
mod languages;
mod launch;
mod machine;
mod node;
mod program;
mod recognise;
mod shortfall;
mod source;
mod submission;
mod suggest;
mod syntax;
mod transpile;

pub(crate) use self::discover::{Discovery, discover};
pub(crate) use self::error::BuildError;
pub(crate) use self::launch::{BuildSettings, Launch};
pub(crate) use self::recognise::recognise;
pub(crate) use self::submission::Submission;
