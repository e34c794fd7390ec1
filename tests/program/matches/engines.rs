//! Outside engines that behave, with banmen itself at the other end of each protocol.

use serde_json::Value;

use super::{number, totals};
use crate::scratch::Scratch;

fn assert_played_out(results: &Value) {
    assert_eq!(results["played_out"], results["planned"], "{}", results["endings"]);
}

#[test]
fn an_engine_at_a_depth_plays_the_games_that_the_built_in_player_does() {
    let scratch = Scratch::new();
    let moves = |player: &str, log: &str| {
        scratch.json(&format!(
            "match '{player}' random --games 8 --seed 1 --random-plies 6 --jobs 2 --log {log}"
        ));
        scratch.games(log).into_iter().map(|mut game| game["moves"].take()).collect::<Vec<_>>()
    };
    let built_in = moves("expert,depth=1,hash=1", "built-in");
    for protocol in ["native", "ugi"] {
        assert_eq!(
            moves(&format!("{protocol},depth=1,cmd=$BANMEN --hash 1"), protocol),
            built_in,
            "{protocol}"
        );
    }
}

#[test]
fn every_protocol_gets_through_passes_and_early_endings() {
    let scratch = Scratch::new();
    for protocol in ["native", "gtp", "nboard,depth=1", "ugi"] {
        let line =
            format!("match '{protocol},cmd=$BANMEN --strategy greedy --seed 1' quadrant --games 40 --seed 1");
        assert_played_out(&scratch.json(&format!("{line} --jobs 2")));
    }
}

#[test]
fn a_perfect_engine_never_loses_at_tictactoe() {
    let scratch = Scratch::new();
    for player in ["native,cmd=$BANMEN", "gtp,cmd=$BANMEN", "ugi,cmd=$BANMEN --game tictactoe"] {
        let results = scratch.json(&format!("match '{player}' rules --game tictactoe --games 10 --jobs 2"));
        assert_played_out(&results);
        assert_eq!(results["losses"], 0, "{player}");
    }
}

#[test]
fn each_protocol_is_told_its_limits() {
    let scratch = Scratch::new();
    for (player, told) in [
        ("native,level=3,time=600000,inc=7", &["> set level 3", "> go time 600000 inc 7"][..]),
        ("native,nodes=9,movetime=60000,init=set lag 5", &["> set lag 5", "> go nodes 9 movetime 60000"]),
        ("gtp,time=600000", &["> time_settings 600 0 0", "> time_left black 600 0"]),
        ("gtp,movetime=60000", &["> time_settings 0 60 1", "> time_left black 60 1"]),
        ("nboard,depth=1,time=600000", &["> set depth 1", "TI[10:00]"]),
        ("ugi,time=600000,inc=7", &["> go p1time 600000 p2time 600000 p1inc 7 p2inc 7"]),
    ] {
        let line = format!(
            "match '{player},cmd=$BANMEN --strategy random' random --games 1 --random-plies 50 --seed 2 --json"
        );
        let output =
            scratch.command(&line).env("RUST_LOG", "banmen::app::players::engine=debug").output().unwrap();
        assert_played_out(&serde_json::from_slice(&output.stdout).unwrap());
        let traffic = String::from_utf8(output.stderr).unwrap();
        assert!(told.iter().all(|line| traffic.contains(line)), "{player}\n{traffic}");
    }
}

#[cfg(unix)]
#[test]
fn a_limit_that_an_engine_cannot_follow_is_reported_once_and_the_match_goes_on() {
    let scratch = Scratch::new();
    scratch.write("impostor.sh", include_str!("../../data/matches/impostor.sh"));
    for (name, player, warning) in [
        ("Egaroucid", "gtp", None),
        ("Egaroucid", "gtp,time=600000", Some("it has neither time_settings nor time_left")),
        ("terse", "gtp,time=600000", None),
        ("Edax", "gtp,time=600000", None),
        ("Edax", "gtp,movetime=60000", Some("Edax reads a movetime")),
        ("other", "gtp,movetime=60000", None),
        ("other", "gtp,time=600000,inc=1000", Some("GTP has no increment")),
        ("Ntest60", "nboard,time=600000", Some("NTest and Edax ignore the time")),
        ("Ntest4", "nboard,depth=4", None),
        ("other", "nboard,time=600000,inc=1000", None),
        ("other", "nboard,time=600000,inc=100", Some("NBoard counts whole seconds")),
    ] {
        let player = format!("{player},name=it,cmd=sh impostor.sh {name} $BANMEN --strategy random");
        let (stdout, stderr) = scratch
            .run(&format!("match '{player}' random --games 4 --random-plies 50 -j 2 --seed 2 --json"), 0);
        assert_played_out(&serde_json::from_str(&stdout).unwrap());
        assert_eq!(stderr.lines().count(), warning.iter().len(), "{player}\n{stderr}");
        assert!(warning.is_none_or(|text| stderr.contains(&format!("warning: it: {text}"))), "{stderr}");
    }
}

