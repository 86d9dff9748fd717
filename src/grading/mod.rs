//! Runs a task against a program, and grades what it says.

mod alternatives;
mod blame;
mod check;
mod job;
mod merge;
mod part;
pub(crate) mod result;
mod scheduler;
mod sections;
mod settings;
mod tally;

pub(crate) use job::{Job, Request};
pub(crate) use merge::merge;
pub(crate) use part::{PART_FILE, PART_SIGNATURE, Part};
pub(crate) use scheduler::{Runners, Schedule};
pub(crate) use settings::{Settings, Shard};
pub(crate) use tally::grade;
