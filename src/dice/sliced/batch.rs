//! The unit of simulation, and the instruction set that it runs on.

use std::fmt;
use std::str::FromStr;

use fearless_simd::Level;

/// A run of battles whose dice depend on `seed` and `number` alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Batch {
    pub(crate) seed: u64,
    pub(crate) number: u64,
    pub(crate) battles: u32,
    pub(crate) instruction_set: InstructionSet,
}

impl Batch {
    /// The battles in every batch but a cell's last. Changing it changes every seeded result.
    pub(crate) const FULL: u64 = 1 << 18;
}

/// A cap on the vector instructions that the simulator uses. Results do not depend on it.
///
/// ```
/// use warodds::{InstructionSet, Loader, Run};
/// # let duel = "system = 'clash'\nrules.refights = 0
/// #     attacker.general = { strategy = 'B1', will = 4 }
/// #     defender.general = { strategy = 'B1', will = 4 }";
/// let scenario = Loader::new().set("battles=10000").parse("duel", duel)?;
/// let wins = |run: Run| run.results().map(|mut cells| cells.next()?.get("attacker.win")?.count());
/// let portable = Run::new(&scenario).instruction_set(InstructionSet::Portable);
/// assert_eq!(wins(portable)?, wins(Run::new(&scenario))?);
/// # Ok::<(), warodds::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum InstructionSet {
    /// What every processor of the target has, such as SSE2 or NEON.
    Portable,
    /// 256-bit x86 vectors.
    Avx2,
    /// 512-bit x86 vectors, from Ice Lake and Zen 4 on.
    Avx512,
}

impl InstructionSet {
    /// The widest set that this processor has.
    pub fn best() -> Self {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if Level::new().as_avx512().is_some() {
            return Self::Avx512;
        } else if Level::new().as_avx2().is_some() {
            return Self::Avx2;
        }
        Self::Portable
    }

    /// The widest level that both this cap and the processor allow.
    pub(crate) fn level(self) -> Level {
        match self {
            Self::Portable => Level::baseline(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Level::new().as_avx2().map_or_else(Level::baseline, Level::Avx2),
            _ => Level::new(),
        }
    }
}

/// Evaluates `$work` with `$simd` as the token of the widest vectors that `$set` allows.
///
/// On x86-64 this leaves out the level between SSE2 and AVX2, a quarter of the code to compile.
macro_rules! with_simd {
    ($set:expr, $simd:ident => $work:expr) => {{
        let level = $set.level();
        #[cfg(target_arch = "x86_64")]
        let result = if let Some($simd) = level.as_avx512() {
            $work
        } else if let Some($simd) = level.as_avx2() {
            $work
        } else {
            let $simd = level.as_sse2().expect("every x86-64 processor has SSE2");
            $work
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $work);
        result
    }};
}
pub(crate) use with_simd;

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        })
    }
}

impl FromStr for InstructionSet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        [Self::Portable, Self::Avx2, Self::Avx512]
            .into_iter()
            .find(|set| set.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| format!("{text:?} is not portable, avx2 or avx512"))
    }
}
