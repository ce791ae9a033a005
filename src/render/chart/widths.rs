//! How wide the letters of Noto Sans are. Layout needs no more of the font, so the page's
//! WebAssembly draws the same SVG as the command without carrying it.

use std::ops::Range;

/// Latin, Greek and Cyrillic; then their rarer accented letters, punctuation and currencies.
const BLOCKS: [Range<usize>; 2] = [0..0x530, 0x1E00..0x2130];
/// A byte for each character of the blocks, regular and then bold. A test writes it.
const WIDTHS: &[u8] = include_bytes!("widths.bin");
const STEPS_PER_EM: u8 = 128;

/// The width of `c` in ems, rounded up. For any other script the viewer will find another face,
/// whose ideographs fill the em.
pub(super) fn width(c: char, bold: bool) -> f64 {
    let (code, [common, rare]) = (c as usize, BLOCKS);
    let weight = usize::from(bold) * (common.len() + rare.len());
    let steps = if common.contains(&code) {
        WIDTHS[weight + code]
    } else if rare.contains(&code) {
        WIDTHS[weight + common.len() + code - rare.start]
    } else {
        STEPS_PER_EM
    };
    f64::from(steps) / f64::from(STEPS_PER_EM)
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::render::chart::font::Font;
    use crate::render::chart::png::Face;

    #[test]
    fn the_widths_are_those_of_the_fonts() {
        let mut measured = Vec::new();
        for bold in [false, true] {
            let face = Face::of(Font { size: STEPS_PER_EM.into(), bold, ..Font::LABEL });
            let letters = BLOCKS.into_iter().flatten().filter_map(|c| char::from_u32(c as u32));
            measured.extend(letters.map(|c| match face.lacks(c) {
                true => STEPS_PER_EM,
                false => face.advance(c).ceil() as u8,
            }));
        }
        if std::env::var_os("WARODDS_UPDATE").is_some() {
            let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/render/chart/widths.bin");
            return std::fs::write(path, measured).unwrap();
        }
        assert!(measured == WIDTHS, "run this test with WARODDS_UPDATE=1");
        assert!(width('i', false) < width('Ж', false) && width('Ж', false) < width('Ж', true));
        assert!(width('’', false) < 0.3 && width('龍', true) == 1.0);
    }
}