#[cfg(unix)]
#[test]
fn gtp_is_never_told_that_no_time_is_left() {
    let scratch = Scratch::new();
    scratch.write("impostor.sh", include_str!("../../data/matches/impostor.sh"));
    let told = |name: &str| -> Vec<f64> {
        let player = format!("gtp,time=1000,cmd=sh impostor.sh {name} $BANMEN --strategy random");
        let line = format!("match '{player}' random --games 1 --random-plies 50 --seed 2 --margin 600000");
        let output =
            scratch.command(&line).env("RUST_LOG", "banmen::app::players::engine=debug").output().unwrap();
        let traffic = String::from_utf8(output.stderr).unwrap();
        let times = traffic.lines().filter_map(|line| Some(line.split_once("> time_left black ")?.1));
        times.map(|time| time.strip_suffix(" 0").unwrap().parse().unwrap()).collect()
    };
    assert_eq!(told("other")[..3], [1.0; 3]);
    let exact = told("banmen");
    assert!(exact[0] == 1.0 && exact[1..3].iter().all(|&time| 0.0 < time && time < 1.0), "{exact:?}");
}

#[test]
fn a_native_engine_is_seeded_for_each_game() {
    let scratch = Scratch::new();
    let with = |jobs| {
        totals(scratch.json(&format!(
            "match 'native,cmd=$BANMEN --strategy random' random --games 10 --seed 1 -j {jobs}"
        )))
    };
    assert_eq!(with(1), with(3));
}

#[test]
fn a_refused_setting_stops_the_match() {
    Scratch::new().refuses(
        "match 'native,init=set colour red,cmd=$BANMEN' random",
        1,
        "\"set colour red\" with",
    );
}

#[test]
fn the_player_that_searches_is_the_one_charged() {
    let results = Scratch::new().json("match random lookahead,depth=5 --games 4 --seed 1 --jobs 2");
    let [idle, busy] = [0, 1].map(|player| number(&results["players"][player]["cpu_seconds"]));
    assert!(busy > idle, "{busy} against {idle}");
}

#[test]
fn a_clock_does_not_take_the_place_of_a_level() {
    let scratch = Scratch::new();
    let boards = |player: &str| {
        scratch.json(&format!("match '{player}' greedy --games 4 --seed 1 --margin 600000"))["final_counts"]
            .take()
    };
    assert_eq!(boards("expert,level=1,time=600000"), boards("expert,level=1"));
    assert_eq!(boards("expert,level=1,movetime=60000"), boards("expert,level=1"));
    let untimed = boards("native,level=1,cmd=$BANMEN");
    assert_eq!(boards("native,level=1,time=600000,cmd=$BANMEN"), untimed);
    assert_eq!(boards("native,time=600000,cmd=$BANMEN --level 1"), untimed);
    for line in ["match random expert,level=1,depth=9", "rate native,level=1,nodes=9,cmd=x"] {
        scratch.refuses(line, 2, "cannot be combined with depth or nodes");
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_cannot_keep_its_level_on_a_clock_is_refused() {
    let script =
        r#"while read -r line; do [ "$line" = keeplevel ] && echo error unknown-command || echo ok; done"#;
    let scratch = Scratch::with(&[("old.sh", script)]);
    scratch.refuses(
        "match 'native,level=1,time=9000,cmd=sh old.sh' random",
        1,
        "take the place of its level",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn the_tables_of_all_jobs_and_players_must_fit_in_memory() {
    let scratch = Scratch::with(&[("game", "f5")]);
    for line in ["match expert,hash=1000 native,hash=1000,cmd=x --games 2000", "analyze game --hash 2000"] {
        scratch.refuses(&format!("{line} --jobs 256"), 2, "256 x 2000 MB");
    }
}
