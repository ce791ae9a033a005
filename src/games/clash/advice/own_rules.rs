//! Modifiers and events that can never count, or that name somebody who is not there.

use crate::games::clash::Clash;
use crate::games::clash::rules::effect::Effect;
use crate::games::clash::rules::facts::Meaning;
use crate::games::clash::rules::modifier::{Holder, REPUTATION};
use crate::games::clash::rules::muster::Reckoning;
use crate::games::clash::rules::roster::npc_named;
use crate::games::condition::Conditions;
use crate::games::logic::{Bounds, Span};
use crate::games::{Lint, modifier};
use crate::metric::{BySide, Side};
use crate::setting::{Problem, View};
use crate::text::path::{Name, Path};
use crate::text::spelling::{self, excerpt};
use crate::text::words::Word;

/// `battles` bounds each of a war's.
pub(super) fn find(clash: &Clash, scenario: &View, battles: &[Reckoning<Bounds>]) -> Vec<Lint> {
    let plan = &clash.plan;
    let triggers: Vec<_> = plan.modifiers().map(|(own, it)| (it.path(own), &it.trigger)).collect();
    let mut lints = modifier::lints(&triggers, "dice");
    let events: Vec<_> = plan.events().iter().map(|it| (it.path(), &it.conditions)).collect();
    lints.extend(
        events.iter().filter_map(|(path, it)| it.never_hold(path)).map(Lint::LikelyMistake),
    );
    lints.extend(idle_modifiers(clash, scenario, battles));
    lints.extend(idle_events(clash, &scenario.table("rules").table("events"), battles));
    let conditions = triggers.into_iter().map(|(path, trigger)| (path, &trigger.conditions));
    lints.extend(strangers(clash, scenario, conditions.chain(events)));
    lints
}

/// Modifiers that a side has, and that never count for it.
fn idle_modifiers(clash: &Clash, scenario: &View, battles: &[Reckoning<Bounds>]) -> Vec<Lint> {
    let (all, mut lints) = (&clash.plan.forces.modifiers, Vec::new());
    let counts = |own: Side, key: &Name| {
        let mut versions = all[own].iter().enumerate().filter(|(_, it)| it.title.key == *key);
        versions.any(|(index, it)| {
            let can_count = |battle: &Reckoning<Bounds>| match it.changes_hands {
                true => it.trigger.times(&battle.standing, own, Span::only(true)).most > 0,
                false => battle.times[own][index].most > 0,
            };
            battles.iter().any(can_count)
        })
    };
    for (own, modifier) in clash.plan.modifiers() {
        let (key, army, path) =
            (&modifier.title.key, scenario.table(own.word()), modifier.path(own));
        if counts(own, key) || modifier.trigger.conditions.never_hold(&path).is_some() {
            continue;
        }
        let because = format!("it {}", modifier.trigger.in_words().unwrap_or_default());
        let switched_on = match modifier.holder {
            Holder::Stages(_) => None,
            Holder::General => Lint::if_set(&army.table("general"), REPUTATION, &because),
            Holder::Flag(_) => Lint::if_set(&army, key, &because),
        };
        let is_idle_for_both =
            matches!(modifier.holder, Holder::Stages(_)) || !counts(own.enemy(), key);
        let lint = switched_on.or_else(|| {
            is_idle_for_both
                .then(|| Lint::NoEffect(Problem::new(format!("no effect: {because}")).at(path)))
        });
        lints.extend(lint.filter(|new| lints.iter().all(|old: &Lint| old != new)));
    }
    lints
}

/// Events that are never due.
fn idle_events(clash: &Clash, table: &View, battles: &[Reckoning<Bounds>]) -> Vec<Lint> {
    let (plan, idle) =
        (&clash.plan, |key: &Name, because| Lint::NoEffect(table.problem(key, because)));
    if plan.war.is_none() {
        let first = table.entries().take(1);
        return first
            .map(|(key, _)| idle(key, "no effect: events happen only in a [war]".into()))
            .collect();
    }
    let due_after = |battle: &Reckoning<Bounds>| {
        let mut state = *battle.standing.state;
        let ending = plan.any_ending(&mut state);
        state.take_losses(Bounds, plan, &ending);
        state.pass_command(Bounds, plan);
        state.events_due(Bounds, plan, BySide([Span::only(false); 2]))
    };
    let due: Vec<_> = battles.iter().filter(|_| !plan.events().is_empty()).map(due_after).collect();
    let never = plan.events().iter().enumerate().filter(|&(index, event)| {
        event.chance.can_happen()
            && event.conditions.never_hold(&event.path()).is_none()
            && due.iter().all(|due| due[index].0.iter().all(|due| !due.most))
    });
    never
        .filter_map(|(_, event)| {
            Some(idle(&event.title.key, format!("no effect: it {}", event.conditions.in_words()?)))
        })
        .collect()
}

/// The names of NPCs whom neither side has, unless they may be among those already lost.
fn strangers<'a>(
    clash: &Clash,
    scenario: &View,
    conditions: impl Iterator<Item = (Path, &'a Conditions<Meaning>)>,
) -> Vec<Lint> {
    let (mut named, mut lints) = (Vec::new(), Vec::new());
    for (path, conditions) in conditions {
        for clause in &conditions.0 {
            let npcs =
                clause.condition.asked().filter(|it| matches!(it.fact.meaning, Meaning::Npc(_)));
            named.extend(npcs.map(|asked| (path.join(clause.key()), asked.fact.name.clone())));
        }
    }
    for (own, modifier) in clash.plan.modifiers().filter(|(_, modifier)| modifier.npcs.is_some()) {
        let path = modifier.path(own).join("npcs");
        let table = scenario.table(&path.steps()[0]);
        let names: Vec<Name> = table.table("modifiers").table(&modifier.title.key).get("npcs");
        named.extend(names.into_iter().map(|name| (path.clone(), name)));
        if !modifier.touches_fates() {
            let cause = format!("no effect: this limits only `{}` and `saves`", Effect::DieOfFate);
            lints.push(Lint::NoEffect(Problem::new(cause).at(path)));
        }
    }
    let (rosters, have_lost) = (&clash.rosters.0, clash.plan.forces.before.npcs_lost.0 != [0; 2]);
    named.retain(|(_, name)| {
        !have_lost && rosters.iter().all(|it| npc_named(name, &it.npcs).is_none())
    });
    named.dedup();
    lints.extend(named.into_iter().map(|(path, name)| {
        let problem =
            Problem::new(format!("neither side has an NPC named {}", excerpt(&name))).at(path);
        let known = rosters.iter().flat_map(|roster| &roster.npcs).map(|npc| &**npc);
        match spelling::nearest(&name, known) {
            Some(near) => {
                Lint::LikelyMistake(problem.help(format!("did you mean {}?", excerpt(near))))
            }
            None => Lint::NoEffect(problem.help("add them to a side's `npcs`")),
        }
    }));
    lints
}
