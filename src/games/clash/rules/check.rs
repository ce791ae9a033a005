//! From one cell's values to a plan, refusing what does not fit together.

use super::army::{Army, Posture, Steadfastness};
use super::defeat::Rules;
use super::help::{Fighter, Help};
use super::plan::{Host, Plan, Stage};
use super::pool::PoolRules;
use super::track::Track;
use crate::games::clash::Clash;
use crate::metric::{BySide, Side};
use crate::setting::{Problem, View};
use crate::text::path::Name;
use crate::text::spelling::excerpt;
use crate::text::words::Word;

const MAX_POOL: u32 = 200;

impl Clash {
    pub(crate) fn check(scenario: &View) -> Result<Self, Problem> {
        let (rules, war) = (scenario.table("rules"), scenario.table("war"));
        let sides = BySide::new(|side| scenario.table(side.word()));
        let npcs: BySide<Vec<Name>> = BySide::new(|side| sides[side].get("npcs"));
        let BySide([(attacker, attackers), (defender, defenders)]) = BySide::try_new(|side| {
            read_side(&sides[side], &rules, &npcs[side], &npcs[side.enemy()])
        })?;
        let max_battles = war.exists().then(|| war.required("max_battles")).transpose()?;
        let hosts = BySide([attackers, defenders]);
        let mut clash = Self {
            plan: Plan { rules: Rules::read(&rules), hosts, stages: Vec::new(), max_battles },
            pool_rules: PoolRules::read(&rules),
            armies: BySide([attacker, defender]),
            postures: Vec::new(),
        };
        clash.add_stage(None, BySide::new(|side| Posture::read(&sides[side], None)), scenario)?;
        for (number, overrides) in war.table("battle").entries() {
            let battle = number.parse().ok();
            if battle <= max_battles {
                let posture =
                    |side: Side| Posture::read(&sides[side], Some(&overrides.table(side.word())));
                clash.add_stage(battle, BySide::new(posture), &overrides)?;
            }
        }
        Ok(clash)
    }

    fn add_stage(
        &mut self,
        battle: Option<u32>,
        postures: BySide<Posture>,
        source: &View,
    ) -> Result<(), Problem> {
        let footings = BySide::try_new(|side| {
            let (own, enemy) = (&postures[side], &postures[side.enemy()]);
            if own.troops.is_some() && enemy.troops.is_none() {
                return Err(source
                    .table(side.word())
                    .problem(
                        "troops",
                        format!("the {} has no troops to compare with", side.enemy()),
                    )
                    .help("give `troops` for both sides, or for neither if they are equal"));
            }
            let (strategy, reputation) =
                (self.plan.hosts[side].strategy, self.armies[side].reputation);
            let footing = self.pool_rules.footing(strategy, reputation, own, enemy);
            match self.plan.largest_pool(side, footing) {
                ..=MAX_POOL => Ok(footing),
                dice => Err(source
                    .problem(
                        side.word(),
                        format!("a pool of {dice} dice is past the limit of {MAX_POOL}"),
                    )
                    .help("take away some help or modifiers")),
            }
        })?;
        self.plan.stages.push(Stage { battle, footings });
        self.postures.push(postures);
        Ok(())
    }
}

fn read_side(
    side: &View,
    rules: &View,
    npcs: &[Name],
    enemies: &[Name],
) -> Result<(Army, Host), Problem> {
    let general = side.table("general");
    let strategy = general.required("strategy")?;
    let steadfastness = Steadfastness::read(side, strategy, rules.get("wises"))?;
    let (mut labels, mut help, mut challenged) = (Vec::new(), Vec::new(), Vec::new());
    for (key, entry) in side.table("help").entries() {
        let aid = Help::read(&entry, npcs, enemies)?;
        if let Help::Fighter(Fighter { fight: Some(fight), .. }) = aid {
            if challenged.contains(&fight.opponent) {
                let opponent = excerpt(&enemies[fight.opponent]);
                return Err(entry
                    .problem("fight", format!("{opponent} is in another Fight! already"))
                    .help("each NPC faces at most one fighter"));
            }
            challenged.push(fight.opponent);
        }
        labels.push((key.clone(), entry.required("kind")?));
        help.push(aid);
    }
    let host = Host {
        strategy,
        open_ended: general.get("open_ended"),
        spare: general.get("spare"),
        track: Track::new(steadfastness.total()),
        dragons: side.get("dragons"),
        npcs: npcs.len(),
        help,
    };
    let army = Army {
        name: side.optional("name"),
        general: general.optional("name"),
        reputation: general.get("reputation"),
        steadfastness,
        npcs: npcs.to_vec(),
        help: labels,
    };
    Ok((army, host))
}
