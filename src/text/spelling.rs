//! Matching words as people type them, and suggesting the nearest when none matches.

use unicode_normalization::UnicodeNormalization;

use super::path::Quoted;

/// Past this many bytes a text is no spelling of a word, and no time is spent on it.
const LONGEST_WORD: usize = 1000;

/// A word without its case, spaces, hyphens or underscores.
pub(crate) fn fold(word: &str) -> String {
    let joins = |letter: char| letter.is_whitespace() || matches!(letter, '_' | '-' | '\u{2010}');
    if word.is_ascii() {
        return word.chars().filter(|&c| !joins(c)).map(|c| c.to_ascii_lowercase()).collect();
    }
    let folded: String = word.nfkc().flat_map(char::to_lowercase).filter(|&c| !joins(c)).collect();
    folded.replace('’', "'")
}

/// The place among `known` of the word that `typed` spells.
pub(crate) fn find<'a>(typed: &str, known: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    known.clone().position(|word| word == typed).or_else(|| {
        let typed = (typed.len() <= LONGEST_WORD).then(|| fold(typed))?;
        let british = typed.replace("defense", "defence").replace("gray", "grey");
        known.map(fold).position(|word| word == typed || word == british)
    })
}

pub(crate) fn same_word(typed: &str, word: &str) -> bool {
    find(typed, [word].into_iter()).is_some()
}

/// Whether `typed` is `word` with one letter added, dropped, changed or swapped with the next.
pub(crate) fn is_one_slip(typed: &str, word: &str) -> bool {
    typed.len() <= LONGEST_WORD && strsim::osa_distance(&fold(typed), &fold(word)) == 1
}

/// Whether two of the user's names are the same text, however their accents are encoded.
pub(crate) fn same_name(first: &str, second: &str) -> bool {
    let (first, second) = (first.trim(), second.trim());
    first == second || (!first.is_ascii() && !second.is_ascii() && first.nfc().eq(second.nfc()))
}

/// The known word that `typed` is most likely a slip for.
pub(crate) fn nearest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    // Edit distance is quadratic, and nothing this long is a slip.
    const LONGEST: usize = 120;
    let typed = (typed.len() <= LONGEST).then(|| fold(typed))?;
    let slips = match typed.chars().count() {
        1 => 0,
        letters => (letters / 3).max(1),
    };
    known
        .into_iter()
        .filter(|word| word.len() <= LONGEST)
        .map(|word| (strsim::osa_distance(&typed, &fold(word)), word))
        .filter(|&(distance, _)| distance <= slips)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, word)| word)
}

/// "Did you mean" for a near miss, or else the list of what is known.
pub(crate) fn suggestion<'a>(typed: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    match nearest(typed, known.clone()) {
        Some(word) => format!("did you mean {}?", excerpt(word)),
        None => format!("use one of: {}", listed(known)),
    }
}

/// Words with commas between them. A long run that counts up is given by its ends.
pub(crate) fn listed<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST_RUN: usize = 5;
    let follows = |word: &&str, next: &&str| {
        let (stem, digits) =
            word.split_at(word.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        digits.parse().is_ok_and(|number: u16| *next == format!("{stem}{}", u32::from(number) + 1))
    };
    let show = |run: &[&str]| match run {
        [first, .., last] if run.len() > LONGEST_RUN => format!("{first} to {last}"),
        _ => run.join(", "),
    };
    Vec::from_iter(words).chunk_by(follows).map(show).collect::<Vec<_>>().join(", ")
}

/// The user's text in quotes, cut short if it would swamp a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{}…", Quoted(&text[..cut])),
        None => Quoted(text).to_string(),
    }
}

/// Text cut short after this many letters, with an ellipsis to say so.
pub(crate) fn clipped(text: &str, letters: usize) -> String {
    text.char_indices()
        .nth(letters)
        .map_or_else(|| text.into(), |(cut, _)| format!("{}…", &text[..cut]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spacing_and_american_spelling_do_not_matter() {
        let known = ["wooden_fort", "foe_defence"];
        for (typed, index) in [("Wooden Fort", 0), ("wooden-fort", 0), ("FOE_DEFENSE", 1)] {
            assert_eq!(find(typed, known.into_iter()), Some(index));
        }
        assert_eq!(find("wooden", known.into_iter()), None);
    }

    #[test]
    fn only_a_near_miss_is_suggested() {
        assert_eq!(nearest("dargons", ["troops", "dragons"]), Some("dragons"));
        assert_eq!(nearest("elephants", ["troops", "dragons"]), None);
    }

    #[test]
    fn only_a_long_run_is_shortened() {
        let words = ["never", "gap 7", "gap 8", "gap 9", "gap 10", "gap 11", "gap 12", "gap 14"];
        assert_eq!(listed(words), "never, gap 7 to gap 12, gap 14");
        assert_eq!(listed(["B1", "B2", "B3", "G4"]), "B1, B2, B3, G4");
    }

    #[test]
    fn accents_match_in_either_encoding() {
        assert!(same_name("Zo\u{eb}", "Zoe\u{308}"));
        assert!(!same_name("Zoe", "Zo\u{eb}"));
    }
}
