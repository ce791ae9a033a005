//! How long work is going, told while it goes on.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use serde::Serialize;
use serde_json::json;

/// Progress is told in this many steps.
const TICKS: f64 = 200.0;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(in crate::page) enum News {
    /// `share` is of the work that is known of so far, from 0 to 1.
    Progress { share: f64 },
    /// The edition that has come nearest to the targets, as a rules file and in words.
    Best { edition: String, changes: Vec<String>, met: usize, targets: usize },
}

/// Sends each piece of news as a line, `{"news": …}`.
#[derive(Clone)]
pub(in crate::page) struct Reporter {
    send: Arc<dyn Fn(String) + Send + Sync>,
    last_tick: Arc<AtomicU32>,
}

impl Reporter {
    pub(in crate::page) fn new(send: impl Fn(String) + Send + Sync + 'static) -> Self {
        Self { send: Arc::new(send), last_tick: Arc::default() }
    }

    pub(super) fn tell(&self, news: &News) {
        (self.send)(json!({ "news": news }).to_string());
    }

    /// It may be called very often: only a change that can be seen is sent.
    pub(super) fn progress(&self, done: f64, expected: f64) {
        let tick = (done / expected * TICKS).min(TICKS) as u32;
        if expected > 0.0 && self.last_tick.swap(tick, Relaxed) != tick {
            self.tell(&News::Progress { share: f64::from(tick) / TICKS });
        }
    }
}
