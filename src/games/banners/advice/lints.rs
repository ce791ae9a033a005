//! Keys that are legal but can have no effect.

use crate::dice::Chance;
use crate::games::banners::Conflict;
use crate::games::banners::rules::check::Territory;
use crate::games::banners::rules::scoring::Post;
use crate::games::{Lint, modifier};
use crate::metric::{BySide, Side};
use crate::setting::{Problem, Value, View};
use crate::text::path::Name;
use crate::text::words::Word;

pub(crate) fn find(scenario: &View) -> Vec<Lint> {
    let sides = BySide::new(|side| scenario.table(side.word()));
    let territories = BySide::new(|side| Territory::read(&sides[side]));
    let (mut lints, mut all_posts) = (Vec::new(), BySide::new(|_| Vec::new()));
    for side in Side::BOTH {
        let (own, enemy) = (&sides[side], &sides[side.enemy()]);
        let posts = &mut all_posts[side];
        for (_, player) in own.table("players").entries() {
            let post = territories[side].post(&player, &territories[side.enemy()]);
            lints.extend(idle_player(&player, post));
            posts.push(post);
        }
        if !posts.iter().any(|post| matches!(post, Post::Lord | Post::Follower)) {
            let because = format!("no {side} player is present");
            lints.extend(
                ["kills", "frees"].iter().filter_map(|key| Lint::if_set(enemy, key, &because)),
            );
        } else if !enemy.get::<Chance>("kills").can_fail() {
            lints.extend(Lint::if_set(enemy, "frees", "everyone is killed first"));
        }
        if !posts.contains(&Post::Infiltrator) {
            let because = format!("the {side} has no infiltrator");
            lints.extend(Lint::if_set(enemy, "executes", &because));
            lints.extend(Lint::if_set(own, "releases", &because));
        }
    }
    if [Value::Text("defender".into()), Value::Number(0.0)].contains(&scenario.get("initiative")) {
        let because = "the defender has the initiative anyway";
        lints.extend(Lint::if_set(&sides[Side::Defender], "forewarned", because));
    }
    lints.extend(idle_rules(scenario, &sides, &all_posts));
    lints.extend(Conflict::check(scenario).iter().flat_map(modifiers));
    lints
}

/// Modifiers that can never count, here or anywhere.
fn modifiers(Conflict { plan, .. }: &Conflict) -> Vec<Lint> {
    let bounds = plan.bounds();
    let held = Side::BOTH.map(|own| {
        bounds.times(own).map(move |(it, times)| (it.path(own), &it.trigger, times.most))
    });
    let held: Vec<_> = held.into_iter().flatten().collect();
    let triggers: Vec<_> = held.iter().map(|(path, trigger, _)| (path.clone(), *trigger)).collect();
    let mut lints = modifier::lints(&triggers, "victory points");
    for (index, (path, trigger, _)) in held.iter().enumerate() {
        let mut same = held.iter().enumerate().filter(|(_, (other, ..))| other == path);
        if same.all(|(other, &(.., most))| other >= index && most == 0)
            && trigger.conditions.never_hold(path).is_none()
        {
            let cause = format!("no effect: it {}", trigger.in_words().unwrap_or_default());
            lints.push(Lint::NoEffect(Problem::new(cause).at(path.clone())));
        }
    }
    lints
}

/// The rules that this conflict has nothing to apply to.
fn idle_rules(scenario: &View, sides: &BySide<View>, posts: &BySide<Vec<Post>>) -> Vec<Lint> {
    let rules = scenario.table("rules");
    let (vp, modifiers) = (rules.table("vp"), rules.table("modifiers"));
    let most = |post| {
        let count = |posts: &Vec<Post>| posts.iter().filter(|&&held| held == post).count();
        posts.0.iter().map(count).max().unwrap_or(0)
    };
    let is_nobodys = scenario.get::<Value>("initiative") == Value::Text("none".into())
        && !sides[Side::Defender].changes("forewarned");
    let idle = [
        (&rules, "lords", most(Post::Lord) < 2, "neither side has two Banner Lords"),
        (&vp, "lord", most(Post::Lord) == 0, "there is no Banner Lord"),
        (&vp, "infiltrator", most(Post::Infiltrator) == 0, "there is no infiltrator"),
        (&vp, "initiative", is_nobodys, "nobody has the initiative"),
    ];
    let unused = |&(key, _): &(&Name, View)| sides.0.iter().all(|side| !side.get::<bool>(key));
    let unused = modifiers.entries().filter(unused);
    let idle = idle
        .into_iter()
        .chain(unused.map(|(key, _)| (&modifiers, &**key, true, "neither side has it")));
    idle.filter(|&(_, _, is_idle, _)| is_idle)
        .filter_map(|(table, key, _, because)| Lint::if_set(table, key, because))
        .collect()
}

fn idle_player(player: &View, post: Post) -> Option<Lint> {
    match post {
        // Empty papers are how a player is said to stay at home.
        Post::Elsewhere if player.gives("travel") && !player.changes("travel") => None,
        Post::Elsewhere => Some(Lint::NoEffect(
            player
                .problem(
                    "travel",
                    "no effect: these papers put the player in no part of the conflict",
                )
                .help("list their own side's `region`, or any of the enemy's regions"),
        )),
        Post::Infiltrator => Lint::if_set(player, "lord", "an infiltrator is never a Banner Lord"),
        Post::Lord | Post::Follower => None,
    }
}
