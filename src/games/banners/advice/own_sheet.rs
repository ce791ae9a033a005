//! A side's victory points as its own players may see them.
//!
//! Every line, label and note comes from that side's values and the rules. The enemy moves only the
//! amounts. Even a player's post is left out, since it turns on which regions the enemy holds.

use super::sheet::{gain, options, place};
use crate::games::banners::Conflict;
use crate::games::{Line, Sheet};
use crate::metric::Side;

impl Conflict {
    pub(crate) fn players_sheet(&self, side: Side) -> Sheet {
        let house = &self.plan.houses[side];
        let mut lines = vec![
            Line::new(place(side), format!("{} VP", self.plan.rules.side_vp[side])),
            Line::new("Initiative", self.initiative_line(side).amount),
            Line::new("Multiples of banners", self.multiples_line(side).amount)
                .note(format!("own banners: {}", options(&house.banners))),
        ];
        for (name, &player) in self.players[side].iter().zip(&house.players) {
            lines.push(Line::new(&**name, self.player_line(side, name, player).amount));
        }
        lines.extend(self.allies_lines(side));
        for (_, modifier, vp) in self.plan.bounds().reaching(side).filter(|it| it.0 == side) {
            lines.push(Line::new(modifier.title.label(), gain([vp.least, vp.most].into_iter())));
        }
        self.with_bonuses(side, lines)
    }
}
