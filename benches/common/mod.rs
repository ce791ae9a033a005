//! What follows `--` on a benchmark's command line: parts of names, and `--quick`.

#[derive(Default)]
pub(crate) struct Options {
    names: Vec<String>,
    /// Less work, for a rough answer.
    pub(crate) is_quick: bool,
}

impl Options {
    pub(crate) fn parse(arguments: impl Iterator<Item = String>) -> Self {
        let (flags, names): (Vec<_>, _) = arguments.partition(|word| word.starts_with("--"));
        // Cargo adds `--bench`.
        if let Some(flag) = flags.iter().find(|&flag| flag != "--quick" && flag != "--bench") {
            panic!("{flag} is not an option here: give parts of names, or --quick");
        }
        Self { names, is_quick: flags.iter().any(|flag| flag == "--quick") }
    }

    /// With no names, everything is wanted.
    pub(crate) fn wants(&self, name: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|part| name.contains(part))
    }
}
