//! One conflict, drawn step by step and told as it goes.

use super::Conflict;
use super::advice::sheet::place;
use super::rules::modifiers::Revealed;
use super::rules::plan::Weighted;
use super::rules::scoring::{Initiative, Post, multiples};
use crate::dice::Chance;
use crate::games::logic::Plain;
use crate::games::{Narrator, Story, Tie};
use crate::metric::{BySide, Fate, Metric, Side};
use crate::text::words::counted;

struct Narration<'a> {
    conflict: &'a Conflict,
    narrator: Narrator,
}

pub(super) fn narrate(conflict: &Conflict, seed: u64) -> Story {
    let mut narration = Narration { conflict, narrator: Narrator::new(seed) };
    narration.narrator.scene("The orders are revealed");
    let banners = BySide::new(|side| narration.banners(side));
    let holder = narration.initiative(banners);
    let posts = BySide::new(|side| narration.travel(side));
    narration.narrator.scene("The tally");
    let count = |side: Side, post| posts[side].iter().filter(|&&held| held == post).count() as u32;
    let lords = |side| count(side, Post::Lord).min(conflict.plan.rules.most_lords(banners[side]));
    let revealed = Revealed {
        on: Plain,
        plan: &conflict.plan,
        banners: BySide(banners.0.map(|banners| banners as i32)),
        initiative: BySide::new(|side| holder == Some(side)),
        lords: BySide::new(|side| lords(side) as i32),
        infiltrators: BySide::new(|side| count(side, Post::Infiltrator) as i32),
    };
    let vp = BySide::new(|side| narration.score(side, &revealed, count(side, Post::Lord)));
    let margin = vp[Side::Attacker] - vp[Side::Defender];
    let tie = conflict.plan.rules.tie;
    let winner =
        tie.winner(margin.cmp(&0)).or_else(|| (tie == Tie::Coin).then(|| narration.coin()));
    narration.narrator.record(Metric::Margin(margin));
    narration.narrator.record(winner.map_or(Metric::Draw, Metric::Win));
    narration.narrator.scene("Fates");
    for side in Side::BOTH {
        narration.fates(side, winner, &posts[side]);
    }
    narration.narrator.finish(match winner {
        Some(side) => {
            let how = if margin == 0 { "takes the tie" } else { "wins" };
            format!("{} {how}, {} VP to {}.", conflict.names[side], vp[side], vp[side.enemy()])
        }
        None => format!("A draw, at {} VP each.", vp[Side::Attacker]),
    })
}

