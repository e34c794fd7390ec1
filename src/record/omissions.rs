//! What a format cannot hold, so that nothing is left out in silence.

use std::time::Duration;

use super::{Format, Record};
use crate::game::{Annotation, NodeId, Side};

impl Format {
    /// The kinds of thing in `record` that this format has no place for, such as `"comments"`.
    /// SGF and PGN hold everything.
    pub fn omissions(self, record: &Record) -> Vec<&'static str> {
        let is_list = match self {
            Self::Sgf | Self::Pgn => return Vec::new(),
            Self::Ggf => false,
            _ => true,
        };
        let (tree, header) = (record.tree(), &record.tree().header);
        let said: Vec<(NodeId, &Annotation)> = tree
            .descendants(NodeId::ROOT)
            .map(|id| (id, tree.annotation(id)))
            .filter(|(_, said)| !said.is_empty())
            .collect();
        let any = |has: &dyn Fn(NodeId, &Annotation) -> bool| said.iter().any(|&(id, said)| has(id, said));
        let is_ggf_comment = |id, text: &str| !is_list && id == NodeId::ROOT && !text.contains('\n');
        let has_no_move = |id| is_list || id == NodeId::ROOT;
        let is_ggf_time = |time: Duration| !is_list && time.subsec_nanos() == 0;
        let mut clocks = [Side::X, Side::O].into_iter().filter_map(|side| header.clock(side));
        let kinds = [
            ("variations", tree.node_count() > record.history().plies().len() + 1),
            ("comments", any(&|id, said| !said.comment().is_empty() && !is_ggf_comment(id, said.comment()))),
            ("marks", any(&|_, said| !said.nags.is_empty())),
            ("other programs' properties", any(&|_, said| !said.properties.is_empty())),
            ("evaluations", any(&|id, said| said.value.is_some() && has_no_move(id))),
            ("move times", any(&|id, said| said.time.is_some() && has_no_move(id))),
            ("times left", any(&|_, said| said.time_left.is_some())),
            ("clocks", clocks.any(|clock| !is_ggf_time(clock.remaining) || !is_ggf_time(clock.increment))),
            ("forfeits", any(&|id, said| said.defeat.is_some() && (is_list || id != tree.end()))),
            ("tags", is_list && (header.has_tags() || header.given_plies > 0)),
        ];
        kinds.into_iter().filter_map(|(kind, is_lost)| is_lost.then_some(kind)).collect()
    }

    /// A warning that names some [`Format::omissions`], if there are any.
    pub(crate) fn warn_of(self, omissions: &[&str]) -> Option<String> {
        let list = match omissions.split_last()? {
            (only, []) => only.to_string(),
            (last, others) => format!("{} and {last}", others.join(", ")),
        };
        Some(format!("the format {self} leaves out the {list}, which sgf and pgn keep"))
    }
}
