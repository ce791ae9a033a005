//! How far some work has come and how long it has to go, on standard error.

use std::io::IsTerminal;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::console;
use super::interrupts::Interrupts;
use crate::engine::{Engine, Method, Progress};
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

/// Does `work`, with a bar if it takes a while. Where `progress` expects no number of tasks, the
/// bar gives way to a count of those done.
pub(crate) fn show<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    show_until(progress, work, |_| {})
}

/// As [`show`], for work that prints as it goes. On a terminal, its own lines show its progress.
pub(crate) fn show_while_printing<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    if std::io::stdout().is_terminal() { work() } else { show(progress, work) }
}

/// Another thread draws the bar, and hands it to `each_tick`, which may wipe it.
fn show_until<T>(
    progress: &Progress,
    work: impl FnOnce() -> T,
    each_tick: impl Fn(&mut Option<MeterBar>) + Send,
) -> T {
    let (started, (working, ended)) = (Instant::now(), mpsc::channel::<()>());
    thread::scope(|scope| {
        // If no thread can be had, the work is still worth doing unwatched.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let mut bar = None;
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                each_tick(&mut bar);
                if started.elapsed() >= WARM_UP {
                    let (done, expected) = progress.tasks();
                    bar.get_or_insert_with(|| MeterBar::new(done)).show(done, expected);
                }
            }
        });
        let _working = working;
        work()
    })
}

/// Times a run, which unlike other work has files to clear away if it is stopped.
pub(crate) struct Meter {
    engine: Engine,
    started: Instant,
    progress: Arc<Progress>,
}

impl Meter {
    pub(crate) fn new(engine: Engine, progress: Arc<Progress>) -> Self {
        Self { engine, started: Instant::now(), progress }
    }

    /// As [`show`]. If a signal comes, it wipes the bar, calls `tidy` and ends the process.
    pub(crate) fn watch<T>(
        &self,
        interrupts: &Interrupts,
        work: impl FnOnce() -> T,
        tidy: impl Fn() + Send,
    ) -> T {
        show_until(&self.progress, work, move |bar| {
            interrupts.obey(|| {
                *bar = None;
                tidy();
            });
        })
    }

    /// What was done and how fast, counting only battles or wars that were really simulated.
    pub(crate) fn speed(&self, is_war: bool) -> String {
        let (seconds, cells) =
            (self.started.elapsed().as_secs_f64(), self.progress.tasks().1 as u64);
        if self.engine.method == Method::Exact {
            return format!("Solved {} in {seconds:.3} s.", counted(cells, "cell", "cells"));
        }
        let battles = self.progress.battles();
        let threads = counted(rayon::current_num_threads() as u64, "thread", "threads");
        let instruction_set = self.engine.instruction_set;
        format!(
            "Simulated {} in {seconds:.2} s, files included: {} a second ({instruction_set}, {threads}).",
            if is_war {
                counted(battles, "war", "wars")
            } else {
                counted(battles, "battle", "battles")
            },
            grouped(three_figures((battles as f64 / seconds) as u64)),
        )
    }
}

fn three_figures(number: u64) -> u64 {
    number - number % 10_u64.pow(number.max(1).ilog10().saturating_sub(2))
}

/// The bar, which draws only on a terminal and is wiped when dropped, and the notice of a long run.
struct MeterBar {
    bar: ProgressBar,
    since: Instant,
    done_before: f64,
    has_warned: bool,
}

impl MeterBar {
    fn new(done_before: f64) -> Self {
        let bar = ProgressBar::new(BAR_STEPS);
        Self { bar, since: Instant::now(), done_before, has_warned: false }
    }

    fn show(&mut self, done: f64, expected: f64) {
        let template = match expected {
            0.0 => "{spinner} {msg}",
            _ => "{wide_bar} {percent:>3}%  {msg:22}",
        };
        self.bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        if expected == 0.0 {
            self.bar.tick();
            return self.bar.set_message(format!("{} worked out", grouped(done as u64)));
        }
        let elapsed = self.since.elapsed();
        self.bar.set_position((done / expected * BAR_STEPS as f64) as u64);
        if done >= expected {
            return self.bar.set_message("finishing");
        }
        let Some(left) = time_left(done - self.done_before, elapsed, expected - done) else {
            return;
        };
        self.bar.set_message(format!("{} left", HumanDuration(left)));
        if !self.has_warned && elapsed >= TRIAL && left >= LONG {
            self.has_warned = true;
            self.bar.suspend(|| console::warn(long_run(left)));
        }
    }
}

/// `None` until there is a rate to go by.
fn time_left(done: f64, elapsed: Duration, to_do: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(elapsed.as_secs_f64() * to_do / done).ok()
}

fn long_run(left: Duration) -> String {
    format!(
        "at this rate the run will take about {}; Ctrl-C stops it and keeps any earlier results\n\
         help: use fewer cells or fewer --battles; `run` also takes --precision and --exact",
        HumanDuration(left)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_measured_rate() {
        let left = time_left(2.0, Duration::from_secs(2), 10_800.0).unwrap();
        assert!(long_run(left).contains("about 3 hours"));
    }

    #[test]
    fn no_progress_gives_no_estimate() {
        assert_eq!(time_left(0.0, Duration::from_secs(2), 5.0), None);
    }

    #[test]
    fn a_speed_keeps_three_figures() {
        assert_eq!([0, 999, 1_234_567].map(three_figures), [0, 999, 1_230_000]);
    }
}
