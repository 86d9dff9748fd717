//! A folder of submissions to CS50 AI's project.

use serde_json::Value;

use super::{source, verify_in, with_python};
use crate::support::files_in;

#[test]
#[ignore = "slow"]
fn each_check_is_graded_apart_and_each_student_gets_feedback() {
    let right = source("tests/programs/cs50-ai/tictactoe.py");
    let lax = right.replace("action not in actions(board)", "board[action[0]][action[1]]");
    let lax = lax.replace("def minimax", "def minimx").replace("O: -1", "O: 2");
    let Some(scratch) = with_python(&[
        ("class/a/tictactoe.py", &right),
        ("class/a/runner.py", "import pygame\nraise SystemExit"),
        ("class/b/tictactoe.py", &lax),
        ("class/c/tictactoe.py", "def ("),
    ]) else {
        return;
    };
    let checked = verify_in(&scratch, "class --problem cs50-ai --junit j.xml --format json");
    let printed: Value =
        serde_json::from_str(&checked.run.exits(1).complains("runner.py").stdout).unwrap();
    assert_eq!([0, 1, 2].map(|row| &printed[row]["result"]), ["correct", "wrong", "broken"]);
    assert!(
        printed[0]["mistakes"] == 0
            && printed[0]["beatable"] == false
            && printed[0]["smallest"].is_null()
    );

    let checks = scratch.csv("out/checks.csv");
    let failed = checks[11..22].iter().filter(|row| row["result"] != "correct");
    let failed: Vec<_> = failed.map(|row| format!("{} {}", row["check"], row["result"])).collect();
    assert_eq!(failed, ["result-refuses wrong", "utility wrong", "minimax broken"]);
    assert_eq!(scratch.read("j.xml").matches("<testcase").count(), 33);

    assert_eq!(files_in(&scratch.path("out/feedback")).len(), 3);
    let feedback = scratch.read("out/feedback/class_b_tictactoe.py.txt");
    assert!(feedback.contains("(-1, -1))") && !feedback.contains("class/a"), "{feedback}");
    assert!(feedback.contains("None") && !feedback.contains("null"), "{feedback}");
    let page = scratch.read("out/index.html");
    assert!(page.find("class/b/") < page.find("class/a/"));
}
