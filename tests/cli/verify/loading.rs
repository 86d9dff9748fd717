//! Games that are loaded without being played.

use std::process::Command;

use super::{has, verify_in};
use crate::support::{Run, Scratch};

/// The board of one row of three, on which two in a row win.
const RULES: &str = "--size 1x3 -k 2 --timeout 60";
const EMPTY: &str = r#"--empty '["", "", ""]'"#;
const LINES: &str = "[[0, 1], [1, 2]]";
/// The mark that has a line among `lines` on the board `b`.
const WINNER: &str = "lines.map(([p, q]) => b[p] === b[q] && b[p]).find(Boolean)";

fn game(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    for (name, text) in files {
        scratch.write(name, text.replace("LINES", LINES).replace("WINNER", WINNER));
    }
    scratch
}

/// Checks the first of the files.
fn run(files: &[(&str, &str)], call: &str, options: &str) -> Run {
    game(files).run(&format!("verify {} {RULES} --winner '{call}' {options}", files[0].0))
}

#[track_caller]
fn assert_right(text: &str, call: &str) {
    let run = run(&[("a.jsx", text)], call, EMPTY);
    assert!(run.stdout.contains("correct on all"), "{text}\n{}{}", run.stdout, run.stderr);
}

#[test]
fn a_variable_of_the_call_needs_no_value_and_is_new_for_each_case() {
    if has("node") {
        assert_right(
            "const lines = LINES; function check(b, tell) { if (WINNER) tell(WINNER); }",
            "let won; check({board}, (mark) => { won = mark; }); won",
        );
    }
}

#[test]
fn a_constant_that_is_given_as_the_empty_board_stays_empty() {
    let python = |container: &str| {
        format!(
            "import collections\nBLANK = {container}([['', '', '']])\ndef check(rows):\n  b = rows[0]\n  \
            return rows != BLANK and next((b[p] for p, q in LINES if b[p] == b[q] != ''), False)"
        )
    };
    let javascript = "const BLANK = [['', '', '']], lines = LINES;
        function check([b]) { return String(b) === String(BLANK) ? undefined : WINNER; }";
    let java = |board: &str, row: &str| {
        format!(
            "import java.util.*; class A {{ static final {board};
            static char check({0} rows) {{
                var b = {row};
                if (Objects.deepEquals(rows, BLANK)) return '-';
                return b.get(1) == b.get(0) || b.get(1) == b.get(2) ? b.get(1) : '-'; }} }}",
            board.split(' ').next().unwrap()
        )
    };
    let array = java("Character[][] BLANK = {{'-', '-', '-'}}", "List.of(rows[0])");
    let list = java(
        "List<LinkedList<Character>> BLANK = List.of(new LinkedList<>(List.of('-', '-', '-')))",
        "rows.get(0)",
    );
    for (tool, name, text) in [
        ("python3", "a.py", python("list").as_str()),
        ("python3", "a.py", &python("collections.deque")),
        ("python3", "a.py", &python("collections.UserList")),
        ("node", "a.js", javascript),
        ("javac", "A.java", &array),
        ("javac", "A.java", &list),
    ] {
        if has(tool) {
            run(&[(name, text)], "check({board})", "--empty BLANK")
                .exits(0)
                .prints("correct on all");
        }
    }
}

#[test]
#[ignore = "slow"]
fn tables_are_built_and_the_game_is_not_played() {
    let builders = [
        "const lines = []; for (var i = 0; i < 2; i++) lines.push([i, i + 1]); while (true) prompt();",
        "let lines; function start() { lines = LINES; while (!check(prompt())); } start();",
        "var lines = []; const add = (to, line) => to.push(line); LINES.forEach((l) => add(lines, l));",
        "const ui = require('not-installed'), { lines } = { lines: LINES }; ui.open(); process.exit();",
        "window.onload = () => { window.lines = LINES; document.body.onclick = check; };",
    ];
    for builder in builders.into_iter().filter(|_| has("node")) {
        assert_right(
            &format!("{builder}\nfunction check(b) {{ return WINNER; }}"),
            "check({board})",
        );
    }
}

