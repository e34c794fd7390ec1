//! The protocol as a function from a line to lines.

use std::fmt;
use std::ops::ControlFlow;

use super::context::{Context, Flags};
use super::dialect::Dialect;
use super::fault::{Code, Fault};
use super::interpreter::Interpreter;
use super::link::Link;
use super::words::is_blank;
use crate::player::Strategy;
use crate::protocol::Session;
use crate::support::Cancel;

/// The longest line that is obeyed.
pub(crate) const LONGEST_LINE: usize = 64 * 1024;

/// A [`Session`] behind the line protocol, as the `banmen` program has it, but in this process.
///
/// ```
/// use banmen::{Engine, Game, Player, Session};
///
/// let mut engine = Engine::new(Session::new(Game::Othello, Player::new(1)));
/// assert_eq!(engine.respond("move f5"), ["ok"]);
/// assert_eq!(engine.respond("legal"), ["ok f4 d6 f6"]);
/// assert!(engine.respond("go depth 4").last().unwrap().starts_with("bestmove "));
/// ```
pub struct Engine {
    session: Session,
    pub(crate) flags: Flags,
    dialect: Option<Dialect>,
    interpreter: Box<dyn Interpreter>,
}

impl Engine {
    /// An engine whose first well-formed command picks its dialect.
    pub fn new(session: Session) -> Self {
        Self {
            session,
            flags: Flags::default(),
            dialect: None,
            interpreter: (Dialect::Native.grammar().interpreter)(),
        }
    }

    /// Speaks `dialect` from the next line on.
    pub fn set_dialect(&mut self, dialect: Dialect) {
        log::debug!("dialect {dialect}");
        (self.dialect, self.interpreter) = (Some(dialect), (dialect.grammar().interpreter)());
    }

    /// The dialect, once it has been set or picked.
    pub fn dialect(&self) -> Option<Dialect> {
        self.dialect
    }

    /// The game and the player that the commands work on.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Runs one command, and gives the lines of its reply. An `infinite` search is stopped at once.
    pub fn respond(&mut self, line: &str) -> Vec<String> {
        let mut lines = Vec::new();
        let output = &mut |line: &str| lines.push(line.to_owned());
        let _ = self.execute(line, &mut Caller { cancel: None, output });
        lines
    }

    /// Runs one command, and gives `output` each line of its reply as soon as it is known.
    /// `cancel` does what `stop` would. `Break` means that the command was to quit.
    pub fn respond_with(
        &mut self,
        line: &str,
        cancel: &Cancel,
        output: &mut dyn FnMut(&str),
    ) -> ControlFlow<()> {
        self.execute(line, &mut Caller { cancel: Some(cancel), output }).unwrap_or(ControlFlow::Continue(()))
    }

    /// Runs one command and answers it, even if it fails.
    pub(crate) fn execute(&mut self, line: &str, link: &mut dyn Link) -> Result<ControlFlow<()>, Fault> {
        if line.chars().nth(LONGEST_LINE).is_some() {
            return Err(self.refuse_long_line(link));
        } else if is_blank(line) {
            return Ok(ControlFlow::Continue(()));
        }
        if self.dialect.is_none()
            && let Some(dialect) = Dialect::picked_by(line, self.session.position().game())
        {
            self.set_dialect(dialect);
        }
        let context = &mut Context { session: &mut self.session, flags: &mut self.flags, link };
        self.interpreter
            .obey(line, context)
            .inspect_err(|fault| self.interpreter.refuse(line, fault, context))
    }

    /// Answers a line that is over [`LONGEST_LINE`].
    pub(crate) fn refuse_long_line(&mut self, link: &mut dyn Link) -> Fault {
        let fault = Code::TooLong.fault("a line may be at most 64 KiB");
        self.interpreter.refuse(
            "",
            &fault,
            &mut Context { session: &mut self.session, flags: &mut self.flags, link },
        );
        fault
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("session", &self.session)
            .field("dialect", &self.dialect)
            .finish_non_exhaustive()
    }
}

/// A client in the same process.
struct Caller<'a> {
    cancel: Option<&'a Cancel>,
    output: &'a mut dyn FnMut(&str),
}

impl Link for Caller<'_> {
    fn send(&mut self, text: &str) {
        text.split('\n').for_each(&mut self.output);
    }

    fn begin_job(&mut self, open_ended: bool) -> Cancel {
        let cancel = self.cancel.cloned().unwrap_or_default();
        // With no token, nothing could ever end it.
        if open_ended && self.cancel.is_none() {
            cancel.cancel();
        }
        cancel
    }

    fn end_job(&mut self) -> bool {
        self.cancel.is_some_and(Cancel::is_cancelled)
    }

    fn settle(&mut self, _: Strategy, _: bool) -> Option<String> {
        None
    }
}
