//! The README and the manual, followed as a new user would follow them.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::launcher::{Desk, project_file};

/// Every file under a folder, by its path within it.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            found.extend(
                files(&entry.path()).into_iter().map(|(path, bytes)| (name.join(path), bytes)),
            );
        } else {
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
    let pages = docs
        .filter(|page| page.ends_with(".md"))
        .chain(["README.md", "CHANGELOG.md"].map(String::from));
    pages
        .map(|page| (page.clone(), std::fs::read_to_string(project_file(&page)).unwrap()))
        .collect()
}

/// The texts of a page's code blocks in one language.
fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let all = page.split("```").skip(1).step_by(2);
    all.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Each `warodds` command in a page's code blocks, with the exit status that its comment gives.
fn commands(page: &str) -> Vec<(Vec<String>, i32)> {
    let page = page.replace("\\\n", " ");
    let lines = blocks(&page, "sh").chain(blocks(&page, "yaml")).flat_map(str::lines);
    let command = |line: &str| {
        let line = line.trim().trim_start_matches("run: ");
        let line = line
            .strip_prefix("warodds ")
            .or_else(|| line.strip_prefix("cargo run --release -- "))?;
        let words = line.split('\'').enumerate().flat_map(|(index, part)| match index % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
        let words = words.take_while(|word| !["#", ">", ">>", "|"].contains(word));
        Some((words.map(String::from).collect(), i32::from(line.contains("# exits 1"))))
    };
    lines.filter_map(command).collect()
}

/// Saves each file that a page names in a first comment, and runs the page's commands in turn.
fn follow(page: &str) -> Desk {
    let (desk, text) = (checkout(), std::fs::read_to_string(project_file(page)).unwrap());
    for block in blocks(&text, "toml") {
        if let Some(name) = block.lines().next().and_then(|line| line.strip_prefix("# ")) {
            desk.write(name, block);
        }
    }
    assert!(!commands(&text).is_empty(), "{page} has no commands");
    for (words, status) in commands(&text) {
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        if words[0] == "serve" {
            let mut server = desk.process(&words).stdout(Stdio::piped()).spawn().unwrap();
            let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
            let has_address = lines.any(|line| line.unwrap().contains("http://"));
            assert!(server.kill().and(server.wait()).is_ok() && has_address, "{page}: {words:?}");
        } else {
            let ended = desk.run(&words);
            assert_eq!(ended.status, Some(status), "{page}: {words:?}\n{}", ended.stderr);
        }
    }
    desk
}

#[test]
fn every_command_in_the_manual_ends_as_it_says() {
    let followed_below = ["README.md", "docs/balancing.md"];
    for (page, text) in pages() {
        if !followed_below.contains(&&*page) && !commands(&text).is_empty() {
            follow(&page);
        }
    }
}

#[test]
fn the_guide_tunes_the_edition_that_is_shipped() {
    let (desk, edition) = (follow("docs/balancing.md"), "scenarios/editions/second.toml");
    assert_eq!(desk.read(edition), std::fs::read_to_string(project_file(edition)).unwrap());
    assert_eq!(files(&desk.path("scenarios/editions")).len(), 1, "tune set it aside");
}

#[test]
fn the_manuals_cookbook_is_the_one_that_is_shipped() {
    let read = |file| std::fs::read_to_string(project_file(file)).unwrap();
    let (page, file) = (read("docs/own-rules.md"), read("scenarios/house-rules/cookbook.toml"));
    let rules = file.lines().skip_while(|line| !line.starts_with('['));
    let rules: Vec<_> = rules.filter(|line| !line.starts_with('#')).collect();
    assert!(blocks(&page, "toml").any(|block| block.lines().eq(rules.iter().copied())));
}

#[test]
fn the_showcase_is_what_the_readmes_command_writes() {
    let (mut written, mut bytes) = (files(&follow("README.md").path("output")), 0);
    written.retain(|path, _| path.extension().is_some_and(|it| it != "png" && it != "html"));
    for (path, content) in written {
        let kept = std::fs::read(project_file(&format!("output/{}", path.display())));
        assert!(kept.ok() == Some(content.clone()), "{path:?} is stale: run the README's command");
        bytes += content.len();
    }
    assert!((100_000..1_000_000).contains(&bytes), "{bytes}");
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    for (page, text) in pages() {
        for link in text.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let own = PathBuf::from(project_file(&page));
            let target = if file.is_empty() { own } else { own.with_file_name("").join(file) };
            assert!(link.starts_with("https:") || target.exists(), "{page} links to {link}");
            if !heading.is_empty() {
                let text = std::fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(headings.any(|line| anchor(line) == heading), "{page} links to {link}");
            }
        }
    }
}
