//! One battle told as it happens.

use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Serialize;

use crate::dice::{Chance, Die};
use crate::metric::Metric;

#[derive(Clone, Debug)]
pub(crate) struct Story {
    pub(crate) scenes: Vec<Scene>,
    /// How it ended, in a sentence.
    pub(crate) verdict: String,
    /// The metrics that came true.
    pub(crate) happened: Vec<Metric>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Scene {
    pub(crate) title: String,
    pub(crate) beats: Vec<Beat>,
}

/// One thing that happens: `text`, then any dice that it rolls, then what they come to.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Beat {
    pub(crate) text: String,
    pub(crate) dice: Vec<Face>,
    pub(crate) result: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Face {
    pub(crate) pips: u32,
    pub(crate) success: bool,
    /// Whether a 6 added this die.
    pub(crate) added: bool,
}

/// Writes down what happens, and has the chances that decide it.
#[derive(Clone)]
pub(crate) struct Narrator {
    random: Xoshiro256PlusPlus,
    scenes: Vec<Scene>,
    happened: Vec<Metric>,
}

impl Narrator {
    pub(crate) fn new(seed: u64) -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { random, scenes: Vec::new(), happened: Vec::new() }
    }

    pub(crate) fn random(&mut self) -> &mut impl Rng {
        &mut self.random
    }

    pub(crate) fn happens(&mut self, chance: Chance) -> bool {
        self.random.random_bool(chance.get())
    }

    pub(crate) fn scene(&mut self, title: impl Into<String>) {
        self.scenes.push(Scene { title: title.into(), beats: Vec::new() });
    }

    pub(crate) fn say(&mut self, text: String) {
        self.add(Beat { text, dice: Vec::new(), result: None });
    }

    pub(crate) fn show(&mut self, text: String, dice: Vec<Face>, result: String) {
        self.add(Beat { text, dice, result: Some(result) });
    }

    pub(crate) fn record(&mut self, metric: Metric) {
        self.happened.push(metric);
    }

    pub(crate) fn finish(mut self, verdict: String) -> Story {
        self.scenes.retain(|scene| !scene.beats.is_empty());
        Story { scenes: self.scenes, verdict, happened: self.happened }
    }

    fn add(&mut self, beat: Beat) {
        self.scenes.last_mut().expect("a story opens with a scene").beats.push(beat);
    }
}

impl Face {
    /// A face of `die`, rolled after `previous`.
    pub(crate) fn of(die: Die, pips: u32, previous: Option<&Self>) -> Self {
        let added = previous.is_some_and(|previous| die.explodes(previous.pips));
        Self { pips, success: die.succeeds(pips), added }
    }

    pub(crate) fn successes(faces: &[Self]) -> u32 {
        faces.iter().filter(|face| face.success).count() as u32
    }
}
