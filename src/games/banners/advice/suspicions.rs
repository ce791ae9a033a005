//! Where the rules of a banner conflict tend to go wrong.

use crate::games::banners::Conflict;
use crate::games::banners::rules::keys::MAX_BANNERS;
use crate::games::banners::rules::plan::Plan;
use crate::games::banners::rules::scoring::multiples;
use crate::games::{Edit, Suspicion, Test};
use crate::metric::{BySide, Metric, Side};
use crate::setting::Value;
use crate::text::path::Path;
use crate::text::words::{Word, grouped, heading};

pub(crate) fn find(Conflict { plan, allies, .. }: &Conflict) -> Vec<Suspicion> {
    // With allies, no one count of a side's own banners completes a multiple.
    let alone = Side::BOTH.into_iter().filter(|&side| allies[side].is_empty());
    let hopeless = Side::BOTH.map(|side| Suspicion {
        subject: format!("A win for the {side}"),
        key: Path::of(&["rules", "vp", side.word()]),
        test: Test::Occurs(vec![Metric::Win(side)]),
    });
    hopeless.into_iter().chain(alone.filter_map(|side| cliff(plan, side))).collect()
}

/// The one banner that completes a side's next multiple, each side having its likeliest count.
fn cliff(plan: &Plan, side: Side) -> Option<Suspicion> {
    let likeliest = BySide::new(|side| {
        let counts = plan.houses[side].banners.0.iter();
        counts.max_by(|a, b| a.1.get().total_cmp(&b.1.get())).map_or(0, |&(banners, _)| banners)
    });
    let scores = |own: u32| {
        let mut banners = likeliest;
        banners[side] = own;
        plan.rules.multiple_vp * multiples(side, banners)
    };
    let held = likeliest[side];
    let enough = (held..=MAX_BANNERS).find(|&own| scores(own) > scores(held))?;
    let set = |banners: u32| {
        let path = Path::of(&[side.word(), "banners"]);
        vec![Edit { path, value: Some(Value::Whole(banners.into())) }]
    };
    let (from, to) = (grouped(enough - 1), grouped(enough));
    Some(Suspicion {
        subject: format!("{}, {from} to {to} banners", heading(side.word())),
        key: Path::of(&["rules", "vp", "multiple"]),
        test: Test::Step { side, below: set(enough - 1), above: set(enough) },
    })
}
