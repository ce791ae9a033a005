//! `warodds completions`.

use crate::launcher::Desk;

#[test]
fn each_shell_gets_a_script_that_knows_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            Desk::new().run(&["completions", shell]).success().contains("completions"),
            "{shell}"
        );
    }
}

#[test]
fn an_unknown_shell_is_a_usage_error() {
    Desk::new().run(&["completions", "abacus"]).fails(2, &["bash"]);
}
