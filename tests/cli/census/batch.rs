//! What a script that runs the census can rely on.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::support::{Run, Scratch, binary, checkout, run};

fn contents(folder: &Path) -> BTreeMap<String, String> {
    let read = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    fs::read_dir(folder).unwrap().map(Result::unwrap).map(read).collect()
}

#[test]
fn the_committed_reports_are_current() {
    let scratch = Scratch::new();
    let census = scratch.run("census --quiet").exits(0).prints("3x3, k=3");
    assert_eq!(census.stderr, "");
    assert!(contents(&scratch.path("reports/3x3k3")) == contents(&checkout("reports/3x3k3")));
}

#[test]
fn reports_are_the_same_for_any_number_of_threads() {
    let scratch = Scratch::new();
    let [one, five] = [1, 5].map(|threads| {
        scratch.run(&format!("census --size 3x4 --threads {threads} --out {threads}")).exits(0);
        contents(&scratch.path(&threads.to_string()))
    });
    assert!(one == five);
}

#[test]
fn a_later_run_leaves_nothing_stale_and_nothing_else_touched() {
    let scratch = Scratch::new();
    scratch.write("out/notes.txt", "mine");
    scratch.run("census --size 2 --out out").exits(0);
    scratch.run("census --size 2 --out out --method symbolic").exits(0);
    let files = contents(&scratch.path("out"));
    assert!(!files.contains_key("openings.csv") && !files.contains_key("endings.csv"));
    assert_eq!(files["notes.txt"], "mine");
}

#[test]
fn someone_elses_file_is_not_overwritten() {
    let scratch = Scratch::new();
    scratch.write("summary.csv", "metric,value\nprofit,12\n");
    scratch
        .run("census --out .")
        .exits(2)
        .complains("summary.csv is not part of an earlier report");
    assert_eq!(contents(&scratch.path("")).len(), 1);
}

/// The search would fail for want of memory, so the error shows which came first.
#[test]
fn an_unwritable_folder_is_found_before_the_work() {
    let scratch = Scratch::new();
    scratch.write("file", "");
    scratch
        .run("census --size 8 --memory-limit 1MB --out file/out")
        .exits(2)
        .complains("cannot write to file/out");
}

#[test]
fn what_cannot_be_done_is_refused_with_the_remedy() {
    for (options, message) in [
        (
            "--size 5 --method explicit",
            "of memory, but explicit search takes at most 20 cells; use --method symbolic",
        ),
        ("--size 4x5 --method explicit --memory-limit 100MB", "and the limit is 100.0 MB"),
        ("--size 9", "no method takes more than 64 cells"),
        ("--size 3x4 -k 5", "use a k from 1 to 4"),
        ("--size 0", "a side of 0 cells is out of range"),
        ("--size 3by3", "write N or ROWSxCOLS"),
        ("--threads 0", "use a number from 1"),
        ("--memory-limit lots", "write a size such as"),
    ] {
        run(&format!("census {options}")).exits(2).complains(message);
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_verdict() {
    let scratch = Scratch::new();
    let (_, writer) = std::io::pipe().unwrap();
    let mut command = scratch.command("census --size 1x4 -k 2 --predicate counts-only");
    assert_eq!(Run::of(command.stdout(Stdio::from(writer))).exits(1).stderr, "");
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_earlier_reports_whole() {
    let scratch = Scratch::new();
    scratch.run("census --size 2 --out out").exits(0);
    let before = contents(&scratch.path("out"));
    // The small files fit under this limit on file size, and mismatches.csv does not.
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"trap "" XFSZ; ulimit -f 8; exec "$0" census --out out"#]).arg(binary());
    Run::of(limited.current_dir(scratch.path(""))).exits(2).complains("cannot write to out");
    assert_eq!(contents(&scratch.path("out")), before);
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_leaves_the_earlier_reports_whole() {
    use rustix::process::{Pid, Signal, kill_process};

    let scratch = Scratch::new();
    scratch.run("census --size 2 --out out").exits(0);
    let before = contents(&scratch.path("out"));
    let mut census = scratch
        .command("census --size 4x5 --method explicit --threads 1 --out out")
        .spawn()
        .unwrap();
    // The handler is in place by the time that its thread runs.
    while fs::read_dir(format!("/proc/{}/task", census.id())).unwrap().count() < 2 {
        std::thread::yield_now();
    }
    kill_process(Pid::from_child(&census), Signal::INT).unwrap();
    assert_eq!(census.wait().unwrap().code(), Some(130));
    assert_eq!(contents(&scratch.path("out")), before);
}
