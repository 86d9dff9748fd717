mod call;
mod terminal;

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{self, Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use bytesize::ByteSize;
use itertools::Itertools;

use super::options::RulesArgs;
use super::progress::Console;
use super::{Exit, output};
use crate::grading::result::Graded;
use crate::grading::{Job, Settings, recognise};
use crate::problem::Problem;
use crate::report::{self, Folder};
use crate::text::{counted, printable};
use crate::toolchain::{BuildSettings, Discovery, Submission, discover};

const MAX_SECONDS: f64 = 1e7;
const MIN_MEMORY: ByteSize = ByteSize::mib(16);

/// Run validators or engines, as they are, on every board or game
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  everyboard verify solution.py
  everyboard verify --problem codeforces-3c --budget 30 Main.java
  everyboard verify --problem uva-10363 submissions/ --out grades --junit grades.xml
  everyboard verify --size 4 -k 3 -- ./validator 3

Programs run with your own rights. This is no sandbox; --wrap takes one of yours.")]
pub(super) struct Args {
    /// Source files in Python, C, C++, Java, JavaScript or Rust, or folders of them
    #[arg(value_name = "PATH", required_unless_present = "command", conflicts_with = "command")]
    paths: Vec<PathBuf>,

    /// A command to run instead, in any language
    #[arg(last = true)]
    command: Vec<OsString>,

    /// The problem, from `everyboard problems` or a file of your own [default: told from the
    /// function's name; `lines` for a command]
    #[arg(long, value_name = "NAME|FILE.toml")]
    problem: Option<String>,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    call: call::CallArgs,

    /// Write index.html, results.csv and mismatches.csv to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Write a JUnit report to this file
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// How long a program may stall on one case
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,

    /// Stop asking a program after this long; it can then not be `correct`
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,

    /// How much memory a program and its children may take
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = memory)]
    memory: u64,

    /// Put this command, such as a sandbox, in front of every build and run
    #[arg(long, value_name = "COMMAND")]
    wrap: Option<String>,

    /// Exit with 1 on `no-fault-found` too
    #[arg(long)]
    require_exhaustive: bool,

    /// The seed for sizes that are sampled
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How many wrong answers of a program, and how many failures, mismatches.csv lists
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    max_mismatches: u32,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=MAX_SECONDS).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| format!("use a number of seconds from 0.001 to {MAX_SECONDS}"))
}

fn memory(text: &str) -> Result<u64, String> {
    let size = text.parse().ok().filter(|&size: &ByteSize| size >= MIN_MEMORY);
    size.map(|size| size.as_u64())
        .ok_or_else(|| format!("use a size with a unit, such as 512MB, of {MIN_MEMORY} or more"))
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<Exit> {
        let settings = self.settings()?;
        let options = self.call.options();
        let named = match &self.problem {
            Some(name) => Some(Problem::with_options(&Problem::load(name)?.source, &options)?),
            None => Problem::of_call(&options)?,
        };
        let submissions = self.submissions(named.as_ref(), console)?;
        let mut problems = match named {
            Some(problem) => vec![problem; submissions.len()],
            None => recognise(&submissions)?,
        };
        for problem in &mut problems {
            problem.rules = self.rules.rules_or(problem.rules)?;
        }
        let folder = self
            .out
            .as_ref()
            .map(|out| Folder::claim(out, &report::verify::OWN_FILES))
            .transpose()?;
        self.junit.as_deref().map(check_writable).transpose()?;
        if let (Some(junit), Some(out)) = (&self.junit, &self.out) {
            check_apart(junit, out)?;
        }

        let job = Job::new(submissions, problems, settings)?;
        if self.budget.is_none() && job.takes_a_process_a_case() {
            console.note(
                "Each board takes a process of its own. --budget SECONDS ends the run early.",
            );
        }
        let results = job.run(console);
        console.finish();

        if let [graded] = &results[..]
            && let Some(why) = graded.obstacle()
        {
            bail!("{why}");
        }
        if let Some(folder) = folder {
            folder.publish(&report::verify::files(&results))?;
        }
        if let Some(path) = &self.junit {
            report::write_whole(path, &report::verify::junit(&results, self.require_exhaustive))?;
        }
        output::print(&terminal::render(&results, &self))?;
        self.exit(&results)
    }

    fn settings(&self) -> Result<Settings> {
        let wrap = match &self.wrap {
            Some(text) => shlex::split(text)
                .filter(|words| !words.is_empty())
                .context("--wrap needs a command, with its quotes closed")?,
            None => Vec::new(),
        };
        Ok(Settings {
            build: BuildSettings {
                timeout: self.timeout,
                memory: self.memory,
                wrap: wrap.into_iter().map(OsString::from).collect(),
            },
            budget: self.budget,
            seed: self.seed,
            max_findings: self.max_mismatches as usize,
        })
    }

    fn submissions(&self, problem: Option<&Problem>, console: &Console) -> Result<Vec<Submission>> {
        if !self.command.is_empty() {
            return Ok(vec![Submission::command(self.command.clone())]);
        }
        let Discovery { submissions, passed_over } = discover(&self.paths, problem)?;
        if !passed_over.is_empty() {
            let names = printable(&passed_over.iter().map(|path| path.display()).join(", "));
            let files = counted(passed_over.len(), "file");
            console.note(&format!(
                "Passing over {files} (tests, parts of programs, other languages): {names}"
            ));
        }
        Ok(submissions)
    }

    fn exit(&self, results: &[Graded]) -> Result<Exit> {
        let lacking = results.iter().filter_map(Graded::obstacle).unique().join("\n");
        ensure!(lacking.is_empty(), "some programs could not be run:\n{lacking}");
        Ok(Exit::findings_if(results.iter().any(|graded| graded.fails(self.require_exhaustive))))
    }
}

fn check_writable(file: &Path) -> Result<()> {
    let shown = file.display();
    ensure!(!file.is_dir(), "{shown} is a folder; give --junit the name of a file");
    let mut start = [b'<'];
    if file.is_file() {
        _ = File::open(file).and_then(|mut file| file.read(&mut start));
    }
    ensure!(start == *b"<", "{shown} exists and is not XML; move it, or name another --junit");
    report::check_writable(file)?;
    Ok(())
}

fn check_apart(junit: &Path, out: &Path) -> Result<()> {
    let (file, folder) = (resolved(junit)?, resolved(out)?);
    let is_taken =
        report::verify::OWN_FILES.iter().any(|own| folder.join(own.name).starts_with(&file));
    ensure!(!is_taken, "--out writes {} itself; give --junit another name", junit.display());
    Ok(())
}

/// The place that a path leads to, though it may not exist yet.
fn resolved(path: &Path) -> Result<PathBuf> {
    let mut place = PathBuf::new();
    for part in path::absolute(path)?.components() {
        match part {
            Component::ParentDir => _ = place.pop(),
            _ => place.push(part),
        }
        place = place.canonicalize().unwrap_or(place);
    }
    Ok(place)
}
