//! The findings as text, as JSON and as a transcript.

use serde_json::{Value, json};

use super::complaint::{Complaint, Topic};
use super::manners::is_reply;
use super::{Failure, Findings};
use crate::app::players::engine::Line;
use crate::app::reports::boards::{Diagram, side_by_side};
use crate::app::reports::{Cell, ResultTable};
use crate::game::{Game, History};
use crate::protocol::Dialect;
use crate::support::text::{joined, printable, printable_lines};

impl Findings {
    fn rows(&self) -> impl Iterator<Item = (Option<Game>, Topic, u64)> {
        self.passed
            .iter()
            .flat_map(|(game, tally)| tally.iter().map(|(&topic, &count)| (*game, topic, count)))
    }

    pub(crate) fn text(&self) -> String {
        let row = |(game, topic, count): (Option<Game>, Topic, u64)| {
            [Cell::text(game.map_or("", Game::name)), Cell::text(topic.to_string()), Cell::Count(count)]
        };
        let table = ResultTable::new("check", ["game", "test", "right answers"], self.rows().map(row));
        let skipped: String =
            self.skipped.iter().map(|what| format!("skipped {}\n", printable(what))).collect();
        let mut parts = vec![if table.rows.is_empty() { String::new() } else { table.to_string() }, skipped];
        match &self.failure {
            None => parts.push(format!("{} passes\n", printable(&self.name))),
            Some(failure @ Failure { complaint, .. }) => {
                parts.push(
                    printable(&format!("{} fails {}: {}", self.name, complaint.topic, complaint.text)) + "\n",
                );
                parts.push(complaint.case.as_ref().map(|case| diagrams(case, complaint)).unwrap_or_default());
                let last = failure.lines(self.dialect).into_iter().map(|line| line + "\n");
                parts.push(printable_lines(&last.collect::<String>()));
            }
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    pub(crate) fn json(&self) -> Value {
        let row = |(game, topic, count): (Option<Game>, Topic, u64)| json!({ "game": game.map(Game::name), "test": topic.to_string(), "right": count });
        let failure = self.failure.as_ref().map(|failure @ Failure { complaint, .. }| {
            let (case, boards) = (complaint.case.as_ref(), complaint.boards.as_ref());
            json!({
                "test": complaint.topic.to_string(),
                "text": complaint.text,
                "game": case.map(|case| case.start().game().name()),
                "position": case.map(|case| case.start().to_string()),
                "moves": case.map(|case| case.plies().iter().map(|ply| ply.played.to_string()).collect::<Vec<_>>()),
                "expected": boards.map(|boards| &boards[0]),
                "actual": boards.map(|boards| &boards[1]),
                "exchange": failure.lines(self.dialect),
            })
        });
        json!({
            "format": "banmen-check",
            "version": 1,
            "name": self.name,
            "protocol": self.dialect.name(),
            "passed": self.is_pass(),
            "tests": self.rows().map(row).collect::<Value>(),
            "skipped": self.skipped,
            "failure": failure,
        })
    }

    /// The failing exchange, which expects the right reply in place of the wrong one.
    pub(crate) fn transcript(&self) -> Option<String> {
        let Failure { complaint, .. } = self.failure.as_ref()?;
        let mut lines = self.failure.as_ref()?.lines(self.dialect);
        let reply_start = lines.iter().rposition(|line| line.starts_with('>')).map_or(0, |last| last + 1);
        let expected = match complaint.expected.as_deref() {
            _ if complaint.topic == Topic::EndOfInput => Vec::new(),
            // One reply too many: each command keeps one, of any kind.
            Some("") => return Some(one_reply_each(complaint, &lines, self.dialect)),
            expected => expected.unwrap_or("...").lines().map(|line| format!("< {line}")).collect(),
        };
        // A wrong result is passed over until the list of moves has been seen, so an earlier status may be wrong.
        for at in 1..reply_start {
            if lines[at - 1] == "> status" {
                lines[at] = "< ok ...".into();
            }
        }
        if !expected.is_empty() {
            lines[reply_start..].iter_mut().for_each(|line| line.replace_range(..1, "# It answered:"));
        }
        Some(written(complaint, lines.into_iter().chain(expected)))
    }
}

fn one_reply_each(complaint: &Complaint, lines: &[String], dialect: Dialect) -> String {
    let sent = lines.iter().filter(|line| line.starts_with('>'));
    let is_answered = |line: &str| match dialect {
        Dialect::Native | Dialect::Gtp => true,
        _ => ["> ugi", "> isready", "> query", "> go", "> ping"]
            .contains(&&*joined(line.split(' ').take(2), " ")),
    };
    written(
        complaint,
        sent.flat_map(|line| [line.clone()].into_iter().chain(is_answered(line).then(|| "< ...".into()))),
    )
}

fn written(complaint: &Complaint, lines: impl Iterator<Item = String>) -> String {
    let comment = format!("# {}: {}", complaint.topic, complaint.text);
    [comment].into_iter().chain(lines).map(|line| printable(&line) + "\n").collect()
}

impl Failure {
    /// The commands and their replies, without whatever else the engine said.
    fn lines(&self, dialect: Dialect) -> Vec<String> {
        /// An engine that floods may have sent many thousands.
        const MOST: usize = 1000;
        let worded = |line: &Line| match line {
            Line::Sent(text) => Some(format!("> {text}")),
            Line::Received(text) => {
                (is_reply(dialect, text) || text.starts_with("result ")).then(|| format!("< {text:.200}"))
            }
        };
        self.exchange.iter().filter_map(worded).take(MOST).collect()
    }
}

/// The position, or the one before the last move and what that should lead to, beside the engine's.
fn diagrams(case: &History, complaint: &Complaint) -> String {
    let (position, last) = (case.position(), case.plies().last());
    let before = last.map(|ply| Diagram::before(&ply.before, ply.played));
    let after = match &complaint.boards {
        Some([right, theirs]) => {
            let cells = position.game().squares().zip(right.chars().zip(theirs.chars()));
            let marked =
                cells.filter(|(_, (right, theirs))| right != theirs).map(|(square, _)| square).collect();
            let diagram =
                |title: &str, cells: &String| Diagram { title: title.into(), cells: cells.clone(), marked };
            vec![diagram("right", right), diagram("the engine", theirs)]
        }
        None => vec![Diagram::of(position)],
    };
    side_by_side(position.game(), &before.into_iter().chain(after).collect::<Vec<_>>())
}
