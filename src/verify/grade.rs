//! Checks programs side by side. Whatever one of them does, it is a result and stops no other.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::exam::{Exam, Lanes};
use super::paper::Paper;
use super::result::{BuildError, Graded, Outcome};
use super::run::Runner;
use super::tally;
use crate::problem::Task;
use crate::progress::{Progress, Silent};
use crate::system::process::Scratch;
use crate::toolchain::{BuildSettings, Submission, check_wrapper};

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub build: BuildSettings,
    /// How long one program may run, once it is built.
    pub budget: Option<Duration>,
    pub max_findings: usize,
}

/// The result for each program, in the same order.
pub(crate) fn grade(
    entries: &[(&Submission, &Paper)],
    settings: &Settings,
    progress: &dyn Progress,
) -> Vec<Graded> {
    let (of_programs, of_cases): (&dyn Progress, &dyn Progress) = match entries {
        [(_, paper)] => {
            let unit = if paper.problem.task == Task::Board { "boards" } else { "games" };
            progress.start("verifying", paper.cases.len() as u64, unit);
            (&Silent, progress)
        }
        _ => {
            progress.start("verifying", entries.len() as u64, "programs");
            (progress, &Silent)
        }
    };
    let lanes = Lanes::new(entries.len());
    let grade_one = |&(submission, paper): &(&Submission, &Paper)| {
        let unrun = |why| Graded { unrun: Some(why), ..paper.blank_result(&submission.name) };
        let mut graded =
            examine(submission, paper, settings, &lanes, of_cases).unwrap_or_else(unrun);
        if graded.outcome() == Outcome::Broken
            && let Err(why) = check_wrapper(&settings.build)
        {
            graded = unrun(why);
        }
        lanes.finish_program();
        of_programs.advance(1);
        graded
    };
    entries.par_iter().with_max_len(1).map(grade_one).collect()
}

fn examine(
    submission: &Submission,
    paper: &Paper,
    settings: &Settings,
    lanes: &Lanes,
    progress: &dyn Progress,
) -> Result<Graded, BuildError> {
    let scratch = Scratch::new().map_err(|cause| {
        BuildError::Environment(format!("cannot make a scratch folder: {cause}; set TMPDIR"))
    })?;
    let launch = submission.prepare(&paper.problem, &settings.build, scratch.path())?;
    let deadline = settings.budget.and_then(|budget| Instant::now().checked_add(budget));
    let runner = Runner {
        paper,
        launch: &launch,
        settings,
        scratch: scratch.path(),
        progress,
        deadline,
        searching: false,
    };
    let exam = Exam::hold(runner, lanes)?;

    let mut graded = paper.blank_result(&submission.name);
    tally::mark(paper, &exam.ledger, settings.max_findings, &mut graded);
    graded.cut_short = (graded.counts.cases < graded.planned).then(|| exam.why_cut_short());
    graded.counts.failures += u64::from(exam.sequence_fails);
    graded.sequence = exam.sequence;
    Ok(graded)
}
