//! Exact odds for one side's players, whose presence both sways the result and puts them at risk.

use super::turnout;
use crate::dice::exact::{self, add_event, add_scaled, mark_certainty};
use crate::games::banners::rules::plan::{Plan, Player};
use crate::games::banners::rules::scoring::Post;
use crate::metric::Side;

/// The chances of each result for a side.
#[derive(Clone, Copy, Default)]
pub(super) struct ResultChances {
    pub(super) won: f64,
    pub(super) drew: f64,
    pub(super) lost: f64,
}

impl ResultChances {
    fn total(self) -> f64 {
        self.won + self.drew + self.lost
    }
}

/// Each of a side's players' chances, by [`Fate`](crate::metric::Fate). `results` is by the side's
/// lords, then its infiltrators. It may leave results out, and the chances are then given the rest.
pub(super) fn players(plan: &Plan, side: Side, results: &[Vec<ResultChances>]) -> Vec<[f64; 3]> {
    let (own, enemy) = (&plan.houses[side], &plan.houses[side.enemy()]);
    let fates = |(place, player): (usize, &Player)| {
        let there = given_travel(plan, side, place, true, results);
        let ResultChances { won, drew, lost } = there;
        let [dead, captured, released, unharmed] = if player.post == Post::Infiltrator {
            let lives = enemy.executes.against();
            let stays = drew + lost + won * own.releases.against();
            [
                there.total() * enemy.executes.get(),
                lives * stays,
                lives * won * own.releases.get(),
                0.0,
            ]
        } else {
            let lives = lost * enemy.kills.against();
            [
                lost * enemy.kills.get(),
                lives * enemy.frees.against(),
                lives * enemy.frees.get(),
                won + drew,
            ]
        };
        let travels = player.chance.get();
        let absent =
            player.chance.against() * given_travel(plan, side, place, false, results).total();
        let all = travels * there.total() + absent;
        let mut fates = [dead, captured, released].map(|chance| travels * chance / all);
        mark_certainty(fates.iter_mut().chain([&mut ((absent + travels * unharmed) / all)]));
        fates
    };
    own.players.iter().enumerate().map(fates).collect()
}

/// A side's results once it is known whether one of its players travels.
fn given_travel(
    plan: &Plan,
    side: Side,
    known: usize,
    travels: bool,
    results: &[Vec<ResultChances>],
) -> ResultChances {
    let turnout = |post| {
        let players =
            plan.houses[side].players.iter().enumerate().filter(|(_, player)| player.post == post);
        exact::events(players.map(|(place, player)| {
            if place == known { f64::from(travels) } else { player.chance.get() }
        }))
    };
    let infiltrators = turnout(Post::Infiltrator);
    let mut given = ResultChances::default();
    for (lords_chance, results) in turnout(Post::Lord).iter().zip(results) {
        for (chance, results) in infiltrators.iter().zip(results) {
            given.won += lords_chance * chance * results.won;
            given.drew += lords_chance * chance * results.drew;
            given.lost += lords_chance * chance * results.lost;
        }
    }
    given
}

pub(super) fn count_deaths(
    plan: &Plan,
    side: Side,
    results: &[Vec<ResultChances>],
    deaths: &mut [f64],
) {
    let enemy = &plan.houses[side.enemy()];
    let lords = turnout(plan, side, Post::Lord);
    let followers = plan.houses[side].chances(Post::Follower);
    let followers_killed = exact::events(followers.map(|chance| chance.get() * enemy.kills.get()));
    let mut executed = vec![1.0];
    for (infiltrators, chance) in turnout(plan, side, Post::Infiltrator).into_iter().enumerate() {
        let mut killed = vec![0.0; lords.len() + followers_killed.len() - 1];
        let mut killed_if_lost = followers_killed.clone();
        for (lords_chance, results) in lords.iter().zip(results) {
            let ResultChances { won, drew, lost } = results[infiltrators];
            killed[0] += lords_chance * (won + drew);
            add_scaled(&mut killed, &killed_if_lost, lords_chance * lost);
            add_event(&mut killed_if_lost, enemy.kills.get());
        }
        add_scaled(deaths, &exact::sum(&killed, &executed), chance);
        add_event(&mut executed, enemy.executes.get());
    }
    mark_certainty(deaths);
}
