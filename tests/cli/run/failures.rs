//! A run that cannot finish says why, and leaves earlier results as they were.

use super::duel;

/// Hours of work: a test that asks for it ends only if the run is cut short.
const ENDLESS: [&str; 4] = ["run", "duel.toml", "--battles", "1e13"];

#[test]
fn an_unwritable_destination_is_found_before_simulating() {
    let file_for_a_folder = ["output", "output/duel", "output/duel/charts"];
    let folder_for_a_file = ["output/duel/deaths.csv/x", "output/duel/report.html/x"];
    for obstacle in file_for_a_folder.into_iter().chain(folder_for_a_file) {
        duel("").write(obstacle, "").run(&ENDLESS).fails(3, &["cannot write output"]);
    }
}

#[test]
fn a_war_that_is_out_of_reach_has_no_exact_odds() {
    let desk = duel(crate::duel::WAR);
    desk.run(&["run", "duel.toml", "--exact"]).fails(2, &["out of reach", "--exact"]);
    assert!(!desk.path("output").exists());
}

#[test]
fn options_that_contradict_each_other_or_pass_a_limit_are_refused() {
    for (options, phrase) in [
        (&["--precision", "0.01", "--exact"][..], "cannot be used with"),
        (&["--precision", "0.01", "--battles", "5"], "cannot be used with"),
        (&["--precision", "0"], "outside the limits"),
        (&["--battles", "0"], "outside the limits"),
        (&["--cases", "missing.csv"], "missing.csv"),
    ] {
        duel("").run(&super::arguments("duel.toml", options)).fails(2, &[phrase]);
    }
}

#[cfg(unix)]
mod cut_short {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use super::ENDLESS;
    use crate::launcher::Desk;
    use crate::run::{QUICK, arguments, assert_same_files, duel, snapshot};

    /// Starts the binary from a shell, after some `setup` there.
    fn start(desk: &Desk, setup: &str, arguments: &[&str]) -> Child {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_warodds")]);
        shell.args(arguments).current_dir(desk.path(""));
        shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn with_results() -> Desk {
        let desk = duel("");
        desk.run(&arguments("duel.toml", &QUICK)).success();
        desk
    }

    /// Sends signals to an endless run once it has begun its files. Returns the signal it died of.
    fn stop(desk: &Desk, setup: &str, signals: &[&str]) -> Option<i32> {
        let mut child = start(desk, setup, &ENDLESS);
        let is_staged = |entry: std::fs::DirEntry| entry.path().join("deaths.csv").exists();
        while !desk.path("output/duel").read_dir().unwrap().flatten().any(is_staged) {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(5));
        }
        let each = signals.iter().map(|signal| format!("kill -{signal} {}", child.id()));
        // The pause is long enough for one signal to take effect before the next.
        let kill = each.collect::<Vec<_>>().join("; sleep 0.5; ");
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        child.wait().unwrap().signal()
    }

    #[test]
    fn ctrl_c_or_a_closed_terminal_leaves_the_folder_exactly_as_it_was() {
        let desk = with_results();
        let before = snapshot(&desk.path("output"));
        for (signal, number) in [("INT", 2), ("TERM", 15)].into_iter().chain(hang_up()) {
            assert_eq!(stop(&desk, ":", &[signal]), Some(number));
            assert_same_files(&before, &snapshot(&desk.path("output")));
        }
    }

    /// SIGHUP, where it is caught without a terminal and these tests are not under `nohup`.
    fn hang_up() -> Option<(&'static str, i32)> {
        let shell = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap();
        (cfg!(target_os = "linux") && !shell.success()).then_some(("HUP", 1))
    }

    #[test]
    fn a_run_under_nohup_outlives_its_terminal() {
        assert_eq!(stop(&with_results(), "trap '' HUP", &["HUP", "TERM"]), Some(15));
    }

    #[test]
    fn a_kill_spares_the_results_and_the_next_run_clears_up() {
        let desk = with_results();
        let before = snapshot(&desk.path("output"));
        assert_eq!(stop(&desk, ":", &["KILL"]), Some(9));
        let mut after = snapshot(&desk.path("output"));
        after.retain(|name, _| !name.starts_with("duel/.warodds-staging-"));
        assert_same_files(&before, &after);
        desk.run(&arguments("duel.toml", &QUICK)).success();
        assert_same_files(&before, &snapshot(&desk.path("output")));
    }

    #[test]
    fn running_out_of_room_is_status_3_and_spares_the_results() {
        let desk = with_results();
        let before = snapshot(&desk.path("output"));
        let ended = start(&desk, "ulimit -f 20", &["run", "duel.toml", "--battles", "1000"]);
        let ended = ended.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(3));
        assert!(String::from_utf8(ended.stderr).unwrap().contains("cannot write output/duel/"));
        assert_same_files(&before, &snapshot(&desk.path("output")));
    }

    #[test]
    fn a_closed_pipe_is_quiet_and_the_files_are_still_written() {
        let desk = duel("");
        // The shell waits for a file that appears only once the pipe is closed.
        let wait = "until [ -e closed ]; do sleep 0.01; done";
        let mut child = start(&desk, wait, &arguments("duel.toml", &QUICK));
        drop(child.stdout.take());
        desk.write("closed", "");
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(0));
        assert_eq!(String::from_utf8(ended.stderr).unwrap().lines().count(), 1);
        assert!(desk.path("output/duel/report.html").exists());
    }
}
