//! How far a run has come and how long it has to go, on standard error.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::console;
use super::interrupts::Interrupts;
use crate::engine::{Engine, Method, Progress};
use crate::scenario::Scenario;
use crate::text::words::{counted, grouped};

const TICK: Duration = Duration::from_millis(100);
/// A quicker run shows no bar. The rate is measured from here on, because cells that repeat
/// another are all finished in the first instant.
const WARM_UP: Duration = Duration::from_millis(300);
/// How long the rate is measured before it is trusted.
const TRIAL: Duration = Duration::from_millis(1500);
/// A run that will take longer than this says so.
const LONG: Duration = Duration::from_secs(10 * 60);
const BAR_STEPS: u64 = 1000;

/// Counts work in battles, each cell as the most that it could take. Solved cells count as one.
pub(crate) struct Meter {
    cells: u64,
    work_in_a_cell: u64,
    engine: Engine,
    started: Instant,
    work_done: AtomicU64,
    simulated: AtomicU64,
}

impl Meter {
    pub(crate) fn new(scenario: &Scenario, engine: Engine) -> Self {
        Self {
            cells: scenario.cell_count() as u64,
            work_in_a_cell: engine.method.most_battles().max(1),
            engine,
            started: Instant::now(),
            work_done: AtomicU64::new(0),
            simulated: AtomicU64::new(0),
        }
    }

    pub(crate) fn hear(&self, progress: Progress) {
        let work = match progress {
            Progress::Simulated { battles } => {
                self.simulated.fetch_add(battles, Relaxed);
                battles
            }
            Progress::Finished { battles } => self.work_in_a_cell.saturating_sub(battles),
        };
        self.work_done.fetch_add(work, Relaxed);
    }

    /// Does `work` while another thread shows its progress. If a signal comes, that thread wipes
    /// the bar, calls `tidy` and ends the process.
    pub(crate) fn watch<T>(
        &self,
        interrupts: &Interrupts,
        work: impl FnOnce() -> T,
        tidy: impl Fn() + Send,
    ) -> T {
        let (working, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            // If no thread can be had, the work is still worth doing unwatched.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                let mut display = None;
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    interrupts.obey(|| {
                        display = None;
                        tidy();
                    });
                    if self.started.elapsed() >= WARM_UP {
                        let done = self.work_done.load(Relaxed);
                        display.get_or_insert_with(|| Display::new(done)).show(done, self.work());
                    }
                }
            });
            let _working = working;
            work()
        })
    }

    /// What was done and how fast, counting only battles that were really simulated.
    pub(crate) fn speed(&self) -> String {
        let (seconds, cells) = (self.started.elapsed().as_secs_f64(), self.cells);
        if self.engine.method == Method::Exact {
            return format!("Solved {} in {seconds:.3} s.", counted(cells, "cell", "cells"));
        }
        let battles = self.simulated.load(Relaxed);
        let threads = counted(rayon::current_num_threads() as u64, "thread", "threads");
        let instruction_set = self.engine.instruction_set;
        format!(
            "Simulated {} in {seconds:.2} s, files included: {} a second ({instruction_set}, {threads}).",
            counted(battles, "battle", "battles"),
            grouped(three_figures((battles as f64 / seconds) as u64)),
        )
    }

    /// It fits, since the limits are 10^6 cells and 10^13 battles.
    fn work(&self) -> u64 {
        self.cells * self.work_in_a_cell
    }
}

fn three_figures(number: u64) -> u64 {
    number - number % 10_u64.pow(number.max(1).ilog10().saturating_sub(2))
}

/// The bar, which draws only on a terminal and is wiped when dropped, and the notice of a long run.
struct Display {
    bar: ProgressBar,
    since: Instant,
    done_before: u64,
    has_judged: bool,
}

impl Display {
    fn new(done_before: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg:22}");
        let bar = ProgressBar::new(BAR_STEPS).with_style(style.expect("the template is valid"));
        Self { bar, since: Instant::now(), done_before, has_judged: false }
    }

    fn show(&mut self, done: u64, work: u64) {
        let elapsed = self.since.elapsed();
        let left = time_left(done - self.done_before, elapsed, work.saturating_sub(done));
        self.bar.set_position((done as f64 / work as f64 * BAR_STEPS as f64) as u64);
        let Some(left) = left else { return };
        self.bar.set_message(match done < work {
            true => format!("{} left", HumanDuration(left)),
            false => "writing files".into(),
        });
        if !self.has_judged && elapsed >= TRIAL {
            self.has_judged = true;
            if left >= LONG {
                self.bar.suspend(|| console::warn(long_run(left)));
            }
        }
    }
}

/// `None` until there is a rate to go by.
fn time_left(done: u64, elapsed: Duration, to_do: u64) -> Option<Duration> {
    Duration::try_from_secs_f64(elapsed.as_secs_f64() * to_do as f64 / done as f64).ok()
}

fn long_run(left: Duration) -> String {
    format!(
        "at this rate the run will take about {}; Ctrl-C stops it and keeps any earlier results\n\
         help: use fewer cells, fewer --battles, a coarser --precision, or --exact",
        HumanDuration(left)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_measured_rate() {
        let left = time_left(2_000_000_000, Duration::from_secs(2), 10_800_000_000_000).unwrap();
        assert!(long_run(left).contains("about 3 hours"));
    }

    #[test]
    fn no_progress_gives_no_estimate() {
        assert_eq!(time_left(0, Duration::from_secs(2), 5), None);
    }

    #[test]
    fn a_speed_keeps_three_figures() {
        assert_eq!([0, 999, 1_234_567].map(three_figures), [0, 999, 1_230_000]);
    }
}
