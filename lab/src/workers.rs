//! Each job runs in a process of its own, so that a core that crashes or hangs costs one row.
//!
//! A worker is this program again, with the same arguments and `--worker JOB`.

use std::fmt::Display;
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use anyhow::Result;
use breadbin_host::frames_run;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

/// Tells the answer from whatever else a core prints.
const ANSWER: &str = "worker's answer: ";
const PATIENCE: Duration = Duration::from_secs(30);

/// What a job showed, or why it failed or its process died.
pub type Answer = Result<String, String>;

#[derive(clap::Args)]
pub struct Workers {
    /// How many rows run at once [default: one for each processor]
    #[arg(short, long)]
    jobs: Option<usize>,
    #[arg(long, hide = true)]
    pub worker: Option<usize>,
}

impl Workers {
    /// Has a job done for each of the rows.
    pub fn run_all<Row: Sync>(
        &self,
        rows: &[Row],
        name: fn(&Row) -> String,
    ) -> Result<Vec<Answer>> {
        let jobs: Vec<_> = (0..rows.len()).collect();
        self.run(&jobs, |job| name(&rows[job]))
    }

    /// Gives each job's answer, and prints failures under the job's name as they come.
    pub fn run<Name: Display>(
        &self,
        jobs: &[usize],
        name: impl Fn(usize) -> Name + Sync,
    ) -> Result<Vec<Answer>> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {elapsed}")?;
        let progress = ProgressBar::new(jobs.len() as u64).with_style(style);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.unwrap_or(0));
        let results = pool.build()?.install(|| {
            let each = jobs.par_iter().with_max_len(1).map(|&job| {
                let answer = ask(job)?;
                if let Err(why) = &answer {
                    progress.suspend(|| println!("FAIL {}: {why}", name(job)));
                }
                progress.inc(1);
                if progress.is_hidden() && progress.position().is_multiple_of(100) {
                    eprintln!("{} of {} done", progress.position(), jobs.len());
                }
                Ok(answer)
            });
            each.collect()
        });
        progress.finish_and_clear();
        results
    }
}

/// Has one job done.
pub fn ask(job: usize) -> Result<Answer> {
    // Ours to remove, since a worker that dies leaves its files behind.
    let scratch = tempfile::tempdir()?;
    let mut arguments = env::args_os();
    let output = Command::new(env::current_exe()?)
        .args(arguments.nth(1))
        .arg(format!("--worker={job}"))
        .args(arguments)
        .env("TMPDIR", scratch.path())
        .stdin(Stdio::null())
        .output()?;
    let printed = String::from_utf8_lossy(&output.stdout);
    Ok(match printed.split_once(ANSWER) {
        Some((_, answer)) if output.status.success() => {
            Ok(answer.lines().next().unwrap_or_default().to_owned())
        }
        _ => {
            let complaint = String::from_utf8_lossy(&output.stderr);
            let complaint = complaint.trim().trim_start_matches("Error: ");
            let complaint = complaint.lines().take(3).collect::<Vec<_>>().join(" ");
            Err(match output.status.code() {
                Some(1) => complaint,
                _ => format!("crashed ({}) {complaint}", output.status),
            })
        }
    })
}

/// Does a worker's job, and ends the process if no core finishes a frame for a long time.
pub fn serve(job: impl FnOnce() -> Result<String>) -> Result<()> {
    thread::spawn(|| {
        loop {
            let before = frames_run();
            thread::sleep(PATIENCE);
            if frames_run() == before {
                eprintln!("the core hangs");
                process::exit(1);
            }
        }
    });
    answer(job())
}

/// Hands in the result of a job that runs no core.
pub fn answer(result: Result<String>) -> Result<()> {
    println!("{ANSWER}{}", result?);
    Ok(())
}
