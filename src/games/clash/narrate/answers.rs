//! Telling what was rolled or chosen.

use std::cmp::Ordering;

use super::questions::offer;
use super::{Teller, successes};
use crate::games::Face;
use crate::games::clash::rules::help::Help;
use crate::games::clash::walk::{Ask, Position, Reply};
use crate::metric::Side;

impl Teller<'_> {
    /// `position` is the one that asked. There are no `faces` if only successes were entered.
    pub(crate) fn tell_answer(
        &mut self,
        position: &Position,
        side: Side,
        ask: Ask,
        answer: Reply,
        mut faces: Vec<Face>,
    ) {
        let (text, count) = (self.prompt(position, side, ask), answer.showing.successes);
        let rolled = successes(count);
        let result = match ask {
            Ask::Spend(spend) => {
                let (why, verb) = (
                    self.behind(position, side),
                    if answer.yes { "spends" } else { "does not spend" },
                );
                return self
                    .narrator
                    .say(format!("{why}, and {verb} {}.", offer(position, side, spend)));
            }
            Ask::Units { kind } if !faces.is_empty() => {
                return self.tell_units(position, side, kind, &faces);
            }
            Ask::Pool | Ask::Units { .. } | Ask::Extra { .. } | Ask::Bout { .. } => rolled,
            Ask::Link { entry } => {
                format!("{rolled}: {}", link_effect(position.plan.armies[side].help[entry], count))
            }
            Ask::Coin | Ask::Fight { .. } => if answer.yes { "won" } else { "lost" }.into(),
            Ask::Save { .. } => if answer.yes { "saved" } else { "not saved" }.into(),
            Ask::Event { .. } => {
                if answer.yes { "it happens" } else { "it does not happen" }.into()
            }
            Ask::Rally { ob } => {
                format!("{rolled}: {}", if count >= ob { "rallied" } else { "scattered" })
            }
            Ask::DieOfFate { npc } => {
                let lives =
                    answer.face > position.deadly_faces(side, npc, position.loser_and_tier());
                faces = vec![Face { pips: answer.face, success: lives, added: false }];
                if lives { "lives" } else { "struck down" }.into()
            }
        };
        self.narrator.show(text, faces, result);
    }

    fn tell_units(&mut self, position: &Position, side: Side, kind: usize, faces: &[Face]) {
        let (name, label) = (self.clash.name(side), self.clash.units_label(kind));
        let units = position.fit_units(side, kind);
        for (number, (faces, is_wounded)) in (1..).zip(position.by_unit(kind, faces)) {
            let result =
                successes(Face::successes(faces)) + if is_wounded { ", and wounded" } else { "" };
            self.narrator.show(
                format!("{name}, {label} ({number} of {units})"),
                faces.to_vec(),
                result,
            );
        }
    }
}

fn link_effect(help: Help, successes: u32) -> &'static str {
    match help {
        Help::Link { test, .. } => match test.result(successes) {
            Ordering::Greater => "+1D",
            Ordering::Equal => "no effect",
            Ordering::Less => "one success off the roll",
        },
        _ => "no effect",
    }
}
