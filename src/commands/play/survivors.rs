//! The file at `--survivors`, which replaces nothing unasked.

use std::path::{Path, PathBuf};

use crate::commands::common::{Failure, console};
use crate::games::Playthrough;
use crate::scenario::{Cell, Folder, Scenario};
use crate::setting::Problem;
use crate::store::{FileKind, OutFile, Ownership, write_new};
use crate::text::escape::visible;

const SCENARIO: FileKind = FileKind {
    name: "a scenario",
    ownership: |file| {
        let outline = Folder::Disk.outline(file.path);
        Ownership::replaceable_if(outline.is_ok_and(|it| it.has_armies && !it.games.is_empty()))
    },
};

pub(super) struct SurvivorsFile {
    path: PathBuf,
    /// Absent unless there was a file already. One that comes during the evening is not replaced.
    existing: Option<OutFile>,
}

impl SurvivorsFile {
    /// Call it before the first roll. `may_replace` is asked only if there is something to lose.
    pub(super) fn claim(
        path: &Path,
        scenario: &Scenario,
        may_replace: impl FnOnce() -> bool,
    ) -> Result<Self, Failure> {
        let file = OutFile::claim(path, SCENARIO, scenario.sources())?;
        let there = file.path().metadata().ok();
        if there.as_ref().is_some_and(|there| there.is_file() && there.len() > 0) && !may_replace()
        {
            let cause = format!("{} is there already, and is left as it is", path.display());
            return Err(Problem::new(cause)
                .help("choose another name, or add --force to replace it")
                .into());
        }
        Ok(Self { path: path.into(), existing: there.map(|_| file) })
    }

    pub(super) fn write(
        self,
        scenario: &Scenario,
        cell: &Cell,
        playthrough: &dyn Playthrough,
    ) -> Result<(), Failure> {
        let name = self.path.display().to_string();
        let unwritten = |problem: Problem| Problem {
            cause: format!("{name} is not written: {}", problem.cause),
            ..problem
        };
        let survivors = scenario.survivors(cell, playthrough).map_err(unwritten)?;
        match self.existing {
            Some(file) => file.write(survivors.toml.as_bytes(), console::warn)?,
            None => write_new(&self.path, survivors.toml.as_bytes())?,
        }
        let studies = "The grid and the targets were about this battle, and are left out.";
        let notes =
            survivors.notes.into_iter().chain(survivors.drops_studies.then(|| studies.into()));
        for line in [format!("The survivors are in {name}.")].into_iter().chain(notes) {
            console::tell(visible(&line));
        }
        Ok(())
    }
}
