//! From one cell's values to a plan, refusing what does not fit together.

mod stages;

use std::sync::OnceLock;

use super::defeat::Rules;
use super::event::{Event, flags_set};
use super::facts::{Meaning, Names};
use super::general::CharacterSheet;
use super::help::{Fighter, Help};
use super::muster::Muster;
use super::numbers::NumbersTable;
use super::plan::{Army, EarlierBattles, Forces, Plan, War};
use super::roster::Roster;
use super::standing::Standing;
use super::state::WarState;
use super::steadfastness::SteadfastnessRules;
use super::track::TrackRules;
use super::units::ByKind;
use crate::games::clash::Clash;
use crate::games::logic::{Bounds, Logic, Plain, log};
use crate::metric::{BySide, Side, Tier};
use crate::setting::{Problem, View};
use crate::text::path::Path;
use crate::text::spelling::excerpt;
use crate::text::words::Word;
use stages::Stages;

const MAX_POOL: i32 = 200;

impl Clash {
    pub(crate) fn check(scenario: &View) -> Result<Self, Problem> {
        let (rules, names) = (scenario.table("rules"), Names::new(scenario));
        let BySide([(attackers, attacker), (defenders, defender)]) =
            BySide::try_new(|side| read_side(&scenario.table(side.word()), &rules, &names, side))?;
        let (rosters, armies) = (BySide([attackers, defenders]), BySide([attacker, defender]));
        let track = TrackRules::read(&rules)?;
        let mut events = Event::read_all(&rules, &names)?;
        let is_war = scenario.table("war").exists();
        events.retain(|_| is_war);
        let set_by_events = BySide::new(|side| flags_set(&events, side));
        let Stages { stages, battles, modifiers, sources } =
            Stages::read(scenario, &names, &rosters, set_by_events)?;
        let (start, before) = read_start(scenario, &armies)?;
        let flags = BySide::new(|side| stages[0][side].lasting_flags);
        let commands = BySide::new(|side| rosters[side].commands());
        let forces = Forces {
            numbers: NumbersTable::read(&rules.table("numbers")),
            breach: rules.get("breach"),
            floor: rules.get("floor"),
            track,
            commands,
            modifiers,
            stages,
            battles,
            set_by_events,
            before,
        };
        let mut plan = Plan {
            rules: Rules::read(&rules),
            armies,
            forces,
            troops_kept: troops_kept(&rules.table("tiers")),
            war: is_war.then(|| War { leaderless: rules.get("leaderless"), events }),
            start: WarState { flags, ..start },
            first_muster: OnceLock::new(),
        };
        count_first_units(&mut plan, scenario)?;
        check_troops_are_given(&plan)?;
        check_pools(&plan, &sources)?;
        let keys = |table| rules.table(table).entries().map(|(key, _)| key.clone()).collect();
        Ok(Self {
            plan,
            rosters,
            modifier_keys: keys("modifiers"),
            fortifications: keys("fortification"),
            unit_kinds: keys("units"),
            solving_steps: OnceLock::new(),
        })
    }
}

