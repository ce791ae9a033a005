//! Keys that are legal but can have no effect, and regions that look misspelt.

use crate::dice::Chance;
use crate::games::Doubt;
use crate::games::banners::rules::check::Territory;
use crate::games::banners::rules::scoring::Post;
use crate::metric::{BySide, Side};
use crate::setting::{Value, View};
use crate::text::path::Name;
use crate::text::spelling::{excerpt, fold, nearest};
use crate::text::words::Word;

pub(crate) fn find(scenario: &View) -> Vec<Doubt> {
    let sides = BySide::new(|side| scenario.table(side.word()));
    let territories = BySide::new(|side| Territory::read(&sides[side]));
    let mut doubts = Vec::new();
    for side in Side::BOTH {
        let (own, enemy) = (&sides[side], &sides[side.enemy()]);
        let mut posts = Vec::new();
        for (_, player) in own.table("players").entries() {
            let post = territories[side].post(&player, &territories[side.enemy()]);
            doubts.extend(near_misses(&player, &territories));
            doubts.extend(idle_player(&player, post));
            posts.push(post);
        }
        if !posts.iter().any(|post| matches!(post, Post::Lord | Post::Follower)) {
            let because = format!("no {side} player is present");
            doubts.extend(
                ["kills", "frees"].iter().filter_map(|key| Doubt::if_set(enemy, key, &because)),
            );
        } else if !enemy.get::<Chance>("kills").can_fail() {
            doubts.extend(Doubt::if_set(enemy, "frees", "everyone is killed first"));
        }
        if !posts.contains(&Post::Infiltrator) {
            let because = format!("the {side} has no infiltrator");
            doubts.extend(Doubt::if_set(enemy, "executes", &because));
            doubts.extend(Doubt::if_set(own, "releases", &because));
        }
    }
    if [Value::Text("defender".into()), Value::Number(0.0)].contains(&scenario.get("initiative")) {
        let because = "the defender has the initiative anyway";
        doubts.extend(Doubt::if_set(&sides[Side::Defender], "forewarned", because));
    }
    doubts
}

fn near_misses(player: &View, territories: &BySide<Territory>) -> Vec<Doubt> {
    let near_miss = |region: &Name| {
        if territories.0.iter().any(|territory| territory.holds(&fold(region))) {
            return None;
        }
        let meant = nearest(region, territories.0.iter().flat_map(Territory::names))?;
        let problem = player.problem("travel", format!("{} is on neither side", excerpt(region)));
        Some(Doubt::Slip(problem.help(format!("did you mean {}?", excerpt(meant)))))
    };
    player.get::<Vec<Name>>("travel").iter().filter_map(near_miss).collect()
}

fn idle_player(player: &View, post: Post) -> Option<Doubt> {
    match post {
        Post::Elsewhere => Some(Doubt::Idle(
            player
                .problem(
                    "travel",
                    "no effect: these papers put the player in no part of the conflict",
                )
                .help("list their own side's `region`, or any of the enemy's regions"),
        )),
        Post::Infiltrator => Doubt::if_set(player, "lord", "an infiltrator is never a Banner Lord"),
        Post::Lord | Post::Follower => None,
    }
}
