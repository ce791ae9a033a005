//! Imports run one way, and only the front doors know their frameworks.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 12] = [
    "text", "dice", "metric", "setting", "games", "scenario", "engine", "render", "store", "page",
    "commands", "cli",
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            vec![path.with_extension("rs")].into_iter().filter(|file| file.exists()).collect()
        }
    }
}

/// Whether code in `layer` may name `other`.
fn may_use(layer: &str, other: &str) -> bool {
    let place = |name| LAYERS.iter().position(|&known| known == name);
    match other {
        // Completions describe the whole command line.
        "cli" => layer == "cli" || layer == "commands",
        _ => place(other) <= place(layer),
    }
}

#[test]
fn each_module_uses_only_those_above_it() {
    for layer in LAYERS {
        let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
        assert!(!files.is_empty(), "{layer}");
        for file in files
            .iter()
            .filter(|file| !file.iter().any(|part| part == "tests" || part == "tests.rs"))
        {
            let text = std::fs::read_to_string(file).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code: String = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
            for other in LAYERS.into_iter().filter(|other| !may_use(layer, other)) {
                assert!(
                    !code.contains(&format!("crate::{other}")),
                    "{} uses {other}",
                    file.display()
                );
            }
            let engines = ["crate::games::clash", "crate::games::banners"]
                .map(|game| (game, &["games", "scenario"][..]));
            let frameworks = [
                ("clap::", &["commands", "cli"][..]),
                ("axum::", &["page"]),
                ("ab_glyph", &["render"]),
                ("std::fs", &["scenario", "store", "commands"]),
            ];
            for (framework, homes) in engines.into_iter().chain(frameworks) {
                assert!(
                    homes.contains(&layer) || !code.contains(framework),
                    "{} uses {framework}",
                    file.display()
                );
            }
        }
    }
}
