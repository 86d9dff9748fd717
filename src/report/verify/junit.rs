use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::words::{account, headline};
use crate::grading::result::{Graded, Outcome};
use crate::text::printable;

/// One test case for each program. A broken program is an error, and a wrong one a failure.
pub(crate) fn junit(results: &[Graded], require_exhaustive: bool) -> Vec<u8> {
    let case = |graded: &Graded| {
        let (outcome, mut status) = (graded.outcome(), TestCaseStatus::success());
        if graded.fails(require_exhaustive) {
            let is_broken = outcome == Outcome::Broken;
            let kind = if is_broken { NonSuccessKind::Error } else { NonSuccessKind::Failure };
            status = TestCaseStatus::non_success(kind);
            status
                .set_type(outcome.name())
                .set_message(headline(graded))
                .set_description(account(graded));
        }
        let mut case = TestCase::new(printable(&graded.program), status);
        case.set_classname(printable(&graded.problem));
        if !graded.fails(require_exhaustive) {
            case.set_system_out(account(graded));
        }
        case
    };
    let mut suite = TestSuite::new("everyboard verify");
    suite.add_test_cases(results.iter().map(case));
    let mut report = Report::new("everyboard");
    report.add_test_suite(suite);
    report.to_string().expect("writing to memory cannot fail").into_bytes()
}
