//! `banmen completions` and `banmen man`.

use assert_cmd::cargo::cargo_bin_cmd;

fn output(arguments: &[&str]) -> String {
    let run = cargo_bin_cmd!("banmen").args(arguments).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn every_shell_gets_the_subcommands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = output(&["completions", shell]);
        assert!(script.contains("analyze") && script.contains("movetime"), "{shell}");
    }
    cargo_bin_cmd!("banmen").args(["completions", "csh"]).assert().code(2);
}

#[test]
fn each_page_that_the_main_one_names_is_installed() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().join("man1");
    output(&["man", "--dir", dir.to_str().unwrap()]);
    let read = |name: &str| std::fs::read_to_string(dir.join(format!("{name}.1"))).unwrap();
    let main = output(&["man"]);
    assert_eq!((read("banmen"), read("banmen-play")), (main.clone(), output(&["man", "play"])));
    let named: Vec<String> =
        main.lines().filter_map(|line| line.strip_suffix("(1)")).map(|name| name.replace('\\', "")).collect();
    assert!(named.contains(&"banmen-convert".to_owned()), "{named:?}");
    for name in named {
        assert!(read(&name).contains(".SH SYNOPSIS") && read(&name).contains(".SH EXAMPLES"), "{name}");
    }
    assert!(read("banmen-convert").contains(".SH EXAMPLES\n.nf\nbanmen convert"));
    cargo_bin_cmd!("banmen").args(["man", "nothing"]).assert().code(2);
}

#[test]
fn the_page_of_match_has_its_players_and_its_own_exit_status() {
    let page = output(&["man", "match"]);
    assert!(page.contains(".SH PLAYERS\n.nf\nSTRATEGY") && page.contains(".SH EXAMPLES\n.nf\nbanmen match"));
    assert!(page.contains("130") && !output(&["man", "convert"]).contains("130"));
}
