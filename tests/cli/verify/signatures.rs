//! The forms in which the sites and their users write a function, and what judges put up with.

use super::{has, verify_in};
use crate::support::Scratch;

/// A tool, and the name and text of a right program.
type Sample<'a> = (&'a str, &'a str, &'a str);

/// On one cell, only a lone O is impossible, and a lone X has won.
fn check(options: &str, cases: u64, samples: &[Sample]) {
    let string = "format = 1\nname = \"own\"\n[function]\nnames = [\"f\"]\nargument = \"string\"\n\
        [answers]\nreachable = \"true\"\nimpossible = \"false\"\n";
    for (_, name, text) in samples.iter().filter(|(tool, ..)| has(tool)) {
        let scratch = Scratch::new();
        scratch.write("string.toml", string);
        scratch.write(name, text);
        let checked = verify_in(&scratch, &format!("--size 1 {options} {name}"));
        assert_eq!(
            checked.get("result cases"),
            format!("correct {cases}"),
            "{text}\n{}",
            checked.run.stdout
        );
    }
}

#[test]
fn leetcode_in_c() {
    let samples = [
        "bool validTicTacToe(char** b, int n) { return strlen(b[n - 1]) == 1 && b[0][0] != 'O'; }",
        "typedef int bool; bool validTicTacToe(const char b[][4]) { return 2 * (**b != 'O'); }",
    ];
    check("", 3, &samples.map(|text| ("gcc", "a.c", text)));
}

#[test]
#[ignore = "slow"]
fn functions_that_macros_traits_or_reflection_make() {
    let samples = [
        ("python3", "a.py", "globals()['validTicTacToe'] = lambda b: b[0] != 'O'"),
        (
            "gcc",
            "a.c",
            "#define U __attribute__((unused))
            int validTicTacToe(char b<:3:><:4:>, int n U, int* m U) <% return **b != 'O'; %>",
        ),
        (
            "rustc",
            "a.rs",
            r#"macro_rules! m { ($f:ident) => { impl Solution {
            fn $f(b: Vec<String>) -> bool { b[0] != "O" } } } } m!(valid_tic_tac_toe);"#,
        ),
        (
            "rustc",
            "a.rs",
            r#"impl Rule for Solution {} trait Rule {
            fn valid_tic_tac_toe(b: &[impl AsRef<str>]) -> bool { b[0].as_ref() != "O" } }"#,
        ),
    ];
    check("--problem leetcode-794", 3, &samples);
    let raising = r#"#[derive(Debug)] struct Bad;
        impl std::fmt::Display for Bad { fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("Wrong turn order: O started") } }
        fn gamestate(b: &[&str]) -> Result<&'static str, Bad> {
            match b[0] { "O" => Err(Bad), "X" => Ok("win"), _ => Ok("ongoing") } }"#;
    check("--problem exercism", 3, &[("rustc", "a.rs", raising)]);
}

#[test]
#[ignore = "slow"]
fn leetcodes_games_in_c() {
    if has("gcc") {
        let scratch = Scratch::new();
        scratch.write(
            "game.c",
            r#"char* tictactoe(int** m, int n, int* sizes) { return n == 1 && *sizes == 2 && !m[0][1] ? "A" : "B"; }"#,
        );
        verify_in(&scratch, "--size 1 game.c").assert_correct(1);
        scratch.write(
            "engine.c",
            "typedef struct { int n, sums[2][2][102]; } TicTacToe;
            TicTacToe* ticTacToeCreate(int n) { TicTacToe* t = calloc(1, sizeof *t); t->n = n; return t; }
            int ticTacToeMove(TicTacToe* t, int r, int c, int p) {
                int (*s)[102] = t->sums[p - 1], n = t->n;
                return (++s[0][r] == n) | (++s[1][c] == n) | ((s[0][n] += r == c) == n)
                    | ((s[1][n] += r + c == n - 1) == n) ? p : 0;
            }
            static void move(void* t) { free(t); }
            void ticTacToeFree(TicTacToe* t) { move(t); }",
        );
        assert_eq!(verify_in(&scratch, "--size 5 engine.c").get("result"), "no-fault-found");
    }
}

