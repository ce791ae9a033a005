//! Line ends, which differ between systems and mean the same.

/// `text` with every line ending in `\n`.
pub(crate) fn with_plain_ends(text: &str) -> String {
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}
