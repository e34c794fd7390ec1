//! The native protocol's `position`, `move`, `legal` and `status`.

use super::{Judge, Witness, does_not_play};
use crate::app::check::complaint::{Stop, Topic};
use crate::app::players::Failure;
use crate::app::players::engine::native::{ask, is_closing};
use crate::app::players::engine::{Process, bad_reply, read_move, split_word};
use crate::game::{Game, History, Move, Position, Side};
use crate::support::text::joined;

pub(super) struct Native {
    /// The commands that the engine lacks, and how it said so.
    lacks: Vec<(&'static str, &'static str)>,
}

impl Native {
    pub(super) fn open(process: &mut Process, game: Game, is_doubtful: bool) -> Result<Self, Stop> {
        let (start, mut native) = (Position::start(game), Self { lacks: Vec::new() });
        let first = start.legal_moves().next().expect("the start has a move");
        // An engine of one game may say `ok` to `new` whatever follows, and then crash on the other game's board.
        let mut probe = |name: &'static str, command: &str| -> Result<String, Failure> {
            let reply = ask(process, command)?;
            if reply.starts_with("error unknown-command") {
                native.lacks.push((name, "it refuses that as unknown-command"));
            } else if reply == "ok" && ["legal", "status"].contains(&name) {
                native.lacks.push((name, "it answers that with a bare `ok`"));
            } else if name == "status" && value(&reply, "cells").is_none() {
                native.lacks.push(("cells", "its `status` has none, so flips show only in later moves"));
            }
            Ok(reply)
        };
        let (legal, status) = (probe("legal", "legal"), probe("status", "status"));
        let shows = |game: Game| {
            let start = Position::start(game);
            let is_listed = |legal: &String| {
                let listed = Move::parse_list(game, split_word(legal).1).unwrap_or_default();
                listed.len() == start.legal_squares().len()
                    && listed.iter().all(|&next| start.play(next).is_ok())
            };
            let has_cells = |status: &String| {
                value(status, "cells").is_some_and(|cells| cells.len() == game.squares().len())
            };
            legal.as_ref().is_ok_and(is_listed) || status.as_ref().is_ok_and(has_cells)
        };
        let is_shown = shows(game);
        if !is_shown && Game::ALL.iter().any(|&other| shows(other)) {
            return Err(Stop::Declined(format!("it shows another game's board after `new {game}`")));
        }
        let rest = (|| {
            legal.and(status)?;
            probe("position", &format!("position {start}"))?;
            let choice = probe("go", "go depth 1")?;
            probe("new", &format!("new {game}"))?;
            probe("move", &format!("move {first}")).map(|_| choice)
        })();
        let chooses_well = |choice: &String| {
            read_move(game, &split_word(split_word(choice).1).0)
                .is_ok_and(|chosen| start.play(chosen).is_ok())
        };
        if is_doubtful && !is_shown && !rest.as_ref().is_ok_and(chooses_well) {
            return Err(does_not_play());
        }
        rest?;
        // One that says `ok` to whatever it does not know has no `move` either.
        let is_agreeable = native.lacks.iter().any(|(_, how)| how.contains("bare"));
        if is_agreeable && native.has("move") && ask(process, &format!("move {first}"))? == "ok" {
            native.lacks.push(("move", "it answers that with `ok`, whatever the move"));
        }
        Ok(native)
    }

    fn has(&self, command: &str) -> bool {
        self.lacks.iter().all(|&(lacking, _)| lacking != command)
    }

    /// Whether it can be taken to the end of `case`.
    fn reaches(&self, case: &History) -> bool {
        self.has("position") || self.has("move") || case.plies().is_empty()
    }

    fn status(process: &mut Process, position: &Position, judge: &mut Judge) -> Result<(), Stop> {
        let reply = ask_ok(process, "status")?;
        let result = position.outcome().map_or("none".into(), |outcome| outcome.to_string());
        let [x, o] = [Side::X, Side::O].map(|side| position.count(side).to_string());
        let turn_topic = if position.must_pass() { Topic::Passes } else { Topic::Board };
        let facts = [
            ("cells", position.cells(), Topic::Board, ""),
            ("turn", position.turn().to_string(), turn_topic, "the side to move"),
            ("result", result, Topic::Result, "the result"),
            ("x", x, Topic::Result, "the count of x"),
            ("o", o, Topic::Result, "the count of o"),
        ];
        for (name, right, topic, what) in facts {
            let judged = match value(&reply, name) {
                Some(cells) if name == "cells" => judge.board(position, cells),
                // Nobody is to move after the end.
                Some(said) if name != "turn" || !position.is_over() => judge.fact(topic, what, &right, said),
                _ => Ok(()),
            };
            judged.map_err(|stop| stop.expecting(format!("ok {name} {right}")))?;
        }
        Ok(())
    }
}

