//! From what the user names to something that can be started.

mod build;
mod call;
mod command;
mod discover;
mod error;
mod language;
mod languages;
mod launch;
mod program;
mod source;
mod submission;
mod syntax;
mod wrapper;

pub(crate) use self::discover::{Discovery, discover};
pub(crate) use self::error::BuildError;
pub(crate) use self::launch::{BuildSettings, Launch};
pub(crate) use self::submission::Submission;
pub(crate) use self::wrapper::check_wrapper;
