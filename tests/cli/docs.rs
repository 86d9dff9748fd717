//! The manual is run, so that it cannot go stale.

use std::fs;

use crate::support::{Run, Scratch, checkout, run};
use crate::verify::has;

/// Each page runs in a copy of `docs/examples`, which trycmd finds beside it as `PAGE.in`.
#[test]
fn the_console_examples_print_what_they_show() {
    let scratch = Scratch::new();
    let docs = fs::read_dir(checkout("docs")).unwrap().map(|entry| entry.unwrap().path());
    let cases = trycmd::TestCases::new();
    for page in
        docs.chain([checkout("README.md")]).filter(|path| path.extension() == Some("md".as_ref()))
    {
        let (name, text) =
            (page.file_stem().unwrap().to_str().unwrap(), fs::read_to_string(&page).unwrap());
        if !text.contains("```console") || text.contains("$ everyboard verify ") && !has("python3")
        {
            continue;
        }
        // On a slow machine, progress lines would join the output.
        scratch.write(
            &format!("{name}.md"),
            text.replace("$ everyboard ", "$ everyboard --quiet ").replace(" --quiet\n", "\n"),
        );
        scratch.copy_folder("docs/examples", &format!("{name}.in"));
        cases.case(scratch.path(&format!("{name}.md")));
    }
    cases.run();
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let help = run("--help").exits(0).stdout;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<&str> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(commands.len() >= 9, "{help}");
    for command in commands {
        run(&format!("{command} --help")).exits(0).prints(&format!("\n  everyboard {command}"));
    }
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let scratch = Scratch::new();
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut census = scratch.command("census --size 2");
        Run::of(census.env_remove("NO_COLOR").envs(variables.iter().copied()))
            .stdout
            .contains('\x1b')
    };
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
    assert!(!is_coloured(&[]));
}

#[test]
fn completions_name_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish"] {
        run(&format!("completions {shell}")).exits(0).prints("census").prints("max-mismatches");
    }
}