impl Witness for Native {
    fn blind_spots(&self) -> Vec<String> {
        self.lacks.iter().map(|(command, how)| format!("`{command}`: {how}")).collect()
    }

    fn takes_boards(&self) -> bool {
        self.has("position")
    }

    fn can_choose(&self) -> bool {
        self.has("position") && self.has("go")
    }

    fn show(&mut self, process: &mut Process, case: &History, judge: &mut Judge) -> Result<(), Stop> {
        if !self.reaches(case) {
            return Err(Stop::Declined("it has neither `position` nor `move`".into()));
        }
        let (start, plies) =
            if self.has("move") { (case.start(), case.plies()) } else { (case.position(), &[][..]) };
        let command =
            if self.has("position") { format!("position {start}") } else { format!("new {}", start.game()) };
        match ask(process, &command)? {
            reply if reply.starts_with("error bad-position") => return Err(Stop::Declined(reply)),
            reply if split_word(&reply).0 != "ok" => {
                return Err(Stop::from(bad_reply(&command, &reply)).expecting("ok"));
            }
            _ => {}
        }
        for ply in plies {
            process.send(&format!("move {}", ply.played));
            let mut announced = None;
            let reply = process.receive_until(|line| {
                announced = line
                    .strip_prefix("result ")
                    .map(|rest| joined(rest.split_whitespace().take(3), " "))
                    .or(announced.take());
                is_closing(line).then(|| line.to_owned())
            })?;
            let refusal = Some(&*reply).filter(|reply| split_word(reply).0 != "ok");
            judge.played(ply, refusal).map_err(|stop| stop.expecting("ok"))?;
            if let Some(announced) = announced {
                let end = ply.before.after(ply.played);
                let counted = |outcome| format!("{outcome} {} {}", end.count(Side::X), end.count(Side::O));
                let right = end.outcome().map_or("left out, as the game goes on".into(), counted);
                let expected = end.outcome().map_or("ok".into(), |_| format!("result {right}\nok"));
                judge
                    .fact(Topic::Result, "the result", right, &announced)
                    .map_err(|stop| stop.expecting(expected))?;
            }
        }
        Ok(())
    }

    fn inspect(
        &mut self,
        process: &mut Process,
        position: &Position,
        judge: &mut Judge,
    ) -> Result<bool, Stop> {
        // A wrong board explains a wrong list of moves, and that explains a wrong result.
        let is_doubted = match self.has("status").then(|| Self::status(process, position, judge)) {
            Some(Err(Stop::Complaint(complaint))) if complaint.topic == Topic::Result => true,
            status => status.transpose().map(|_| false)?,
        };
        if self.has("legal") {
            let expected = || format!("ok {}", joined(position.legal_moves(), " "));
            let reply = ask_ok(process, "legal")?;
            let listed = Move::parse_list(position.game(), split_word(&reply).1);
            let judged = listed.map_err(|_| bad_reply("legal", &reply).into());
            judged
                .and_then(|listed| judge.legal_moves(position, &listed))
                .map_err(|stop| stop.expecting(expected()))?;
        }
        if is_doubted {
            Self::status(process, position, judge)?;
        }
        Ok(self.has("legal"))
    }

    fn tempt(
        &mut self,
        process: &mut Process,
        position: &Position,
        illegal: Move,
        judge: &mut Judge,
    ) -> Result<(), Stop> {
        // A client may leave out a forced pass, so a square may be the other side's there.
        if !self.has("move") || position.must_pass() {
            return Ok(());
        }
        let is_refused = split_word(&ask(process, &format!("move {illegal}"))?).0 == "error";
        judge.tempted(position, illegal, is_refused).map_err(|stop| stop.expecting("error ..."))
    }

    fn asks_for_move(&self, case: &History) -> bool {
        case.position().must_pass()
    }

    fn ask_for_move(&mut self, process: &mut Process, case: &History, judge: &mut Judge) -> Result<(), Stop> {
        self.show(process, &History::from_position(*case.position()), judge)?;
        let reply = ask(process, "go depth 1").map_err(Stop::from);
        let judged = reply.and_then(|reply| {
            let start = joined(reply.split_whitespace().take(2), " ");
            judge.fact(Topic::Passes, "its reply", "bestmove pass", &start)
        });
        judged.map_err(|stop| stop.expecting("bestmove pass"))
    }
}

fn ask_ok(process: &mut Process, command: &str) -> Result<String, Stop> {
    let reply = ask(process, command)?;
    if split_word(&reply).0 == "ok" {
        Ok(reply)
    } else {
        Err(Stop::from(bad_reply(command, &reply)).expecting("ok ..."))
    }
}

/// The value after `name` among a closing line's pairs.
fn value<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let words: Vec<&str> = line.split_whitespace().skip(1).collect();
    words.chunks_exact(2).find(|pair| pair[0] == name).map(|pair| pair[1])
}
