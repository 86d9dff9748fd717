use anstyle::Style;
use itertools::Itertools;

use super::Args;
use crate::cli::output::{self, BAD, CAUTION, GOOD, STRONG, paint};
use crate::grading::result::{CutShort, Graded, Outcome};
use crate::report::verify::{details, headline, one_line, setting};
use crate::task::{Case, Failure, Kind};
use crate::text::{counted, grouped, printable};

pub(super) fn render(results: &[Graded], args: &Args) -> String {
    let (body, advice) = match results {
        [graded] => (one(graded), advice(graded, args)),
        _ => {
            let has_faults = results.iter().any(|graded| graded.fails(false));
            (
                table(results),
                has_faults.then(|| "Verify one program alone for its details.".to_owned()),
            )
        }
    };
    let out =
        args.out.as_ref().map(|out| format!("Reports: {}", printable(&out.display().to_string())));
    let closing = out.into_iter().chain(advice).map(|line| line + "\n").join("");
    if closing.is_empty() { body } else { format!("{body}\n{closing}") }
}

fn style(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Correct => GOOD,
        Outcome::NoFaultFound => CAUTION,
        Outcome::Wrong | Outcome::Broken => BAD,
    }
}

fn one(graded: &Graded) -> String {
    let verdict = paint(style(graded.outcome()), headline(graded));
    format!("{}: {verdict}\n{}\n{}", printable(&graded.program), setting(graded), details(graded))
}

fn table(results: &[Graded]) -> String {
    let outcomes = results.iter().map(Graded::outcome).sorted().dedup_with_count();
    let mut tally = outcomes
        .map(|(count, outcome)| paint(style(outcome), format!("{count} {}", outcome.name())));
    let mut text = format!("{}: {}\n", counted(results.len(), "program"), tally.join(", "));
    text.extend(results.iter().map(setting).unique().map(|setting| setting + "\n"));

    let titles = ["Program", "Result", "Cases", "Wrong", "Failures", "Smallest", ""];
    let mut rows = vec![
        titles
            .map(|title| if title.is_empty() { String::new() } else { paint(STRONG, title) })
            .to_vec(),
    ];
    for graded in results {
        let (outcome, counts) = (graded.outcome(), graded.counts);
        let count =
            |count: u64| if graded.not_run.is_some() { String::new() } else { grouped(count) };
        let smallest = graded.findings.first().map(|finding| shortened(finding.case.to_string()));
        rows.push(vec![
            printable(&graded.program),
            paint(style(outcome), outcome.name()),
            count(counts.cases),
            count(counts.wrong_answers() + counts.stale),
            count(counts.failures),
            smallest.unwrap_or_default(),
            if graded.fails(false) { one_line(graded) } else { String::new() },
        ]);
    }
    format!("{text}\n{}", output::columns("<<>>><<", &rows))
}

fn shortened(case: String) -> String {
    const WIDTH: usize = 44;
    if case.len() > WIDTH { format!("{} [more]", &case[..WIDTH - 7]) } else { case }
}

/// The likeliest next step.
fn advice(graded: &Graded, args: &Args) -> Option<String> {
    let smallest = graded.findings.first();
    Some(match (graded.outcome(), smallest.map(|finding| (finding.kind, &finding.case))) {
        (_, Some((Kind::Failure(Failure::Hang), _))) => "If it is only slow, raise --timeout.".to_owned(),
        (_, Some((Kind::Failure(Failure::OutOfMemory), _))) => "If it needs that much, raise --memory.".to_owned(),
        (Outcome::Broken, Some((Kind::Failure(Failure::Crash), _))) if !args.command.is_empty() => {
            "The command runs in an empty folder. Give each file that it needs as an argument of its own.".to_owned()
        }
        (Outcome::Broken, None) if args.problem.is_none() => {
            "The problem was told from a function's name. If it is another, name it with --problem.".to_owned()
        }
        (Outcome::Broken, Some(_)) => "Is this its input format? `everyboard problems` lists the others.".to_owned(),
        (Outcome::Wrong, Some((kind, Case::Board(_)))) if kind.is_wrong_answer() && args.out.is_none() => {
            "For a list of the boards, add --out DIR.".to_owned()
        }
        _ if graded.cut_short == Some(CutShort::Budget) => "To try them all, leave out --budget.".to_owned(),
        _ => return None,
    })
}
