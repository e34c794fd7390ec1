//! UGI's queries. Each program has its own FEN, so the cases are all games from the usual start.

use super::{Judge, Witness};
use crate::app::check::complaint::{Stop, Topic};
use crate::app::players::Failure;
use crate::app::players::engine::{Process, split_word, ugi};
use crate::game::{History, Outcome, Position, Side};

const QUERIES: [&str; 3] = ["p1turn", "gameover", "result"];

pub(super) struct Ugi {
    /// Those that it answers.
    queries: Vec<&'static str>,
}

impl Ugi {
    pub(super) fn open(process: &mut Process) -> Result<Self, Stop> {
        process.send("position startpos");
        let mut queries = Vec::new();
        for name in QUERIES {
            queries.extend(query(process, name)?.map(|_| name));
        }
        Ok(Self { queries })
    }
}

/// An engine ignores a query that it does not know, which the `isready` after it shows.
fn query(process: &mut Process, name: &str) -> Result<Option<String>, Failure> {
    process.send(&format!("query {name}"));
    process.send("isready");
    let mut response = None;
    process.receive_until(|line| match split_word(line) {
        (first, rest) if first == "response" => response.replace(rest.to_owned()).and(None),
        (first, _) => (first == "readyok").then_some(()),
    })?;
    Ok(response)
}

impl Witness for Ugi {
    fn blind_spots(&self) -> Vec<String> {
        let unknown = QUERIES.iter().filter(|name| !self.queries.contains(name));
        let always = "boards and lists of moves: UGI cannot ask for them, so flips show only in its choices and results";
        unknown
            .map(|name| format!("`query {name}`: it does not answer that"))
            .chain([always.into()])
            .collect()
    }

    fn show(&mut self, process: &mut Process, case: &History, _: &mut Judge) -> Result<(), Stop> {
        process.send(&ugi::position_command(&case.into()));
        Ok(())
    }

    fn inspect(
        &mut self,
        process: &mut Process,
        position: &Position,
        judge: &mut Judge,
    ) -> Result<bool, Stop> {
        for &name in &self.queries {
            let (topic, right) = match (name, position.outcome()) {
                ("p1turn", Some(_)) => continue,
                ("p1turn", None) => {
                    let topic = if position.must_pass() { Topic::Passes } else { Topic::Board };
                    (topic, if position.turn() == Side::X { "true" } else { "false" })
                }
                ("gameover", outcome) => (Topic::Result, if outcome.is_some() { "true" } else { "false" }),
                (_, Some(Outcome::Win(Side::X))) => (Topic::Result, "p1win"),
                (_, Some(Outcome::Win(Side::O))) => (Topic::Result, "p2win"),
                (_, Some(Outcome::Draw)) => (Topic::Result, "draw"),
                (_, None) => (Topic::Result, "none"),
            };
            let said = query(process, name)?.unwrap_or("nothing".into());
            judge
                .fact(topic, name, right, &said)
                .map_err(|stop| stop.expecting(format!("response {right}\nreadyok")))?;
        }
        Ok(false)
    }
}
