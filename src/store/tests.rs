use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::tempdir;

use super::*;

const NONE: [&str; 0] = [];

fn begin(dir: &Path) -> Result<Staging, WriteError> {
    Staging::begin(OutFolder::claim(dir, NONE, NONE)?)
}

fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let kind = FileKind { name: "text", ownership: |_| Ownership::Replaceable };
    OutFile::claim(path, kind, NONE)?.write(bytes, |kept| panic!("{kept}"))
}

fn commit(dir: &Path, owner: &str, names: &[&str]) {
    let staging = begin(dir).unwrap();
    names.iter().for_each(|name| staging.write(name, "old").unwrap());
    staging.commit(owner, |kept| panic!("{kept}")).unwrap();
}

fn read(path: PathBuf) -> String {
    fs::read_to_string(path).unwrap()
}

fn listing(dir: &Path) -> Vec<String> {
    let entries = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<String> = entries.map(|name| name.into_string().unwrap()).collect();
    names.retain(|name| name != manifest::FILE_NAME && name != scratch::LOCK);
    names.sort();
    names
}

#[test]
fn earlier_results_stand_until_the_commit() {
    let dir = tempdir().unwrap();
    commit(dir.path(), "run", &["a.csv"]);
    let staging = begin(dir.path()).unwrap();
    let mut file = staging.create("a.csv").unwrap();
    file.write_all(b"ne").unwrap();
    file.write_all(b"w").unwrap();
    file.finish().unwrap();
    assert_eq!(read(dir.path().join("a.csv")), "old");
    staging.commit("run", |kept| panic!("{kept}")).unwrap();
    assert_eq!(read(dir.path().join("a.csv")), "new");
    commit(dir.path(), "run", &["b.csv"]);
    assert_eq!(listing(dir.path()), ["b.csv"]);
}

#[test]
fn a_file_of_many_stretches_is_known_again_until_one_byte_changes() {
    let dir = tempdir().unwrap();
    let mut bytes: Vec<u8> = (0..=250).cycle().take(3_500_000).collect();
    let mut stamp = manifest::Stamp::default();
    stamp.append(&bytes);
    for is_same in [true, false] {
        fs::write(dir.path().join("big"), &bytes).unwrap();
        assert_eq!(manifest::Stamp::of(&dir.path().join("big")) == Some(stamp), is_same);
        bytes[2_000_000] ^= 1;
    }
}

#[test]
fn an_unfinished_file_or_a_blocked_name_stops_the_whole_commit() {
    let dir = tempdir().unwrap();
    commit(dir.path(), "run", &["a.csv", "z/old.svg"]);
    for blocked in [false, true] {
        let staging = begin(dir.path()).unwrap();
        staging.write("a.csv", "new").unwrap();
        if blocked {
            staging.write("z", "new").unwrap();
        } else {
            drop(staging.create("half.csv").unwrap());
        }
        assert!(staging.commit("run", |kept| panic!("{kept}")).is_err());
        assert_eq!(read(dir.path().join("a.csv")), "old");
        assert_eq!(listing(dir.path()), ["a.csv", "z"]);
    }
}

#[test]
fn a_rerun_removes_only_its_own_unchanged_files() {
    let dir = tempdir().unwrap();
    commit(dir.path(), "run", &["charts/stale.svg", "edited.csv", "taken.csv"]);
    commit(dir.path(), "impact", &["impact.csv", "taken.csv"]);
    fs::write(dir.path().join("edited.csv"), "own").unwrap();
    fs::write(dir.path().join("notes.txt"), "old").unwrap();
    commit(dir.path(), "run", &["a.csv"]);
    assert_eq!(
        listing(dir.path()),
        ["a.csv", "edited.csv", "impact.csv", "notes.txt", "taken.csv"]
    );
}