impl Narration<'_> {
    fn draw<T: Copy>(&mut self, unknown: &Weighted<T>) -> T {
        let drawn =
            unknown.in_turn().into_iter().find(|&(_, chance)| self.narrator.happens(chance));
        drawn.map_or(unknown.highest(), |(value, _)| value)
    }

    fn coin(&mut self) -> Side {
        let winner =
            if self.narrator.happens(Chance::new(0.5)) { Side::Attacker } else { Side::Defender };
        let name = &self.conflict.names[winner];
        self.narrator.say(format!("The scores are level, and the coin falls for {name}."));
        winner
    }

    fn banners(&mut self, side: Side) -> u32 {
        let (mut banners, name) =
            (self.draw(&self.conflict.own_banners[side]), &self.conflict.names[side]);
        for ally in &self.conflict.allies[side] {
            let sentence = if self.narrator.happens(ally.chance) {
                banners += ally.banners;
                format!(
                    "{} joins {name} with {}.",
                    ally.name,
                    counted(ally.banners, "banner", "banners")
                )
            } else {
                format!("{} does not come for {name}.", ally.name)
            };
            self.narrator.say(sentence);
        }
        self.narrator.say(format!("{name} has {}.", counted(banners, "banner", "banners")));
        banners
    }

    fn initiative(&mut self, banners: BySide<u32>) -> Option<Side> {
        let forewarned = self.narrator.happens(self.conflict.plan.forewarned);
        let holder = match self.conflict.plan.initiative {
            _ if forewarned => Some(Side::Defender),
            Initiative::Settled(lead) => lead.holder(banners),
            Initiative::Unknown(chance) if self.narrator.happens(chance) => Some(Side::Attacker),
            Initiative::Unknown(_) => Some(Side::Defender),
        };
        let name = holder.map_or("Nobody", |side| &self.conflict.names[side]);
        let why = if forewarned { " is forewarned, and" } else { "" };
        self.narrator.say(format!("{name}{why} has the initiative."));
        holder
    }

    fn travel(&mut self, side: Side) -> Vec<Post> {
        let players =
            self.conflict.players[side].iter().zip(&self.conflict.plan.houses[side].players);
        players
            .map(|(name, player)| {
                let post = if self.narrator.happens(player.chance) {
                    player.post
                } else {
                    Post::Elsewhere
                };
                let does = match post {
                    Post::Lord => "is present as a Banner Lord",
                    Post::Follower => "is present",
                    Post::Infiltrator => "infiltrates the enemy, and is seized",
                    Post::Elsewhere => "is elsewhere",
                };
                self.narrator.say(format!("{name} ({}) {does}.", self.conflict.names[side]));
                post
            })
            .collect()
    }

    fn score(&mut self, side: Side, revealed: &Revealed<Plain>, lords_present: u32) -> i32 {
        let (rules, lords) = (&self.conflict.plan.rules, revealed.lords[side] as u32);
        let banners = BySide(revealed.banners.0.map(|banners| banners as u32));
        let gains = [
            ("initiative", u32::from(revealed.initiative[side]) * rules.initiative_vp),
            ("multiples of banners", multiples(side, banners) * rules.multiple_vp),
            ("Banner Lords", rules.players_vp(lords, 0)),
            ("infiltrators", rules.players_vp(0, revealed.infiltrators[side] as u32)),
        ];
        let bonus = self.draw(&self.conflict.plan.houses[side].bonus_vp);
        let modifiers =
            revealed.reaching(side).map(|(owner, it, vp)| (it.title.label_for(owner, side), vp));
        let mut total = rules.side_vp[side] as i32;
        let mut text =
            format!("{}: {} {total}", self.conflict.names[side], place(side).to_lowercase());
        for (source, vp) in gains
            .map(|(source, vp)| (source.to_owned(), vp as i32))
            .into_iter()
            .chain(modifiers)
            .chain([("bonus".into(), bonus)])
        {
            if vp != 0 {
                total += vp;
                text += &format!(", {source} {vp:+}");
            }
        }
        if lords < lords_present {
            text += &format!(" ({lords} of {lords_present} lords counted)");
        }
        self.narrator.say(format!("{text}: {total} VP."));
        self.narrator.record(Metric::Vp(side, total));
        total
    }

    fn fates(&mut self, side: Side, winner: Option<Side>, posts: &[Post]) {
        let (own, enemy) =
            (&self.conflict.plan.houses[side], &self.conflict.plan.houses[side.enemy()]);
        let mut deaths = 0;
        for (name, post) in self.conflict.players[side].iter().zip(posts) {
            let (death, release) = match post {
                Post::Infiltrator => {
                    (enemy.executes, Some(own.releases).filter(|_| winner == Some(side)))
                }
                Post::Lord | Post::Follower if winner == Some(side.enemy()) => {
                    (enemy.kills, Some(enemy.frees))
                }
                _ => continue,
            };
            let fate = if self.narrator.happens(death) {
                Fate::Dead
            } else if release.is_some_and(|chance| self.narrator.happens(chance)) {
                Fate::Released
            } else {
                Fate::Captured
            };
            deaths += u32::from(fate == Fate::Dead);
            self.narrator.say(format!("{name} ({}) is {fate}.", self.conflict.names[side]));
            self.narrator.record(Metric::Player(side, name.clone(), fate));
        }
        self.narrator.record(Metric::PlayerDeaths(side, deaths));
    }
}
