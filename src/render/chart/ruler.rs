//! Linear scales, and the round numbers that mark them.

/// Maps a range of values onto a range of pixels, either of which may run backward.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ruler {
    pub(super) values: (f64, f64),
    pub(super) pixels: (f64, f64),
}

impl Ruler {
    /// Where `value` falls: never off the ruler, and midway if there is no telling.
    pub(super) fn at(self, value: f64) -> f64 {
        let share = (value - self.values.0) / (self.values.1 - self.values.0);
        let share = if share.is_nan() { 0.5 } else { share.clamp(0.0, 1.0) };
        self.pixels.0 + share * (self.pixels.1 - self.pixels.0)
    }

    /// Round values at least `spacing` pixels and `least_step` apart. The values must ascend.
    pub(super) fn ticks(self, spacing: f64, least_step: f64) -> impl Iterator<Item = f64> {
        let (low, high) = self.values;
        let room = ((self.pixels.1 - self.pixels.0).abs() / spacing).max(1.0);
        let step = round_up(((high - low) / room).max(least_step));
        let first = (low / step - 1e-9).ceil();
        let ticks = (0..=room as u32).map(move |tick| (first + f64::from(tick)) * step);
        ticks.take_while(move |&value| value <= high + step * 1e-9)
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `value`, from 1e-6 to 5e18.
pub(super) fn round_up(value: f64) -> f64 {
    let powers = std::iter::successors(Some(1.0), |power| Some(power * 10.0)).take(25);
    let mut steps = powers.flat_map(|power: f64| [1.0, 2.0, 5.0].map(|lead| lead * power / 1e6));
    steps.find(|step| step * (1.0 + 1e-9) >= value).unwrap_or(value)
}

/// A round top for a scale of probabilities that reach `peak`.
pub(super) fn ceiling(peak: f64) -> f64 {
    let peak = if peak > 1e-4 { peak } else { 1e-4 };
    let step = round_up(peak / 5.0);
    ((peak / step - 1e-9).ceil() * step).min(1.0)
}

/// A number with its thousands grouped and no needless decimals.
pub(super) fn number(value: f64) -> String {
    if value.abs() >= 1e15 || value.is_nan() {
        return format!("{value:.2e}");
    }
    let digits = format!("{:.6}", value.abs());
    let digits = digits.trim_end_matches('0').trim_end_matches('.');
    let mut text = digits.to_owned();
    for at in (1..digits.find('.').unwrap_or(digits.len())).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    if value < 0.0 && text != "0" { format!("-{text}") } else { text }
}

/// The label of a tick on a scale of probabilities.
pub(super) fn percent_tick(fraction: f64) -> String {
    number(fraction * 100.0) + "%"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_free_of_float_dust() {
        let ruler = Ruler { values: (0.0, ceiling(0.27)), pixels: (300.0, 0.0) };
        let labels: Vec<_> = ruler.ticks(60.0, 0.0).map(percent_tick).collect();
        assert_eq!(labels, ["0%", "10%", "20%", "30%"]);
    }

    #[test]
    fn numbers_group_their_thousands() {
        let shown = [-0.0, 100.0, -1200.5, 1e9, 0.1 + 0.2].map(number);
        assert_eq!(shown, ["0", "100", "-1,200.5", "1,000,000,000", "0.3"]);
    }
}
