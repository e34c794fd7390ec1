//! Writes an analysis into the game's tree.
//!
//! Whatever is added is named in a note, `[banmen: ...]`, within a comment. So a later analysis can take
//! it back, even after a trip through a file, and leave all that people wrote.

use super::review::{Analysis, Mark, Review};
use crate::game::{Annotation, GameTree, Move, NodeId};

const NOTE_START: &str = "[banmen: ";
/// Opens the note on the first move that was added for a better line. The number of plies added follows.
const BETTER_LINE: &str = "better line, plies ";

impl Mark {
    /// Its numeric annotation glyph.
    fn nag(self) -> u8 {
        match self {
            Self::Inaccuracy => 6,
            Self::Mistake => 2,
            Self::Blunder => 4,
        }
    }
}

impl Analysis {
    /// Gives every move of the main line its value, and each marked or decisive one its mark, a note
    /// and the better line as a variation. `tree` must be the game that was analysed.
    ///
    /// Comments, variations and tags stay, and so does a mark that a person gave. What an earlier
    /// analysis added is replaced.
    ///
    /// ```
    /// use banmen::{Cancel, Format, Game, GameTree, Limits, Move, NodeId, Player, Position, Record, analyze};
    ///
    /// let mut tree = GameTree::new(Position::start(Game::TicTacToe));
    /// tree.play(NodeId::ROOT, &Move::parse_list(Game::TicTacToe, "b2 b1")?)?;
    /// let analysis = analyze(&mut Player::new(0), tree.main_line(), &Limits::default(), &Cancel::new()).unwrap();
    /// analysis.annotate(&mut tree);
    /// assert!(Format::Pgn.write(&Record::from(tree))?.contains("?? blunder"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the main line of `tree` is not the game that was analysed.
    pub fn annotate(&self, tree: &mut GameTree) {
        let plies = tree.main_line().plies().iter().map(|ply| (ply.before, ply.played));
        assert!(plies.eq(self.reviews.iter().map(|review| (review.position, review.played))), "another game");
        take_back(tree);
        for (review, id) in self.reviews.iter().zip(tree.line(tree.end())) {
            tree.annotation_mut(id).value = Some(review.after.discs());
            let is_decisive = self.decisive() == Some(review);
            if review.ply >= tree.header.given_plies && (review.mark().is_some() || is_decisive) {
                judge(tree.annotation_mut(id), review, is_decisive);
                add_better_line(tree, tree.parent(id).unwrap_or(NodeId::ROOT), review);
            }
        }
    }
}

/// The note opens with the mark's symbol only if the mark is ours.
fn judge(said: &mut Annotation, review: &Review, is_decisive: bool) {
    let own_mark = review.mark().filter(|_| !said.nags.iter().any(|nag| (1..=6).contains(nag)));
    if let Some(mark) = own_mark {
        said.nags.insert(0, mark.nag());
    }
    let symbol = own_mark.map(|mark| format!("{} ", mark.symbol())).unwrap_or_default();
    let names: Vec<&str> =
        review.mark().map(Mark::name).into_iter().chain(is_decisive.then_some("decisive")).collect();
    let (names, loss, kind, best) = (names.join(", "), review.loss(), review.kind(), review.best);
    said.add_comment(&format!("{NOTE_START}{symbol}{names}. Loses {loss} ({kind}); {best} is better.]"));
}

fn add_better_line(tree: &mut GameTree, from: NodeId, review: &Review) {
    let line = review.line.strip_suffix(&[Move::Pass]).unwrap_or(&review.line);
    let nodes_before = tree.node_count();
    if nodes_before + line.len() > GameTree::MAX_NODES {
        return;
    }
    let Ok(last) = tree.add(from, line) else { return };
    let added = tree.node_count() - nodes_before;
    let Some(first) = tree.ancestors(last).take(added).last() else { return };
    let said = tree.annotation_mut(first);
    said.value = Some(review.before.discs());
    said.add_comment(&format!("{NOTE_START}{BETTER_LINE}{added}]"));
}

/// Removes our notes, our marks, and those of our lines that nobody has worked on since.
fn take_back(tree: &mut GameTree) {
    let noted =
        tree.descendants(NodeId::ROOT).filter(|&id| tree.annotation(id).comment().contains(NOTE_START));
    // Last first, so that a line is bare again by the time that its first move is looked at.
    for id in noted.collect::<Vec<_>>().into_iter().rev() {
        while let Some(note) = take_note(tree.annotation_mut(id)) {
            let is_ours = |mark: &Mark| note.split(' ').next() == Some(mark.symbol());
            if let Some(mark) = Mark::ALL.into_iter().find(is_ours) {
                tree.annotation_mut(id).nags.retain(|&nag| nag != mark.nag());
            }
            let plies = note.strip_prefix(BETTER_LINE).and_then(|plies| plies.parse().ok());
            if plies.is_some_and(|plies| is_untouched(tree, id, plies)) {
                tree.prune(id);
            }
        }
    }
}

fn take_note(said: &mut Annotation) -> Option<String> {
    let (before, rest) = said.comment().split_once(NOTE_START)?;
    let (note, after) = rest.split_once(']')?;
    let (note, comment) =
        (note.to_owned(), format!("{}{after}", before.strip_suffix('\n').unwrap_or(before)));
    said.set_comment(&comment);
    Some(note)
}

/// Whether the line from `first` is still a variation of `plies` plies, with nothing in it but its value.
fn is_untouched(tree: &GameTree, first: NodeId, plies: usize) -> bool {
    let mut said = tree.annotation(first).clone();
    said.value = None;
    let is_bare = |id| tree.children(id).count() <= 1 && (id == first || tree.annotation(id).is_empty());
    let line = || tree.descendants(first);
    said.is_empty() && !tree.leads_to(first, tree.end()) && line().count() == plies && line().all(is_bare)
}
