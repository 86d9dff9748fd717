//! `census --solve`, and its limits.

use crate::support::{Scratch, run};

#[test]
fn both_methods_give_the_same_best_play() {
    let scratch = Scratch::new();
    scratch.run("census --size 3x4 --predicate exact --out explicit").exits(0);
    scratch
        .run("census --size 3x4 --method symbolic --solve --out symbolic")
        .exits(0)
        .prints("X wins");
    for file in ["plies.csv", "openings.csv", "endings.csv"] {
        assert_eq!(
            scratch.read(&format!("explicit/{file}")),
            scratch.read(&format!("symbolic/{file}"))
        );
    }
}

#[test]
fn what_cannot_be_solved_is_refused_before_any_work() {
    run("census --solve --size 2x13").exits(2).complains("at most 25");
    run("census --solve --size 5 -k 4 --memory-limit 500MB")
        .exits(2)
        .complains("would need about")
        .complains("the limit is 500.0 MB");
}

#[test]
fn the_page_says_what_is_missing_and_links_just_the_files_that_exist() {
    let scratch = Scratch::new();
    for (options, is_solved) in [("--method symbolic", false), ("--method symbolic --solve", true)]
    {
        scratch.run(&format!("census --size 2 --out out {options}")).exits(0);
        let page = scratch.read("out/index.html");
        assert_eq!(page.contains("Not computed; --solve gives that."), !is_solved);
        for file in
            ["summary", "plies", "crosscheck", "mismatches", "reasons", "openings", "endings"]
        {
            assert_eq!(
                page.contains(&format!("href=\"{file}.csv\"")),
                scratch.path(&format!("out/{file}.csv")).exists()
            );
        }
    }
}
