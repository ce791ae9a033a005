//! A clash in play: entries in, and the story and the odds out.

mod chances;
mod entries;
mod survivors;
#[cfg(test)]
mod tests;

use super::Clash;
use super::narrate::Teller;
use super::rules::outcomes::Outcomes;
use super::walk::{News, Position};
use crate::games::{Chances, Entry, Playthrough, Question, Story};
use crate::setting::{Problem, Settings};

pub(super) struct ClashPlaythrough<'a> {
    clash: &'a Clash,
    position: Position<'a>,
    teller: Teller<'a>,
    record: Vec<Entry>,
    /// As the first battle ended, once it has.
    first_battle: Option<Position<'a>>,
    /// The verdict of a battle that has ended, until something is entered for another.
    just_ended: Option<String>,
}

impl<'a> ClashPlaythrough<'a> {
    /// `seed` is for the dice that it is asked to roll.
    pub(super) fn new(clash: &'a Clash, seed: u64) -> Self {
        let mut teller = Teller::new(clash, seed);
        let position = Position::new(&clash.plan, clash.plan.start, &mut |position, news| {
            teller.tell(position, news)
        });
        Self { clash, position, teller, record: Vec::new(), first_battle: None, just_ended: None }
    }

    /// All that came true, once all is over.
    fn happened(&self) -> Option<Outcomes<u64>> {
        let first_battle = self.first_battle.as_ref().filter(|_| self.position.next.is_none())?;
        let mut outcomes = Outcomes::new(&self.clash.plan, 0);
        first_battle.count_battle(&mut outcomes);
        self.position.count_war(&mut outcomes);
        Some(outcomes)
    }
}

impl Playthrough for ClashPlaythrough<'_> {
    fn question(&self) -> Option<Question> {
        self.position.next.map(|(side, ask)| self.teller.question(&self.position, side, ask))
    }

    fn enter(&mut self, entry: &Entry) -> Result<(), Problem> {
        let (side, ask) = self
            .position
            .next
            .ok_or_else(|| Problem::new("all is over, and nothing is left to enter"))?;
        let mut faces = Vec::new();
        let answer = match entry {
            Entry::Roll => self.position.roll(side, ask, self.teller.random(), &mut faces),
            _ => entries::read(&self.position, side, ask, entry, &mut faces)?,
        };
        self.record.push(match entry {
            Entry::Roll => entries::shortest(&self.position, side, ask, answer, &faces),
            _ => entry.clone(),
        });
        self.teller.tell_answer(&self.position, side, ask, answer, faces);
        self.just_ended = None;
        self.position.answer(answer, &mut |position, news| {
            self.teller.tell(position, news);
            match news {
                News::BattleEnds if position.battle == 1 => {
                    self.first_battle = Some(position.clone())
                }
                News::Settled => self.just_ended = Some(self.teller.battle_verdict(position)),
                _ => {}
            }
        });
        Ok(())
    }

    fn record(&self) -> &[Entry] {
        &self.record
    }

    fn story(&self) -> Story {
        let rows = self.happened().into_iter().flat_map(|outcomes| outcomes.rows(self.clash));
        self.teller.story(
            &self.position,
            rows.filter(|&(_, count)| count > 0).map(|(metric, _)| metric).collect(),
        )
    }

    fn battle_number(&self) -> u32 {
        self.position.battle
    }

    fn battle_just_ended(&self) -> Option<&str> {
        self.just_ended.as_deref()
    }

    fn casualties(&self) -> Vec<String> {
        self.teller.casualties(&self.position)
    }

    fn chances(&self, seed: u64) -> Chances {
        chances::from_here(self, seed)
    }

    fn carry_over(&self, settings: &mut Settings) -> Result<Vec<String>, Problem> {
        if self.just_ended.is_none() {
            return Err(Problem::new("the survivors are not known until a battle has ended")
                .help("play it to its end"));
        }
        survivors::carry_over(self.clash, &self.position, settings)
    }
}
