//! Whole games keep all that is said of them, and an unclosed bracket costs only its own game.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::properties::{any_history, any_text, seeded};
use super::read;
use crate::game::{Defeat, Forfeit, GameTree, NodeId, Side};
use crate::record::{Format, Record};
use crate::support::Clock;

/// The one game of `text`, which must read without a warning.
#[track_caller]
fn game(text: &str) -> Record {
    let mut read = read(text);
    assert!(
        read.records.len() == 1 && read.errors.is_empty() && read.warnings.is_empty(),
        "{text}\n{read:?}"
    );
    read.records.remove(0)
}

fn any_comment() -> impl Strategy<Value = String> {
    const TRAPS: &[&str] = &[
        "",
        "[%eval 3]",
        "&#125;",
        "\n[Event \"x\"]\n",
        "\n［Ｅvent ＂x＂］",
        "\n(;GM[2]B[f5])",
        "\n\n% a",
        "\n# a",
        "｝、",
        "\n; f5",
        "B[",
        "\n(\n;GM[2]",
    ];
    (any_text(), select(TRAPS), any_text()).prop_map(|(before, trap, after)| before + trap + &after)
}

fn any_tree() -> impl Strategy<Value = GameTree> {
    let edit = (any::<Index>(), any::<Index>(), 0..16_u8, any_comment());
    (any_history(), vec(edit, 0..40)).prop_map(|(history, edits)| {
        let mut tree = GameTree::from(history);
        for (node, choice, kind, text) in edits {
            let node = *node.get(&tree.descendants(NodeId::ROOT).collect::<Vec<_>>());
            let (position, number) = (*tree.position(node), choice.index(100_000));
            let time = Duration::from_millis(number as u64);
            let side = if number % 2 == 0 { Side::X } else { Side::O };
            match kind {
                0 | 1 => tree.annotation_mut(node).set_comment(&text),
                2 => tree.annotation_mut(node).nags.push(number as u8 % 9),
                3 => tree.annotation_mut(node).value = Some(number as f64 / 1000.0 - 50.0),
                4 => tree.annotation_mut(node).time = Some(time),
                5 => tree.annotation_mut(node).time_left = Some(time),
                6 => tree.set_end(node),
                7 => tree.header.set_clock(side, Some(Clock::new(time, time / 1000 * 1000))),
                8 => tree.header.add_other_tag("Annotator", &text),
                9 => tree.header.given_plies = number % 9,
                _ if position.is_over() => {}
                10 => {
                    tree.annotation_mut(node).defeat =
                        Some(Defeat { loser: side, by: *choice.get(Forfeit::ALL) })
                }
                _ => drop(tree.add(node, &[*choice.get(&position.legal_moves().collect::<Vec<_>>())])),
            }
        }
        tree
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_tree_survives_sgf_and_pgn(tree in any_tree()) {
        for format in [Format::Sgf, Format::Pgn] {
            let text = format.write(&tree.clone().into()).unwrap();
            prop_assert!(*game(&text).tree() == tree, "{text}\n{}", format.write(&game(&text)).unwrap());
            prop_assert_eq!(read(text.repeat(2)).records.len(), 2);
        }
    }

    #[test]
    fn ggf_keeps_the_main_line_and_owns_up_to_the_rest(tree in any_tree()) {
        let record = Record::from(tree);
        let again = game(&Format::Ggf.write(&record).unwrap());
        prop_assert_eq!((again.history(), again.outcome()), (record.history(), record.outcome()));
        prop_assert!(Format::Ggf.omissions(&again).is_empty());
        let has_variations = record.tree().node_count() > again.tree().node_count();
        prop_assert_eq!(Format::Ggf.omissions(&record).contains(&"variations"), has_variations);
    }
}

#[test]
fn another_programs_tags_and_properties_cross_between_the_formats() {
    let sgf = "(;GM[2]KM[0.5]TM[300]OT[2 fischer]C[Start];C[Good \\] one]B[f5]TE[2]TR[aa][bb]XX[a\\]b]\
               (;W[d6]WL[298.5])(;C[Or];W[f4]))";
    let pgn = Format::Pgn.write(&game(sgf)).unwrap();
    assert!(
        pgn.contains("[TimeControl \"300+2\"]") && pgn.contains("$3") && pgn.contains("[%clk 0:04:58.5]"),
        "{pgn}"
    );
    assert_eq!(game(&pgn).tree(), game(sgf).tree());
    assert!(Format::Sgf.write(&game(&pgn)).unwrap().contains("TE[2]C[Good \\] one\nOr]TR[aa][bb]XX[a\\]b]"));

    let pgn = "[Annotator \"Cy\"]\n[Variant \"xot\"]\n1. f5!? $14 {［良い］、手 [%csl Ga1]} d6 ({Or} 1... f6) ; why not\n\
               2. c3 d3 3. c4 f4 4. c5 b3 5. c2 *";
    let record = game(&Format::Sgf.write(&game(pgn)).unwrap());
    assert_eq!(record.given_plies(), 8);
    let again = Format::Pgn.write(&record).unwrap().replace('\n', " ");
    let moves = "1. f5 $5 $14 {［良い］、手 [%csl Ga1]} 1... d6 {why not} (1... f6 {Or}) 2. c3";
    assert!(again.contains("[Annotator \"Cy\"] [Variant \"xot\"]") && again.contains(moves), "{again}");
}

#[test]
fn a_bad_variation_costs_only_its_own_rest() {
    for text in ["(;GM[2];B[f5](;W[d6])(;W[f6];B[a1];W[b1])(;W[f4]))", "[Event \"\"]\nf5 d6 (f6 a1 b1) (f4)"]
    {
        let read = read(text);
        assert_eq!(read.records[0].tree(), game("[Event \"\"]\nf5 d6 (f6) (f4)").tree());
        assert!(read.warnings[0].contains("a variation is cut at move 3: a1 flips nothing"), "{read:?}");
    }
}

#[test]
fn an_unclosed_bracket_costs_one_game_and_is_reported() {
    let pgn = [
        "[Event \"a\"]\n\n1. f5 {x} d6 *\n",
        "[Black \"a\"]\n[White \"}\"]\n1. f5 {x} d6",
        "[Id \"3\"]\nf5 d6 {x}",
    ];
    let bad_pgn = [
        "1. f5 {oh d6",
        "1. f5 {oh d6 2. c3 {x} *",
        "1. f5 {oh\n\nd6 *\n",
        "1. f5 (d3 {x} c3",
        "[Round \"3\n1. f5",
        "[Round 3\"]\n[Site \"\"]\nf5",
        "[Round\nf5",
    ];
    let pgn = pgn.iter().flat_map(|&good| bad_pgn.map(|bad| (good, format!("[Date \"2020\"]\n{bad}"))));
    let first_tag = ["[Event x\"]\n[Site \"\"]\nf5", "Event \"x\"]\n[Site \"\"]\nf5"]
        .map(|bad| ("[Event \"\"]\nf5 d6", bad.into()));
    let sgf = [
        "(;GM[2];B[f5];W[d6])",
        "(;SZ[8]\n;B[f5];W[d6])",
        "(;PB[Ann];B[f5];W[d6])",
        "(\n;GM[2];B[f5];W[d6])",
        "(;GM[Othello]B[f5]W[d6];)",
    ];
    let bad_sgf =
        ["C[oh;B[f5])", "PB[Ann PW[Bo];B[f5])", ";B[f5](;W[d6])(;W[f6])", ";B[f5]((;W[d6]))", ";B[f5]C[oh)"];
    let sgf = sgf.iter().flat_map(|&good| bad_sgf.map(|bad| (good, format!("(;GM[2]{bad}"))));
    for (good, bad) in pgn.chain(first_tag).chain(sgf) {
        let text = format!("{good}\n{bad}\n{good}\n{good}\n");
        let read = read(&text);
        assert_eq!(read.moves(), ["f5d6"; 3], "{text}");
        assert!(
            matches!(&read.errors[..], [error] if error.starts_with("in: game 2 ")),
            "{text}{:?}",
            read.errors
        );
    }
}

#[test]
fn a_tree_past_the_limit_is_refused() {
    let mut tree = game("f5").into_tree();
    let mut nodes = vec![NodeId::ROOT];
    for index in 0.. {
        for next in tree.position(nodes[index]).legal_moves() {
            nodes.push(tree.add(nodes[index], &[next]).unwrap());
        }
        if tree.node_count() > GameTree::MAX_NODES {
            break;
        }
    }
    for format in [Format::Sgf, Format::Pgn] {
        let errors = read(format.write(&tree.clone().into()).unwrap()).errors;
        assert!(errors[0].ends_with("more than the limit of 50000 moves"), "{errors:?}");
    }
}

#[test]
fn what_has_no_place_of_its_own_is_kept_as_a_tag() {
    let ggf = "(;GM[Othello]DT[2003.12.15_13:24:03.MST]TI[05:00//02:00]RE[+4.000]B[f5]W[d6];)";
    let kept = [("GGF_TI", "05:00//02:00"), ("StatedResult", "+4.000"), ("Time", "13:24:03.MST")];
    for format in [Format::Sgf, Format::Pgn] {
        let once = format.write(&read(ggf).records[0]).unwrap();
        assert_eq!(game(&once).tree().header.other_tags().collect::<Vec<_>>(), kept);
        assert_eq!(format.write(&game(&once)).unwrap(), once);
    }
    let pgn = &read("[Result \"1-0\"]\n\n1. f5 d6 1-0").records[0];
    assert_eq!(pgn.tree().header.other_tags().collect::<Vec<_>>(), [("StatedResult", "1-0")]);
}
