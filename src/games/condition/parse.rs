//! Reading a condition as people type it.
//!
//! Names can hold spaces and signs, so a text is first tried whole, and then cut at its signs.

use std::fmt::Display;
use std::ops::Range;

use super::{Amount, Asked, Condition, Fact, Measure, Operator, Term, Vocabulary};
use crate::setting::{Problem, number};
use crate::text::path::{Path, PathStep, Quoted};
use crate::text::spelling::{self, excerpt, same_word};

/// What a comparison's sign can be made of, and the marks of multiplying.
const SIGNS: [char; 7] = ['<', '>', '=', '!', '≤', '≥', '≠'];
const TIMES: [char; 2] = ['*', '×'];
/// Nothing that a condition asks about comes near this.
const LARGEST_AMOUNT: f64 = 1e15;

impl<M: Clone> Vocabulary<M> {
    pub(crate) fn condition(&self, text: &str) -> Result<Condition<M>, Problem> {
        self.read(text.trim()).map_err(|problem| problem.inside(text))
    }

    /// One fact, as in `per`.
    pub(crate) fn fact(&self, text: &str) -> Result<Asked<M>, Problem> {
        self.asked(text.trim()).map_err(|problem| problem.inside(text))
    }

    fn read(&self, text: &str) -> Result<Condition<M>, Problem> {
        let (whole, signs) = (self.asked(text), runs_of(&SIGNS, text));
        let (Err(_), Some(sign)) = (&whole, signs.first()) else {
            return whole.map(Condition::Holds).map_err(|problem| no_sign(text, problem));
        };
        if let Some(second) = signs.get(1) {
            return Err(fault("a condition makes only one comparison", &text[second.clone()])
                .help("list each by itself: all of `needs` must hold, and none of `unless`"));
        }
        let operator = operator(&text[sign.clone()])?;
        let parts = [&text[..sign.start], &text[sign.end..]].map(str::trim);
        let is_on_troops = parts
            .iter()
            .filter_map(|part| self.term(part, false).ok())
            .any(|term| term.asked().is_some_and(|asked| asked.fact.measure == Measure::Troops));
        let term = |part: &str| match part {
            "" => Err(fault("this has nothing to compare on one side", &text[sign.clone()])
                .help("write a fact or a number on each side, as in own.wins >= 2")),
            part => self.term(part, is_on_troops),
        };
        let (left, right) = (term(parts[0])?, term(parts[1])?);
        check_kinds(&left, &right, parts[1])?;
        check_kinds(&right, &left, parts[0])?;
        Ok(Condition::Compares(left, operator, right))
    }

    fn term(&self, text: &str, is_on_troops: bool) -> Result<Term<M>, Problem> {
        let alone = self.asked(text);
        if let (Err(_), Some(times)) = (&alone, runs_of(&TIMES, text).first()) {
            let (first, second) = (text[..times.start].trim(), text[times.end..].trim());
            let (factor, fact) = if is_numeric(second) { (second, first) } else { (first, second) };
            if !is_numeric(factor) || fact.is_empty() || times.len() > '×'.len_utf8() {
                return Err(fault("only a number can multiply a fact", text)
                    .help("write the number first, as in 1.5 * enemy.troops"));
            }
            return Ok(Term::Fact(Some(amount(factor)?), self.asked(fact)?));
        }
        match (alone, spelling::find(text, self.tiers.iter().copied())) {
            (Ok(asked), _) => Ok(Term::Fact(None, asked)),
            (_, Some(tier)) => {
                Ok(Term::Amount(Amount { value: (tier + 1) as f64, text: self.tiers[tier].into() }))
            }
            _ if is_numeric(text) && is_on_troops => soldiers(text).map(Term::Amount),
            _ if is_numeric(text) => amount(text).map(Term::Amount),
            (Err(problem), None) => {
                Err(match spelling::nearest(text, self.tiers.iter().copied()) {
                    Some(tier) => problem.help(format!("did you mean {tier}?")),
                    None => problem,
                })
            }
        }
    }

    fn asked(&self, text: &str) -> Result<Asked<M>, Problem> {
        let sided = text.split_once('.').and_then(|(whose, word)| {
            Some((spelling::find(whose, ["own", "enemy"].into_iter())?, word.trim()))
        });
        let Some((whose, word)) = sided else {
            let fact = self.find(text, true).ok_or_else(|| self.without_a_side(text))?;
            return Ok(Asked { of_enemy: false, fact });
        };
        let of_enemy = whose == 1;
        let fact = self.find(word, false).ok_or_else(|| self.unknown(text, word, of_enemy))?;
        Ok(Asked { of_enemy, fact })
    }

