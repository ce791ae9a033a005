//! What each side could gain or lose before a conflict.

use crate::games::banners::Conflict;
use crate::games::banners::rules::check::Territory;
use crate::games::banners::rules::scoring::{Lead, Post};
use crate::games::modifier::{Affects, Title};
use crate::games::{Edit, WhatIf};
use crate::metric::{BySide, Side};
use crate::setting::{Value, ValueTable, View};
use crate::text::path::{Name, Path};
use crate::text::words::Word;

pub(crate) fn find(scenario: &View) -> Vec<WhatIf> {
    let houses = BySide::new(|side| scenario.table(side.word()));
    // Under this rule a banner can cost the initiative, which outweighs its share of a multiple.
    let by_banners = match scenario.get("initiative") {
        Value::Text(lead) if *lead == *Lead::FewerBanners.word() => Path::of(&["initiative"]),
        _ => price("multiple"),
    };
    let mut found = Vec::new();
    for side in Side::BOTH {
        let count = |name, thing| WhatIf::one_each_way(side, &houses[side], name, thing);
        found.extend(count("banners", "banner").map(|banner| banner.priced_by(by_banners.clone())));
        found.extend(count("bonus_vp", "bonus VP"));
        found.extend(initiative(side, scenario));
        found.extend(own_rules(side, &houses[side], &scenario.table("rules")));
        found.extend(players(side, &houses));
        found.extend(allies(side, &houses[side]));
        found.extend(newcomers(side, &houses));
    }
    found.extend(forewarning(&houses[Side::Defender]));
    found
}

fn price(source: &str) -> Path {
    Path::of(&["rules", "vp", source])
}

fn initiative(side: Side, scenario: &View) -> Option<WhatIf> {
    let plan = Conflict::check(scenario).ok()?.plan;
    let mut holders = plan.meetings().flat_map(|banners| plan.holders(banners));
    // A defender who is surely forewarned has it whatever this key says.
    (plan.forewarned.can_fail() && holders.any(|(holder, _)| holder != Some(side))).then(|| {
        let sure = Value::Text(side.word().into());
        WhatIf::either(side, false, "the initiative", Edit::set(scenario, "initiative", sure))
            .priced_by(price("initiative"))
    })
}

/// Each declared modifier switched over, and each one-off one taken away.
fn own_rules(side: Side, house: &View, rules: &View) -> Vec<WhatIf> {
    let (declared, one_off) = (rules.table("modifiers"), house.table("modifiers"));
    let priced = |what_if: WhatIf, table: &View| {
        let shift =
            what_if.shift.for_worth(&Affects::of(table).worth([table.get("vp")].into_iter()));
        WhatIf { shift, ..what_if }.priced_by(table.path().join("vp"))
    };
    let switched = declared.entries().map(|(key, table)| {
        priced(WhatIf::toggle(side, house, key, &house.key(key).label).within_reach(), &table)
    });
    let removed = one_off.entries().map(|(key, table)| {
        let edit = Edit { path: table.path(), value: None };
        priced(
            WhatIf::either(
                side,
                true,
                &Title::new(key, key, table.optional("label")).label(),
                edit,
            ),
            &table,
        )
    });
    switched.chain(removed).collect()
}

fn forewarning(defender: &View) -> impl Iterator<Item = WhatIf> {
    let held: f64 = defender.get("forewarned");
    [1.0, 0.0].into_iter().filter(move |&chance| chance != held).map(|chance| {
        let edit = Edit::set(defender, "forewarned", Value::Number(chance));
        WhatIf::either(Side::Defender, chance == 0.0, "forewarning", edit).within_reach()
    })
}

/// Each player who takes part: kept away, and made sure of.
fn players(side: Side, houses: &BySide<View>) -> Vec<WhatIf> {
    let [own, enemy] = [side, side.enemy()].map(|side| Territory::read(&houses[side]));
    let mut found = Vec::new();
    for (name, player) in houses[side].table("players").entries() {
        let rule = match own.post(&player, &enemy) {
            Post::Lord => price("lord"),
            Post::Infiltrator => price("infiltrator"),
            Post::Follower => player.path().join("lord"),
            Post::Elsewhere => continue,
        };
        found.extend(presence(side, name, &player, rule));
    }
    found
}

fn allies(side: Side, house: &View) -> Vec<WhatIf> {
    if !house.keeps("allies") {
        return Vec::new();
    }
    let each = |(name, ally): (&Name, View)| {
        let changes = presence(side, name, &ally, price("multiple"));
        changes.map(|change| WhatIf { is_one_of_many: true, ..change })
    };
    house.table("allies").entries().flat_map(each).collect()
}

/// One who comes by their `chance`: kept away, and made sure of.
fn presence(
    side: Side,
    name: &str,
    entry: &View,
    rule: Path,
) -> impl Iterator<Item = WhatIf> + use<> {
    // A chance of 0 rather than no entry, so that a player's own metrics remain.
    let set = |chance| Edit::set(entry, "chance", Value::Number(chance));
    let chance: f64 = entry.get("chance");
    let away = (chance > 0.0).then(|| WhatIf::either(side, true, name, set(0.0)).priced_by(rule));
    let sure = (chance < 1.0)
        .then(|| WhatIf::either(side, false, &format!("{name} for certain"), set(1.0)));
    away.into_iter().chain(sure.map(WhatIf::within_reach))
}

/// One more Banner Lord, and one more infiltrator.
fn newcomers(side: Side, houses: &BySide<View>) -> [WhatIf; 2] {
    let region = |side: Side| {
        houses[side].optional::<Name>("region").unwrap_or_else(|| format!("{side}'s home").into())
    };
    let players = houses[side].table("players");
    let mut name = String::from("newcomer");
    while players.changes(&name) {
        name.push('_');
    }
    [("Banner Lord", "lord", side), ("infiltrator", "infiltrator", side.enemy())].map(
        |(thing, source, visited)| {
            let papers = [("travel".into(), Value::List([region(visited)].into()))];
            let edit = Edit::set(&players, &name, Value::Table(ValueTable::from_iter(papers)));
            let mut what_if = WhatIf::either(side, false, &format!("one more {thing}"), edit);
            // Players need both regions, which a scenario without any may have left out.
            for (side, house) in houses.iter().filter(|(_, house)| !house.changes("region")) {
                what_if.edits.push(Edit::set(house, "region", Value::Text(region(side))));
            }
            what_if.priced_by(price(source)).within_reach()
        },
    )
}