#[cfg(unix)]
#[test]
fn a_tampered_manifest_deletes_nothing() {
    let root = tempdir().unwrap();
    let (dir, outside) = (root.path().join("out"), root.path().join("kept"));
    commit(&dir, "run", &["a.csv"]);
    let honest = read(dir.join(manifest::FILE_NAME));
    fs::write(&outside, "old").unwrap();
    fs::write(dir.join("notes"), "own").unwrap();
    std::os::unix::fs::symlink(root.path(), dir.join("up")).unwrap();
    std::os::unix::fs::symlink(&outside, dir.join("link")).unwrap();
    for name in ["../kept", outside.to_str().unwrap(), "up/kept", "link", "notes", "\""] {
        fs::write(dir.join(manifest::FILE_NAME), honest.replace("a.csv", name)).unwrap();
        commit(&dir, "run", &[]);
        assert!(outside.exists(), "{name}");
        assert_eq!(listing(&dir), ["a.csv", "link", "notes", "up"]);
    }
}

#[test]
fn a_dead_runs_leftovers_go_and_a_live_runs_stay() {
    let dir = tempdir().unwrap();
    let live = begin(dir.path()).unwrap();
    live.write("live.csv", "new").unwrap();
    let dead = dir.path().join(format!("{}dead", scratch::PREFIX));
    fs::create_dir(&dead).unwrap();
    fs::write(dead.join(scratch::LOCK), "").unwrap();
    commit(dir.path(), "impact", &[]);
    live.commit("run", |kept| panic!("{kept}")).unwrap();
    assert_eq!(listing(dir.path()), ["live.csv"]);
}

#[test]
fn bad_destinations_and_names_are_refused_by_path() {
    let dir = tempdir().unwrap();
    commit(dir.path(), "run", &["file"]);
    let blocked = dir.path().join("file").join("out");
    let message = begin(&blocked).unwrap_err().to_string();
    assert!(message.starts_with(&format!("cannot write {}: ", blocked.display())), "{message}");

    let staging = begin(dir.path()).unwrap();
    staging.write("twice", "").unwrap();
    for name in ["../x", "a//b", "", manifest::FILE_NAME, "twice"] {
        assert!(staging.write(name, "").is_err(), "{name}");
    }
}

#[test]
fn files_get_the_permissions_of_any_other() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("plain"), "").unwrap();
    commit(dir.path(), "run", &["staged"]);
    write_atomic(&dir.path().join("single"), b"").unwrap();
    let permissions = |name| fs::metadata(dir.path().join(name)).unwrap().permissions();
    assert_eq!(permissions("staged"), permissions("plain"));
    assert_eq!(permissions("single"), permissions("plain"));
}

#[test]
fn an_atomic_write_replaces_the_file_and_leaves_nothing_else() {
    let dir = tempdir().unwrap();
    let path = dir.path().join("ci").join("junit.xml");
    write_atomic(&path, b"old").unwrap();
    write_atomic(&path, b"new").unwrap();
    assert_eq!(read(path), "new");
    assert_eq!(listing(&dir.path().join("ci")), ["junit.xml"]);
}

#[test]
fn a_dead_process_s_draft_goes_and_a_live_one_s_stays() {
    let dir = tempdir().unwrap();
    let live = draft::Draft::of(&dir.path().join("live"), b"new").unwrap();
    fs::write(dir.path().join(".warodds-config"), "own").unwrap();
    let dead = dir.path().join(format!("{}dead", draft::PREFIX));
    fs::write(&dead, "ha").unwrap();
    write_atomic(&dir.path().join("single"), b"").unwrap();
    assert!(!dead.exists());
    fs::write(&dead, "ha").unwrap();
    commit(dir.path(), "run", &[]);
    live.replace().unwrap();
    assert_eq!(listing(dir.path()), [".warodds-config", "live", "single"]);
}

#[cfg(windows)]
#[test]
fn a_file_that_is_held_open_stops_the_commit_before_anything_moves() {
    use std::os::windows::fs::OpenOptionsExt;

    let dir = tempdir().unwrap();
    commit(dir.path(), "run", &["a.csv", "z.csv"]);
    let staging = begin(dir.path()).unwrap();
    ["a.csv", "z.csv"].iter().for_each(|name| staging.write(name, "new").unwrap());
    let held = fs::File::options().read(true).share_mode(1).open(dir.path().join("z.csv"));
    let _held = held.unwrap();
    let message = staging.commit("run", drop).unwrap_err().to_string();
    assert!(message.contains("another program has it open"), "{message}");
    assert_eq!(read(dir.path().join("a.csv")), "old");
}