    /// Among the facts that belong to neither side, or else among the rest.
    fn find(&self, word: &str, is_shared: bool) -> Option<Fact<M>> {
        let among = |family: Option<&str>, name: &str| {
            let fits = |fact: &&Fact<M>| {
                (fact.measure == Measure::SharedCount) == is_shared
                    && fact
                        .family
                        .zip(family)
                        .map_or(fact.family == family, |(known, typed)| same_word(typed, known))
            };
            let facts = self.facts.iter().filter(fits);
            facts.clone().nth(spelling::find(name, facts.map(|fact| &*fact.name))?).cloned()
        };
        among(None, word).or_else(|| {
            let path = Path::parse(word).ok().filter(|_| !is_shared)?;
            let [family, name] = path.steps() else { return None };
            // Unquoted, a sign is a comparison's and no part of a name.
            let is_quoted = word.ends_with(['"', '\'']);
            if !is_quoted && (name.contains(SIGNS) || name.contains(TIMES)) {
                return None;
            }
            let stranger = self.stranger.filter(|(open, _)| same_word(family, open));
            among(Some(family), name).or_else(|| stranger.map(|(_, fact)| fact(name)))
        })
    }

    fn without_a_side(&self, text: &str) -> Problem {
        let (before, after) = text.split_once('.').unwrap_or(("", text));
        match self.find(text, false).or_else(|| self.find(after, false)).map(|fact| fact.word()) {
            Some(word) => {
                let at_fault = if before.is_empty() { text } else { before };
                fault(format!("{} does not say whose fact it is", excerpt(text)), at_fault)
                    .help(format!("write \"own.{word}\" or \"enemy.{word}\""))
            }
            None => self.unknown(text, after, false),
        }
    }

    fn unknown(&self, text: &str, word: &str, of_enemy: bool) -> Problem {
        let words: Vec<_> = self.facts.iter().map(Fact::word).collect();
        let near = spelling::nearest(word, words.iter().map(String::as_str))
            .and_then(|near| words.iter().position(|word| word == near));
        let help = match near {
            _ if is_compound(text) => "a condition is one fact or one comparison, with no sums, \
                brackets, \"and\", \"or\" or \"not\": list several in `needs` or `unless`"
                .into(),
            Some(near) => {
                format!("did you mean \"{}\"?", Asked { of_enemy, fact: self.facts[near].clone() })
            }
            None => {
                let list = |is_shared: bool| {
                    let facts = self.facts.iter().zip(&words);
                    let facts = facts
                        .filter(|(fact, _)| (fact.measure == Measure::SharedCount) == is_shared);
                    facts.map(|(_, word)| &**word).collect::<Vec<_>>().join(", ")
                };
                let shared = Some(list(true)).filter(|shared| !shared.is_empty());
                let shared =
                    shared.map(|shared| format!("; or alone: {shared}")).unwrap_or_default();
                format!("after \"own.\" or \"enemy.\", use one of: {}{shared}", list(false))
            }
        };
        fault(format!("unknown fact {}", excerpt(text)), word).help(help)
    }
}

/// A condition's text with `new_name` for each fact of `family` whose name `is_old`, and all else
/// as it was typed. `None` if it names no such fact.
pub(crate) fn with_fact_renamed(
    text: &str,
    family: Option<&str>,
    is_old: &dyn Fn(&str) -> bool,
    new_name: &str,
) -> Option<String> {
    let rename = |part: &str| {
        let (whose, word) = part.trim().split_once('.')?;
        spelling::find(whose, ["own", "enemy"].into_iter())?;
        let new = match family {
            None => is_old(word.trim()).then(|| new_name.to_owned())?,
            Some(family) => {
                let path = Path::parse(word).ok()?;
                let [typed, name] = path.steps() else { return None };
                (same_word(typed, family) && is_old(name))
                    .then(|| format!("{family}.{}", quoted_if_need_be(PathStep(new_name))))?
            }
        };
        Some(part.replacen(part.trim(), &format!("{whose}.{new}"), 1))
    };
    rename(text).or_else(|| {
        let (mut renamed, mut start, mut is_named) = (String::new(), 0, false);
        let marks = runs_of(&[&SIGNS[..], &TIMES].concat(), text);
        for mark in marks.into_iter().chain(std::iter::once(text.len()..text.len())) {
            let (part, new) = (&text[start..mark.start], rename(&text[start..mark.start]));
            is_named |= new.is_some();
            renamed.extend([new.as_deref().unwrap_or(part), &text[mark.clone()]]);
            start = mark.end;
        }
        is_named.then_some(renamed)
    })
}

