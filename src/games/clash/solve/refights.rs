//! Follows a battle through its refights to its last roll.
//!
//! A roll's odds depend on the links, on who holds the field and on each side's fit dragons: its
//! *setting*. The only results that lead to another roll are the two Superficial defeats. So the
//! walk over refights needs just those, and adds up how much chance passes through each setting;
//! every worse defeat is then read off once, from the sum of all the rolls made.

use std::cell::OnceCell;

use super::rally;
use super::rolls::{Roll, Rolls};
use crate::dice::exact::add_scaled;
use crate::games::clash::rules::outcomes::Outcomes;
use crate::games::clash::rules::plan::Plan;
use crate::metric::{BySide, Side, Tier};
use crate::text::words::Word;

const A: Side = Side::Attacker;
const D: Side = Side::Defender;

/// The chances of a Superficial defeat for the attacker, of one for the defender, and of all else.
type Results = [f64; 3];
const OTHER: usize = 2;

/// Who won the last roll: nobody yet, or a side.
const VICTORS: [Option<Side>; 3] = [None, Some(A), Some(D)];

/// Fills in the tiers, rallies, draw, refights and wounded dragons. Returns the chance that each
/// side suffers a Mortal defeat with each number of lives to spare, up to every NPC's.
pub(super) fn play_out(
    plan: &Plan,
    rolls: &BySide<Rolls>,
    outcomes: &mut Outcomes<f64>,
) -> BySide<Vec<f64>> {
    let mut walk = Walk::new(plan, rolls);
    let mut all_rolls = vec![vec![0.0; rolls[A].length]; rolls[D].length];
    for (place, links) in rolls[D].links.iter().enumerate() {
        let stands: Vec<_> = (0..2 * walk.fits[D]).map(|_| OnceCell::new()).collect();
        let mut met = vec![vec![0.0; rolls[A].length]; stands.len()];
        for (own_place, own_links) in rolls[A].links.iter().enumerate() {
            let pair = Pair { links: BySide([own_place, place]), stands: &stands };
            walk.follow(&pair, own_links.chance * links.chance, &mut met, outcomes);
        }
        for (stand, attacks) in stands.iter().zip(&met) {
            let defences = stand.get().into_iter().flat_map(|stand: &Stand| &stand.roll.successes);
            for (row, &chance) in all_rolls.iter_mut().zip(defences) {
                add_scaled(row, attacks, chance);
            }
        }
    }
    worse_defeats(plan, &all_rolls, outcomes)
}

/// One of the defender's rolls, summed against each attack in advance.
struct Stand<'a> {
    roll: &'a Roll,
    /// By the defender's wounded dragons, then the attacker's successes.
    results: Vec<Vec<Results>>,
}

/// One outcome of both sides' links.
struct Pair<'a, 'b> {
    links: BySide<usize>,
    /// By whether the defender has the field, then its fit dragons.
    stands: &'b [OnceCell<Stand<'a>>],
}

#[derive(Clone, Copy)]
struct Setting {
    victor: Option<Side>,
    fit: BySide<usize>,
}

/// What is known of one setting under one [`Pair`].
struct Meeting {
    /// For each number of wounded dragons on each side, the fit ones left and the roll's results.
    by_wounds: Vec<(usize, Results)>,
    results: Results,
    /// The chance that has passed through it, by whether each side had a refight left.
    visits: [[f64; 2]; 2],
}

struct Walk<'a> {
    plan: &'a Plan,
    rolls: &'a BySide<Rolls<'a>>,
    /// How many numbers of fit dragons each side can have.
    fits: BySide<usize>,
    /// The place in [`Results`] of each pair of successes, the defender's first.
    kinds: Vec<Vec<u8>>,
    /// The chances to pass and fail the rally after a Superficial defeat.
    rallies: BySide<(f64, f64)>,
    /// The chance of reaching each setting, by the refights that each side has used.
    reached: Vec<f64>,
}

