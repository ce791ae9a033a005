//! The palette. Hues are Okabe and Ito's, which stay apart under colour blindness, and ramps
//! change in lightness, so they also keep their order in a grey print.

use plotters::style::RGBColor;

/// An sRGB colour from the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour([u8; 3]);

impl Colour {
    /// Vermilion.
    pub(crate) const ATTACKER: Self = Self::hex(0xD55E00);
    /// Blue.
    pub(crate) const DEFENDER: Self = Self::hex(0x0072B2);
    /// Grey, for a draw or for what favours nobody.
    pub(crate) const NEUTRAL: Self = Self::hex(0xA3A9B0);

    /// Green, for a rise or a pass.
    pub(crate) const GAIN: Self = Self::hex(0x009E73);
    /// Purple, for a fall or a failure.
    pub(crate) const LOSS: Self = Self::hex(0xAA4499);

    pub(super) const INK: Self = Self::hex(0x1C2127);
    pub(super) const MUTED: Self = Self::hex(0x59626C);
    pub(super) const GRID: Self = Self::hex(0xE2E5E9);
    pub(super) const WASH: Self = Self::hex(0xF4F4F2);
    pub(super) const PAPER: Self = Self::hex(0xFFFFFF);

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
        if value == 0.0 {
            return Self::NEUTRAL;
        }
        // Even the narrowest win must show whose it is.
        let lean = (0.25 + 0.75 * (value / reach).abs()).copysign(value);
        Self::diverging(Self::DEFENDER, Self::ATTACKER, 0.5 + lean / 2.0)
    }

    pub(super) fn severity_at(position: f64) -> Self {
        let stops = [0xF9E3A1, 0xF5B25F, 0xE57850, 0xBB4560, 0x78286B, 0x2E1747];
        Self::ramp(&stops.map(Self::hex), position)
    }

    pub(super) fn diverging(low: Self, high: Self, position: f64) -> Self {
        let [deep_low, deep_high] = [low, high].map(|end| end.mix(Self::hex(0), 0.3));
        let [pale_low, pale_high] = [low, high].map(|end| end.mix(Self::WASH, 0.62));
        let [low, high] = [low, high].map(|end| end.mix(Self::WASH, 0.2));
        let stops = [deep_low, low, pale_low, Self::WASH, pale_high, high, deep_high];
        Self::ramp(&stops, position)
    }

    /// The colour for text on top of this one.
    pub(super) fn ink(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        if 299 * red + 587 * green + 114 * blue > 135_000 { Self::INK } else { Self::PAPER }
    }

    pub(super) fn rgb(self) -> RGBColor {
        RGBColor(self.0[0], self.0[1], self.0[2])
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
