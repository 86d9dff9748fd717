use anyhow::Result;

use crate::lab::{Job, Lab};
use crate::table;

pub(crate) fn run(lab: &Lab) -> Result<()> {
    let [small] = lab.measure(41, [Job::ours("census")])?;
    table::time("`census`", small.seconds);

    let census = "census --size 4 --predicate exact";
    let peer = Job::peer("stateright", 4, 4)?.printing("9722011");
    let [ours, alone, peer] = lab.measure(7, [Job::ours(census), Job::ours_on(1, census), peer])?;
    table::ratio(&format!("`{census}` against Stateright"), peer, ours);
    table::ratio("The same on two threads against one", alone, ours);
    table::memory("The same", ours);

    let census = "census --size 4x5 --method explicit";
    let [large] = lab.measure(1, [Job::ours(census)])?;
    table::time(&format!("`{census}`"), large.seconds);
    table::memory("The same", large);
    Ok(())
}
