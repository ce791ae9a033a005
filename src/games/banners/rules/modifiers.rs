//! The modifiers that a side has, and the facts that their conditions can ask about.

use std::cell::OnceCell;

use super::plan::Plan;
use crate::games::condition::{Fact, Facts, Measure, Vocabulary};
use crate::games::logic::Logic;
use crate::games::modifier::{self, Title, Trigger};
use crate::metric::{BySide, Side};
use crate::setting::{Problem, View};
use crate::text::path::Path;
use crate::text::words::Word;

#[derive(Debug, Hash)]
pub(crate) struct Modifier {
    pub(crate) title: Title,
    pub(crate) is_one_off: bool,
    pub(crate) vp: i32,
    pub(crate) trigger: Trigger<Meaning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum Meaning {
    /// Whether each side has a declared modifier, whether or not that counts.
    Flag(BySide<bool>),
    Banners,
    Initiative,
    /// Those who count.
    Lords,
    Infiltrators,
}

/// All that was left to chance before the tally, as it has come out.
pub(crate) struct Revealed<'a, L: Logic> {
    pub(crate) on: L,
    pub(crate) plan: &'a Plan,
    pub(crate) banners: BySide<L::Int>,
    pub(crate) initiative: BySide<L::Bool>,
    /// Those who count.
    pub(crate) lords: BySide<L::Int>,
    pub(crate) infiltrators: BySide<L::Int>,
}

impl Modifier {
    /// Those of the rules that each side switches on, and then its one-off ones.
    pub(crate) fn read_all(scenario: &View) -> Result<BySide<Vec<Self>>, Problem> {
        let (rules, known) = (scenario.table("rules"), OnceCell::new());
        BySide::try_new(|side| {
            let house = scenario.table(side.word());
            let (declared, one_off) = (rules.table("modifiers"), house.table("modifiers"));
            let mut held = Vec::new();
            for (table, is_one_off) in [(&declared, false), (&one_off, true)] {
                // One that nobody has is read too, so that a slip in it is found.
                for (key, row) in table.entries() {
                    let vp = row.get("vp");
                    let trigger =
                        Trigger::read(&[row], vp, || known.get_or_init(|| vocabulary(scenario)))?;
                    let title = Title::new(key, key, row.optional("label"));
                    held.extend((is_one_off || house.get(key)).then_some(Self {
                        title,
                        is_one_off,
                        vp,
                        trigger,
                    }));
                }
            }
            Ok(held)
        })
    }

    /// Where it is written, as one of `own`'s.
    pub(crate) fn path(&self, own: Side) -> Path {
        Path::of(&[
            if self.is_one_off { own.word() } else { "rules" },
            "modifiers",
            &self.title.key,
        ])
    }
}

/// A modifier of the user's own comes first, and so hides a fact of the same name.
pub(crate) fn vocabulary(scenario: &View) -> Vocabulary<Meaning> {
    let rules = scenario.table("rules");
    let mut facts: Vec<_> = (rules.table("modifiers").entries())
        .map(|(key, _)| {
            let meaning = Meaning::Flag(BySide::new(|side| scenario.table(side.word()).get(key)));
            Fact::new(meaning, Measure::YesOrNo, key, &format!("has {}", key.replace('_', " ")))
        })
        .collect();
    facts.extend([
        Fact::new(Meaning::Banners, Measure::Count, "banners", "banners"),
        Fact::new(Meaning::Initiative, Measure::YesOrNo, "initiative", "has the initiative"),
        Fact::new(Meaning::Lords, Measure::Count, "lords", "Banner Lords"),
        Fact::new(Meaning::Infiltrators, Measure::Count, "infiltrators", "infiltrators"),
    ]);
    Vocabulary { facts, tiers: &[], stranger: None }
}

impl<L: Logic> Facts<L> for Revealed<'_, L> {
    type Meaning = Meaning;

    fn logic(&self) -> L {
        self.on
    }

    fn count(&self, side: Side, meaning: &Meaning) -> L::Int {
        match meaning {
            Meaning::Flag(has) => self.on.number(has[side].into()),
            Meaning::Banners => self.banners[side],
            Meaning::Initiative => self.on.when(self.initiative[side], 1),
            Meaning::Lords => self.lords[side],
            Meaning::Infiltrators => self.infiltrators[side],
        }
    }
}

impl<'a, L: Logic> Revealed<'a, L> {
    /// Each of `owner`'s modifiers, with the times that it counts.
    pub(crate) fn times(
        &self,
        owner: Side,
    ) -> impl Iterator<Item = (&'a Modifier, L::Int)> + use<'a, L> {
        let modifiers = &self.plan.houses[owner].modifiers;
        let held = modifiers.iter().map(|modifier| (&modifier.trigger, self.on.truth(true)));
        modifiers.iter().zip(modifier::count(self, owner, held))
    }

    /// Each modifier that reaches `side`, with its owner and the VP that it comes to.
    pub(crate) fn reaching(
        &self,
        side: Side,
    ) -> impl Iterator<Item = (Side, &'a Modifier, L::Int)> {
        [side, side.enemy()].into_iter().flat_map(move |owner| {
            let reaching = self.times(owner).filter(move |(it, _)| it.trigger.reaches(owner, side));
            reaching
                .map(move |(it, times)| (owner, it, self.on.look_up(times, |times| times * it.vp)))
        })
    }

    pub(crate) fn modifiers_vp(&self, side: Side) -> L::Int {
        self.on.sum(self.reaching(side).map(|(.., vp)| vp))
    }
}