/// A name as the last step of a fact.
pub(super) fn quoted_if_need_be(name: PathStep) -> impl Display {
    match name.0.contains(SIGNS) || name.0.contains(TIMES) {
        true => Quoted(name.0).to_string(),
        false => name.to_string(),
    }
}

fn fault(cause: impl Into<String>, word: &str) -> Problem {
    Problem::new(cause).inside(word)
}

/// Better words for a lone term, which is no fact.
fn no_sign(text: &str, problem: Problem) -> Problem {
    if number::fraction(text).is_err() && runs_of(&TIMES, text).is_empty() {
        return problem;
    }
    fault(format!("{} is compared with nothing", excerpt(text)), text)
        .help("compare two things with <, <=, =, >= or >, as in own.wins >= 2")
}

/// Where `marks` stand, outside any quoted name.
fn runs_of(marks: &[char], text: &str) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    let (mut quote, mut previous) = (None, ' ');
    for (at, letter) in text.char_indices() {
        match (quote, letter) {
            (Some('"'), _) if previous == '\\' => {
                previous = ' ';
                continue;
            }
            (Some(open), _) => quote = (letter != open).then_some(open),
            (None, '"' | '\'') if previous == '.' => quote = Some(letter),
            (None, _) if marks.contains(&letter) => match runs.last_mut() {
                Some(run) if run.end == at => run.end += letter.len_utf8(),
                _ => runs.push(at..at + letter.len_utf8()),
            },
            (None, _) => {}
        }
        previous = letter;
    }
    runs
}

fn operator(sign: &str) -> Result<Operator, Problem> {
    let usual = match sign {
        "==" => "=",
        "≤" | "=<" => "<=",
        "≥" | "=>" => ">=",
        other => other,
    };
    Operator::ALL.into_iter().find(|operator| operator.sign() == usual).ok_or_else(|| {
        fault(format!("{} is no comparison", excerpt(sign)), sign).help(match sign {
            "!=" | "<>" | "≠" | "!" => "for what must not hold, use `unless`",
            _ => "use one of: <, <=, =, >=, >",
        })
    })
}

fn is_numeric(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit() || "+-−.".contains(first))
}

fn is_compound(text: &str) -> bool {
    let is_joint = |word: &str| ["and", "or", "not", "-"].contains(&&*word.to_lowercase());
    text.contains(['+', '(', ')', '&', '|', '/']) || text.split_whitespace().any(is_joint)
}

/// A number of troops, which reads as it does in the `troops` key: `1,500` and `2k`, but not `1.500`.
fn soldiers(text: &str) -> Result<Amount, Problem> {
    match number::whole(text) {
        Err(problem) if problem != number::ambiguous(text) => amount(text),
        count => within_limit(count.map(|count| count as f64), text),
    }
}

fn amount(text: &str) -> Result<Amount, Problem> {
    within_limit(number::fraction(text), text)
}

fn within_limit(value: Result<f64, Problem>, text: &str) -> Result<Amount, Problem> {
    let value = value.map_err(|problem| problem.inside(text));
    match value.map_err(|problem| problem.or_help("write a number, such as 2, 1.5 or 60%"))? {
        value if value.abs() <= LARGEST_AMOUNT => Ok(Amount { value, text: text.into() }),
        _ => Err(fault(format!("{} is too large", excerpt(text)), text)
            .help(format!("use a number up to {LARGEST_AMOUNT:e}"))),
    }
}

/// Troops go only with troops or a count, and a share only with a share or a number.
fn check_kinds<M>(term: &Term<M>, other: &Term<M>, others_text: &str) -> Result<(), Problem> {
    let Some(Asked { fact, .. }) = term.asked().filter(|asked| asked.fact.measure.is_troops())
    else {
        return Ok(());
    };
    let help = match other {
        Term::Fact(_, asked) if asked.fact.measure != fact.measure => {
            format!("compare it with a number, or with either side's {}", fact.name)
        }
        Term::Amount(amount) if fact.measure == Measure::Troops && amount.text.contains('%') => {
            "for the share that is left, use troops_left".into()
        }
        _ => return Ok(()),
    };
    Err(fault(format!("{} cannot be compared with {other}", fact.name), others_text).help(help))
}
