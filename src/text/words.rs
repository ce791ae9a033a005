//! Enums that users spell as words.

/// An enum with one fixed word for each value, as scenario files and metric names spell it.
pub(crate) trait Word: Copy + 'static {
    /// Every value, in declaration order.
    const ALL: &'static [Self];
    /// The words of [`Self::ALL`], in the same order.
    const WORDS: &'static [&'static str];

    fn word(self) -> &'static str;

    fn from_word(word: &str) -> Option<Self> {
        Self::WORDS.iter().position(|known| *known == word).map(|index| Self::ALL[index])
    }
}

/// Declares an enum that implements [`Word`] and displays as its word.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$value_doc:meta])* $value:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum $name { $($(#[$value_doc])* $value,)+ }

        impl $crate::text::words::Word for $name {
            const ALL: &'static [Self] = &[$(Self::$value),+];
            const WORDS: &'static [&'static str] = &[$($word),+];

            fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::text::words::Word::word(*self))
            }
        }
    };
}
pub(crate) use words;

/// A word as a heading: `wooden_fort` becomes `Wooden fort`.
pub(crate) fn heading(word: &str) -> String {
    capitalized(&word.replace('_', " "))
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A whole number with commas between its thousands.
pub(crate) fn grouped(number: impl Into<i128>) -> String {
    let number = number.into();
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (nth, digit) in digits.chars().enumerate() {
        if nth > 0 && (digits.len() - nth).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count with its noun: `1 die`, `3 dice`.
pub(crate) fn counted(count: impl Into<i128>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// A share as a percentage to two decimals. Only none and all read as 0% and 100%.
pub(crate) fn percent(share: f64) -> String {
    match (share * 10_000.0).round() {
        0.0 if share > 0.0 => "<0.01%".into(),
        10_000.0 if share < 1.0 => ">99.99%".into(),
        hundredths => format!("{}%", hundredths / 100.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped_from_the_right() {
        let shown = [0, 999, 1000, -12_000, 1_234_567].map(grouped);
        assert_eq!(shown, ["0", "999", "1,000", "-12,000", "1,234,567"]);
    }

    #[test]
    fn a_word_becomes_a_heading() {
        assert_eq!(heading("wooden_fort"), "Wooden fort");
    }
}
