use super::*;
use crate::game::{Game, Side};

fn moves(list: &str) -> Vec<Move> {
    Move::parse_list(Game::Othello, list).unwrap()
}

fn game(list: &str) -> GameTree {
    let mut tree = GameTree::new(Position::start(Game::Othello));
    tree.play(NodeId::ROOT, &moves(list)).unwrap();
    tree
}

fn main_line(tree: &GameTree) -> String {
    tree.main_line().plies().iter().map(|ply| ply.played.to_string()).collect()
}

fn outline(tree: &GameTree) -> String {
    tree.descendants(NodeId::ROOT).filter_map(|id| tree.played(id)).map(|played| played.to_string()).collect()
}

#[test]
fn what_is_played_becomes_the_game_and_what_is_added_does_not() {
    let mut tree = game("f5d6c3");
    let after_end = tree.add(tree.end(), &moves("d3")).unwrap();
    tree.add(NodeId::ROOT, &moves("f5f4")).unwrap();
    tree.play(NodeId::ROOT, &moves("f5d6")).unwrap();
    assert_eq!((main_line(&tree), outline(&tree)), ("f5d6c3".into(), "f5d6c3d3f4".into()));
    tree.play(NodeId::ROOT, &moves("f5f6")).unwrap();
    assert_eq!((main_line(&tree), outline(&tree)), ("f5f6".into(), "f5f6d6c3d3f4".into()));
    tree.promote(tree.parent(after_end).unwrap());
    assert_eq!(main_line(&tree), "f5d6c3d3");
    assert!(tree.add(NodeId::ROOT, &moves("d3c3a1")).is_err());
    assert_eq!(tree.node_count(), 7);
}

#[test]
fn a_forced_pass_is_one_node_however_it_is_given() {
    let mut tree = game("d3c3b3b2f5a3a1c1e3");
    assert_eq!(tree.add(NodeId::ROOT, &moves("d3c3b3b2f5a3a1c1 pass e3")), Ok(tree.end()));
    assert_eq!(tree.count_new(NodeId::ROOT, &moves("d3c3b3b2f5a3a1c1f6")), Ok(1));
}

#[test]
fn a_resignation_stays_with_its_line() {
    let mut tree = game("f5d6");
    let resigned = tree.end();
    tree.annotation_mut(resigned).defeat = Some(Defeat { loser: Side::X, by: Forfeit::Resignation });
    tree.add(resigned, &moves("c3")).unwrap();
    tree.play(NodeId::ROOT, &moves("d3")).unwrap();
    assert_eq!(tree.outcome(), None);
    tree.promote(tree.parent(resigned).unwrap());
    assert_eq!((tree.end(), tree.outcome()), (resigned, Some(Outcome::Win(Side::O))));
}

#[test]
fn pruning_takes_one_branch_and_retires_its_names() {
    let mut tree = game("f5d6c3");
    let [_, f6] = ["f5f4", "f5f6"].map(|line| tree.add(NodeId::ROOT, &moves(line)).unwrap());
    let [f5, d6, c3] = tree.line(tree.end())[..] else { panic!() };
    assert_eq!((tree.prune(f6), outline(&tree)), (Some(f5), "f5d6c3f4".into()));
    assert_eq!((tree.prune(d6), main_line(&tree)), (Some(f5), "f5f4".into()));
    assert_eq!((tree.find(c3.0), tree.prune(c3), tree.prune(NodeId::ROOT)), (None, None, None));
    assert_eq!(tree, game("f5f4"));
    assert_eq!(tree.node_count(), 3);
}

#[test]
fn making_room_keeps_the_game_and_every_annotation() {
    let mut tree = game("f5d6");
    let [_, noted, here] = ["d3c3", "f5f4", "e6"].map(|line| tree.add(NodeId::ROOT, &moves(line)).unwrap());
    tree.annotation_mut(noted).set_comment("keep");
    let here = tree.drop_bare_variations(here);
    assert_eq!((main_line(&tree), outline(&tree)), ("f5d6".into(), "f5d6f4e6".into()));
    assert_eq!(tree.played(here), Some(moves("e6")[0]));
}
