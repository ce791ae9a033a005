//! Reading a text file, however it was saved.

use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::diagnostic::{Diagnostic, Origin};
use crate::setting::Problem;

pub(super) const MIB: usize = 1 << 20;
/// The bytes, from the first that is not ASCII, by which an encoding is chosen.
const SAMPLE: usize = 64 << 10;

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

/// Decodes text of any encoding, with a warning if the encoding had to be guessed.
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
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    let (text, encoding, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') {
        let cause = "the file is not text: it has zero bytes, as a workbook does, or UTF-16 with \
                     no byte order mark";
        return Err(report(cause.into(), "save it as plain text or CSV, in UTF-8"));
    }
    if is_damaged {
        let cause = format!("the file's encoding is damaged: it is not all {}", encoding.name());
        return Err(report(cause, "save it again in UTF-8"));
    }
    if encoding != UTF_8 && Encoding::for_bom(bytes).is_none() {
        let cause = format!("the file is not UTF-8, so it was read as {}", encoding.name());
        warnings.push(report(cause, "if a name looks wrong, save the file as UTF-8"));
    }
    Ok(Origin::new(name, text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}')))
}
