//! The README and the manual, followed as a new user would follow them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::launcher::{Desk, project_file};

/// Every file under a folder but the hidden ones, by its path within it.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            found.extend(
                files(&entry.path()).into_iter().map(|(path, bytes)| (name.join(path), bytes)),
            );
        } else if !name.to_string_lossy().starts_with('.') {
            found.insert(name, std::fs::read(entry.path()).unwrap());
        }
    }
    found
}

/// A scratch folder with the files that the manual's commands use.
fn checkout() -> Desk {
    let desk = Desk::new();
    for (path, bytes) in files(Path::new(&project_file("scenarios"))) {
        desk.write(&format!("scenarios/{}", path.display()), bytes);
    }
    desk
}

/// The README and each page of the manual, with its text.
fn pages() -> Vec<(String, String)> {
    let docs = files(Path::new(&project_file("docs")))
        .into_keys()
        .map(|page| format!("docs/{}", page.display()));
    let pages = docs.filter(|page| page.ends_with(".md")).chain(["README.md".into()]);
    pages
        .map(|page| (page.clone(), std::fs::read_to_string(project_file(&page)).unwrap()))
        .collect()
}

/// Each `warodds` command in a page's code blocks, with the exit status that its comment gives.
fn commands(page: &str) -> Vec<(Vec<String>, i32)> {
    let page = page.replace("\\\n", " ");
    let blocks = page
        .split("```")
        .skip(1)
        .step_by(2)
        .filter(|block| block.starts_with("sh") || block.starts_with("yaml"));
    let lines = blocks.flat_map(str::lines).map(|line| line.trim().trim_start_matches("run: "));
    let command = |line: &str| {
        let line = line
            .strip_prefix("warodds ")
            .or_else(|| line.strip_prefix("cargo run --release -- "))?;
        let words =
            line.split_whitespace().take_while(|word| !["#", ">", ">>", "|"].contains(word));
        let words: Vec<_> = words.map(|word| word.trim_matches('\'').to_owned()).collect();
        (words[0] != "serve").then(|| (words, i32::from(line.contains("# exits 1"))))
    };
    lines.filter_map(command).collect()
}

#[test]
fn every_command_in_the_manual_ends_as_it_says() {
    let mut run = 0;
    for (page, text) in pages().into_iter().filter(|(page, _)| page != "docs/performance.md") {
        let desk = checkout();
        for (words, status) in commands(&text) {
            let ended = desk.run(&words.iter().map(String::as_str).collect::<Vec<_>>());
            assert_eq!(ended.status, Some(status), "{page}: {words:?}\n{}", ended.stderr);
            run += 1;
        }
    }
    assert!(run > 20, "only {run} commands were found");
}

#[test]
fn the_guide_tunes_the_edition_that_is_shipped() {
    let (desk, edition) = (checkout(), "scenarios/editions/second.toml");
    desk.write(edition, "");
    let guide = std::fs::read_to_string(project_file("docs/guide.md")).unwrap();
    for (words, _) in commands(&guide).iter().filter(|(words, _)| words.contains(&"--out".into())) {
        desk.run(&words.iter().map(String::as_str).collect::<Vec<_>>()).success();
    }
    assert_eq!(desk.read(edition), std::fs::read_to_string(project_file(edition)).unwrap());
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    for (page, text) in pages() {
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let target = Path::new(&project_file(&page)).with_file_name("").join(link);
            assert!(link.starts_with("https:") || target.exists(), "{page} links to {link}");
        }
    }
}
