//! Which field of a record is its label, and what the label means.

use itertools::Itertools;

use super::{Label, ListingError};
use crate::game::{GameState, Verdict};
use crate::notation::Record;
use crate::problem::{Answer, Problem, Scope};

/// What people call the column of labels, the most telling name first.
const USUAL_NAMES: [&str; 12] = [
    "expected",
    "label",
    "answer",
    "target",
    "class",
    "output",
    "result",
    "verdict",
    "valid",
    "legal",
    "possible",
    "reachable",
];

/// Ways to say yes and no. The last pair says more than that, and fits only a question of validity.
const YES_AND_NO: [[&str; 2]; 5] =
    [["true", "false"], ["yes", "no"], ["1", "0"], ["y", "n"], ["valid", "invalid"]];

/// The words that count as a problem's answers.
pub(super) struct Vocabulary<'a> {
    pub problem: &'a Problem,
    synonyms: Vec<(&'static str, Answer)>,
}

impl<'a> Vocabulary<'a> {
    pub(super) fn strict(problem: &'a Problem) -> Vocabulary<'a> {
        Vocabulary { problem, synonyms: Vec::new() }
    }

    /// Where the problem's own answers are a yes and a no, so are the other common ways to say it.
    pub(super) fn lenient(problem: &'a Problem) -> Vocabulary<'a> {
        let own = |words: &[&str; 2]| match words.map(|word| problem.answers.parse_label(word)) {
            [Some(yes), Some(no)] if problem.answers.all().len() == 2 => Some([yes, no]),
            _ => None,
        };
        let Some(answers @ [yes, no]) = YES_AND_NO.iter().find_map(own) else {
            return Vocabulary::strict(problem);
        };
        let asks_validity = problem.scope == Scope::All
            && problem.answers.rejects(no)
            && problem.answer(Verdict::Reachable(GameState::Drawn)) == Some(yes);
        let pairs = &YES_AND_NO[..YES_AND_NO.len() - usize::from(!asks_validity)];
        let synonyms = pairs.iter().flat_map(|pair| pair.iter().copied().zip(answers)).collect();
        Vocabulary { problem, synonyms }
    }

    pub(super) fn parse(&self, label: &str) -> Option<Answer> {
        let is_label = |(word, _): &&(&str, Answer)| word.eq_ignore_ascii_case(label.trim());
        let synonym = || self.synonyms.iter().find(is_label).map(|&(_, answer)| answer);
        self.problem.answers.parse_label(label).or_else(synonym)
    }
}

/// One field of every record.
pub(super) struct Column<'a> {
    /// In lower case. Without a header, columns are numbered from 1, leaving out the board.
    name: String,
    has_header: bool,
    pub values: Vec<&'a str>,
}

impl<'a> Column<'a> {
    pub(super) fn all(records: &'a [Record]) -> Vec<Column<'a>> {
        let mut columns: Vec<Column> = Vec::new();
        for (row, record) in records.iter().enumerate() {
            for (number, field) in (1..).zip(&record.fields) {
                let name = field.name.as_ref().map_or(number.to_string(), |n| n.to_lowercase());
                // In JSON, an answer by exception is `"expected": {"error": ...}`.
                let name = name.strip_suffix(".error").unwrap_or(&name);
                let place = columns.iter().position(|column| column.name == name);
                let place = place.unwrap_or_else(|| {
                    let (has_header, values) = (field.name.is_some(), vec![""; records.len()]);
                    columns.push(Column { name: name.to_owned(), has_header, values });
                    columns.len() - 1
                });
                columns[place].values[row] = &field.value;
            }
        }
        columns
    }

    fn usual_rank(&self) -> Option<usize> {
        let name = self.name.trim_start_matches("is").trim_start_matches(['_', ' ', '-']);
        USUAL_NAMES.iter().position(|usual| name.starts_with(usual))
    }

    /// Whether it numbers the rows, so that its `0` and `1` are no answers.
    fn is_numbering(&self) -> bool {
        let numbers: Option<Vec<u64>> =
            self.values.iter().map(|value| value.parse().ok()).collect();
        let counts_up = |numbers: Vec<u64>| numbers.len() > 3 && numbers.is_sorted_by(|a, b| a < b);
        matches!(&*self.name, "id" | "index" | "#") || numbers.is_some_and(counts_up)
    }

    fn first_foreign(&self, vocabulary: &Vocabulary) -> Option<&'a str> {
        let mut values = self.values.iter().copied().filter(|value| !value.is_empty());
        values.clone().find(|value| vocabulary.parse(value).is_none()).or_else(|| values.next())
    }
}

/// The names of the columns beside the boards.
pub(super) fn column_names(records: &[Record]) -> impl Iterator<Item = String> {
    Column::all(records).into_iter().filter(|c| !c.is_numbering()).map(|column| column.name)
}

/// The label of each record, or none at all if the file has only boards.
pub(super) fn in_columns(
    file: &str,
    records: &[Record],
    vocabulary: &Vocabulary,
    wanted: Option<&str>,
) -> Result<Vec<Label>, ListingError> {
    let columns = Column::all(records);
    let label =
        |&text: &&str| Label { text: text.to_owned(), answer: vocabulary.parse(text), place: None };
    let column = pick(file, &columns, vocabulary, wanted)?;
    Ok(column.iter().flat_map(|column| &column.values).map(label).collect())
}

/// The column that holds the labels. Labels that cannot be read are never taken for no labels.
pub(super) fn pick<'c, 'a>(
    file: &str,
    columns: &'c [Column<'a>],
    vocabulary: &Vocabulary,
    wanted: Option<&str>,
) -> Result<Option<&'c Column<'a>>, ListingError> {
    let names = |columns: &[&Column]| columns.iter().map(|column| &column.name).join(", ");
    let (file, mut columns) = (file.to_owned(), columns.iter().collect_vec());
    if let Some(wanted) = wanted {
        let known = names(&columns);
        columns.retain(|column| column.name == wanted.to_lowercase());
        if columns.is_empty() {
            return Err(ListingError::NoColumn { file, column: wanted.to_owned(), known });
        }
    } else {
        columns.retain(|column| !column.is_numbering());
    }
    let known = |column: &Column| column.values.iter().filter_map(|v| vocabulary.parse(v)).count();
    // Beside `expected`, a column such as `output` holds what some program said.
    let is_expected = |column: &&Column| column.name == USUAL_NAMES[0];
    let is_filled = |column: &Column| column.values.iter().any(|value| !value.is_empty());
    if columns.iter().copied().filter(is_expected).any(is_filled) {
        columns.retain(is_expected);
    }
    let usual = columns.iter().filter(|column| column.usual_rank().is_some() && known(column) > 0);
    if let Some(column) = usual.min_by_key(|column| column.usual_rank()) {
        return Ok(Some(column));
    }
    let fitting = columns.iter().copied().filter(|c| 2 * known(c) >= c.values.len().max(1));
    match fitting.collect_vec()[..] {
        [column] => return Ok(Some(column)),
        [] => {}
        ref several => return Err(ListingError::SeveralColumns { file, columns: names(several) }),
    }
    let looks_like_labels = |column: &&&Column| {
        wanted.is_some() || !column.has_header || column.usual_rank().is_some() || known(column) > 0
    };
    let Some(label) =
        columns.iter().rev().filter(looks_like_labels).find_map(|c| c.first_foreign(vocabulary))
    else {
        return Ok(None);
    };
    let Problem { name, answers, .. } = vocabulary.problem;
    let known = answers.all().map(|answer| answers.words(answer)).join(", ");
    Err(ListingError::ForeignLabels { file, label: label.to_owned(), problem: name.clone(), known })
}
