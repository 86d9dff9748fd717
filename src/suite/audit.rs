//! Checks the labels of a user's test cases, and finds the faults or the boards that they miss.

use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::generate::Suite;
use super::listing::{Label, Listing, Row};
use crate::fault::{Catalogue, CatalogueTooLarge, Oracle};
use crate::game::{Board, BoardOrder, Stones, Verdict};
use crate::predicate::Facts;
use crate::problem::{Answer, Problem, TestStyle};
use crate::progress::Progress;

/// How many of a data set's missing boards are listed.
const LISTED_BOARDS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum FindingKind {
    WrongLabel,
    OutOfScope,
    Malformed,
    /// Only a note: a duplicate does not fail the audit.
    Duplicate,
}

/// Something wrong with one row. Its strings may quote the user's text.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub file: String,
    pub line: usize,
    /// The board, or else the start of the text that could not be read as one.
    pub board: Result<Board, String>,
    pub kind: FindingKind,
    pub given: String,
    /// The right answer, as the file spells it. Empty where there is no right answer.
    pub expected: String,
    pub detail: String,
}

/// What the boards leave out.
#[derive(Clone, Debug)]
pub(crate) enum AuditCoverage {
    /// For a suite: the rows without errors, completed so that they catch every fault.
    Faults(Suite),
    /// For a data set.
    Boards(MissingBoards),
    /// The board is too large for the catalogue.
    Unknown,
}

#[derive(Clone, Debug)]
pub(crate) struct MissingBoards {
    pub in_scope: u64,
    pub missing: u64,
    /// The smallest of the missing boards.
    pub listed: Vec<(Board, Answer)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Audit {
    pub problem: Problem,
    pub files: Vec<String>,
    /// The rows that were judged. Superseded ones are not among them.
    pub rows: usize,
    pub superseded: usize,
    /// Whether there were any labels to check.
    pub labelled: bool,
    /// In the order of the file.
    pub findings: Vec<Finding>,
    pub coverage: AuditCoverage,
}

impl Audit {
    pub(crate) fn new(problem: Problem, listing: &Listing, progress: &dyn Progress) -> Audit {
        let RowCheck { findings, usable, first_rows, .. } = RowCheck::of(&problem, listing);
        let coverage = if problem.tests == TestStyle::DataSet && !listing.is_suite {
            gaps(&problem, first_rows.into_keys())
        } else {
            survivors(&problem, &usable, progress)
        };
        Audit {
            files: listing.files.clone(),
            rows: listing.rows.len(),
            superseded: listing.superseded,
            labelled: listing.rows.iter().any(|row| row.label.is_some()),
            findings,
            coverage: coverage.unwrap_or(AuditCoverage::Unknown),
            problem,
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.findings.iter().any(|finding| finding.kind != FindingKind::Duplicate)
    }

    pub(crate) fn has_gaps(&self) -> bool {
        match &self.coverage {
            AuditCoverage::Faults(completed) => !completed.survivors.is_empty(),
            AuditCoverage::Boards(gaps) => gaps.missing > 0,
            AuditCoverage::Unknown => false,
        }
    }
}

impl Listing {
    /// The boards that `suite --extend` keeps, or else the rows with errors. To drop such a row
    /// would lose a case, and to relabel it would hide a mistake.
    pub(crate) fn boards_to_keep(&self, problem: &Problem) -> Result<Vec<Stones>, Vec<Finding>> {
        let RowCheck { mut findings, usable, .. } = RowCheck::of(problem, self);
        findings.retain(|finding| finding.kind != FindingKind::Duplicate);
        let boards = usable.into_iter().filter_map(Stones::from_board);
        if findings.is_empty() { Ok(boards.collect()) } else { Err(findings) }
    }
}

fn survivors(
    problem: &Problem,
    usable: &[&Board],
    progress: &dyn Progress,
) -> Result<AuditCoverage, CatalogueTooLarge> {
    let catalogue = Catalogue::new(problem, progress)?;
    let kept = usable.iter().filter_map(|board| Stones::from_board(board)).unique().collect_vec();
    Ok(AuditCoverage::Faults(Suite::complete(&catalogue, &kept, progress)))
}

fn gaps<'a>(
    problem: &Problem,
    present: impl Iterator<Item = &'a Board>,
) -> Result<AuditCoverage, CatalogueTooLarge> {
    let oracle = Oracle::new(problem)?;
    let present: FxHashSet<Stones> = present.filter_map(Stones::from_board).collect();
    let mut gaps = MissingBoards { in_scope: 0, missing: 0, listed: Vec::new() };
    for board in BoardOrder::new(problem.rules.cells()).all() {
        let Some(answer) = oracle.answer(board) else { continue };
        gaps.in_scope += 1;
        if !present.contains(&board) {
            gaps.missing += 1;
            if gaps.listed.len() < LISTED_BOARDS {
                gaps.listed.push((board.to_board(problem.rules), answer));
            }
        }
    }
    Ok(AuditCoverage::Boards(gaps))
}

/// Checks each row on its own.
struct RowCheck<'a> {
    problem: &'a Problem,
    listing: &'a Listing,
    /// How the file first writes each answer.
    spellings: FxHashMap<Answer, &'a str>,
    first_rows: FxHashMap<&'a Board, &'a Row>,
    findings: Vec<Finding>,
    /// The boards in scope that have no wrong label. Only these can catch a fault.
    usable: Vec<&'a Board>,
}

