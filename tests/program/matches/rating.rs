//! `banmen rate`.

use super::number;
use crate::scratch::Scratch;

#[test]
fn a_level_is_worth_itself_with_any_number_of_jobs() {
    let scratch = Scratch::new();
    let rating = scratch.json("rate expert,level=3 --games 120 --seed 1 --jobs 1");
    let [level, low, high] =
        [&rating["level"], &rating["level_interval"][0], &rating["level_interval"][1]].map(number);
    assert!((level - 3.0).abs() < 0.5 && low < level && level < high, "{rating}");
    assert_eq!(rating["games"], 120);
    assert_eq!(scratch.json("rate expert,level=3 --games 120 --seed 1 --jobs 2"), rating);
}

#[test]
fn a_player_below_the_levels_meets_the_simple_strategies() {
    let (summary, _) = Scratch::new().run("rate random --games 100 --seed 1", 0);
    assert!(summary.contains("\ngreedy ") && summary.ends_with("random is below level 1\n"), "{summary}");
}

#[test]
fn a_player_that_cannot_play_gets_no_level() {
    let scratch = Scratch::new();
    scratch.refuses("rate rules", 2, "does not play othello");
    scratch.refuses("rate native,cmd=./missing", 1, "cannot start ./missing");
    scratch.refuses("rate 'native,cmd=$BANMEN --version'", 1, "forfeits every game");
}

#[test]
fn a_file_or_folder_named_like_the_openings_is_not_read() {
    let rate = |files: &[_]| Scratch::with(files).json("rate greedy --games 20 --seed 1");
    assert_eq!(rate(&[("balanced", "f5")]), rate(&[("balanced/note", "")]));
}

#[test]
fn an_estimate_under_the_threshold_fails_the_build() {
    let scratch = Scratch::new();
    let score = 100.0 * number(&scratch.json("match greedy random --games 100 --seed 1")["score"]);
    scratch.run(&format!("match greedy random --games 100 --seed 1 --fail-under {score:.1}"), 0);
    let (results, cause) =
        scratch.run(&format!("match greedy random --games 100 --seed 1 --fail-under {}", score + 0.1), 3);
    assert!(results.contains("score %") && cause.contains("which is under"), "{results}{cause}");
    scratch.run("rate random --games 20 --seed 1 --fail-under 0", 0);
    scratch.run("rate random --games 20 --seed 1 --fail-under 2", 3);
    scratch.refuses("match greedy random --fail-under 101", 2, "from 0 to 100");
    scratch.refuses("rate random --fail-under nan", 2, "from 0 to 20");
}

#[test]
#[cfg(unix)]
fn each_job_starts_the_engine_once() {
    let script = format!("echo >>starts; exec '{}' --strategy greedy", crate::scratch::BANMEN);
    let scratch = Scratch::with(&[("bot.sh", &script)]);
    let rating = scratch.json("rate 'native,cmd=sh bot.sh' --games 40 --seed 1 --jobs 1");
    assert_eq!((scratch.read("starts").len(), &rating["games"]), (1, &40.into()));
}

#[test]
fn the_losses_of_the_first_player_are_explained_alike_by_a_match_and_its_log() {
    let scratch = Scratch::new();
    let why = scratch.json("match greedy expert,depth=1 --games 6 --seed 1 --why=2 --jobs 2 --log log.jsonl")
        ["why"]
        .take();
    assert_eq!(scratch.json("report log.jsonl --why=2")["why"], why);
    let total = |parts: &str| {
        why[parts].as_array().unwrap().iter().map(|part| number(&part["loss_per_game"])).sum::<f64>()
    };
    let loss = number(&why["loss_per_game"]);
    assert!(why["games"] == 2 && loss > 30.0 && (total("stages") - loss).abs() < 1e-6, "{why}");
    assert!(total("reasons") > loss / 2.0 && total("reasons") <= loss, "{why}");
    let mistake = &why["simplest"][0];
    let position: banmen::Position = mistake["position"].as_str().unwrap().parse().unwrap();
    assert!(position.legal_squares().to_string().contains(mistake["best"].as_str().unwrap()), "{why}");
    assert!(mistake["move"] != mistake["best"] && mistake["reasons"][0]["code"].is_string(), "{why}");
}

#[test]
fn perfect_play_has_nothing_to_explain_and_random_play_much() {
    let why = |players: &str| {
        Scratch::new().json(&format!("match {players} --game tictactoe --seed 1 --why"))["why"].take()
    };
    let (perfect, random) = (why("expert random"), why("random expert"));
    assert_eq!(
        (number(&perfect["loss_per_game"]), &perfect["endgames"]["perfect"]),
        (0.0, &perfect["games"])
    );
    assert!(number(&random["endgames"]["perfect"]) < number(&random["endgames"]["games"]) / 2.0, "{random}");
}
