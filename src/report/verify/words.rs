//! A result in plain words, for the terminal, for JUnit and for a failed `#[test]` alike.

use itertools::Itertools;

use crate::fault::Diagnosis;
use crate::game::{Status, Verdict};
use crate::grading::result::{CutShort, Finding, Graded, Group, Outcome, Sequence};
use crate::problem::Question;
use crate::task::{Case, Coverage, Kind};
use crate::text::{counted, grouped, printable};
use crate::toolchain::BuildError;

const MAX_GROUPS: usize = 8;
const ERROR_LINES_AN_END: usize = 5;
const TOO_LONG: &str = "A fixed-size array may be too small for so many. If the site promises fewer, copy the problem\n\
    (`everyboard problems NAME`), set `max_boards` under [input], and give the copy as --problem.\n";

/// The verdict, the rules and the details.
pub(crate) fn account(graded: &Graded) -> String {
    let program = printable(&graded.program);
    format!("{program}: {}\n{}\n{}", headline(graded), setting(graded), details(graded))
}

pub(crate) fn headline(graded: &Graded) -> String {
    let counts = graded.counts;
    let cases = counted(counts.cases, graded.question.noun());
    let tried = if graded.is_exhaustive() { cases.clone() } else { format!("the {cases} tried") };
    match (graded.outcome(), &graded.not_run) {
        (_, Some(BuildError::Program(_))) => "broken: it does not build".to_owned(),
        (_, Some(BuildError::Call(_) | BuildError::Environment(_))) => {
            "could not be run".to_owned()
        }
        (Outcome::Broken, _) => format!("broken: no usable answer on {tried}"),
        (Outcome::Correct, _) => format!("correct on all {cases}"),
        (Outcome::NoFaultFound, _) => format!("no fault found on {cases}, which is not exhaustive"),
        (Outcome::Wrong, _) if graded.findings.is_empty() && graded.sequence.is_some() => {
            format!("wrong: it fails when given several {}s", graded.question.noun())
        }
        (Outcome::Wrong, _) => {
            let mistakes = graded.groups.iter().map(|group| group.cases).sum::<u64>();
            format!("wrong on {} of {tried}", grouped(mistakes))
        }
    }
}

/// The problem and its rules, and what was left out.
pub(crate) fn setting(graded: &Graded) -> String {
    let rules = match graded.question {
        Question::Engine => "n in a row on n by n".to_owned(),
        _ => graded.rules.to_string(),
    };
    let coverage = match &graded.coverage {
        Coverage::Complete => String::new(),
        Coverage::Sample { seed } => format!(" This size is checked on a sample (seed {seed})."),
        Coverage::Sizes { exhaustive, sampled, seed } => {
            let is_whole = graded.counts.cases == graded.planned;
            let how = if is_whole { "Exhaustive" } else { "Planned, and not finished: every game" };
            let sample = format!("; a sample (seed {seed}) for n = {}", sampled.iter().join(", "));
            let sample = if sampled.is_empty() { "" } else { &sample };
            format!("\n{how} for n = {}{sample}.", exhaustive.iter().join(", "))
        }
    };
    format!("Problem {}: {rules}, {}.{coverage}", printable(&graded.problem), graded.first)
}

/// The gist, for a table of programs.
pub(crate) fn one_line(graded: &Graded) -> String {
    let gist = match (&graded.not_run, &graded.diagnosis, graded.findings.first(), &graded.sequence)
    {
        (
            Some(BuildError::Program(why) | BuildError::Call(why) | BuildError::Environment(why)),
            ..,
        ) => {
            let error = why.lines().find(|line| line.to_ascii_lowercase().contains("error"));
            format!(
                "{}: {}",
                headline(graded),
                error.unwrap_or(why.lines().next().unwrap_or_default()).trim()
            )
        }
        (_, Some(exact @ Diagnosis::Exact(_)), ..) => exact.to_string(),
        _ if graded.counts.stale > 0 => {
            format!("its answers depend on earlier {}s", graded.question.noun())
        }
        (_, _, Some(finding), _) if finding.kind.is_wrong_answer() => {
            format!("says \"{}\" for \"{}\"", finding.answer, finding.expected)
        }
        (_, _, Some(finding), _) => finding.answer.clone(),
        (.., Some(sequence)) => {
            format!(
                "given {}, it {}",
                counted(sequence.cases, graded.question.noun()),
                sequence.what
            )
        }
        _ => headline(graded),
    };
    let may_be_too_long = graded.sequence.as_ref().is_some_and(|sequence| sequence.may_be_too_long);
    let aside = if may_be_too_long { " (a fixed-size array? see `max_boards`)" } else { "" };
    printable(&gist) + aside
}