#[test]
#[ignore = "slow"]
fn what_is_nested_private_or_constant_can_be_reached() {
    let games = [
        ("const b = [], lines = LINES; const check = () => WINNER;", "b = {board}; check()"),
        (
            "export default function App() { const [b] = React.useState([]); const lines = LINES;
                const check = React.useCallback(() => WINNER, [b]); return <p>It's {check()}</p>; }",
            "b = {board}; check()",
        ),
        (
            "const Board = (() => { const cells = []; return { get: () => cells, set(i, m) { cells[i] = m; } }; })();
            (function () { const lines = LINES; function check() { const b = Board.get(); return WINNER; } })();",
            "{moves}.forEach(([, col], n) => Board.set(col, \"XO\"[n % 2])); check()",
        ),
        (
            "class Game { #b; constructor() { this.cells = [...document.querySelectorAll('td')]; this.lines = LINES; }
                #check() { const b = this.#b, { lines } = this; this.cells[0].innerHTML += '!'; return WINNER; } }",
            "const g = new Game(); g.#b = {board}; g.#check()",
        ),
        ("const lines = LINES; async function check(b) { await new Promise((go) => setTimeout(go, 900)); return WINNER; }", "check({board})"),
    ];
    for (text, call) in games.into_iter().filter(|_| has("node")) {
        assert_right(text, call);
    }
}

#[test]
fn the_call_can_fill_a_page_or_a_window() {
    if has("node") {
        let text = "const cells = [...document.querySelectorAll('td')], name = prompt();
            function check(mark) { const won = LINES.some((l) => l.every((i) => cells[i].classList.contains(mark)));
                cells[0].classList.add('seen'); document.body.textContent = `${name} wins`; return won; }";
        assert_right(
            text,
            "{board}.forEach((mark, i) => cells[i].className = mark); check({mark})",
        );
        let text = "const boxes = document.querySelectorAll('td'), lines = LINES;
            function check() { const b = []; for (const box of boxes) b.push(box.innerText); return WINNER; }";
        assert_right(text, "{board}.forEach((mark, i) => boxes[i].innerText = mark); check()");
    }
    if has("python3") {
        let text = "import tkinter\nbuttons = [tkinter.Button() for _ in range(3)]\ndef check():\n  \
            buttons[0].config(bg='red')\n  \
            return any(buttons[p]['text'] == buttons[q].cget('text') != '' for p, q in LINES)";
        let call = "[b.config(text=cell) for b, cell in zip(buttons, {board})]; check()";
        run(&[("a.py", text)], call, EMPTY).exits(0);
    }
}

#[test]
fn a_python_function_that_only_prints_is_not_blamed() {
    if has("python3") {
        // A long chain of names for one object must not take long to follow.
        let text = format!("def check(b):\n{}  print(b)", "  b = b[0]\n".repeat(60));
        run(&[("a.py", &text)], "check({board})", EMPTY).exits(2).complains("returns nothing");
    }
}

#[test]
#[ignore = "slow"]
fn state_in_a_closure_starts_afresh_for_each_case() {
    if has("node") {
        let text = "const make = () => { let b = '...', n = 0;
            return { play(i) { b = b.slice(0, i) + 'XO'[n++ % 2] + b.slice(i + 1); }, won: () => /XX/.test(b) }; };
            const game = make();";
        assert_right(text, "for (const [, col] of {moves}) game.play(col); game.won()");
    }
}

#[test]
#[ignore = "slow"]
fn other_files_are_followed() {
    if has("node") {
        let files = [
            (
                "a.js",
                "import rules, { first as start } from './rules'; import './a.css'; start();\n\
                export const check = (b) => rules.check(b);",
            ),
            (
                "rules/index.js",
                "import * as t from '../table.cjs'; const lines = t.lines;\n\
                export const first = () => prompt(); export default { check: (b) => WINNER };",
            ),
            ("table.cjs", "exports.lines = LINES;"),
        ];
        run(&files, "check({board})", EMPTY).exits(0);
        let pictures = "import x from './x.png'; import o from './o.png'; const lines = LINES;
            const check = (b) => WINNER;";
        let files = [("a.js", pictures), ("x.png", "?"), ("o.png", "?")];
        run(&files, "check({board})", &format!("{EMPTY} --marks '(x),(o)'")).exits(0);
        let scripts =
            [("a.js", "function check(b) { return WINNER; }"), ("b.js", "const lines = LINES;")];
        run(&scripts, "check({board})", EMPTY).exits(2).complains("--with b.js");
        run(&scripts, "check({board})", &format!("{EMPTY} --with b.js")).exits(0);
    }
}

#[test]
#[ignore = "slow"]
fn no_verdict_rests_on_what_was_not_loaded() {
    let games = [
        (
            "const check = (b) => LINES.some((l) => l.every((i) => $('td')[i].classList.contains('x')));",
            "page",
        ),
        (
            "function App() { const [turn] = React.useState('X'), lines = LINES; const check = (b) => WINNER && turn; }",
            "React",
        ),
        (
            "let lines = []; const check = (b) => WINNER;\nfunction start() { lines = LINES; }",
            "line 2 of a.js",
        ),
        (
            "let turn = 'O'; const lines = LINES, check = (b) => lines.some((l) => l.every((i) => b[i] == turn));
            function click() { turn = turn == 'X' ? 'O' : 'X'; }",
            "`turn`",
        ),
        ("function check(b) { try { return prompt() == 1; } catch { return false; } }", "typed in"),
        ("function check(b) { let full = true; $('td').forEach((c) => { if (!c.id) full = false; }); return full; }", "page"),
        ("const lines = LINES; function check(b) { if (WINNER) alert('You win'); }", "returns nothing"),
    ];
    for (text, cause) in games.into_iter().filter(|_| has("node")) {
        run(&[("a.js", text)], "check({board})", EMPTY).exits(2).complains(cause);
    }
}

