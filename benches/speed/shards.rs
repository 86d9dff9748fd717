use anyhow::Result;

use crate::lab::{Job, Lab, checkout};
use crate::table;

const EVERY_BOARD: &str = "verify --size 3x6 -k 3 --exhaustive";

pub(crate) fn run(lab: &Lab) -> Result<()> {
    std::fs::copy(checkout("tests/programs/lines/right.rs"), lab.path("lines.rs"))?;
    lab.measure(1, [Job::new("rustc", "-O --edition 2021 lines.rs")])?;
    let correct = |arguments: &str| {
        Job::ours(&format!("{arguments} -- ./lines 3")).printing("correct on all")
    };
    let [small, whole] = lab.measure(1, [correct("verify --size 4 -k 3"), correct(EVERY_BOARD)])?;
    table::rate("`verify --size 4 -k 3` on `lines`, boards", 3u64.pow(16), small);
    table::rate("`verify --size 3x6 -k 3 --exhaustive`, boards", 3u64.pow(18), whole);
    table::memory("The same", whole);

    let part = |number| {
        Job::ours(&format!("{EVERY_BOARD} --shard {number}/8 --out p{number} -- ./lines 3"))
    };
    let parts = lab.measure(1, [1, 2, 3, 4, 5, 6, 7, 8].map(part))?;
    let [merge] =
        lab.measure(1, [Job::ours("merge p1 p2 p3 p4 p5 p6 p7 p8").printing("correct on all")])?;
    let split = parts.iter().chain([&merge]).map(|cost| cost.cpu_seconds).sum();
    table::overhead(
        "The same in eight parts with their merge, against the whole: processor time",
        split,
        whole.cpu_seconds,
    );
    Ok(())
}
