//! Numbers and abilities as people type them. What could be read two ways is refused.

use super::Problem;
use crate::dice::Shade;
use crate::text::spelling::{excerpt, fold};

/// Reads a whole number: `12000`, `12,000`, `12 000`, `12_000`, `12k`, `1.5M` or `1e7`.
pub(crate) fn whole(text: &str) -> Result<i128, Problem> {
    let tidy = tidy(text);
    let (digits, zeros) = match tidy.char_indices().last() {
        Some((at, 'k' | 'K')) => (tidy[..at].trim_end(), 3),
        Some((at, 'm' | 'M')) => (tidy[..at].trim_end(), 6),
        _ => (tidy.as_str(), 0),
    };
    // Beside a `k` or an `M` a point is decimal and a comma is in doubt; alone, the reverse.
    let doubtful = if zeros == 0 { '.' } else { ',' };
    if digits.matches(['.', ',']).count() == 1 && is_grouped(digits, doubtful) {
        return Err(ambiguous(text));
    }
    let number = Decimal::parse(digits).ok_or_else(|| not_a_number(text))?;
    let number = number.scaled(zeros).ok_or_else(|| {
        let fault = if number.power < 0 { "not a whole number" } else { "far too large" };
        Problem::new(format!("{} is {fault}", excerpt(text)))
    })?;
    // `9,00` is more likely 9,000 with a digit lost than 9.
    if comma(text) == Some(Comma::Decimal) { Err(ambiguous(text)) } else { Ok(number) }
}

/// Reads any number: `0.6`, `0,6`, `60%`, `6e-1` or `3/5`.
pub(crate) fn fraction(text: &str) -> Result<f64, Problem> {
    let Some((above, below)) = text.split_once(['/', '⁄']) else { return decimal(text) };
    match (whole(above), whole(below)) {
        (Ok(above), Ok(below @ 1..)) => Ok(above as f64 / below as f64),
        _ => Err(not_a_number(text)),
    }
}

fn decimal(text: &str) -> Result<f64, Problem> {
    let tidy = tidy(text);
    let (digits, shift) = tidy.strip_suffix('%').map_or((&*tidy, 0), |rest| (rest.trim_end(), -2));
    if digits.matches(['.', ',']).count() == 1 && is_grouped(digits, ',') {
        return Err(ambiguous(text));
    }
    let number = Decimal::parse(digits).ok_or_else(|| not_a_number(text))?;
    let number = Decimal { power: number.power + shift, ..number }.to_f64();
    if number.is_finite() { Ok(number) } else { Err(not_a_number(text)) }
}

/// What the only mark in a number, a comma, is read as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Comma {
    Thousands,
    Decimal,
}

/// How the comma is read, if `text` is just digits with one comma among them.
pub(crate) fn comma(text: &str) -> Option<Comma> {
    let (units, rest) = text.trim().trim_end_matches(['%', ' ']).split_once(',')?;
    let mut digits = units.trim_start_matches(['+', '-']).bytes().chain(rest.bytes());
    let is_thousands = || is_grouped(text.trim(), ',');
    digits
        .all(|digit| digit.is_ascii_digit())
        .then(|| if is_thousands() { Comma::Thousands } else { Comma::Decimal })
}

/// Reads `B5`, `b 5`, `grey 4` or a bare `5`, which has no shade.
pub(crate) fn ability(text: &str) -> Option<(Option<Shade>, i128)> {
    let text = text.trim();
    let (shade, exponent) = text.split_at(text.find(|letter: char| !letter.is_alphabetic())?);
    let shade = match fold(shade).as_str() {
        "" => None,
        "b" | "black" => Some(Shade::Black),
        "g" | "grey" | "gray" => Some(Shade::Grey),
        "w" | "white" => Some(Shade::White),
        _ => return None,
    };
    Some((shade, whole(exponent).ok()?))
}

/// `digits` times ten to the `power`, with no rounding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decimal {
    pub(crate) digits: i128,
    pub(crate) power: i32,
}

impl Decimal {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (number, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let power = i32::from(power.parse::<i16>().ok()?);
        let (units, decimals) = match number.rfind(['.', ',']) {
            _ if is_grouped(number, ',') => (number, ""),
            Some(_) if is_grouped(number, '.') && number.matches('.').count() > 1 => (number, ""),
            Some(point) => (&number[..point], &number[point + 1..]),
            None => (number, ""),
        };
        // One mark cannot be for both thousands and decimals, as it would be in `12,000,00`.
        let mut marks = [',', '.', ' ', '\''].into_iter();
        let mark =
            marks.find(|&mark| is_grouped(units, mark) && !number[units.len()..].contains(mark));
        let units: String = units.chars().filter(|&c| c != '_' && Some(c) != mark).collect();
        let decimals = decimals.replace('_', "");
        if !decimals.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let digits = format!("{units}{decimals}").parse().ok()?;
        Some(Self { digits, power: power - i32::try_from(decimals.len()).ok()? })
    }

