//! Tells the problem from the labels, where they leave no doubt.

use itertools::Itertools;

use super::labels::{Column, Vocabulary, pick};
use super::{Advice, ListingError, Source, records};
use crate::game::Rules;
use crate::notation::{Hints, Record};
use crate::predicate::Facts;
use crate::problem::{Problem, Question};

/// Our own problem. It gets boards without labels, and `valid` unless another problem fits better.
const OWN: &str = "lines";
/// A word that labels more than one board in so many is no slip of the pen.
const SLIP_RARITY: usize = 20;
/// So many slips can be in a file of any length.
const FEW_SLIPS: usize = 2;
/// The largest board whose `k` goes without saying.
const LONGEST_USUAL_K: usize = 4;

/// The built-in problem whose words the labels are, at the size that most of the boards have.
pub(crate) fn guess_problem(
    sources: &[Source],
    Advice { size, marks, label_column }: Advice,
) -> Result<Problem, ListingError> {
    let Source { boards, answers } = &sources[0];
    let hints = Hints { size, marks, usual_marks: None };
    let problems = Problem::built_in().iter().filter(|p| p.question == Question::Board).cloned();
    let (records, mut problem);
    if answers.is_some() {
        // The boards may be in marks that only their problem explains.
        records = self::records(&boards.name, &boards.text, hints).unwrap_or_default().0;
        let answers = sources.iter().flat_map(|source| &source.answers);
        let lines = answers.flat_map(|answers| answers.text.lines());
        let lines = lines.filter(|line| !line.trim().is_empty()).collect_vec();
        problem = best_fit(&boards.name, &records, problems.map(|p| (p, lines.clone())).collect())?;
    } else {
        records = self::records(&boards.name, &boards.text, hints)?.0;
        problem = from_columns(&boards.name, &records, problems, label_column)?;
    }
    problem.rules = usual_rules(&records).unwrap_or(problem.rules);
    Ok(problem)
}

fn from_columns(
    file: &str,
    records: &[Record],
    problems: impl Iterator<Item = Problem>,
    label_column: Option<&str>,
) -> Result<Problem, ListingError> {
    let columns = Column::all(records);
    let (mut readings, mut unlabelled, mut foreign) = (Vec::new(), None, None);
    for problem in problems {
        match pick(file, &columns, &Vocabulary::strict(&problem), label_column) {
            Ok(Some(column)) => readings.push((problem, column.values.clone())),
            Ok(None) => unlabelled = unlabelled.or((problem.name == OWN).then_some(problem)),
            Err(ListingError::ForeignLabels { label, .. }) => foreign = Some(label),
            Err(error) => return Err(error),
        }
    }
    match (readings.is_empty(), foreign, unlabelled) {
        (true, Some(label), _) => Err(ListingError::UnknownLabels { file: file.to_owned(), label }),
        (true, None, Some(own)) => Ok(own),
        _ => best_fit(file, records, readings),
    }
}

/// Picks among problems, each with what it would take for the labels.
fn best_fit(
    file: &str,
    records: &[Record],
    readings: Vec<(Problem, Vec<&str>)>,
) -> Result<Problem, ListingError> {
    let mut labels = readings.iter().flat_map(|(_, labels)| labels).map(|label| label.trim());
    let label = labels.find(|label| !label.is_empty()).unwrap_or_default().to_owned();
    let fitting = readings.into_iter().filter(|(problem, labels)| fit(problem, labels).is_some());
    let mut best = fitting.max_set_by_key(|(problem, labels)| fit(problem, labels));
    let wrong = best.iter().map(|(p, labels)| wrong_labels(p, records, labels)).collect_vec();
    let is_plausible = |place: usize| wrong.iter().all(|&other| wrong[place] <= other + FEW_SLIPS);
    let is_meant =
        |&place: &usize| best.len() == 1 || best[place].0.name == OWN && is_plausible(place);
    let file = file.to_owned();
    match (0..best.len()).find(is_meant) {
        Some(place) => Ok(best.swap_remove(place).0),
        None if best.is_empty() => Err(ListingError::UnknownLabels { file, label }),
        None => {
            let mut problems = best.iter().map(|(p, _)| format!("{} ({})", p.name, p.title));
            Err(ListingError::Ambiguous { file, label, problems: problems.join(" or ") })
        }
    }
}

fn wrong_labels(problem: &Problem, records: &[Record], labels: &[&str]) -> usize {
    let is_wrong = |&(record, label): &(&Record, &&str)| {
        let right = |board| problem.answer(Facts::of(board).verdict(problem.first));
        record.board.as_ref().is_ok_and(|board| right(board) != problem.answers.parse_label(label))
    };
    records.iter().zip(labels).filter(is_wrong).count()
}

/// How many labels are the problem's words, if the others can pass for slips. Numbers say nothing.
fn fit(problem: &Problem, labels: &[&str]) -> Option<usize> {
    let labels = labels.iter().map(|label| label.trim()).filter(|label| !label.is_empty());
    let (known, unknown): (Vec<&str>, Vec<&str>) = labels.partition(|label| {
        problem.answers.parse_label(label).is_some() && label.parse::<i64>().is_err()
    });
    let most_slips = (known.len() / SLIP_RARITY).max(FEW_SLIPS);
    let is_usual = known.len() >= unknown.len().max(1);
    (is_usual && unknown.iter().counts().values().all(|&n| n <= most_slips)).then_some(known.len())
}

fn usual_rules(records: &[Record]) -> Option<Rules> {
    let all = records.iter().filter_map(|record| Some(record.board.as_ref().ok()?.rules()));
    let counts = all.counts();
    let boards: usize = counts.values().sum();
    let (rules, _) = counts.into_iter().find(|&(_, count)| 2 * count > boards)?;
    (rules.k() <= LONGEST_USUAL_K).then_some(rules)
}
