use std::env;

use anyhow::Result;

use crate::lab::{Job, Lab, THREADS};
use crate::table;

/// Names a binary of the first release, to compare with.
const RELEASED: &str = "EVERYBOARD_FIRST_RELEASE";

pub(crate) fn run(lab: &Lab) -> Result<()> {
    let [whole, oblong, largest] =
        ["census --size 4", "census --solve --size 4x5", "census --solve --size 5 -k 4"];
    if let Some(binary) = env::var_os(RELEASED) {
        let released =
            |arguments| Job::new(&binary, &format!("--quiet --threads {THREADS} {arguments}"));
        let [ours, old] = lab.measure(21, [Job::ours(whole), released(whole)])?;
        table::ratios(&format!("`{whole}` against the first release"), old, ours);

        let explicit = "census --method explicit --size 4x5";
        let [small, old, large] =
            lab.measure(1, [Job::ours(oblong), released(explicit), Job::ours(largest)])?;
        table::ratios(&format!("`{oblong}` against the first release's `{explicit}`"), old, small);
        table::ratios(&format!("That run of the first release against `{largest}`"), large, old);
        table::memory(&format!("`{largest}`"), large);
    } else {
        for census in [oblong, largest] {
            let [cost] = lab.measure(1, [Job::ours(census)])?;
            table::time(&format!("`{census}`"), cost.seconds);
            table::memory("The same", cost);
        }
    }

    let ours =
        Job::ours(&format!("explain --solve -k 4 {}", ["....."; 5].join("/"))).printing("a draw");
    let [ours, peer] = lab.measure(1, [ours, Job::peer("alpha_beta", 5, 4)?.printing("draw")])?;
    table::ratios("`explain --solve` on the empty 5x5, k=4, against alpha-beta", peer, ours);
    Ok(())
}