#[test]
#[ignore = "slow"]
fn grids_of_integers() {
    let samples = [
        ("python3", "a.py", "def is_solved(b): return b[0][0] == 1 or -1"),
        ("node", "a.js", "function isSolved(b) { return b[0][0] || -1; }"),
        ("gcc", "a.c", "int is_solved(const int b[1][1]) { return b[0][0] ? 1 : -1; }"),
        (
            "gcc",
            "a.c",
            "typedef enum { E } C; typedef C B[1][1]; char is_solved(B b) { return **b ? 1 : -1; }",
        ),
        ("gcc", "a.c", "long is_solved(size_t n, const short *b) { return b[n - 1] ? 1 : -1; }"),
        (
            "g++",
            "a.cpp",
            "int is_solved(const array<array<int, 1>, 1>& b) { return b[0][0] ? 1 : -1; }",
        ),
        (
            "g++",
            "a.cpp",
            "int size = 1; int isSolved(const int b[1][1]) { return **b ? size : -1; }",
        ),
        (
            "javac",
            "a.java",
            "class A { static int isSolved(int[][] b) { return b[0][0] * 2 - 1; } }",
        ),
        (
            "javac",
            "a.java",
            "class A { int isSolved(List<List<Byte>> b) { return b.get(0).get(0) * 2 - 1; } }",
        ),
        (
            "rustc",
            "a.rs",
            "fn is_solved(b: &[&[u8; 1]; 1]) -> i8 { b[0][0] as i8 * 2 - 1 } fn main() {}",
        ),
    ];
    check("", 2, &samples);
}

