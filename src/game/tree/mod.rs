//! A game with its variations, and all that is said of it.
//!
//! Readers, writers, the session and the terminal share this one type, so nothing is lost between them.

mod annotation;
mod header;
#[cfg(test)]
mod tests;

use std::{fmt, iter};

pub use self::annotation::{Annotation, Defeat, Forfeit};
pub use self::header::{Header, Tag};
use super::{History, IllegalMove, Move, Outcome, Position};

/// Names a node of one [`GameTree`]. The name of a pruned node is not used again.
///
/// The tree's methods may panic if they are given a node of another tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The start of the game, before any move.
    pub const ROOT: Self = Self(0);
}

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug)]
struct Node {
    /// The position after the move.
    position: Position,
    /// The parent, and the move from it. The root has neither, and nor has a pruned branch.
    origin: Option<(NodeId, Move)>,
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    /// Most nodes have none, and take no room for one.
    annotation: Option<Box<Annotation>>,
}

impl Node {
    fn new(position: Position, origin: Option<(NodeId, Move)>) -> Self {
        Self { position, origin, first_child: None, next_sibling: None, annotation: None }
    }
}

/// A game with its variations, comments, tags, clocks and result. Every move in it is legal.
///
/// Each ply is a node, forced passes too, and no two children of a node have the same move. The
/// *main line* is the game as it was played: it follows first children from the root to [`GameTree::end`].
///
/// ```
/// use banmen::{Format, Game, GameTree, Move, NodeId, Position, Record};
///
/// let moves = |text| Move::parse_list(Game::Othello, text);
/// let mut tree = GameTree::new(Position::start(Game::Othello));
/// let f5 = tree.play(NodeId::ROOT, &moves("f5")?)?;
/// tree.play(f5, &moves("d6 c3")?)?;
/// let parallel = tree.add(f5, &moves("f4")?)?;
/// tree.annotation_mut(parallel).set_comment("The Parallel");
///
/// let pgn = Format::Pgn.write(&Record::from(tree))?;
/// assert!(pgn.contains("1. f5 d6 (1... f4 {The Parallel}) 2. c3 *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameTree {
    /// The tags and the time control.
    pub header: Header,
    nodes: Vec<Node>,
    pruned: usize,
    end: NodeId,
    /// The moves from the root to `end`.
    main_line: History,
}

impl GameTree {
    /// The most nodes that a file or a client may put in a tree. Written out, they fit a reader's limit.
    pub const MAX_NODES: usize = 50_000;

    /// A game that starts at `start` and has no moves yet.
    pub fn new(start: Position) -> Self {
        Self {
            header: Header::default(),
            nodes: vec![Node::new(start, None)],
            pruned: 0,
            end: NodeId::ROOT,
            main_line: History::from_position(start),
        }
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }

    /// How many nodes there are, with the root.
    pub fn node_count(&self) -> usize {
        self.nodes.len() - self.pruned
    }

    /// The node whose name prints as `number`, unless there is none or it has been pruned.
    pub fn find(&self, number: u32) -> Option<NodeId> {
        let id = NodeId(number);
        ((number as usize) < self.nodes.len() && self.leads_to(NodeId::ROOT, id)).then_some(id)
    }

    /// The moves of the game as it was played.
    pub fn main_line(&self) -> &History {
        &self.main_line
    }

    /// The last node of the main line. Any moves below it were only tried.
    pub fn end(&self) -> NodeId {
        self.end
    }

    /// The resignation or the loss on time that ended the main line.
    pub fn defeat(&self) -> Option<Defeat> {
        self.annotation(self.end).defeat.filter(|_| !self.main_line.position().is_over())
    }

