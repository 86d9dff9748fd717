//! What is refused before any work, and what the options change.

use super::{ANY, LINES, program, verify, verify_in};
use crate::support::{Run, Scratch, run};

#[test]
fn a_job_that_cannot_be_done_exits_with_2() {
    let whole = program("uva-10363/right.c");
    run(&format!("verify {whole}")).exits(2).complains("--problem").complains("codeforces-3c");
    run("verify missing.py").exits(2).complains("cannot read missing.py");
    run("verify .").exits(2).complains("holds no program");
    run("verify -- ./missing").exits(2).complains("`./missing` is no program");
    run(&format!("verify --size 100 -k 5 -- {}", *LINES)).exits(2).complains("smaller --size");
    run(&format!("verify --problem leetcode-348 -k 3 -- {}", *LINES)).exits(2).complains("no -k");
    run("verify --timeout 0 a.py").exits(2).complains("seconds");
}

#[test]
fn a_missing_toolchain_is_named() {
    let scratch = Scratch::new();
    let mut command = scratch.command(&format!("verify {}", program("leetcode-794/right.java")));
    Run::of(command.env("PATH", scratch.path(""))).exits(2).complains("Java needs `javac`");
}

#[test]
fn reports_are_checked_before_the_program_runs() {
    let scratch = Scratch::new();
    scratch.write("file", "");
    scratch.write("notes", "my own");
    for option in ["--out file/out", "--junit file/j.xml", "--junit .", "--junit notes"] {
        scratch.run(&format!("verify {option} -- {} misbehave child file", *ANY)).exits(2);
    }
    assert_eq!(scratch.read("file"), "");
}

#[test]
fn junit_may_not_replace_another_report() {
    let scratch = Scratch::new();
    let with = |junit| scratch.run(&format!("verify --out o --junit {junit} -- {}", *LINES));
    for junit in ["o/results.csv", "./o/../o/index.html", "o"] {
        with(junit).exits(2).complains("give --junit another name");
    }
    with("o/junit.xml").exits(0);
}

#[test]
fn the_wrapper_stands_before_the_build_and_the_run() {
    let scratch = Scratch::new();
    scratch.write("log", "");
    scratch.write("wrap.sh", "log=$1; shift; echo \"${1##*/}\" >> \"$log\"; exec \"$@\"");
    let arguments = format!("--wrap 'sh wrap.sh log' {}", program("leetcode-794/right.rs"));
    verify_in(&scratch, &arguments).assert_correct(19_683);
    assert!(scratch.read("log").starts_with("rustc\nprogram\n"));
}

#[test]
fn a_wrapper_that_runs_nothing_is_not_the_programs_fault() {
    for wrapper in ["false", "true"] {
        for subject in [program("leetcode-794/right.rs"), format!("-- {}", *LINES)] {
            let refused = run(&format!("verify --wrap {wrapper} {subject}")).exits(2);
            refused.complains(&format!("--wrap `{wrapper}`"));
        }
    }
    verify(&format!("--wrap env -- {} misbehave silent", *ANY)).assert_broken();
}

#[test]
fn junit_has_a_failure_for_a_wrong_program_only() {
    let scratch = Scratch::new();
    scratch.run(&format!("verify --junit j.xml -- {} lines", *ANY)).exits(0);
    assert!(!scratch.read("j.xml").contains("<failure"));
    scratch.run(&format!("verify --junit j.xml -- {} lines no-turn-check", *ANY)).exits(1);
    let xml = scratch.read("j.xml");
    assert!(xml.contains("<failure message=\"wrong on 412") && xml.contains("behaves exactly as"));
}

#[test]
fn the_findings_are_the_same_for_any_number_of_threads() {
    let with = |threads| {
        let options = format!("--threads {threads} --max-mismatches 7");
        verify(&format!("{options} -- {} misbehave crash single-line", *ANY))
    };
    let (one, many) = (with(1), with(5));
    assert_eq!(one.mismatches.len(), 7 + 1);
    assert_eq!((one.run.stdout, one.mismatches), (many.run.stdout, many.mismatches));
}
