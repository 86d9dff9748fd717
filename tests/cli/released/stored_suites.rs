//! Exported suites open whole, and the problem files stored with them still give their labels.

use super::FIXTURES;
use crate::support::Scratch;

/// The suite, its problem file, the options for its size, and its number of cases.
const SUITES: &[(&str, &str, &str, usize)] = &[
    ("inputs/canonical-data.json", "exercism", "--size 1x2 -k 2", 9),
    ("inputs/suite.csv", "leetcode-794", "", 8),
    ("suites/campus-judge", "campus-judge", "--size 2", 29),
    ("suites/codechef-tctctoe", "codechef-tctctoe", "--size 2", 28),
    ("suites/codeforces-3c", "codeforces-3c", "--size 1x2 -k 2", 9),
    ("suites/course-referee", "course-referee", "--size 2", 26),
    ("suites/leetcode-794", "leetcode-794", "--size 2", 26),
    ("suites/lines/suite.csv", "lines", "--size 2", 26),
    ("suites/spoj-toe2", "spoj-toe2", "--size 2", 30),
    ("suites/uci-endgame", "uci-endgame", "--size 2", 12),
    ("suites/uva-10363", "uva-10363", "", 64),
];

#[test]
fn every_case_is_read_with_its_label() {
    let scratch = Scratch::new();
    scratch.copy_folder(FIXTURES, ".");
    for (suite, problem, size, cases) in SUITES {
        let options = format!("--problem problems/{problem}.toml {size}");
        scratch
            .run(&format!("audit {suite} {options} --out audit"))
            .prints(&format!("{cases} cases"));
        assert_eq!(scratch.csv("audit/findings.csv"), [], "{suite}");
    }
}

#[test]
fn a_stored_suite_can_be_extended() {
    let scratch = Scratch::new();
    scratch.copy_folder(FIXTURES, ".");
    scratch
        .run("suite --extend inputs/suite.csv --problem leetcode-794")
        .exits(0)
        .prints("Kept 8 ");
    let exercism = "suite --extend inputs/canonical-data.json --size 1x2 -k 2";
    scratch.run(exercism).exits(0).prints("Kept 9 ");
}
