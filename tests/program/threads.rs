//! Using every core, without changing what is promised to repeat.

use crate::scratch::Scratch;

const GAME: &str = "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5";

fn cores() -> usize {
    std::thread::available_parallelism().unwrap().get()
}

#[test]
fn auto_takes_every_core_and_keeps_a_table_size_that_was_chosen() {
    let options =
        |flags: &str, commands: &str| Scratch::new().pipe(flags, format!("{commands}\noptions\n"), 0).0;
    let threads = format!("option threads value {} ", cores());
    assert!(options("", "").contains("option threads value 1 "));
    assert!(options("--threads auto", "").contains(&threads));
    let chosen = options("", "set hash 2\nset threads AUTO");
    assert!(chosen.contains(&threads) && chosen.contains("option hash value 2 "), "{chosen}");
}

#[test]
fn one_game_gets_the_values_of_review_on_any_number_of_jobs() {
    let scratch = Scratch::new();
    let analysis = |jobs| scratch.json(&format!("analyze {GAME} --level 9 {jobs}"));
    let usual = analysis("");
    assert_eq!([analysis("--jobs 1"), analysis("--jobs 5")], [usual.clone(), usual.clone()]);

    let review = scratch.pipe("", format!("move {GAME}\nreview level 9\n"), 0).0;
    let values = review.lines().rev().filter_map(|line| line.split_once(" before ")?.1.split(' ').next());
    let moves = usual["games"][0]["moves"].as_array().unwrap();
    let expected: Vec<f64> = moves.iter().map(|one| one["best_value"].as_f64().unwrap()).collect();
    assert_eq!(values.map(|value| value.parse().unwrap()).collect::<Vec<f64>>(), expected);
}

#[test]
fn a_review_on_one_thread_owes_nothing_to_an_earlier_one_on_several() {
    let last_review = |before: &str| {
        let printed = Scratch::new().pipe("", format!("move {GAME}\n{before}review level 14\n"), 0).0;
        let reviews = printed.lines().rev().filter(|line| line.starts_with("review "));
        reviews.take(GAME.len() / 2).map(String::from).collect::<Vec<_>>()
    };
    let alone = last_review("");
    assert_eq!(alone.len(), 20);
    assert_eq!(last_review("set threads 8\nreview level 14\nset threads 1\n"), alone);
}