impl<'a> Walk<'a> {
    fn new(plan: &'a Plan, rolls: &'a BySide<Rolls<'a>>) -> Self {
        let kind = |attack: usize, defence: usize| {
            let defeat = plan.defeat(BySide([attack as u32, defence as u32]));
            defeat
                .filter(|defeat| defeat.tier == Tier::Superficial)
                .map_or(OTHER as u8, |d| d.loser as u8)
        };
        let row = |defence| (0..rolls[A].length).map(|attack| kind(attack, defence)).collect();
        Self {
            plan,
            rolls,
            fits: BySide::new(|side| plan.hosts[side].dragons as usize + 1),
            kinds: (0..rolls[D].length).map(row).collect(),
            rallies: BySide::new(|side| rally(plan, side, Tier::Superficial)),
            reached: Vec::new(),
        }
    }

    /// Walks one pair of links, and adds its attacks to what each of the defender's stands has `met`.
    fn follow(
        &mut self,
        pair: &Pair<'a, '_>,
        chance: f64,
        met: &mut [Vec<f64>],
        outcomes: &mut Outcomes<f64>,
    ) {
        let turns = self.plan.rules.refights as usize + 1;
        let flights = self.fits[A] * self.fits[D];
        let settings = VICTORS.len() * flights;
        let mut meetings: Vec<Option<Meeting>> = (0..settings).map(|_| None).collect();
        self.reached.clear();
        self.reached.resize(turns * turns * settings, 0.0);
        self.reached[flights - 1] = chance;
        // A refight only ever leads to a later entry, so one pass in order sees them all complete.
        for entry in 0..self.reached.len() {
            let chance = self.reached[entry];
            if chance == 0.0 {
                continue;
            }
            let (turn, setting) = (entry / settings, entry % settings);
            let used = BySide([turn / turns, turn % turns]);
            let can_refight = BySide::new(|side| used[side] + 1 < turns);
            let meeting =
                meetings[setting].get_or_insert_with(|| self.meet(pair, self.setting(setting)));
            meeting.visits[usize::from(can_refight[A])][usize::from(can_refight[D])] += chance;
            outcomes.refights[used[A] + used[D]] +=
                chance * self.ends(meeting.results, can_refight);
            for (loser, next_turn, victor) in [(A, turn + turns, 2), (D, turn + 1, 1)] {
                if can_refight[loser] {
                    let next = &mut self.reached[next_turn * settings + victor * flights..];
                    let rallied = chance * self.rallies[loser].0;
                    for (fit, results) in &meeting.by_wounds {
                        next[*fit] += rallied * results[loser as usize];
                    }
                }
            }
        }
        for (place, meeting) in meetings.iter().enumerate() {
            if let Some(meeting) = meeting {
                let (attack, stand) = self.sides(pair, self.setting(place));
                add_scaled(
                    &mut met[stand],
                    &attack.successes,
                    meeting.visits.as_flattened().iter().sum(),
                );
                self.count_endings(meeting, outcomes);
            }
        }
    }

    fn setting(&self, place: usize) -> Setting {
        let (rest, defenders) = (place / self.fits[D], place % self.fits[D]);
        Setting {
            victor: VICTORS[rest / self.fits[A]],
            fit: BySide([rest % self.fits[A], defenders]),
        }
    }

    fn has_field(&self, side: Side, setting: Setting) -> bool {
        self.plan.rules.has_field(side, self.plan.footing(1, side).choice_of_field, setting.victor)
    }

