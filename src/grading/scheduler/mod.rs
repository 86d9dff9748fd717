//! Decides what to ask a program next, and pins each mistake on the case that causes it.

mod batches;
mod confirm;
mod singles;
mod stale;
mod state;

use std::io;

use self::state::Scheduler;
pub(crate) use self::state::{Evidence, Program, Schedule};
use crate::task::Task;

/// Takes a program through the cases of a task.
pub(super) fn ask(task: &dyn Task, program: Program, schedule: Schedule) -> io::Result<Evidence> {
    let mut scheduler = Scheduler::new(task, program, schedule);
    if task.problem().input.capacity() == 1 {
        scheduler.ask_singly()?;
    } else {
        let varying = scheduler.ask_in_batches()?;
        if !varying.is_empty() {
            scheduler.ask_again_alone(&varying)?;
        }
    }
    Ok(scheduler.finish())
}

#[cfg(test)]
mod tests;
