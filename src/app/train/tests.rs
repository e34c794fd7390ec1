//! Training from end to end, at a tiny scale.

use std::fs;
use std::path::{Path, PathBuf};

use super::model::{Model, rounded_row};
use super::optimiser::Optimiser;
use super::self_play::Style;
use super::*;
use crate::app::jobs::Shard;
use crate::search::eval::{ROWS, Weights};

const PLAY: self_play::Settings =
    self_play::Settings { seed: 5, depth: 1, solve: 6, style: Style::Plain, shard: Shard::WHOLE };
const FIT: fit::Settings = fit::Settings { seed: 0, epochs: 2, rate: 1.0, carry: 0.7 };
const CALIBRATE: calibrate::Settings =
    calibrate::Settings { positions: 200, depth: 5, solve: 14, stretch: false };

fn play(folder: &Path, name: &str, settings: self_play::Settings, games: u64) -> PathBuf {
    let path = folder.join(name);
    let weights = Weights::from_bytes(&Weights::built_in().to_bytes()).unwrap();
    self_play::run(weights, settings, games, &path).unwrap();
    path
}

/// The errors that a fit and a calibration both give before they do any work.
fn refusals(games: &Path, out: &Path) -> [String; 2] {
    let fit = fit::run(&[games.to_owned()], None, FIT, out, |_, _, _| panic!("an epoch ran"));
    let calibration = calibrate::run(Weights::zeroed(), games, CALIBRATE, out).map(drop);
    [fit, calibration].map(|result| result.unwrap_err().to_string())
}

#[test]
fn self_play_resumes_after_a_torn_write_and_shards_hold_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let whole = play(folder.path(), "whole", PLAY, 21);
    let bytes = fs::read(&whole).unwrap();
    fs::write(folder.path().join("torn"), &bytes[..bytes.len() - 1000]).unwrap();
    assert_eq!(fs::read(play(folder.path(), "torn", PLAY, 21)).unwrap(), bytes);

    let second =
        play(folder.path(), "second", self_play::Settings { shard: "2/2".parse().unwrap(), ..PLAY }, 21);
    let odd: Vec<_> = games::read(&whole).unwrap().into_iter().skip(1).step_by(2).collect();
    assert_eq!(games::read(&second).unwrap(), odd);

    let refusal = self_play::run(Weights::zeroed(), PLAY, 30, &whole).unwrap_err();
    assert!(refusal.to_string().contains("other settings"), "{refusal}");
    assert_eq!(fs::read(&whole).unwrap(), bytes);
}

#[test]
fn a_fit_learns_and_a_resumed_one_ends_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let games = [play(folder.path(), "games", PLAY, 600)];
    let [unbroken, resumed] = ["unbroken", "resumed"].map(|name| folder.path().join(name));
    let mut errors = Vec::new();
    fit::run(&games, None, FIT, &unbroken, |_, training, _| errors.push(training.mean())).unwrap();
    assert!(errors[1] < 0.8 * errors[0], "{errors:?}");

    std::panic::catch_unwind(|| fit::run(&games, None, FIT, &resumed, |_, _, _| panic!("killed")))
        .unwrap_err();
    let mut epochs = Vec::new();
    let renamed = [folder.path().join("renamed")];
    fs::rename(&games[0], &renamed[0]).unwrap();
    fit::run(&renamed, None, FIT, &resumed, |epoch, _, _| epochs.push(epoch)).unwrap();
    assert_eq!(epochs, [2]);
    assert!(fs::read(unbroken).unwrap() == fs::read(resumed).unwrap());
}

#[test]
fn a_damaged_game_is_named_by_its_readers_and_played_again_by_its_writer() {
    let folder = tempfile::tempdir().unwrap();
    let (path, out) = (play(folder.path(), "games", PLAY, 3), folder.path().join("out"));
    let sound = fs::read(&path).unwrap();
    let last_game = sound.len() - size_of::<games::PackedGame>();
    // An illegal move, a game that stops early, and one that never starts.
    for (start, byte) in [(last_game, 255), (last_game + 80, 0), (last_game, 0)] {
        let mut bytes = sound.clone();
        bytes[start..].fill(byte);
        fs::write(&path, bytes).unwrap();
        for error in refusals(&path, &out) {
            assert!(error.ends_with("game 3 is damaged"), "{error}");
        }
        assert_eq!(fs::read(play(folder.path(), "games", PLAY, 3)).unwrap(), sound);
    }
}