    /// This number times ten to the `zeros`, if that is whole and fits.
    pub(crate) fn scaled(self, zeros: i32) -> Option<i128> {
        let power = self.power + zeros;
        let scale = 10_i128.checked_pow(power.unsigned_abs())?;
        match power {
            0.. => self.digits.checked_mul(scale),
            _ => (self.digits % scale == 0).then(|| self.digits / scale),
        }
    }

    /// The nearest `f64`, which is the one that the same digits give in a TOML file.
    pub(crate) fn to_f64(self) -> f64 {
        format!("{}e{}", self.digits, self.power).parse().expect("digits and a power are a float")
    }
}

/// Replaces the typographic minus signs, spaces and apostrophes that word processors put in.
fn tidy(text: &str) -> String {
    let plain = |letter: char| match letter {
        '−' | '–' => '-',
        '’' => '\'',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    };
    text.trim().chars().map(plain).collect()
}

/// Whether `mark` splits `text` into thousands, as in `12,000`.
fn is_grouped(text: &str, mark: char) -> bool {
    let Some((head, groups)) = text.trim_start_matches(['+', '-']).split_once(mark) else {
        return false;
    };
    let digits = |group: &str| group.bytes().all(|digit| digit.is_ascii_digit());
    (1..=3).contains(&head.len())
        && digits(head)
        && !head.starts_with('0')
        && groups.split(mark).all(|group| group.len() == 3 && digits(group))
}

fn not_a_number(text: &str) -> Problem {
    Problem::new(format!("{} is not a number", excerpt(text)))
}

pub(crate) fn ambiguous(text: &str) -> Problem {
    Problem::new(format!(
        "{} is ambiguous: its mark could be for thousands or decimals",
        excerpt(text)
    ))
    .help("write thousands with no mark (12000), and decimals with a point (2.5)")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;
    use crate::text::words::grouped;

    #[test]
    fn whole_numbers_are_read_as_people_write_them() {
        for text in [
            "12000",
            "12,000",
            "12 000",
            "12\u{a0}000",
            "12'000",
            "12_000",
            "12k",
            "0.012M",
            "1.2e4",
            "+12000",
            "12000.0",
            "12,000.00",
            "12.000,00",
            " 12000 ",
            "1,2E+04",
        ] {
            assert_eq!(whole(text), Ok(12_000), "{text}");
        }
        assert_eq!(whole("1.234.567"), Ok(1_234_567));
        assert_eq!(whole("−3"), Ok(-3));
    }

    #[test]
    fn doubtful_whole_numbers_are_refused() {
        let slips = ["9,00", "9,0000", "1200,000", "12,000,00", "1.200.00", "12,00,0", "1 2"];
        for text in
            slips.into_iter().chain(["12.000", "1,500k", "2.5", "1,2", "", "k", "1e999", "5.-0"])
        {
            assert!(whole(text).is_err(), "{text}");
        }
    }

    #[test]
    fn fractions_give_the_same_bits_in_every_form() {
        for text in ["0.07", "0,07", ".07", "7%", "7 %", "7,0%", "7e-2", "0,070"] {
            assert_eq!(fraction(text), Ok(0.07), "{text}");
        }
        assert_eq!(fraction("2 / 3"), Ok(2.0 / 3.0));
        for text in ["1/0", "1/2/3", "1,500", "nan", "inf", "1e999", "%"] {
            assert!(fraction(text).is_err(), "{text}");
        }
    }

    #[test]
    fn abilities_take_letters_or_words() {
        for text in ["G4", "g4", "G 4", "gray 4", "Grey4"] {
            assert_eq!(ability(text), Some((Some(Shade::Grey), 4)), "{text}");
        }
        assert_eq!(ability("5"), Some((None, 5)));
        assert_eq!([ability("X5"), ability("B"), ability("B4.5")], [None; 3]);
    }

    proptest! {
        #![proptest_config(seeded(2048))]

        #[test]
        fn any_grouped_number_reads_back(number: i64) {
            prop_assert_eq!(whole(&grouped(number)), Ok(number.into()));
        }

        #[test]
        fn any_printed_chance_reads_back(chance in 0.0..=1.0_f64) {
            prop_assert_eq!(fraction(&format!("{chance:?}")), Ok(chance));
        }

        #[test]
        fn the_parsers_agree_on_any_text(text in "[0-9.,_ eE+−%'Bé-]{0,12}") {
            if let (Ok(whole), Ok(fraction)) = (whole(&text), fraction(&text)) {
                prop_assert_eq!(whole as f64, fraction);
            }
            if let Some((None, exponent)) = ability(&text) {
                prop_assert_eq!(whole(&text), Ok(exponent));
            }
        }
    }
}
