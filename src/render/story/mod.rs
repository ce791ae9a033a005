//! A narrated battle, for a terminal and for programs.

pub(crate) mod play;

use serde_json::{Value, json};

use crate::games::{Face, Story};
use crate::render::screen::Screen;
use crate::text::escape::visible;

/// Field names are a promise: `docs/reference.md` lists them.
pub(crate) fn to_json(story: &Story, seed: u64) -> Value {
    let happened: Vec<_> = story.happened.iter().map(ToString::to_string).collect();
    json!({ "seed": seed, "scenes": story.scenes, "verdict": story.verdict, "happened": happened })
}

/// Seeds that are made for the user are below this, and so short enough to read out at the table.
pub(crate) const SEEDS: u64 = 1_000_000_000;

pub(crate) fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    // The standard library keys each of these from the operating system's randomness.
    RandomState::new().hash_one(()) % SEEDS
}

/// The story as lines, a success being a face in brackets. The first `told` beats are left out.
pub(crate) fn render(story: &Story, mut told: usize, screen: Screen) -> String {
    let bold = screen.style().bold();
    let mut lines = Vec::new();
    for scene in &story.scenes {
        if told == 0 {
            lines.push(format!("\n{}", bold.apply_to(visible(&scene.title))));
        }
        let untold = &scene.beats[told.min(scene.beats.len())..];
        told -= scene.beats.len() - untold.len();
        for beat in untold {
            let mut line = format!("  {}", visible(&beat.text));
            if !beat.dice.is_empty() {
                line += ":";
                line.extend(beat.dice.iter().map(|&face| die(face, screen)));
            }
            if let Some(result) = &beat.result {
                line += &format!(" → {}", visible(result));
            }
            lines.push(line);
        }
    }
    if !story.verdict.is_empty() {
        lines.push(format!("\n{}", bold.apply_to(visible(&story.verdict))));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn die(face: Face, screen: Screen) -> String {
    let joint = if face.added { '+' } else { ' ' };
    match face.success {
        true => format!("{joint}{}", screen.style().green().apply_to(format!("[{}]", face.pips))),
        false => format!("{joint}{}", screen.style().dim().apply_to(face.pips)),
    }
}