#[test]
fn a_faulty_call_gets_a_remedy() {
    let files =
        [("a.js", "let b = []; const lines = LINES; function checkWinner() { return WINNER; }")];
    let calls = [
        ("checkWiner({board})", EMPTY, "did you mean `checkWinner`"),
        ("checkWinner({board}", EMPTY, "is not JavaScript"),
        ("c = {board}; checkWinner()", EMPTY, "`c`, which nothing reads"),
        ("b = {board}; checkWinner()", "--empty '[0, 0]'", "has 2 items"),
    ];
    for (call, empty, remedy) in calls.into_iter().filter(|_| has("node")) {
        run(&files, call, empty).exits(2).complains(remedy);
    }
}

#[test]
#[ignore = "slow"]
fn a_mistake_is_written_in_the_shape_of_the_board() {
    let shapes = [
        ("'{a: 0, b: 0, c: 0}'", r#"check({"a": "X", "b": "X", "c": "O"})"#),
        (
            "'new Map([[7, 0], [8, 0], [9, 0]])'",
            r#"check(new Map([[7, "X"], [8, "X"], [9, "O"]]))"#,
        ),
        (r#"'["..."]'"#, r#"check(["XXO"])"#),
    ];
    for (empty, call) in shapes.into_iter().filter(|_| has("node")) {
        let scratch = game(&[("a.js", "const check = (b) => null;")]);
        let options =
            format!("a.js {RULES} --winner 'check({{board}})' --empty {empty} --expect x-won=1");
        let calls: Vec<_> = verify_in(&scratch, &options)
            .mismatches
            .into_iter()
            .map(|row| row["call"].clone())
            .collect();
        assert!(calls.iter().any(|each| each == call), "{calls:?}");
    }
}

#[test]
#[ignore = "slow"]
fn typescript_keeps_its_lines_under_either_tool() {
    let text = "import type { Cell } from './types';\nimport { lines } from './lines.js';\n\
        enum Mark { X = 'X', O = 'O' }\ninterface Unused {\n  a: 1;\n}\n\
        export const check = (b: Cell[]): Cell => WINNER;\n\
        export function faulty(b: Cell[]) {\n  return (b as any)[9].length;\n}\n\
        export const isSolved = (b: number[][]): number => b[0][0] || -1;\n";
    for tool in ["esbuild", "tsc"].into_iter().filter(|tool| has(tool)) {
        let scratch =
            game(&[("a.ts", text), ("lines.ts", "export const lines: number[][] = LINES;")]);
        scratch.write("node_modules/.bin/.keep", "");
        #[cfg(unix)]
        std::os::unix::fs::symlink(
            which::which(tool).unwrap(),
            scratch.path("node_modules/.bin").join(tool),
        )
        .unwrap();
        let run = |name| {
            scratch.run(&format!(
                "verify a.ts {RULES} --winner '{name}({{board}})' {EMPTY} --marks Mark.X,Mark.O"
            ))
        };
        run("check").exits(0);
        run("faulty").exits(1).prints("TypeError at line 9");
        scratch.run("verify a.ts --size 1").exits(0).prints("codewars");
        scratch.write("b.ts", "const text: string = require('fs').readFileSync(0, 'utf8');\n\
            for (const b of text.trim().split('\\n')) console.log(b == 'O/' ? 'invalid' : 'valid');");
        scratch.run("verify b.ts --problem lines --size 1").exits(0);
        scratch.write("a.ts", "\nconst check = (b: string[] => 1;");
        run("check").exits(1).prints("does not build").prints("a.ts");
    }
}

#[test]
fn a_numpy_board() {
    let text = "import numpy as np\nboard = np.zeros((1, 3))\n\
        def check(b): return next((m for m in (1, -1) if (b[:, 1:] + b[:, :-1] == 2 * m).any()), 0)\ninput()";
    let has_numpy = || {
        Command::new("python3")
            .args(["-c", "import numpy"])
            .output()
            .is_ok_and(|run| run.status.success())
    };
    if super::is_there("numpy", has_numpy()) {
        run(&[("a.py", text)], "check({board})", "--empty 'np.zeros((1, 3))' --marks 1,-1")
            .exits(0);
    }
}
