//! One cell's odds, arranged for people. The terminal, the report and the page all draw its
//! [`layout`], so that they cannot disagree on what is shown, or on its rounding.

mod figure;
mod headline;
pub(crate) mod json;
pub(crate) mod layout;
mod side;
mod spread;
pub(crate) mod terminal;
mod timeline;

use serde::Serialize;

use super::method;
use super::table::Table;
use crate::engine::Odds;
use crate::metric::{BySide, Estimate, Metric, Side};
use crate::scenario::Cell;
use crate::setting::{Key, Role};
use crate::text::path::Path;
use crate::text::words::heading;
pub(crate) use figure::{Figure, Share};
use figure::{select, shares, total};
use layout::Block;
pub(crate) use side::SideOutlook;
pub(crate) use spread::Spread;
pub(crate) use timeline::{Timeline, TimelineRow};

/// The most rows of VP margins on each side of a level score.
const MARGIN_ROWS: usize = 8;

/// Gives the chance of any metric that is defined.
type ChanceOf<'a> = &'a dyn Fn(&Metric) -> Option<Estimate>;

/// Names in it are raw: each format makes them harmless in its own way.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Outlook {
    /// Who is favoured and by how much, in a sentence. In a war, it is about the war.
    pub(crate) headline: String,
    /// In a war, this and `refought` are about the first battle.
    pub(crate) battle: Contest,
    /// The chance that the battle is begun again, if the game has refights.
    pub(crate) refought: Option<Figure>,
    /// How often it is begun again. Empty if it never is.
    #[serde(skip)]
    refights: Vec<Share>,
    pub(crate) war: Option<WarOdds>,
    /// The attacker's VP less the defender's, rising. Empty in a clash.
    pub(crate) margins: Vec<Margin>,
    /// What follows who wins in the end and belongs to neither side, laid out: the war, and then the
    /// first battle. A war's timeline is not among them.
    pub(crate) blocks: Vec<Block>,
    /// What hangs on the unknowns, with which `blocks` begins.
    #[serde(skip)]
    spread: Vec<Block>,
    /// The attacker's, then the defender's.
    pub(crate) sides: [SideOutlook; 2],
    /// Every reading of the rules that is in force.
    pub(crate) readings: Vec<Reading>,
    /// How the odds were found, in a sentence.
    pub(crate) method: String,
}

