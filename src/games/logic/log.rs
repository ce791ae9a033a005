//! Troops and shares of them as whole logarithms, so that losses add and nothing is rounded to a
//! soldier.

/// The logarithm of e. A war's every loss and event, on both sides, still fits in 63 bits.
const UNIT: f64 = (1_u64 << 43) as f64;

/// Amounts within this share of each other are equal.
pub(crate) const TOLERANCE: f64 = 1e-11;

/// Logarithms no farther apart than this are equal.
pub(crate) const SLACK: i64 = (TOLERANCE * UNIT) as i64;

/// For an amount above 0. It is the same on every processor, as the system's logarithm is not.
pub(crate) fn of(amount: f64) -> i64 {
    if amount == 1.0 { 0 } else { (libm::log(amount) * UNIT).round() as i64 }
}

/// The shortest decimal that has this logarithm, give or take the rounding of a few steps.
pub(crate) fn amount(log: i64) -> f64 {
    let exact = libm::exp(log as f64 / UNIT).clamp(f64::MIN_POSITIVE, f64::MAX);
    let rounded = (0..12).filter_map(|digits| format!("{exact:.digits$e}").parse().ok());
    rounded.into_iter().find(|&short| of(short).abs_diff(log) <= 2).unwrap_or(exact)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_of_shares_equals_what_it_comes_to() {
        assert!((of(1000.0) + of(1.0 - 0.7) - of(300.0)).abs() <= SLACK);
        assert!((100 * of(0.5) + of(2.0_f64.powi(100))).abs() <= SLACK);
    }

    #[test]
    fn one_soldier_in_a_billion_tells() {
        assert!(of(1e9) - of(1e9 - 1.0) > SLACK);
    }

    #[test]
    fn a_share_is_written_as_people_would() {
        assert_eq!(amount(of(0.85) + of(0.9)), 0.765);
        assert_eq!(amount(0), 1.0);
        assert_eq!(of(amount(of(1.0 / 3.0))), of(1.0 / 3.0));
    }
}
