//! `banmen check`: tests an outside engine's rules and manners, as far as its protocol lets us ask.
//!
//! `boards` and `games` choose the cases, a `witness` asks about them in the engine's protocol, `rules`
//! walks through them, and `shrink` makes the first that fails as small as it can.

mod boards;
mod clock;
mod complaint;
mod games;
mod manners;
mod output;
mod rules;
mod shrink;
mod witness;

use std::collections::BTreeMap;

use self::complaint::{Complaint, Stop, Topic};
use self::rules::Examination;
use crate::app::players::engine::{Exchange, Line};
use crate::app::players::{LoadedPlayer, PlayerSpec, Tolerances};
use crate::game::Game;
use crate::protocol::Dialect;

/// One run of `banmen check`.
pub(crate) struct Check {
    pub(crate) spec: PlayerSpec,
    pub(crate) dialect: Dialect,
    /// The one game to test. With none, it is each that the engine shows that it plays.
    pub(crate) game: Option<Game>,
    pub(crate) tolerances: Tolerances,
}

/// How often the engine was right about each topic.
type Tally = BTreeMap<Topic, u64>;

/// What a [`Check`] found. It ends at the first complaint.
pub(crate) struct Findings {
    name: String,
    dialect: Dialect,
    /// The parts that were passed: one for each game, and those about manners.
    passed: Vec<(Option<Game>, Tally)>,
    /// What could not be tested, and why.
    skipped: Vec<String>,
    failure: Option<Failure>,
}

struct Failure {
    complaint: Complaint,
    /// The lines that lead to it.
    exchange: Vec<Line>,
}

impl Findings {
    pub(crate) fn is_pass(&self) -> bool {
        self.failure.is_none()
    }

    fn skip(&mut self, what: String) {
        if !self.skipped.contains(&what) {
            self.skipped.push(what);
        }
    }
}

impl Check {
    /// Fails only if the engine cannot be started.
    pub(crate) fn run(&self) -> anyhow::Result<Findings> {
        let (name, dialect) = (self.spec.name(), self.dialect);
        let mut findings = Findings { name, dialect, passed: Vec::new(), skipped: Vec::new(), failure: None };
        let exchange = Exchange::default();
        match self.run_parts(&exchange, &mut findings) {
            Ok(()) => {}
            Err(Stop::Complaint(complaint)) => {
                let exchange = crate::support::lock(&exchange).clone();
                findings.failure = Some(Failure { complaint: *complaint, exchange });
            }
            Err(Stop::Declined(cause)) => anyhow::bail!("{}: {cause}", findings.name),
        }
        Ok(findings)
    }

    fn run_parts(&self, exchange: &Exchange, findings: &mut Findings) -> Result<(), Stop> {
        findings.passed.push((None, manners::test(self, exchange)?));
        let games = match (self.game, self.dialect) {
            (Some(game), _) => vec![game],
            (None, Dialect::Native | Dialect::Gtp) => Game::ALL.to_vec(),
            // These two have no command that names the game.
            (None, Dialect::NBoard | Dialect::Ugi) => vec![Game::Othello],
        };
        let (player, mut refusals, mut chooses_in) =
            (self.player(self.spec.at_depth_one())?, Vec::new(), None);
        for &game in &games {
            match Examination::open(self, &player, game, exchange) {
                Ok(mut examination) => {
                    examination.blind_spots().into_iter().for_each(|what| findings.skip(what));
                    chooses_in = chooses_in.or(examination.can_choose().then_some(game));
                    findings.passed.push((Some(game), examination.run()?));
                }
                Err(Stop::Declined(cause)) => refusals.push(format!("{game}: {cause}")),
                Err(complaint) => return Err(complaint),
            }
        }
        if refusals.len() == games.len() {
            return Err(
                Complaint::new(Topic::Replies, format!("it plays no game; {}", refusals.join("; "))).into()
            );
        }
        refusals.into_iter().for_each(|what| findings.skip(what));
        chooses_in.map_or(Ok(()), |game| clock::test(self, game, exchange, findings))
    }

    fn player(&self, spec: PlayerSpec) -> Result<LoadedPlayer, Stop> {
        LoadedPlayer::new(spec).map_err(|cause| Stop::Declined(cause.to_string()))
    }
}