/// Who wins.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Contest {
    pub(crate) attacker: Figure,
    pub(crate) defender: Figure,
    /// A draw, or an undecided war.
    pub(crate) neither: Share,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct WarOdds {
    pub(crate) result: Contest,
    /// How many battles it lasts.
    pub(crate) lengths: Vec<Share>,
    /// A row for each battle that can be fought.
    pub(crate) timeline: Vec<TimelineRow>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Margin {
    #[serde(flatten)]
    pub(crate) share: Share,
    /// The sign of the margin: 1 where the attacker is ahead.
    pub(crate) lead: i32,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Reading {
    pub(crate) path: String,
    pub(crate) label: String,
    pub(crate) value: String,
    pub(crate) help: &'static str,
    /// Whether even a brief account names it: it is not the default, or much hangs on it.
    pub(crate) notable: bool,
}

impl Outlook {
    /// Risks given a win or a loss are there only for odds from `Evaluator::odds_with_risks`.
    pub(crate) fn of(odds: &Odds) -> Self {
        let BySide([attacker, defender]) = odds.cell.battle.sheets();
        let sides = [
            SideOutlook::new(odds, Side::Attacker, attacker),
            SideOutlook::new(odds, Side::Defender, defender),
        ];
        let chance = |metric: &Metric| odds.estimate(metric);
        let battle = Contest::of_battle(&chance);
        let war = Contest::of_war(&chance).map(|result| WarOdds {
            result,
            lengths: lengths(odds),
            timeline: Timeline::of(odds.rows()).rows(),
        });
        let again = select(odds, |metric| matches!(metric, Metric::Refights(1..)).then_some(()));
        let is_mixed = odds.cell.battle.cases().is_some();
        let sums = if is_mixed { " Each side's sums are those of the likeliest case." } else { "" };
        let outlook = Self {
            headline: headline::write(&battle, war.as_ref(), &sides),
            battle,
            refought: total(&again).map(Figure::from),
            refights: refights(odds),
            war,
            blocks: Vec::new(),
            spread: Vec::new(),
            margins: margins(odds),
            sides,
            readings: readings(&odds.cell),
            method: method::of_odds(odds) + sums,
        };
        Self { blocks: [layout::war(&outlook), layout::battle(&outlook)].concat(), ..outlook }
    }

    /// With what hangs on the unknowns as its first blocks, if anything is unknown.
    #[must_use]
    pub(crate) fn with_spread(mut self, spread: Option<&Spread>) -> Self {
        self.spread = spread.into_iter().flat_map(Spread::blocks).collect();
        self.blocks.splice(0..0, self.spread.iter().cloned());
        self
    }

    /// What hangs on the unknowns, and the troops that a war leaves, for a document.
    pub(crate) fn tables(&self) -> Vec<Table> {
        let troops = |side: &SideOutlook| {
            let title = format!("Troops left: {}", side.name);
            layout::distribution(&title, layout::neutral(&side.troops_left))
        };
        let troops = self.sides.iter().filter_map(troops);
        self.spread.iter().cloned().chain(troops).map(|block| block.to_table()).collect()
    }

    /// Who wins in the end, and what follows "wins" in saying so.
    pub(crate) fn final_contest(&self) -> (&Contest, &'static str) {
        self.war.as_ref().map_or((&self.battle, ""), |war| (&war.result, " the war"))
    }
}

impl Contest {
    /// The result of the war or, with none, of the battle.
    pub(crate) fn in_the_end(chance: ChanceOf) -> Self {
        Self::of_war(chance).unwrap_or_else(|| Self::of_battle(chance))
    }

    /// In a war, the first.
    fn of_battle(chance: ChanceOf) -> Self {
        Self::new(chance, Metric::Win, &Metric::Draw, "Draw").expect("every battle has a result")
    }

    fn of_war(chance: ChanceOf) -> Option<Self> {
        Self::new(chance, Metric::WarWin, &Metric::WarUndecided, "Undecided")
    }

    /// [`Self::neither`], unless that never happens and so is not worth a line.
    pub(crate) fn possible_neither(&self) -> Option<&Share> {
        Some(&self.neither).filter(|neither| neither.chance.probability > 0.0)
    }

    fn new(
        chance: ChanceOf,
        win: fn(Side) -> Metric,
        neither: &Metric,
        label: &str,
    ) -> Option<Self> {
        let [attacker, defender] = Side::BOTH.map(|side| chance(&win(side)));
        Self::of_ends([attacker?, defender?, chance(neither)?], label)
    }

    /// From each side's win and then neither's, given that one of the three happens.
    fn of_ends(ends: [Estimate; 3], neither: &str) -> Option<Self> {
        let ends = ends.map(|end| (neither.into(), end));
        let [attacker, defender, neither] = shares(&ends).try_into().ok()?;
        Some(Self { attacker: attacker.chance, defender: defender.chance, neither })
    }
}

/// The notable readings in words, a short sentence each.
pub(crate) fn readings_in_brief(readings: &[Reading]) -> String {
    let sentence =
        |Reading { label, value, .. }: &Reading| format!("{label}: {}.", value.replace('_', " "));
    notable(readings, sentence).join(" ")
}

/// The same as `--set` takes them, for a terminal.
pub(crate) fn readings_as_settings(readings: &[Reading]) -> String {
    let settings = notable(readings, |Reading { path, value, .. }| format!("{path} = {value}"));
    format!("Readings: {}.", settings.join(", "))
}

fn notable(readings: &[Reading], show: impl Fn(&Reading) -> String) -> Vec<String> {
    readings.iter().filter(|reading| reading.notable).map(show).collect()
}

/// Every reading in force in a cell.
pub(crate) fn readings(cell: &Cell) -> Vec<Reading> {
    fn gather(cell: &Cell, table: &Key, path: &Path, found: &mut Vec<Reading>) {
        for key in table.keys() {
            let path = path.join(key.name.clone());
            gather(cell, key, &path, found);
            let value = (key.role == Role::Reading).then(|| cell.get_known(&path)).flatten();
            found.extend(value.map(|value| Reading {
                path: path.to_string(),
                label: heading(&key.label),
                notable: matches!(&*key.name, "damage" | "tie")
                    || key.default.as_ref() != Some(&value),
                value: value.to_string(),
                help: key.help,
            }));
        }
    }
    let mut found = Vec::new();
    gather(cell, cell.keys(), &Path::default(), &mut found);
    found
}

/// None, one, two, and then any more together.
fn refights(odds: &Odds) -> Vec<Share> {
    let more = Metric::Refights(3).or_more().map(|more| ("3 or more".into(), more));
    let counts = (0..3).map(|count| (count.to_string(), Metric::Refights(count))).chain(more);
    let mut rows: Vec<_> =
        counts.filter_map(|(label, metric)| Some((label, odds.estimate(&metric)?))).collect();
    rows.retain(|(_, chance)| chance.probability() > 0.0);
    if rows.iter().any(|(label, _)| label != "0") { shares(&rows) } else { Vec::new() }
}

fn lengths(odds: &Odds) -> Vec<Share> {
    let lengths = select(odds, |metric| match *metric {
        Metric::WarLength(battles @ 1..) => Some(i64::from(battles)),
        _ => None,
    });
    shares(&figure::banded(&lengths, 10, |battles| battles.to_string()))
}

fn margins(odds: &Odds) -> Vec<Margin> {
    let margins = select(odds, |metric| match *metric {
        Metric::Margin(margin) => Some(i64::from(margin)),
        _ => None,
    });
    let signed = |margin| if margin == 0 { "0".into() } else { format!("{margin:+}") };
    let (leads, rows): (Vec<i32>, Vec<(String, Estimate)>) = margins
        .chunk_by(|a, b| a.0.signum() == b.0.signum())
        .flat_map(|alike| {
            let lead = alike[0].0.signum() as i32;
            figure::banded(alike, MARGIN_ROWS, signed).into_iter().map(move |row| (lead, row))
        })
        .unzip();
    shares(&rows).into_iter().zip(leads).map(|(share, lead)| Margin { share, lead }).collect()
}