    fn roll(&self, side: Side, pair: &Pair, setting: Setting) -> &'a Roll {
        self.rolls[side].roll(pair.links[side], self.has_field(side, setting), setting.fit[side])
    }

    /// The attacker's roll in a setting, and the place of the defender's stand.
    fn sides(&self, pair: &Pair, setting: Setting) -> (&'a Roll, usize) {
        let stand = usize::from(self.has_field(D, setting)) * self.fits[D] + setting.fit[D];
        (self.roll(A, pair, setting), stand)
    }

    fn stand(&self, roll: &'a Roll) -> Stand<'a> {
        let against_each_attack = |defences: &Vec<f64>| {
            let mut results = vec![Results::default(); self.rolls[A].length];
            for (kinds, chance) in self.kinds.iter().zip(defences) {
                for (results, &kind) in results.iter_mut().zip(kinds) {
                    results[usize::from(kind)] += chance;
                }
            }
            results
        };
        Stand { roll, results: roll.by_wounds.iter().map(against_each_attack).collect() }
    }

    fn meet(&self, pair: &Pair<'a, '_>, setting: Setting) -> Meeting {
        let (attack, stand) = self.sides(pair, setting);
        let stand = pair.stands[stand].get_or_init(|| self.stand(self.roll(D, pair, setting)));
        let mut meeting =
            Meeting { by_wounds: Vec::new(), results: [0.0; 3], visits: [[0.0; 2]; 2] };
        for (attackers_wounded, attacks) in attack.by_wounds.iter().enumerate() {
            for (defenders_wounded, against) in stand.results.iter().enumerate() {
                let mut results = Results::default();
                for (&chance, against) in attacks.iter().zip(against) {
                    add_scaled(&mut results, against, chance);
                }
                add_scaled(&mut meeting.results, &results, 1.0);
                let fit = (setting.fit[A] - attackers_wounded) * self.fits[D] + setting.fit[D]
                    - defenders_wounded;
                meeting.by_wounds.push((fit, results));
            }
        }
        meeting
    }

    /// The chance that a roll with these results is the battle's last.
    fn ends(&self, results: Results, can_refight: BySide<bool>) -> f64 {
        let stays_beaten = |side: Side| if can_refight[side] { self.rallies[side].1 } else { 1.0 };
        results[OTHER]
            + results[A as usize] * stays_beaten(A)
            + results[D as usize] * stays_beaten(D)
    }

    /// Counts the dragons and Superficial defeats of the battles that end in one setting.
    fn count_endings(&self, meeting: &Meeting, outcomes: &mut Outcomes<f64>) {
        for can_refight in [[false, false], [false, true], [true, false], [true, true]].map(BySide)
        {
            let visits = meeting.visits[usize::from(can_refight[A])][usize::from(can_refight[D])];
            for &(fit, results) in meeting.by_wounds.iter().filter(|_| visits > 0.0) {
                let (chance, fit) =
                    (visits * self.ends(results, can_refight), self.setting(fit).fit);
                for side in Side::BOTH {
                    outcomes.sides[side].dragons_wounded[self.fits[side] - 1 - fit[side]] += chance;
                }
            }
            for side in Side::BOTH {
                let (beaten, (passes, fails)) =
                    (visits * meeting.results[side as usize], self.rallies[side]);
                let rallied = if can_refight[side] { 0.0 } else { beaten * passes };
                let own = &mut outcomes.sides[side];
                own.rallied += rallied;
                own.scattered += beaten * fails;
                own.tiers[Tier::Superficial as usize] += rallied + beaten * fails;
            }
        }
    }
}

/// Reads the draws and the defeats above Superficial, all of which end a battle, off `all_rolls`.
fn worse_defeats(
    plan: &Plan,
    all_rolls: &[Vec<f64>],
    outcomes: &mut Outcomes<f64>,
) -> BySide<Vec<f64>> {
    let npcs = plan.hosts[A].npcs + plan.hosts[D].npcs;
    let mut lives_to_spare = BySide::new(|_| vec![0.0; npcs + 1]);
    for (defence, row) in (0..).zip(all_rolls) {
        for (attack, &chance) in (0..).zip(row) {
            match plan.defeat(BySide([attack, defence])) {
                None => outcomes.draw += chance,
                Some(defeat) if defeat.tier == Tier::Superficial => {}
                Some(defeat) => {
                    outcomes.sides[defeat.loser].tiers[defeat.tier as usize] += chance;
                    if defeat.tier == Tier::Mortal {
                        lives_to_spare[defeat.loser][npcs.min(defeat.lives_to_spare as usize)] +=
                            chance;
                    }
                }
            }
        }
    }
    for side in Side::BOTH {
        let own = &mut outcomes.sides[side];
        for &tier in &Tier::ALL[1..] {
            let (passes, fails) = rally(plan, side, tier);
            own.rallied += own.tiers[tier as usize] * passes;
            own.scattered += own.tiers[tier as usize] * fails;
        }
    }
    lives_to_spare
}