#[test]
#[ignore = "slow"]
fn one_string() {
    let samples = [
        ("python3", "a.py", "def f(b): return b != 'O'"),
        ("node", "a.js", "module.exports = function f(b) { return b !== 'O'; };"),
        ("gcc", "a.c", r#"int f(const char *b) { return strcmp(b, "O"); }"#),
        ("g++", "a.cpp", r#"auto f = [](string_view b) { return b != "O"; };"#),
        ("javac", "a.java", r#"class A { boolean f(String b) { return !b.equals("O"); } }"#),
        ("rustc", "a.rs", r#"fn f(b: &str) -> bool { b != "O" }"#),
    ];
    check("--problem string.toml", 3, &samples);
}

#[test]
#[ignore = "slow"]
fn moves_as_pairs_and_indices() {
    // On one row of three where two in a row win, the middle is best, and then any free cell.
    let samples = [
        ("python3", "a.py", "def f(b): return (0, 1 if b[1] == '.' else b.index('.'))"),
        ("node", "a.js", "const f = (b) => ({ col: b[1] == '.' ? 1 : b.indexOf('.'), row: 0 });"),
        (
            "gcc",
            "a.c",
            "struct M { int r, c; } f(char *b) { return (struct M){0, b[1] == '.' ? 1 : strchr(b, '.') - b}; }",
        ),
        (
            "g++",
            "a.cpp",
            "pair<int, int> f(string b) { return {0, b[1] == '.' ? 1 : b.find('.')}; }",
        ),
        (
            "javac",
            "a.java",
            "class A { int[] f(String b) { return new int[] {0, b.charAt(1) == '.' ? 1 : b.indexOf('.')}; } }",
        ),
        (
            "rustc",
            "a.rs",
            "fn f(b: &str) -> Option<usize> { if &b[1..2] == \".\" { Some(1) } else { b.find('.') } }",
        ),
    ];
    let problem = "format = 1\nname = 'own'\ntask = 'move'\n[player]\nplays = 'both'\n\
        [function]\nnames = ['f']\nargument = 'string'\n";
    for (_, name, text) in samples.into_iter().filter(|(tool, ..)| has(tool)) {
        let scratch = Scratch::new();
        scratch.write("move.toml", problem);
        scratch.write(name, text);
        scratch
            .run(&format!("verify --problem move.toml --size 1x3 -k 2 {name}"))
            .exits(0)
            .prints("correct");
    }
}

#[test]
fn methods_in_javascript() {
    let samples = [
        "class Solution { static validTicTacToe(b) { return b[0] != 'O'; } }",
        "const judge = { o: 'O', validTicTacToe(b) { return b[0] != this.o; } };",
    ];
    check("", 3, &samples.map(|text| ("node", "a.js", text)));
}

#[test]
#[ignore = "slow"]
fn what_leetcode_supplies() {
    let rust = |head: &str| {
        format!(
            r#"{head} impl Solution {{ fn valid_tic_tac_toe(b: Vec<String>) -> bool {{ b[0] != O }} }}"#
        )
    };
    let samples = [
        (
            "g++",
            "a.cpp",
            "struct Solution { bool validTicTacToe(vector<string>&& b) const { return !b[0].contains('O'); } };",
        ),
        (
            "g++",
            "a.cpp",
            "struct Solution { bool validTicTacToe(auto& b) { return b[0][0] != 'O'; } };",
        ),
        (
            "javac",
            "a.java",
            "abstract class Prüfer { boolean validTicTacToe(String[] b) {
                return !new Pair<>(b[0], new AtomicInteger()).getKey().equals(\"O\"); } }
            class Solution extends Prüfer {}",
        ),
        (
            "rustc",
            "a.rs",
            &rust(r#"#![allow(unused)] mod m { pub const O: &str = "O"; } use crate::m::O;"#),
        ),
        ("rustc", "a.rs", &rust(r#"use super::Solution; const O: &str = "O";"#)),
        (
            "rustc",
            "a.rs",
            &rust(
                r#"use std::sync::atomic::*; const O: &str = "O"; const R: Ordering = Ordering::SeqCst;"#,
            ),
        ),
    ];
    check("", 3, &samples);
}

#[test]
#[ignore = "slow"]
fn whole_programs_that_are_old_or_recurse_deeply() {
    let samples = [
        ("gcc", "a.c", r#"char b[9]; main() { while (scanf("%s", b) > 0) puts(*b == 'O' ? "invalid" : "valid"); }"#),
        (
            "node",
            "a.js",
            "import fs from 'fs'; const deep = (n) => n && 1 + deep(n - 1); deep(2e5);
            for (const b of fs.readFileSync(0, 'utf8').match(/.\\//g)) console.log(b == 'O/' ? 'invalid' : 'valid');",
        ),
        (
            "javac",
            "a.java",
            r#"class A { static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }
                public static void main(String[] a) { deep(1000000);
                    new java.util.Scanner(System.in).forEachRemaining(b -> System.out.println(b.equals("O/") ? "invalid" : "valid"));
                } }"#,
        ),
    ];
    check("--problem lines", 3, &samples);
}

#[test]
fn exercism_wants_value_error_in_python() {
    if has("python3") {
        let scratch = Scratch::new();
        let right = include_str!("../../programs/exercism/right.py");
        scratch.write("a.py", right.replace("ValueError", "RuntimeError"));
        let checked = verify_in(&scratch, "--size 1 a.py");
        checked.run.exits(1).prints("only a ValueError is an answer");
    }
}

#[test]
#[ignore = "slow"]
fn a_runtime_that_cannot_start_is_not_the_programs_fault() {
    if has("javac") {
        let scratch = Scratch::new();
        scratch.write("a.java", include_str!("../../programs/leetcode-794/right.java"));
        // This is too short for the JVM to start.
        scratch.run("verify --timeout 0.01 a.java").exits(2).complains("trivial Java program");
    }
}
