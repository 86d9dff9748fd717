use std::fs;

use anyhow::Result;

use crate::lab::{Job, Lab};
use crate::table;

pub(crate) fn run(lab: &Lab) -> Result<()> {
    fs::write(lab.path("weak.csv"), "board,expected\nO../.../...,false\nXOX/O.O/XOX,true\n")?;
    let audit = Job::ours("audit weak.csv --problem leetcode-794").finding_faults();
    let [suite, audit] =
        lab.measure(5, [Job::ours("suite --problem leetcode-794 --format csv"), audit])?;
    table::time("`suite --problem leetcode-794`", suite.seconds);
    table::time("`audit` of two cases, with the boards to add", audit.seconds);

    let [large] = lab.measure(1, [Job::ours("suite --size 4 --format csv")])?;
    table::time("`suite --size 4`", large.seconds);
    Ok(())
}
