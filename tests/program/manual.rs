//! `banmen completions` and `banmen man`.

use crate::scratch::Scratch;

#[test]
fn every_shell_gets_the_subcommands_and_their_flags() {
    let scratch = Scratch::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = scratch.run(&format!("completions {shell}"), 0).0;
        assert!(script.contains("analyze") && script.contains("movetime"), "{shell}");
    }
    scratch.run("completions csh", 2);
}

#[test]
fn each_page_that_the_main_one_names_is_installed() {
    let scratch = Scratch::new();
    scratch.run("man --dir man1", 0);
    let read = |name: &str| scratch.read(&format!("man1/{name}.1"));
    let main = scratch.run("man", 0).0;
    assert_eq!((read("banmen"), read("banmen-play")), (main.clone(), scratch.run("man play", 0).0));
    let named: Vec<String> =
        main.lines().filter_map(|line| line.strip_suffix("(1)")).map(|name| name.replace('\\', "")).collect();
    assert!(named.contains(&"banmen-convert".to_owned()), "{named:?}");
    for name in named {
        assert!(read(&name).contains(".SH SYNOPSIS") && read(&name).contains(".SH EXAMPLES"), "{name}");
    }
    assert!(read("banmen-convert").contains(".SH EXAMPLES\n.nf\nbanmen convert"));
    scratch.run("man nothing", 2);
}

#[test]
fn the_page_of_match_has_its_players_and_its_own_exit_status() {
    let scratch = Scratch::new();
    let page = scratch.run("man match", 0).0;
    assert!(page.contains(".SH PLAYERS\n.nf\nSTRATEGY") && page.contains(".SH EXAMPLES\n.nf\nbanmen match"));
    assert!(page.contains("130") && !scratch.run("man convert", 0).0.contains("130"));
}
