//! The page of a verification.

use std::collections::BTreeMap;

use askama::Template;
use itertools::Itertools;

use super::words;
use crate::fault::Diagnosis;
use crate::grading::result::{Finding, Graded, Outcome};
use crate::report::ReportFile;
use crate::report::page::{Drawing, render_within_limit};
use crate::task::Case;
use crate::text;

/// How many findings of a program are drawn. `mismatches.csv` has more.
const MOST_DRAWN: usize = 4;

#[derive(Template)]
#[template(config = "src/report/page/askama.toml", path = "verify.html")]
struct Page<'a> {
    results: &'a [Graded],
    /// The programs that the table has room for, and how many of them get a section of their own.
    listed: &'a [Graded],
    most_sections: usize,
}

pub(super) fn page(results: &[Graded]) -> ReportFile {
    render_within_limit(|room| Page {
        results,
        listed: &results[..results.len().min(room)],
        most_sections: room / 8,
    })
}

impl<'a> Page<'a> {
    /// How many programs have each result.
    fn tally(&self) -> Vec<(usize, Outcome)> {
        self.results.iter().map(Graded::outcome).sorted().dedup_with_count().collect()
    }

    fn settings(&self) -> Vec<String> {
        self.listed.iter().map(words::setting).unique().collect()
    }

    /// The programs that get a section, by their place in the table.
    fn sections(&self) -> BTreeMap<usize, &'a Graded> {
        let has_more = |(_, graded): &(usize, &Graded)| !words::details(graded).is_empty();
        self.listed.iter().enumerate().filter(has_more).take(self.most_sections).collect()
    }

    fn counts(&self, Graded { counts, .. }: &Graded) -> [u64; 5] {
        [
            counts.cases,
            counts.false_accepts,
            counts.false_rejects,
            counts.other_wrong,
            counts.failures,
        ]
    }

    fn class(&self, outcome: &Outcome) -> &'static str {
        match outcome {
            Outcome::Correct => "good",
            Outcome::NoFaultFound => "caution",
            Outcome::Wrong | Outcome::Broken => "bad",
        }
    }

    fn drawing(&self, finding: &Finding) -> Option<Drawing> {
        let moves = match &finding.case {
            Case::Game(game) => Some(&game.moves[..]),
            Case::Board(_) => finding.witness.as_ref().map(|witness| witness.moves()),
        };
        Drawing::new(&finding.case.board(), moves, finding.truth.reason())
    }
}
