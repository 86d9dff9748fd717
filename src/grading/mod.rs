//! Runs a task against a program, and grades what it says.

mod job;
pub(crate) mod result;
mod scheduler;
mod tally;

pub(crate) use job::{Job, Settings, grade, recognise};
pub(crate) use scheduler::{Program, Schedule};
