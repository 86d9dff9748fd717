//! Checks programs side by side. Whatever one of them does, it is a result and stops no other.

use std::io;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::prelude::*;

use super::result::{Graded, Outcome};
use super::scheduler::{self, Program, Schedule};
use super::tally::tally;
use crate::executor::{Executor, ProcessExecutor, WarmExecutor, WorkerPool};
use crate::problem::Problem;
use crate::progress::{Progress, Silent};
use crate::system::process::Scratch;
use crate::task::{self, Task, TaskError};
use crate::toolchain::{BuildError, BuildSettings, Submission};

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub build: BuildSettings,
    /// How long one program may run, once it is built.
    pub budget: Option<Duration>,
    pub seed: u64,
    pub max_findings: usize,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum JobError {
    #[error(
        "cannot tell which problem {0} solves; name it with --problem\n\
         for a whole program: {programs}\n\
         for a function: {functions}",
        programs = built_in_names(false),
        functions = built_in_names(true)
    )]
    UnknownProblem(String),
    #[error(transparent)]
    Task(#[from] TaskError),
}

fn built_in_names(of_functions: bool) -> String {
    let problems = Problem::built_in().iter();
    let wanted = problems.filter(|problem| problem.function.is_some() == of_functions);
    wanted.map(|problem| &problem.name).join(", ")
}

/// Programs, and what each is to be asked.
pub(crate) struct Job {
    /// Each submission, with the number of its task.
    submissions: Vec<(Submission, usize)>,
    tasks: Vec<Box<dyn Task>>,
    settings: Settings,
}

impl Job {
    /// Pairs each submission with a problem. Problems of the same name are taken to be the same.
    pub(crate) fn new(
        submissions: Vec<Submission>,
        problems: Vec<Problem>,
        settings: Settings,
    ) -> Result<Job, JobError> {
        let mut job = Job { submissions: Vec::new(), tasks: Vec::new(), settings };
        for (submission, problem) in submissions.into_iter().zip(problems) {
            let known = job.tasks.iter().position(|task| task.problem().name == problem.name);
            job.submissions.push((submission, known.unwrap_or(job.tasks.len())));
            if known.is_none() {
                job.tasks.push(task::of(problem, job.settings.seed)?);
            }
        }
        Ok(job)
    }

    pub(crate) fn takes_a_process_a_case(&self) -> bool {
        self.tasks.iter().any(|task| task.problem().input.capacity() == 1)
    }

    /// The result for each program, in the order given.
    pub(crate) fn run(&self, progress: &dyn Progress) -> Vec<Graded> {
        let (of_programs, of_cases): (&dyn Progress, &dyn Progress) = if self.submissions.len() == 1
        {
            let task = &self.tasks[0];
            let unit = format!("{}s", task.problem().question.noun());
            progress.start("verifying", task.len() as u64, &unit);
            (&Silent, progress)
        } else {
            progress.start("verifying", self.submissions.len() as u64, "programs");
            (progress, &Silent)
        };
        let pool = WorkerPool::new(self.submissions.len());
        let check = |(submission, task): &(Submission, usize)| {
            let task = &*self.tasks[*task];
            let not_run =
                |why| Graded { not_run: Some(why), ..Graded::blank(&submission.name, task) };
            let mut graded = self.check(submission, task, &pool, of_cases).unwrap_or_else(not_run);
            if graded.outcome() == Outcome::Broken
                && let Err(why) = submission.check_machine(&self.settings.build)
            {
                graded = not_run(why);
            }
            pool.finish_program();
            of_programs.advance(1);
            graded
        };
        self.submissions.par_iter().with_max_len(1).map(check).collect()
    }

    fn check(
        &self,
        submission: &Submission,
        task: &dyn Task,
        pool: &WorkerPool,
        progress: &dyn Progress,
    ) -> Result<Graded, BuildError> {
        let Settings { build: settings, budget, max_findings, .. } = &self.settings;
        let scratch = Scratch::new().map_err(|cause| {
            BuildError::Environment(format!("cannot make a scratch folder: {cause}; set TMPDIR"))
        })?;
        let (scratch, name) = (scratch.path(), &submission.name);
        let launch = &submission.prepare(task.problem(), settings, scratch)?;
        let cold = ProcessExecutor { launch, settings, scratch, pool, started: Instant::now() };
        let warm = launch.warm.as_deref().map(|server| WarmExecutor { cold, server });
        let program = Program {
            executor: &cold,
            warm: warm.as_ref().map(|warm| warm as &dyn Executor),
            starts_quickly: launch.starts_quickly,
        };
        let schedule = Schedule { timeout: settings.timeout, deadline: *budget, pool, progress };
        Ok(grade(name, task, program, schedule, *max_findings)?)
    }
}

/// Takes one program, which is ready to run, through a task.
pub(crate) fn grade(
    name: &str,
    task: &dyn Task,
    program: Program,
    schedule: Schedule,
    max_findings: usize,
) -> io::Result<Graded> {
    Ok(tally(name, task, scheduler::ask(task, program, schedule)?, max_findings))
}

/// A file that shows no problem of its own is taken as an attempt at the commonest of the others'.
pub(crate) fn recognise(submissions: &[Submission]) -> Result<Vec<Problem>, JobError> {
    let own = submissions.iter().map(Submission::own_problem).collect_vec();
    let counts = own.iter().flatten().counts_by(|problem| &problem.name);
    let commonest = own.iter().flatten().max_by_key(|problem| counts[&problem.name]);
    let commonest =
        commonest.ok_or_else(|| JobError::UnknownProblem(submissions[0].name.clone()))?;
    Ok(own.iter().map(|own| own.as_ref().unwrap_or(commonest).clone()).collect())
}
