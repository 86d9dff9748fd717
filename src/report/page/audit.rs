//! The page of an audit.

use askama::Template;
use itertools::Itertools;

use super::drawing::Drawing;
use crate::fault::Family;
use crate::game::Board;
use crate::predicate::exact_with_first;
use crate::report::ReportFile;
use crate::report::suite::words::{self, Grade};
use crate::suite::{Audit, Coverage, Finding, Kind, Suite, Survivor};
use crate::text;

/// How many survivors of each family are listed. `survivors.csv` has them all.
const MOST_OF_A_FAMILY: usize = 20;

#[derive(Template)]
#[template(config = "src/report/page/askama.toml", path = "audit.html")]
struct Page<'a> {
    audit: &'a Audit,
    /// The most entries of any one list.
    room: usize,
}

/// A family of faults, with those that the suite lets through.
struct Tally<'a> {
    family: Family,
    size: usize,
    survivors: Vec<&'a Survivor>,
}

pub(in crate::report) fn audit(audit: &Audit) -> ReportFile {
    super::render_within_limit(|room| Page { audit, room: room / 10 })
}

impl<'a> Page<'a> {
    fn class(&self) -> &'static str {
        match words::grade(self.audit) {
            Grade::Clean => "good",
            Grade::Wrong => "bad",
            Grade::Weak | Grade::Incomplete | Grade::PartlyChecked => "caution",
        }
    }

    /// Errors come before notes.
    fn findings(&self) -> Vec<&'a Finding> {
        let findings = self.audit.findings.iter();
        findings.sorted_by_key(|finding| finding.kind == Kind::Duplicate).take(self.room).collect()
    }

    fn tallies(&self, completed: &'a Suite, families: &[(Family, usize)]) -> Vec<Tally<'a>> {
        let tally = |&(family, size): &(Family, usize)| {
            let own = completed.survivors.iter().filter(|survivor| survivor.fault.family == family);
            Tally { family, size, survivors: own.collect() }
        };
        families.iter().map(tally).collect()
    }

    /// Says so where a list of `total` entries is cut to the first `most`.
    fn cut(&self, total: usize, most: usize, file: &str) -> String {
        if total <= most {
            return String::new();
        }
        format!("These are the first {most} of {}. See {file}.", text::grouped(total))
    }

    fn drawing(&self, board: &Board) -> Option<Drawing> {
        Drawing::new(board, None, exact_with_first(board, self.audit.problem.first).reason())
    }
}
