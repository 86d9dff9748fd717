use anyhow::Result;

use crate::lab::{Job, Lab};
use crate::table;

pub(crate) fn run(lab: &Lab) -> Result<()> {
    for (n, k, positions) in [(5, 4, "135554807014"), (6, 6, "23890834443108087")] {
        let census = format!("census --size {n} -k {k}");
        let peer = Job::peer("oxidd", n, k)?.printing(positions);
        let [ours, peer] = lab.measure(1, [Job::ours(&census), peer])?;
        table::ratio(&format!("`{census}` against OxiDD"), peer, ours);
        table::memory("The same", ours);
    }
    let [largest] = lab.measure(1, [Job::ours("census --size 7")])?;
    table::time("`census --size 7`", largest.seconds);
    table::memory("The same", largest);
    Ok(())
}