    /// How the main line ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.main_line.position().outcome().or(self.defeat().map(|defeat| Outcome::Win(!defeat.loser)))
    }

    /// The position after the node's move.
    pub fn position(&self, id: NodeId) -> &Position {
        &self.node(id).position
    }

    /// The node before, unless this is the root.
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).origin.map(|(parent, _)| parent)
    }

    /// The node's move, unless it is the root.
    pub fn played(&self, id: NodeId) -> Option<Move> {
        self.node(id).origin.map(|(_, played)| played)
    }

    /// The moves that follow a node. The first carries on its line, and the others are variations.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(self.node(id).first_child, |&child| self.node(child).next_sibling)
    }

    /// The child of `parent` that has this move.
    pub fn child_by(&self, parent: NodeId, played: Move) -> Option<NodeId> {
        self.children(parent).find(|&child| self.played(child) == Some(played))
    }

    /// The node and those before it, back to the root.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(id), |&later| self.parent(later))
    }

    /// The node before the last `squares` squares that lead to `id`, if there are so many.
    pub(crate) fn back(&self, id: NodeId, squares: usize) -> Option<NodeId> {
        let empties = |id| self.position(id).empty_squares().len();
        self.ancestors(id).find(|&earlier| empties(earlier) - empties(id) == squares)
    }

    /// Whether `later` is `earlier` or comes after it in some line.
    pub fn leads_to(&self, earlier: NodeId, later: NodeId) -> bool {
        self.ancestors(later).any(|id| id == earlier)
    }

    /// The node and all below it, depth first, with first children first.
    pub fn descendants(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(top), move |&id| {
            let next_branch =
                || self.ancestors(id).take_while(|&up| up != top).find_map(|up| self.node(up).next_sibling);
            self.node(id).first_child.or_else(next_branch)
        })
    }

    /// The node of each ply from the start to `id`.
    pub fn line(&self, id: NodeId) -> Vec<NodeId> {
        let mut line: Vec<NodeId> = self.ancestors(id).take_while(|&up| up != NodeId::ROOT).collect();
        line.reverse();
        line
    }

    /// The last node of the line that `id` is on.
    pub fn line_end(&self, id: NodeId) -> NodeId {
        if self.leads_to(id, self.end) {
            return self.end;
        }
        let next = |&id: &NodeId| self.node(id).first_child.filter(|_| self.annotation(id).defeat.is_none());
        iter::successors(Some(id), next).last().unwrap_or(id)
    }

    /// The moves from the start to `id`.
    pub fn history(&self, id: NodeId) -> History {
        let mut history = History::from_position(*self.position(NodeId::ROOT));
        let moves: Vec<Move> = self.line(id).into_iter().filter_map(|id| self.played(id)).collect();
        history.play_all(&moves).expect("every move in a tree is legal");
        history
    }

    /// What is said of a node.
    pub fn annotation(&self, id: NodeId) -> &Annotation {
        self.node(id).annotation.as_deref().unwrap_or(Annotation::NONE)
    }

    /// What is said of a node, to change it.
    pub fn annotation_mut(&mut self, id: NodeId) -> &mut Annotation {
        self.node_mut(id).annotation.get_or_insert_default()
    }

    /// Adds `moves` after `from` as a variation, and gives the last one's node. The main line stays as it is.
    ///
    /// Moves that are there already are followed, and forced passes may be left out. If one move is
    /// refused, none is added.
    pub fn add(&mut self, from: NodeId, moves: &[Move]) -> Result<NodeId, IllegalMove> {
        let mut line = History::from_position(*self.position(from));
        line.play_all(moves)?;
        let plies = line.plies().iter().zip(line.positions().skip(1));
        Ok(plies.fold(from, |parent, (ply, &after)| self.child(parent, ply.played, after)))
    }

    /// How many nodes [`GameTree::add`] would add.
    pub(crate) fn count_new(&self, from: NodeId, moves: &[Move]) -> Result<usize, IllegalMove> {
        let mut line = History::from_position(*self.position(from));
        line.play_all(moves)?;
        let known =
            line.plies().iter().scan(from, |at, ply| self.child_by(*at, ply.played).map(|child| *at = child));
        Ok(line.plies().len() - known.count())
    }

    /// Like [`GameTree::add`], but the moves are played in the game, so their line becomes the main line.
    /// The old one stays as a variation. Moves that are on the main line already leave it as it is.
    pub fn play(&mut self, from: NodeId, moves: &[Move]) -> Result<NodeId, IllegalMove> {
        let last = self.add(from, moves)?;
        if !self.leads_to(last, self.end) {
            self.set_end(last);
        }
        Ok(last)
    }

    /// Plays one move at the end of the main line. This is [`GameTree::play`] at the speed that reading needs.
    pub(crate) fn extend(&mut self, next: Move) -> Result<(), IllegalMove> {
        let known = self.main_line.plies().len();
        self.main_line.play(next)?;
        for index in known..self.main_line.plies().len() {
            let plies = self.main_line.plies();
            let after = plies.get(index + 1).map_or(*self.main_line.position(), |later| later.before);
            self.end = self.child(self.end, plies[index].played, after);
            self.put_first(self.end);
        }
        Ok(())
    }

    /// Makes the line that `id` is on the main line.
    pub fn promote(&mut self, id: NodeId) {
        self.set_end(self.line_end(id));
    }

    /// Makes the moves up to `id`, and no others, the main line.
    pub fn set_end(&mut self, id: NodeId) {
        self.line(id).into_iter().for_each(|node| self.put_first(node));
        (self.end, self.main_line) = (id, self.history(id));
    }

    /// Deletes a move and all below it, and gives the node before it. The root cannot be deleted.
    /// If the main line is cut, the next variation there takes its place.
    pub fn prune(&mut self, id: NodeId) -> Option<NodeId> {
        let parent = self.parent(id).filter(|_| self.leads_to(NodeId::ROOT, id))?;
        let cuts_main_line = self.leads_to(id, self.end);
        self.pruned += self.descendants(id).count();
        self.put_first(id);
        self.node_mut(parent).first_child = self.node_mut(id).next_sibling.take();
        self.node_mut(id).origin = None;
        if cuts_main_line {
            self.promote(self.node(parent).first_child.unwrap_or(parent));
        }
        Some(parent)
    }

    /// Deletes every variation that holds no annotation and does not lead to `kept`, and frees its
    /// memory. The nodes get new names, and this gives that of `kept`.
    pub(crate) fn drop_bare_variations(&mut self, kept: NodeId) -> NodeId {
        let mut copy = Self { header: self.header.clone(), ..Self::new(*self.position(NodeId::ROOT)) };
        let copy_line = |copy: &mut Self, id| {
            self.line(id).into_iter().map(|id| self.node(id)).fold(NodeId::ROOT, |parent, node| {
                node.origin.map_or(parent, |(_, played)| copy.child(parent, played, node.position))
            })
        };
        for id in self.descendants(NodeId::ROOT).filter(|&id| !self.annotation(id).is_empty()) {
            let twin = copy_line(&mut copy, id);
            copy.annotation_mut(twin).clone_from(self.annotation(id));
        }
        let [end, kept] = [self.end, kept].map(|id| copy_line(&mut copy, id));
        copy.set_end(end);
        *self = copy;
        kept
    }

    /// The child of `parent` by a legal move, which is added last if it is new.
    fn child(&mut self, parent: NodeId, played: Move, after: Position) -> NodeId {
        if let Some(known) = self.child_by(parent, played) {
            return known;
        }
        let id = NodeId(self.nodes.len() as u32);
        match self.children(parent).last() {
            Some(youngest) => self.node_mut(youngest).next_sibling = Some(id),
            None => self.node_mut(parent).first_child = Some(id),
        }
        if self.nodes.len() == 1 {
            // Room for a whole game at once, which saves a reader four copies.
            self.nodes.reserve(after.empty_squares().len() + 4);
        }
        self.nodes.push(Node::new(after, Some((parent, played))));
        id
    }

    fn put_first(&mut self, id: NodeId) {
        let Some(parent) = self.parent(id) else { return };
        let Some(elder) = self.children(parent).take_while(|&child| child != id).last() else { return };
        self.node_mut(elder).next_sibling = self.node(id).next_sibling;
        self.node_mut(id).next_sibling = self.node_mut(parent).first_child.replace(id);
    }
}

impl From<History> for GameTree {
    fn from(history: History) -> Self {
        let mut tree = Self::new(*history.start());
        let plies = history.plies().iter().zip(history.positions().skip(1));
        let end = plies.fold(NodeId::ROOT, |parent, (ply, &after)| tree.child(parent, ply.played, after));
        Self { end, main_line: history, ..tree }
    }
}

/// Two trees are equal if they say the same, whatever their nodes are called.
impl PartialEq for GameTree {
    fn eq(&self, other: &Self) -> bool {
        fn outline(tree: &GameTree) -> impl Iterator<Item = (Option<Move>, usize, &Annotation)> {
            let entry = |id| (tree.played(id), tree.children(id).count(), tree.annotation(id));
            tree.descendants(NodeId::ROOT).map(entry)
        }
        self.header == other.header && self.main_line == other.main_line && outline(self).eq(outline(other))
    }
}
