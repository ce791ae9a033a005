//! The palette. Hues stay apart under colour blindness, and the ramps of heatmaps run one way in
//! lightness, so they also keep their order in a grey print.
//!
//! The report's style sheet knows the colours of the ink and paper by their values, and changes
//! them for its dark theme.

use std::fmt;

/// An sRGB colour from the palette. Displays as in CSS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour([u8; 3]);

impl Colour {
    /// Orange.
    pub(crate) const ATTACKER: Self = Self::hex(0xE07B12);
    /// Blue.
    pub(crate) const DEFENDER: Self = Self::hex(0x0067A5);
    /// Grey, for a draw or for what favours nobody.
    pub(crate) const NEUTRAL: Self = Self::hex(0xB4BAC1);

    /// Green, for a rise or a pass.
    pub(crate) const GAIN: Self = Self::hex(0x009E73);
    /// Purple, for a fall or a failure.
    pub(crate) const LOSS: Self = Self::hex(0xAA4499);

    pub(super) const INK: Self = Self::hex(0x1C2127);
    pub(super) const MUTED: Self = Self::hex(0x59626C);
    pub(super) const GRID: Self = Self::hex(0xE2E5E9);
    pub(super) const WASH: Self = Self::hex(0xF4F4F2);
    pub(super) const PAPER: Self = Self::hex(0xFFFFFF);
    /// Behind columns and lines. A dark theme lightens it, so that the darkest of them still show.
    pub(super) const PLOT: Self = Self::hex(0xFDFDFD);

    /// For series with no order. There are eight colours, which then repeat.
    pub(crate) fn category(index: usize) -> Self {
        const HUES: [u32; 8] =
            [0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0x1C2127, 0xA3A9B0];
        Self::hex(HUES[index % HUES.len()])
    }

    /// Step `rank` of `count`, counting from 0: pale gold for the mildest, deep purple for the worst.
    pub(crate) fn severity(rank: usize, count: usize) -> Self {
        Self::severity_at(rank as f64 / (count.max(2) - 1) as f64)
    }

    /// For a margin from `-reach` to `reach`: the defender's colour below 0, the attacker's above.
    pub(crate) fn margin(value: f64, reach: f64) -> Self {
        let [narrow, wide] = match value {
            0.0 => return Self::NEUTRAL,
            ..0.0 => [0xA6CBEB, 0x0A2F66],
            _ => [0xFFD9A0, 0x9C4300],
        };
        Self::hex(narrow)
            .mix(Self::hex(wide), ((value.abs() - 1.0) / (reach - 1.0)).clamp(0.0, 1.0))
    }

    /// For a `position` from 0 to 1, as [`Self::severity`].
    pub(crate) fn severity_at(position: f64) -> Self {
        let stops = [0xF9E3A1, 0xF5B25F, 0xE57850, 0xBB4560, 0x78286B, 0x2E1747];
        Self::ramp(&stops.map(Self::hex), position)
    }

    /// For the attacker's `lead`, from -1 to 1: deep blue, through grey at 0, to pale gold.
    pub(crate) fn favour(lead: f64) -> Self {
        let stops = [0x0A2F66, 0x17599F, 0x4C86C0, 0xA0A0A0, 0xEDA456, 0xFFBD57, 0xFFE391];
        Self::ramp(&stops.map(Self::hex), (lead + 1.0) / 2.0)
    }

    /// The colour for text on top of this one, in any theme.
    pub(crate) fn ink(self) -> Self {
        Self::hex(if self.lightness() > 128_000 { 0x101418 } else { 0xFEFEFE })
    }

    /// Its grey in a print, from 0 to 255,000.
    pub(super) fn lightness(self) -> u32 {
        let [red, green, blue] = self.0.map(u32::from);
        299 * red + 587 * green + 114 * blue
    }

    pub(super) fn rgb(self) -> [u8; 3] {
        self.0
    }

    const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    fn ramp(stops: &[Self], position: f64) -> Self {
        let along = position.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
        let below = (along as usize).min(stops.len() - 2);
        stops[below].mix(stops[below + 1], along - below as f64)
    }

    fn mix(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f64::from(self.0[channel]), f64::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
