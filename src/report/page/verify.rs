//! The page of a verification.

use std::collections::BTreeMap;

use askama::Template;
use itertools::Itertools;

use super::drawing::Drawing;
use crate::engine::Game;
use crate::fault::Diagnosis;
use crate::report::ReportFile;
use crate::report::verify as words;
use crate::text;
use crate::verify::result::{Case, Finding, Graded, Outcome};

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

pub(in crate::report) fn verify(results: &[Graded]) -> ReportFile {
    super::render_within_limit(|room| Page {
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
        match &finding.case {
            Case::Board(board) => {
                let witness = finding.witness.as_ref().map(|witness| witness.moves());
                Drawing::new(board, witness, finding.truth.reason())
            }
            Case::Game(game) => {
                let end = Game::replay(game.rules, game.first, &game.moves).ok()?;
                Drawing::new(end.board(), Some(&game.moves), None)
            }
        }
    }
}