#[test]
fn weights_never_replace_games_and_a_missing_folder_is_found_first() {
    let folder = tempfile::tempdir().unwrap();
    let games = play(folder.path(), "games", PLAY, 3);
    let before = fs::read(&games).unwrap();
    for error in refusals(&games, &games) {
        assert!(error.ends_with("it will not be replaced"), "{error}");
    }
    assert_eq!(fs::read(&games).unwrap(), before);
    for error in refusals(&games, &folder.path().join("nowhere/out")) {
        assert!(error.contains("nowhere"), "{error}");
    }
}

#[test]
fn the_floating_point_model_converts_back_to_the_same_integers() {
    let built_in = Weights::built_in();
    let mut weights =
        Weights { spreads: built_in.spreads.clone(), stretch: built_in.stretch, ..Weights::zeroed() };
    let model = Model::from_weights(&built_in);
    weights.rows.iter_mut().zip(model.rows.iter()).for_each(|(row, floats)| *row = rounded_row(floats, 1.0));
    model.write_heads(&mut weights);
    assert!(weights.to_bytes() == built_in.to_bytes());
}

#[test]
fn calibration_finds_that_a_probe_guesses_better_than_the_evaluation() {
    let folder = tempfile::tempdir().unwrap();
    let games = play(folder.path(), "games", PLAY, 600);
    let weights = Weights::from_bytes(&Weights::built_in().to_bytes()).unwrap();
    let spread =
        calibrate::run(weights, &games, CALIBRATE, &folder.path().join("out")).unwrap().spreads[30][5];
    assert!(
        100 < spread.from_probe
            && spread.from_probe < spread.from_evaluation
            && spread.from_evaluation < 1000,
        "{spread:?}"
    );
}

#[test]
fn a_rare_row_is_rounded_coarsely_and_no_number_wraps() {
    let (mut model, mut weights) = (Model::from_weights(&Weights::zeroed()), Weights::zeroed());
    model.rows.iter_mut().for_each(|row| row[..4].copy_from_slice(&[900.0, -900.0, 2.6, -9.0]));
    let shares = (0..ROWS).map(|row| if row == 0 { 0.5 } else { 0.0 });
    Optimiser::new(&mut model, &mut weights.rows, shares.collect());
    assert_eq!([&weights.rows[0].0[..4], &weights.rows[1].0[..4]], [[124, -124, 3, -9], [125, -125, 5, -10]]);
}

#[test]
fn level_games_stay_closer_than_others_and_lopsided_ones_leave_a_side_fewer_discs() {
    let folder = tempfile::tempdir().unwrap();
    let [plain, level, lopsided] = [Style::Plain, Style::Level, Style::Lopsided].map(|style| {
        let settings = self_play::Settings { style, ..PLAY };
        games::read(&play(folder.path(), &format!("{style:?}"), settings, 100)).unwrap()
    });
    let total_lead = |games: &[games::PackedGame]| -> i32 {
        games.iter().filter_map(|game| game[45].score()).map(i32::abs).sum()
    };
    assert!(3 * total_lead(&level) < 2 * total_lead(&plain));
    let close_calls = |games: &[games::PackedGame]| {
        let is_close =
            |step: &games::Step| step.board.empty_count() < 45 && step.board.mover.count_ones() <= 2;
        games.iter().filter(|game| games::replay(game).iter().any(is_close)).count()
    };
    assert!(
        close_calls(&lopsided) > 4 * close_calls(&plain).max(5),
        "{:?}",
        [&plain, &lopsided].map(|games| close_calls(games))
    );
}

#[test]
fn tuning_moves_the_constants_and_its_seed_decides_where() {
    let tuned = |seed| {
        let weights = Weights::from_bytes(&Weights::built_in().to_bytes()).unwrap();
        tune::run(weights, tune::Settings { seed, pairs: 8, nodes: 200 })
    };
    let first = tuned(1);
    assert_eq!(first, tuned(1));
    assert!(first != tuned(2) && first != crate::search::Tuning::BUILT_IN);
}