impl<'a> RowCheck<'a> {
    fn of(problem: &'a Problem, listing: &'a Listing) -> RowCheck<'a> {
        let labels = listing.rows.iter().rev().flat_map(|row| &row.label);
        let bare = labels.filter(|_| problem.output.prefix.is_none());
        let mut review = RowCheck {
            problem,
            listing,
            spellings: bare.filter_map(|label| Some((label.answer?, &*label.text))).collect(),
            first_rows: FxHashMap::default(),
            findings: Vec::new(),
            usable: Vec::new(),
        };
        for row in &listing.rows {
            match &row.board {
                Ok(board) => review.judge(row, board),
                Err(flaw) => review.note(row, FindingKind::Malformed, None, flaw.to_string()),
            }
        }
        review.findings.sort_by_key(|finding| {
            (listing.files.iter().position(|file| *file == finding.file), finding.line)
        });
        review
    }

    fn judge(&mut self, row: &'a Row, board: &'a Board) {
        let facts = Facts::of(board);
        let verdict = facts.verdict(self.problem.first);
        let right = self.problem.answer(verdict);
        match &row.label {
            _ if right.is_none() => {
                self.note(row, FindingKind::OutOfScope, None, in_words(verdict))
            }
            Some(label) if label.answer.is_none() => {
                let trouble = if label.text.is_empty() { "missing" } else { "no known answer" };
                let detail = with_place(label, format!("the label is {trouble}"));
                self.note(row, FindingKind::Malformed, right, detail);
            }
            Some(label) if ![right, self.problem.other_answer(facts)].contains(&label.answer) => {
                self.note(
                    row,
                    FindingKind::WrongLabel,
                    right,
                    with_place(label, in_words(verdict)),
                );
            }
            _ => self.usable.push(board),
        }
        match self.first_rows.entry(board) {
            Entry::Vacant(vacant) => _ = vacant.insert(row),
            Entry::Occupied(first) => {
                let &Row { file, line, .. } = *first.get();
                let detail = match file == row.file {
                    true => format!("the same board is on line {line}"),
                    false => format!("the same board is in {}", self.listing.files[file]),
                };
                self.note(row, FindingKind::Duplicate, right, detail);
            }
        }
    }

    fn note(&mut self, row: &Row, kind: FindingKind, right: Option<Answer>, detail: String) {
        let spelt = |answer| match self.spellings.get(&answer) {
            Some(spelling) => spelling,
            None => self.problem.answers.words(answer),
        };
        self.findings.push(Finding {
            file: self.listing.files[row.file].clone(),
            line: row.line,
            board: row.board.clone().map_err(|flaw| flaw.excerpt),
            kind,
            given: row.label.as_ref().map(|label| label.text.clone()).unwrap_or_default(),
            expected: right.map(spelt).unwrap_or_default().to_owned(),
            detail,
        });
    }
}

fn in_words(verdict: Verdict) -> String {
    match verdict {
        Verdict::Reachable(status) => format!("the board is reachable and {status}"),
        Verdict::Impossible(reason) => format!("the board is impossible: {}", reason.in_words()),
    }
}

fn with_place(label: &Label, detail: String) -> String {
    match &label.place {
        Some(place) => format!("{detail} ({place})"),
        None => detail,
    }
}
