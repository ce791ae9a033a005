//! Exact odds for one side's players, whose presence both sways the result and puts them at risk.

use super::turnout;
use crate::banners::outcomes::SideOutcomes;
use crate::banners::plan::Plan;
use crate::banners::rules::Post;
use crate::dice::exact::{self, add_event, add_scaled, mark_certainty};
use crate::metric::Side;

/// The chances of each result for a side.
#[derive(Clone, Copy, Default)]
pub(super) struct Fortunes {
    pub(super) won: f64,
    pub(super) drew: f64,
    pub(super) lost: f64,
}

/// Fills in a side's players and deaths. `fortunes` is by its lords, then its infiltrators.
pub(super) fn decide(
    plan: &Plan,
    side: Side,
    fortunes: &[Vec<Fortunes>],
    outcomes: &mut SideOutcomes<f64>,
) {
    let (own, enemy) = (&plan.houses[side], &plan.houses[side.enemy()]);
    for (place, (player, fates)) in own.players.iter().zip(&mut outcomes.players).enumerate() {
        let Fortunes { won, drew, lost } = given_that_one_travels(plan, side, place, fortunes);
        let [dead, captured, released, unharmed] = if player.post == Post::Infiltrator {
            let lives = enemy.executes.against();
            let stays = drew + lost + won * own.releases.against();
            [enemy.executes.get(), lives * stays, lives * won * own.releases.get(), 0.0]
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
        *fates = [dead, captured, released].map(|chance| travels * chance);
        mark_certainty(
            fates.iter_mut().chain([&mut (player.chance.against() + travels * unharmed)]),
        );
    }
    count_deaths(plan, side, fortunes, &mut outcomes.deaths);
}

fn given_that_one_travels(
    plan: &Plan,
    side: Side,
    traveller: usize,
    fortunes: &[Vec<Fortunes>],
) -> Fortunes {
    let turnout = |post| {
        let players =
            plan.houses[side].players.iter().enumerate().filter(|(_, player)| player.post == post);
        exact::events(
            players
                .map(|(place, player)| if place == traveller { 1.0 } else { player.chance.get() }),
        )
    };
    let infiltrators = turnout(Post::Infiltrator);
    let mut given = Fortunes::default();
    for (lords_chance, fortunes) in turnout(Post::Lord).iter().zip(fortunes) {
        for (chance, fortunes) in infiltrators.iter().zip(fortunes) {
            given.won += lords_chance * chance * fortunes.won;
            given.drew += lords_chance * chance * fortunes.drew;
            given.lost += lords_chance * chance * fortunes.lost;
        }
    }
    given
}

fn count_deaths(plan: &Plan, side: Side, fortunes: &[Vec<Fortunes>], deaths: &mut [f64]) {
    let enemy = &plan.houses[side.enemy()];
    let lords = turnout(plan, side, Post::Lord);
    let followers = plan.houses[side].chances(Post::Follower);
    let followers_killed = exact::events(followers.map(|chance| chance.get() * enemy.kills.get()));
    let mut executed = vec![1.0];
    for (infiltrators, chance) in turnout(plan, side, Post::Infiltrator).into_iter().enumerate() {
        let mut killed = vec![0.0; lords.len() + followers_killed.len() - 1];
        let mut killed_if_lost = followers_killed.clone();
        for (lords_chance, fortunes) in lords.iter().zip(fortunes) {
            let Fortunes { won, drew, lost } = fortunes[infiltrators];
            killed[0] += lords_chance * (won + drew);
            add_scaled(&mut killed, &killed_if_lost, lords_chance * lost);
            add_event(&mut killed_if_lost, enemy.kills.get());
        }
        add_scaled(deaths, &exact::sum(&killed, &executed), chance);
        add_event(&mut executed, enemy.executes.get());
    }
    mark_certainty(deaths);
}
