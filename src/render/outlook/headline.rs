//! The odds in one sentence.

use super::{Contest, SideOutlook, WarOdds};

/// Names may be singular or plural, so none is ever the subject of a verb.
pub(super) fn write(battle: &Contest, war: Option<&WarOdds>, sides: &[SideOutlook; 2]) -> String {
    let (contest, stake) = war.map_or((battle, ""), |war| (&war.result, " in the war"));
    let mut rivals = [(&sides[0], &contest.attacker), (&sides[1], &contest.defender)];
    rivals.sort_by(|a, b| b.1.probability.total_cmp(&a.1.probability));
    let [(favourite, best), (outsider, worst)] = rivals;
    let (favourite, outsider) = (mid_sentence(favourite), mid_sentence(outsider));

    if let Some(neither) = contest.possible_neither()
        && neither.chance.probability > best.probability
    {
        let end = if war.is_some() { "an undecided war" } else { "a draw" };
        return match worst.probability + best.probability {
            0.0 => format!("The end is {end}: {}.", neither.chance.bare()),
            _ => format!(
                "The likeliest end is {end}, at {}, and then a win for {favourite}, at {}.",
                neither.chance.bare(),
                best.bare()
            ),
        };
    }
    if worst.probability == 0.0 {
        return format!(
            "A win{stake} for {favourite}: {}. For {outsider}: {}.",
            best.bare(),
            worst.bare()
        );
    }
    let odds = format!("{} to {}", best.bare(), worst.bare());
    let degree = match best.probability - worst.probability {
        ..0.05 => {
            return format!(
                "The odds{stake} are about even: {} to {}.",
                contest.attacker.bare(),
                contest.defender.bare()
            );
        }
        ..0.2 => "slightly favour",
        ..0.5 => "favour",
        ..0.9 => "strongly favour",
        _ => "overwhelmingly favour",
    };
    format!("The odds{stake} {degree} {favourite}, {odds}.")
}

fn mid_sentence(side: &SideOutlook) -> String {
    match side.name.strip_prefix("The ") {
        Some(rest) => format!("the {rest}"),
        None if side.name.eq_ignore_ascii_case(side.side) => format!("the {}", side.side),
        None => side.name.clone(),
    }
}
