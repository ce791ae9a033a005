//! From one cell's values to a plan, refusing what does not fit together.

use super::defeat::Rules;
use super::general::CharacterSheet;
use super::help::{Fighter, Help};
use super::losses::Losses;
use super::plan::{Army, Attrition, Plan, War};
use super::pool::PoolRules;
use super::roster::Roster;
use super::situation::Situation;
use super::units::Units;
use crate::games::clash::Clash;
use crate::metric::{BySide, Side, Tier};
use crate::setting::{Problem, View};
use crate::text::path::{Name, Path};
use crate::text::spelling::excerpt;
use crate::text::words::Word;

const MAX_POOL: u32 = 200;

impl Clash {
    pub(crate) fn check(scenario: &View) -> Result<Self, Problem> {
        let rules = scenario.table("rules");
        let sides = BySide::new(|side| scenario.table(side.word()));
        let npcs: BySide<Vec<Name>> = BySide::new(|side| sides[side].get("npcs"));
        let BySide([(attackers, attacker), (defenders, defender)]) = BySide::try_new(|side| {
            read_side(&sides[side], &rules, &npcs[side], &npcs[side.enemy()])
        })?;
        let armies = BySide([attacker, defender]);
        let mut clash = Self {
            plan: Plan { rules: Rules::read(&rules), armies, war: None, strengths: Vec::new() },
            pool_rules: PoolRules::read(&rules)?,
            losses: Losses::read(&rules),
            rosters: BySide([attackers, defenders]),
            situations: Vec::new(),
        };
        let mut sources = vec![clash.add_stage(&[*scenario], &rules)?];
        if scenario.table("war").exists() {
            clash.plan.war = Some(clash.read_war(scenario, &mut sources)?);
        }
        let strengths = |setting| BySide::new(|side| clash.muster(setting, side).strength());
        clash.plan.strengths = clash.plan.settings().map(strengths).collect();
        clash.check_pools(&sources)?;
        Ok(clash)
    }

    /// The troops that a stage gives, before any losses. Armies with none given are equal.
    pub(crate) fn troops(&self, stage: usize) -> BySide<u32> {
        BySide::new(|side| self.situations[stage][side].troops.unwrap_or(1))
    }

    /// Adds a stage for each set of overrides, and to `sources` the path of the last of that set.
    fn read_war(&mut self, scenario: &View, sources: &mut Vec<Path>) -> Result<War, Problem> {
        let (rules, war) = (scenario.table("rules"), scenario.table("war"));
        let (from, only) = (war.table("from"), war.table("battle"));
        let numbers: Vec<_> =
            (1..=war.required("max_battles")?).map(|n: u32| n.to_string()).collect();
        let (mut layers, mut lasting, mut stages) = (vec![*scenario], 0, Vec::new());
        for number in &numbers {
            let mut add_stage = |layers: &[View]| {
                sources.push(self.add_stage(layers, &rules)?);
                Ok::<_, Problem>(sources.len() - 1)
            };
            if from.table(number).exists() {
                layers.push(from.table(number));
                lasting = add_stage(&layers)?;
            }
            stages.push(match only.table(number) {
                overrides if overrides.exists() => {
                    add_stage(&[&layers[..], &[overrides]].concat())?
                }
                _ => lasting,
            });
        }
        // No battle follows a Mortal defeat.
        let shifts = |&tier: &Tier| tier != Tier::Mortal && self.losses.shifts_balance(tier);
        let attrition = Tier::ALL.iter().any(shifts).then(|| Attrition {
            losses: self.losses.clone(),
            troops: (0..self.situations.len()).map(|stage| self.troops(stage)).collect(),
            over_double_above: self.pool_rules.over_double_above,
        });
        Ok(War { stages, leaderless: rules.get("leaderless"), attrition })
    }

    /// `layers` has the scenario, then each of a war's overrides that is in force. Returns the path
    /// of the last.
    fn add_stage(&mut self, layers: &[View], rules: &View) -> Result<Path, Problem> {
        let situations = BySide::try_new(|side| {
            let layers: Vec<_> = layers.iter().map(|layer| layer.table(side.word())).collect();
            Situation::read(&layers, &self.pool_rules.modifiers, rules)
        })?;
        let source = layers[layers.len() - 1].path();
        for (side, own) in situations.iter() {
            if own.troops.is_some() && situations[side.enemy()].troops.is_none() {
                return Err(Problem::new(format!(
                    "the {} has no troops to compare with",
                    side.enemy()
                ))
                .at(source.join(side.word()).join("troops"))
                .help("give `troops` for both sides, or for neither if they are equal"));
            }
        }
        self.situations.push(situations);
        Ok(source)
    }

    fn check_pools(&self, sources: &[Path]) -> Result<(), Problem> {
        for setting in self.plan.settings() {
            for side in Side::BOTH {
                let dice = self.plan.largest_pool(side, setting);
                if dice > MAX_POOL {
                    return Err(Problem::new(format!(
                        "a pool of {dice} dice is past the limit of {MAX_POOL}"
                    ))
                    .at(sources[setting.stage].join(side.word()))
                    .help("take away some help or modifiers"));
                }
            }
        }
        Ok(())
    }
}

fn read_side(
    side: &View,
    rules: &View,
    npcs: &[Name],
    enemies: &[Name],
) -> Result<(Roster, Army), Problem> {
    let mut generals = vec![CharacterSheet::read(&side.table("general"))?];
    if side.table("successor").exists() {
        generals.push(CharacterSheet::read(&side.table("successor"))?);
    }
    let (mut labels, mut help, mut challenged) = (Vec::new(), Vec::new(), Vec::new());
    for (key, entry) in side.table("help").entries() {
        let aid = Help::read(key, &entry, npcs, enemies)?;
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
    let (kinds, units) = Units::read_all(side, rules)?.into_iter().unzip();
    let army = Army {
        generals: generals.iter().map(|sheet| sheet.general(npcs)).collect(),
        wound_dice: side.get("wound_dice"),
        units,
        npcs: npcs.len(),
        help,
    };
    let roster = Roster {
        name: side.optional("name"),
        generals,
        steadfastness: side.optional("steadfastness"),
        npcs: npcs.to_vec(),
        help: labels,
        units: kinds,
    };
    Ok((roster, army))
}
