//! A battle played with the table's own dice. Nothing here knows a terminal or a file.

use std::fmt;

use serde::Serialize;

use super::Story;
use crate::metric::{BySide, Estimate, Metric, Side};
use crate::setting::{Problem, Settings};
use crate::text::spelling::{self, excerpt};

/// One battle or war in play: asks for each roll, and says what follows from it.
///
/// To undo an entry, begin again with the same seed and give those before it.
pub(crate) trait Playthrough {
    /// What must be rolled or chosen next. Absent once all is over.
    fn question(&self) -> Option<Question>;

    /// Answers the question. An entry that is refused changes nothing.
    fn enter(&mut self, entry: &Entry) -> Result<(), Problem>;

    /// The entries so far, with what each `roll` came to in its place. They replay with any seed.
    fn record(&self) -> &[Entry];

    /// What has happened so far. Its verdict is empty until all is over.
    fn story(&self) -> Story;

    /// The number of the battle under way or, once all is over, of the last.
    fn battle_number(&self) -> u32;

    /// How a battle ended, in a sentence, until something is entered for the next.
    fn battle_just_ended(&self) -> Option<&str>;

    /// Those who are dead, captured or fallen so far, a sentence each.
    fn casualties(&self) -> Vec<String>;

    /// `seed` is for whatever must be simulated.
    fn chances(&self, seed: u64) -> Chances;

    /// Turns the scenario's values into the survivors', and returns anything that a GM should
    /// know of them. Refused in the middle of a battle.
    fn carry_over(&self, settings: &mut Settings) -> Result<Vec<String>, Problem>;
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Question {
    #[cfg_attr(test, ts(type = "string"))]
    pub(crate) side: Side,
    /// `link`, `pool`, `units`, `spend`, `extra`, `coin`, `rally`, `bout`, `fight`, `fate`, `save` or
    /// `event`.
    pub(crate) kind: &'static str,
    /// The dice to roll, or for `spend` those that spending would bring.
    pub(crate) dice: Option<u32>,
    /// For `units`, how many share those dice equally. Their faces are given unit by unit.
    pub(crate) units: Option<u32>,
    pub(crate) ob: Option<u32>,
    /// Who rolls what, against what.
    pub(crate) prompt: String,
    pub(crate) takes: Takes,
    /// Whether each 6 adds a die.
    pub(crate) open_ended: bool,
}

/// The entries that answer a question. `roll` answers any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Takes {
    /// A count of successes, or the faces.
    Successes,
    Faces,
    /// The face of one die.
    Face,
    SpendOrKeep,
    WonOrLost,
    YesOrNo,
}

impl Takes {
    /// What to give, as a noun phrase.
    pub(crate) fn hint(self) -> &'static str {
        match self {
            Self::Successes => "the successes, the faces as in [6 4 1], or roll",
            Self::Faces => "the faces as in [6 4 1], or roll",
            Self::Face => "the face, or roll",
            Self::SpendOrKeep => "spend or keep",
            Self::WonOrLost => "won, lost or roll",
            Self::YesOrNo => "yes, no or roll",
        }
    }
}

/// The odds from some point of a game on. Later choices follow the habit.
#[derive(Clone, Debug)]
pub(crate) struct Chances {
    /// Every metric of the cell. As everywhere, those of a battle are about a war's first.
    pub(crate) metrics: Vec<MetricOdds>,
    /// Who wins the battle under way. Absent once all is over.
    pub(crate) battle: Option<BySide<Estimate>>,
    /// At a Fate point or a reroll, the asked side's chance to win in the end if it spends, and if
    /// it keeps.
    pub(crate) spend_or_keep: Option<[Estimate; 2]>,
}

#[derive(Clone, Debug)]
pub(crate) struct MetricOdds {
    pub(crate) metric: Metric,
    pub(crate) overall: Estimate,
    /// For a character's fate, its chance given each side's win, where that can happen.
    pub(crate) given: BySide<Option<Estimate>>,
}

impl Chances {
    pub(crate) fn of(&self, metric: &Metric) -> Option<Estimate> {
        self.metrics.iter().find(|row| row.metric == *metric).map(|row| row.overall)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    /// Successes before any penalty, or the face of a Die of Fate.
    Count(u32),
    Faces(Vec<u32>),
    Roll,
    Spend,
    Keep,
    Won,
    Lost,
    Yes,
    No,
}

impl Entry {
    const WORDS: [(&str, Self); 7] = [
        ("roll", Self::Roll),
        ("spend", Self::Spend),
        ("keep", Self::Keep),
        ("won", Self::Won),
        ("lost", Self::Lost),
        ("yes", Self::Yes),
        ("no", Self::No),
    ];

    /// The texts of some entries, as [`Self::joined`] writes them.
    pub(crate) fn split(text: &str) -> impl Iterator<Item = &str> {
        text.split(';').map(str::trim).filter(|entry| !entry.is_empty())
    }

    pub(crate) fn joined(entries: &[Self]) -> String {
        entries.iter().map(Self::to_string).collect::<Vec<_>>().join("; ")
    }

    /// Several numbers are faces, with or without their brackets.
    pub(crate) fn parse(text: &str) -> Result<Self, Problem> {
        let (text, words) = (text.trim(), || Self::WORDS.iter().map(|(word, _)| *word));
        if let Some(index) = spelling::find(text, words()) {
            return Ok(Self::WORDS[index].1.clone());
        }
        if let Ok(count) = text.parse() {
            return Ok(Self::Count(count));
        }
        let faces = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text);
        let faces = faces.chars().filter(|&mark| !mark.is_whitespace() && mark != ',');
        match faces.map(|face| face.to_digit(10)).collect::<Option<Vec<_>>>() {
            Some(faces) if faces.iter().all(|face| (1..=6).contains(face)) => {
                Ok(Self::Faces(faces))
            }
            Some(_) => Err(Problem::new(format!("{} has a face that no die has", excerpt(text)))
                .help("faces run from 1 to 6")),
            None => Err(Problem::new(format!("{} is not an entry", excerpt(text)))
                .help(match spelling::nearest(text, words()) {
                Some(word) => format!("did you mean {word}?"),
                None => {
                    "give successes, faces as in [6 4 1], roll, spend, keep, won, lost, yes or no"
                        .into()
                }
            })),
        }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::Faces(faces) => {
                write!(f, "[{}]", faces.iter().map(u32::to_string).collect::<Vec<_>>().join(" "))
            }
            _ => Self::WORDS
                .iter()
                .filter(|(_, entry)| entry == self)
                .try_for_each(|(word, _)| f.write_str(word)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faces_read_as_people_type_them() {
        for text in ["[6 6 1]", " [6, 6, 1] ", "[661]", "6 6 1", "6,6,1"] {
            assert_eq!(Entry::parse(text), Ok(Entry::Faces(vec![6, 6, 1])), "{text}");
        }
        assert_eq!(Entry::parse("12"), Ok(Entry::Count(12)));
        assert!(
            ["[7]", "-1", "2.5", "[6 6", "spnd"].iter().all(|text| Entry::parse(text).is_err())
        );
    }

    #[test]
    fn a_record_reads_back() {
        let record = "3; [6 4]; spend; []; keep; won; lost; yes; no; roll";
        let entries: Vec<_> =
            Entry::split(record).map(|text| Entry::parse(text).unwrap()).collect();
        assert_eq!(Entry::joined(&entries), record);
    }
}
