//! A side's victory points, line by line, with a range wherever something is unknown.

use crate::dice::Chance;
use crate::games::banners::Conflict;
use crate::games::banners::rules::plan::{Player, Weighted};
use crate::games::banners::rules::scoring::{Initiative, Lead, Lords, Post, multiples};
use crate::games::logic::Span;
use crate::games::sheet::joined;
use crate::games::{Breakdown, Line, Sheet};
use crate::metric::Side;
use crate::text::words::{self, counted};

impl Conflict {
    pub(crate) fn sheet(&self, side: Side) -> Sheet {
        let (house, rules) = (&self.plan.houses[side], &self.plan.rules);
        let mut lines = vec![
            Line::new(place(side), format!("{} VP", rules.side_vp[side])),
            self.initiative_line(side),
            self.multiples_line(side),
        ];
        let players = self.players[side].iter().zip(&house.players);
        lines.extend(players.map(|(name, &player)| self.player_line(side, name, player)));
        lines.extend(self.allies_lines(side));
        let reaching: Vec<_> = self.plan.bounds().reaching(side).collect();
        for (owner, modifier, vp) in reaching {
            let line = Line::new(
                modifier.title.label_for(owner, side),
                gain([vp.least, vp.most].into_iter()),
            );
            match owner == side {
                true => lines.push(line.note(modifier.trigger.in_words())),
                false => lines.extend((vp != Span::only(0)).then_some(line)),
            }
        }
        let against_the_enemy = house.modifiers.iter().filter(|it| !it.trigger.reaches(side, side));
        lines.extend(against_the_enemy.map(|it| {
            let notes =
                [format!("{:+} to the enemy", it.vp)].into_iter().chain(it.trigger.in_words());
            Line::new(it.title.label(), "+0").note(joined(notes))
        }));
        self.with_bonuses(side, lines)
    }

    /// Allies score only through the multiples and the conditions.
    pub(super) fn allies_lines(&self, side: Side) -> impl Iterator<Item = Line> {
        self.allies[side].iter().map(|ally| {
            let note = ally
                .chance
                .can_fail()
                .then(|| format!("with a chance of {}", percent(ally.chance)));
            Line::new(format!("{} (ally)", ally.name), counted(ally.banners, "banner", "banners"))
                .note(note)
        })
    }

    /// Ends a sheet with the side's bonus and the total.
    pub(super) fn with_bonuses(&self, side: Side, mut lines: Vec<Line>) -> Sheet {
        let bonus = &self.plan.houses[side].bonus_vp;
        if bonus.values().any(|vp| vp != 0) {
            let note = (bonus.0.len() > 1).then(|| options(bonus));
            lines.push(Line::new("Bonus", gain(bonus.values())).note(note));
        }
        let total =
            format!("{} VP", range(self.scores().vp[side].iter().copied(), |vp| vp.to_string()));
        let breakdown = Breakdown { title: "Victory points", lines, total: Some(total) };
        Sheet { name: self.names[side].clone(), breakdowns: vec![breakdown] }
    }

    pub(super) fn initiative_line(&self, side: Side) -> Line {
        let holders = self.plan.meetings().flat_map(|banners| self.plan.holders(banners));
        let vp = holders.map(|(holder, _)| {
            if holder == Some(side) { self.plan.rules.initiative_vp as i32 } else { 0 }
        });
        let mut note = match self.plan.initiative {
            Initiative::Settled(Lead::None) => "nobody's".into(),
            Initiative::Settled(Lead::FewerBanners) => "to the side with fewer banners".into(),
            Initiative::Settled(lead) => format!("the {lead}'s"),
            Initiative::Unknown(chance) => {
                format!("the attacker's with a chance of {}", percent(chance))
            }
        };
        if self.plan.forewarned.can_happen() {
            note +=
                &format!(", unless the defender is forewarned ({})", percent(self.plan.forewarned));
        }
        Line::new("Initiative", gain(vp)).note(note)
    }

    pub(super) fn multiples_line(&self, side: Side) -> Line {
        let vp = self
            .plan
            .meetings()
            .map(|banners| (self.plan.rules.multiple_vp * multiples(side, banners)) as i32);
        let [own, enemy] = [side, side.enemy()].map(|side| &self.plan.houses[side].banners);
        let empty = if enemy.lowest() == 0 { "; none counts as one" } else { "" };
        let against =
            range(enemy.values().map(|banners| banners as i32), |banners| banners.to_string());
        Line::new("Multiples of banners", gain(vp))
            .note(format!("{} against {against}{empty}", options(own)))
    }

    pub(super) fn player_line(&self, side: Side, name: &str, player: Player) -> Line {
        let (house, rules) = (&self.plan.houses[side], &self.plan.rules);
        let (post, vp) = match player.post {
            Post::Lord if house.banners.highest() == 0 => ("Banner Lord", 0),
            Post::Lord => ("Banner Lord", rules.lord_vp),
            Post::Infiltrator => ("infiltrator", rules.infiltrator_vp),
            Post::Follower => ("present, no lord", 0),
            Post::Elsewhere => {
                return Line::new(name, "+0").note("their papers put them elsewhere".to_owned());
            }
        };
        let mut notes = Vec::new();
        if player.chance.can_fail() {
            notes.push(format!("with a chance of {}", percent(player.chance)));
        }
        let most_lords = rules.most_lords(house.banners.lowest());
        if player.post == Post::Lord && house.chances(Post::Lord).count() as u32 > most_lords {
            notes.push(match rules.lords {
                Lords::Once if most_lords > 0 => "only one lord counts".into(),
                _ => "no more lords count than there are banners".into(),
            });
        }
        let amount =
            if notes.is_empty() || vp == 0 { format!("+{vp}") } else { format!("up to +{vp}") };
        Line::new(format!("{name} ({post})"), amount)
            .note((!notes.is_empty()).then(|| notes.join("; ")))
    }
}

pub(crate) fn place(side: Side) -> &'static str {
    match side {
        Side::Attacker => "Attacking",
        Side::Defender => "Defending",
    }
}

pub(super) fn gain(vp: impl Iterator<Item = i32>) -> String {
    range(vp, |vp| format!("{vp:+}"))
}

fn range(numbers: impl Iterator<Item = i32>, show: fn(i32) -> String) -> String {
    let (low, high) =
        numbers.fold((i32::MAX, i32::MIN), |(low, high), n| (low.min(n), high.max(n)));
    if low == high { show(low) } else { format!("{} to {}", show(low), show(high)) }
}

/// `4`, or `4 (25%) or 6 (75%)`, or just the ends of a long list.
pub(super) fn options<T: Copy + std::fmt::Display>(unknown: &Weighted<T>) -> String {
    match &unknown.0[..] {
        [(value, _)] => value.to_string(),
        few if few.len() <= 4 => {
            let options =
                few.iter().map(|&(value, chance)| format!("{value} ({})", percent(chance)));
            options.collect::<Vec<_>>().join(" or ")
        }
        _ => format!("{} to {}", unknown.lowest(), unknown.highest()),
    }
}

fn percent(chance: Chance) -> String {
    words::percent(chance.get())
}