fn read_side(
    army: &View,
    rules: &View,
    names: &Names,
    side: Side,
) -> Result<(Roster, Army), Problem> {
    let (npcs, enemies) = (&names.npcs[side], &names.npcs[side.enemy()]);
    let mut generals = vec![CharacterSheet::read(&army.table("general"))?];
    if army.table("successor").exists() {
        generals.push(CharacterSheet::read(&army.table("successor"))?);
    }
    let (mut labels, mut help, mut challenged) = (Vec::new(), Vec::new(), Vec::new());
    for (key, entry) in army.table("help").entries() {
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
    let planned = Army {
        generals: generals.iter().map(|sheet| sheet.general(npcs)).collect(),
        npcs: npcs.len(),
        help,
        first_units: ByKind::default(),
    };
    let roster = Roster {
        name: army.optional("name"),
        generals,
        steadfastness: SteadfastnessRules::read(army, rules),
        npcs: npcs.clone(),
        help: labels,
    };
    Ok((roster, planned))
}

/// How things stand before the first battle, but for the flags.
fn read_start(
    scenario: &View,
    armies: &BySide<Army>,
) -> Result<(WarState<Plain>, EarlierBattles), Problem> {
    let (rules, so_far) = (scenario.table("rules"), scenario.table("so_far"));
    let (own, past) = (
        BySide::new(|side| scenario.table(side.word())),
        BySide::new(|side| so_far.table(side.word())),
    );
    let count = |key| BySide::new(|side| past[side].optional(key).unwrap_or(0));
    let by_kind = |table: View| {
        let mut counts = ByKind::default();
        for (count, (kind, _)) in counts.iter_mut().zip(rules.table("units").entries()) {
            *count = table.optional(kind).unwrap_or(0);
        }
        counts
    };
    let share = BySide::try_new(|side| match past[side].optional::<f64>("troops_left") {
        Some(0.0) => Err(past[side]
            .problem("troops_left", "an army needs some troops left")
            .help("give a share above 0, such as \"85%\"")),
        share => Ok(share.map_or(0, log::of)),
    })?;
    let last_tier = BySide::new(|side| {
        past[side].optional("last_tier").map_or(0, |tier: Tier| tier as i32 + 1)
    });
    if last_tier.0.iter().all(|&tier| tier > 0) {
        return Err(past[Side::Defender]
            .problem("last_tier", "both sides cannot have lost the last battle")
            .help("give it only for the loser"));
    }
    let start = WarState {
        fought: 0,
        share,
        wound_dice: BySide::new(|side| own[side].get("wound_dice")),
        wins: BySide::default(),
        last_tier,
        commander: BySide::default(),
        fate: BySide::new(|side| armies[side].generals[0].artha.fate as i32),
        rerolls: BySide::new(|side| armies[side].generals[0].artha.rerolls as i32),
        resting: BySide::new(|side| by_kind(own[side].table("resting"))),
        gained: BySide::new(|side| by_kind(past[side].table("gained"))),
        dead: BySide::default(),
        captured: BySide::default(),
        fallen: BySide::default(),
        flags: BySide::default(),
    };
    let fought = so_far.optional("fought").unwrap_or(0);
    Ok((start, EarlierBattles { fought, wins: count("wins"), npcs_lost: count("npcs_lost") }))
}

fn troops_kept(tiers: &View) -> [[i64; 2]; 6] {
    std::array::from_fn(|tier| {
        let tier = tiers.table(Tier::WORDS[tier]);
        let kept = |key| if tier.exists() { log::of(1.0 - tier.get::<f64>(key)) } else { 0 };
        ["troop_loss", "winner_loss"].map(kept)
    })
}

/// Notes the units of the first battle, and refuses more resting than a side has.
fn count_first_units(plan: &mut Plan, scenario: &View) -> Result<(), Problem> {
    let standing = Standing::before_battle(Plain, plan, &plan.start);
    let counts: BySide<ByKind> =
        BySide::new(|side| std::array::from_fn(|kind| standing.units(side, kind) as u32));
    let rules = scenario.table("rules");
    for side in Side::BOTH {
        let army = scenario.table(side.word());
        for (kind, (key, _)) in rules.table("units").entries().enumerate() {
            let resting = plan.start.resting[side][kind] as u32;
            if let count = counts[side][kind].max(army.get(key))
                && resting > count
            {
                let cause = format!("{resting} cannot be resting, since this side has {count}");
                let problem = army.table("resting").problem(key, cause);
                return Err(problem.help(format!("count them in `{key}` too")));
            }
        }
        plan.armies[side].first_units = counts[side];
    }
    Ok(())
}

/// Armies with no troops given are equal, and of no size that a number could be compared with.
fn check_troops_are_given(plan: &Plan) -> Result<(), Problem> {
    if plan.forces.stages.iter().all(|stage| stage[Side::Attacker].troops.given.is_some())
        || !plan.facts_read().any(|(_, meaning)| meaning == Meaning::Troops)
    {
        return Ok(());
    }
    let modifiers = plan.modifiers().map(|(own, it)| (it.path(own), &it.trigger.conditions));
    let events = plan.events().iter().map(|event| (event.path(), &event.conditions));
    for (path, conditions) in modifiers.chain(events) {
        for clause in conditions.0.iter().filter(|clause| clause.condition.has_an_amount()) {
            if let Some(troops) =
                clause.condition.asked().find(|asked| asked.fact.meaning == Meaning::Troops)
            {
                return Err(Problem::new("troops are compared with a number, and none are given")
                    .at(path.join(clause.key()))
                    .inside(&troops.to_string())
                    .help("give `troops` for both sides, or compare `troops_left`"));
            }
        }
    }
    Ok(())
}

/// `sources` has the path of the last table in force in each battle.
fn check_pools(plan: &Plan, sources: &[Path]) -> Result<(), Problem> {
    check_muster(Plain, plan, plan.first_muster(), &sources[0])?;
    let mut later = plan.war.iter().flat_map(|_| plan.bounds().zip(sources).skip(1));
    later.try_for_each(|(state, source)| {
        check_muster(Bounds, plan, &Muster::new(Bounds, plan, &state), source)
    })
}

fn check_muster<L: Logic>(
    on: L,
    plan: &Plan,
    muster: &Muster<L>,
    source: &Path,
) -> Result<(), Problem> {
    let most = |dice| *on.range(dice).end();
    for (side, strength) in muster.strengths.iter() {
        let links = plan.armies[side].links().count() as i32;
        let sizes = plan.rounds().iter().flat_map(|&round| {
            let rally = most(strength.rally[round.phase() as usize]);
            [("pool", most(strength.pools[round as usize]) + links), ("rally", rally)]
        });
        if let Some((roll, dice)) =
            sizes.filter(|&(_, dice)| dice > MAX_POOL).max_by_key(|&(_, dice)| dice)
        {
            let cause = format!("a {roll} of {dice} dice is past the limit of {MAX_POOL}");
            return Err(Problem::new(cause)
                .at(source.join(side.word()))
                .help("take away some help or modifiers"));
        }
    }
    Ok(())
}
