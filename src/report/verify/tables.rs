use super::page::page;
use super::words::one_line;
use crate::grading::result::{Finding, Graded};
use crate::report::{Layout, OwnFile, ReportFile, Table, inert, optional, page};
use crate::task::Case;

const RESULTS: Layout = Layout::new(
    "results.csv",
    "program,result,cases,exhaustive,false_accepts,false_rejects,other_wrong,failures,\
             smallest,diagnosis,stale,problem,rules,summary",
);
const MISMATCHES: Layout =
    Layout::new("mismatches.csv", "program,case,expected,answer,reason,witness,kind,size,first");

pub(crate) const OWN_FILES: [OwnFile; 3] = [RESULTS.file(), MISMATCHES.file(), page::VERIFY];

pub(crate) fn files(results: &[Graded]) -> Vec<ReportFile> {
    let (mut summary, mut mismatches) = (Table::new(RESULTS), Table::new(MISMATCHES));
    for graded in results {
        summary.row(&result_row(graded));
        for finding in &graded.findings {
            mismatches.row(&mismatch_row(graded, finding));
        }
    }
    vec![summary.finish(), mismatches.finish(), page(results)]
}

fn result_row(graded: &Graded) -> [String; 14] {
    let (counts, rules) = (graded.counts, graded.rules);
    let count = |count: u64| optional(graded.not_run.is_none().then_some(count));
    [
        inert(&graded.program),
        graded.outcome().name().to_owned(),
        counts.cases.to_string(),
        graded.is_exhaustive().to_string(),
        count(counts.false_accepts),
        count(counts.false_rejects),
        count(counts.other_wrong),
        count(counts.failures),
        optional(graded.findings.first().map(|finding| &finding.case)),
        inert(&optional(graded.diagnosis.as_ref())),
        count(counts.stale),
        inert(&graded.problem),
        format!("{}x{}k{}", rules.rows(), rules.cols(), rules.k()),
        inert(&one_line(graded)),
    ]
}

fn mismatch_row(graded: &Graded, finding: &Finding) -> [String; 9] {
    let first = match &finding.case {
        Case::Game(game) => Some(game.first),
        Case::Board(_) => finding.witness.as_ref().map(|witness| witness.first()),
    };
    let rules = finding.case.rules();
    [
        inert(&graded.program),
        finding.case.to_string(),
        inert(&finding.expected),
        inert(&finding.answer),
        optional(finding.truth.reason()),
        optional(finding.witness.as_ref()),
        finding.kind.name().to_owned(),
        format!("{}x{}", rules.rows(), rules.cols()),
        optional(first.map(|player| player.name())),
    ]
}
