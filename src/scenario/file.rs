//! Reading a text file, however it was saved.

use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::diagnostic::{Diagnostic, Origin};
use crate::setting::Problem;

pub(super) const MIB: usize = 1 << 20;

/// Reads at most `limit` bytes and one more, so that an endless file is refused at once.
pub(super) fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| {
            Problem::new(format!("cannot read {}: {error}", path.display()))
                .help("check the file's name and place")
        })?;
    Ok(bytes)
}

/// Decodes UTF-8, UTF-16 or, with a warning, Windows-1252. Every line of the result ends in `\n`.
pub(super) fn decode(
    name: &str,
    bytes: &[u8],
    limit: usize,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Origin, Diagnostic> {
    let report = |cause: String, help| Origin::new(name, "").report(Problem::new(cause).help(help));
    if bytes.len() > limit {
        return Err(report(
            format!("the file is past the limit of {} MiB", limit / MIB),
            "split it or shorten it",
        ));
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let text = encoding
        .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
        .filter(|text| !text.contains('\0'))
        .ok_or_else(|| {
            report(
                "the file is not text, or its encoding is damaged".into(),
                "save it as plain text in UTF-8",
            )
        })?;
    if encoding == WINDOWS_1252 {
        let cause = "the file is not UTF-8, so it was read as Windows-1252".into();
        warnings.push(report(cause, "if a name looks wrong, save the file as UTF-8"));
    }
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(Origin::new(name, text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")))
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // These files start with a Latin letter or a sign, and in UTF-16 half of that is a zero byte.
    match bytes {
        [0, 1..=255, ..] => UTF_16BE,
        [1..=255, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