/// Paragraphs on all that was found, each after an empty line.
pub(crate) fn details(graded: &Graded) -> String {
    let noun = graded.question.noun();
    let smallest =
        |is_wanted: fn(Kind) -> bool| graded.findings.iter().find(|each| is_wanted(each.kind));
    let least = match (graded.question, graded.is_exhaustive()) {
        (Question::Board, true) => "The smallest board",
        (Question::Board, false) => "The smallest board found",
        (_, true) => "The shortest game",
        (_, false) => "The shortest game found",
    };
    let paragraphs = [
        graded.not_run.as_ref().map(|(BuildError::Program(why) | BuildError::Call(why) | BuildError::Environment(why))| indented(why)),
        smallest(Kind::is_wrong_answer)
            .map(|wrong| format!("{least} that it gets wrong:\n{}", shown(wrong))),
        smallest(|kind| matches!(kind, Kind::Failure(_)))
            .map(|failed| format!("{least} that it fails on:\n{}", shown(failed))),
        graded.sequence.as_ref().map(|sequence| together(sequence, noun)),
        (!graded.groups.is_empty()).then(|| groups(&graded.groups)),
        graded.diagnosis.as_ref().and_then(diagnosis),
        graded.cut_short.map(|why| {
            let left = counted(graded.planned - graded.counts.cases, noun);
            match why {
                CutShort::Budget => format!("The budget ran out, with {left} untried.\n"),
                CutShort::Stale => format!(
                    "Only a {noun} that was asked alone counts as tried, which leaves {left} untried.\n\
                     To ask more of them, give a longer --budget.\n"
                ),
                CutShort::Failures => {
                    format!("It fails too often to go on, with {left} untried.\n")
                }
            }
        }),
    ];
    paragraphs.into_iter().flatten().map(|paragraph| format!("\n{paragraph}")).collect()
}

fn indented(text: &str) -> String {
    let line = |line: &str| {
        format!("    {}", printable(&line.replace('\t', "    "))).trim_end().to_owned() + "\n"
    };
    text.lines().map(line).collect()
}

fn shown(finding: &Finding) -> String {
    let mut rows = match &finding.case {
        Case::Board(board) => vec![("board", board.to_string())],
        Case::Game(game) => {
            vec![("game", format!("{} ({}, {} starts)", finding.case, game.rules, game.first))]
        }
    };
    rows.push(("expected", finding.expected.clone()));
    rows.push((
        if finding.kind.is_wrong_answer() { "answered" } else { "but it" },
        finding.answer.clone(),
    ));
    rows.push(match finding.truth {
        Verdict::Impossible(reason) => ("reason", format!("{} ({reason})", reason.in_words())),
        Verdict::Reachable(status) => ("status", status.to_string()),
    });
    let witness = finding.witness.as_ref().filter(|witness| !witness.moves().is_empty());
    rows.extend(
        witness.map(|witness| ("witness", format!("{witness} ({} starts)", witness.first()))),
    );
    let mut text = format!("\n{}\n", indented(&finding.input));
    text.extend(rows.iter().map(|(label, value)| format!("  {label:<8}  {}\n", printable(value))));
    if !finding.stderr.trim().is_empty() {
        text += &format!("  stderr\n{}", indented(&abridged(finding.stderr.trim_end())));
    }
    text
}

/// Some languages name the cause at the top of a stack trace, and some at its end.
fn abridged(text: &str) -> String {
    let mut lines = text.lines().filter(|line| !line.is_empty()).collect_vec();
    if lines.len() > 2 * ERROR_LINES_AN_END + 1 {
        lines.splice(ERROR_LINES_AN_END..lines.len() - ERROR_LINES_AN_END, ["[more]"]);
    }
    lines.join("\n")
}

fn together(sequence: &Sequence, noun: &str) -> String {
    let (cases, what) = (counted(sequence.cases, noun), printable(&sequence.what));
    let lead = match (sequence.parts_pass, sequence.may_be_too_long) {
        (true, true) => format!(
            "What it does depends on the number of {noun}s in a run, on stale state, or on chance."
        ),
        (true, false) => format!(
            "What it does depends on the other {noun}s in a run (stale state), or on chance."
        ),
        (false, _) => format!("The {noun} that causes one failure was not found."),
    };
    let input = sequence.input.as_ref().map(|input| format!("\n{}", indented(input)));
    let remedy = if sequence.may_be_too_long { TOO_LONG } else { "" };
    format!("{lead}\nGiven {cases} together, it {what}.\n{}{remedy}", input.unwrap_or_default())
}

fn groups(groups: &[Group]) -> String {
    let width = grouped(groups[0].cases).len();
    let kinds =
        groups.iter().take(MAX_GROUPS).map(|group| group.kind.name().len()).max().unwrap_or(0);
    let line = |group: &Group| {
        let truth = group.truth.map(|truth| {
            truth.reason().map_or(Status::name(truth.status()), |reason| reason.name())
        });
        let what = match (&group.answer, truth) {
            (Some(answer), Some(truth)) => format!("says \"{}\" where {truth}", printable(answer)),
            (Some(answer), None) => {
                format!("says \"{}\" before the game is over", printable(answer))
            }
            (None, _) if group.kind == Kind::Stale => {
                "wrong in a batch, and right alone".to_owned()
            }
            (None, _) => String::new(),
        };
        let line =
            format!("  {:>width$}  {:<kinds$}  {what}", grouped(group.cases), group.kind.name());
        format!("{}\n", line.trim_end())
    };
    let mut text: String = groups.iter().take(MAX_GROUPS).map(line).collect();
    if groups.len() > MAX_GROUPS {
        let rest: u64 = groups[MAX_GROUPS..].iter().map(|group| group.cases).sum();
        text += &format!("  and {} more\n", grouped(rest));
    }
    format!("All mistakes:\n{text}")
}

fn diagnosis(diagnosis: &Diagnosis) -> Option<String> {
    match diagnosis {
        Diagnosis::Exact(faults) => {
            let lines = faults.iter().flatten().map(|fault| {
                let place = fault.family.look_at();
                format!("  {} ({})\n    Look at {place}.\n", fault.sentence, fault.name)
            });
            Some(format!("On every board it behaves exactly as:\n{}", lines.format("")))
        }
        Diagnosis::Hints(hints) if hints.is_empty() => None,
        Diagnosis::Hints(hints) => {
            Some(hints.iter().map(|hint| format!("Hint: {}.\n", printable(hint))).collect())
        }
    }
}
