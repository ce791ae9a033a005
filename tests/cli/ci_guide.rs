//! The commands that `docs/ci.md` shows.

use crate::launcher::{Desk, project_file};

#[test]
fn the_commands_of_the_guide_end_as_it_says() {
    let read = |path| std::fs::read_to_string(project_file(path)).unwrap();
    let desk = Desk::new();
    desk.write("scenarios/dragons.toml", read("scenarios/dragons.toml"));
    let guide = read("docs/ci.md");
    let lines = guide.lines().map(|line| line.trim().trim_start_matches("run: "));
    let status = |command: &str| {
        let words = command.split(' ').take_while(|&word| word != ">>");
        desk.run(&words.collect::<Vec<_>>()).status.unwrap()
    };
    let statuses: Vec<_> =
        lines.filter_map(|line| line.strip_prefix("warodds ")).map(status).collect();
    assert_eq!(statuses, [0, 1, 0, 0, 0, 0, 0]);
}
