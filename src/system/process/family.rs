use std::time::Duration;

use itertools::Itertools;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

pub(super) struct Member {
    pub id: u32,
    /// Resident bytes.
    pub memory: u64,
    /// The processor time that it has had.
    pub cpu: Duration,
}

/// A process and its descendants, as they are now.
pub(super) fn of(id: u32) -> impl Iterator<Item = Member> {
    let mut system = System::new();
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    let mut children = system.processes().values().into_group_map_by(|process| process.parent());
    let mut unvisited = Vec::from_iter(system.process(Pid::from_u32(id)));
    let mut members = Vec::new();
    while let Some(process) = unvisited.pop() {
        let cpu = Duration::from_millis(process.accumulated_cpu_time());
        members.push(Member { id: process.pid().as_u32(), memory: process.memory(), cpu });
        unvisited.extend(children.remove(&Some(process.pid())).unwrap_or_default());
    }
    members.into_iter()
}
