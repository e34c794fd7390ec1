//! A player as the command line names it, such as `expert,depth=6` or `gtp,cmd=gtp-rhino -l 2`.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, none_of};
use nom::combinator::value;
use nom::multi::{many0, separated_list1};
use nom::{IResult, Parser};

use super::command;
use crate::game::Game;
use crate::player::Strategy;
use crate::player::settings::{Assignment, LEVEL, PONDER, SEED, STRATEGY, Scope, Setting, VARIETY};
use crate::protocol::Dialect;
use crate::search::{Limit, Limits};
use crate::support::Clock;

/// What chooses a player's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    BuiltIn(Strategy),
    Outside(Dialect),
}

/// What is known of whether a player repeats itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Play {
    /// The seed changes its moves.
    Random,
    /// It makes the same moves again, timing aside.
    Deterministic,
    /// Only its games can tell, as with an outside engine.
    Unknown,
}

impl Kind {
    fn all() -> impl Iterator<Item = Self> {
        Strategy::ALL
            .iter()
            .copied()
            .map(Self::BuiltIn)
            .chain(Dialect::ALL.iter().copied().map(Self::Outside))
    }

    fn name(self) -> &'static str {
        match self {
            Self::BuiltIn(strategy) => strategy.name(),
            Self::Outside(dialect) => dialect.name(),
        }
    }

    /// The settings that mean something to this kind of player, apart from its name.
    fn keys(self) -> Vec<&'static str> {
        let (keys, scopes): (&str, &[Scope]) = match self {
            Self::BuiltIn(Strategy::Expert) => ("depth nodes movetime time inc", Scope::ALL),
            Self::BuiltIn(Strategy::Lookahead) => ("depth nodes movetime time inc", &[Scope::Clock]),
            Self::BuiltIn(_) => ("", &[]),
            Self::Outside(Dialect::Native) => ("cmd dir init depth nodes movetime time inc", Scope::ALL),
            Self::Outside(Dialect::Gtp) => ("cmd dir init movetime time inc", &[]),
            Self::Outside(Dialect::NBoard) => ("cmd dir init depth time inc", &[]),
            Self::Outside(Dialect::Ugi) => ("cmd dir init depth nodes movetime time inc", &[]),
        };
        // The strategy comes first with no key, and the match deals out the seeds.
        let is_key =
            |setting: &&Setting| scopes.contains(&setting.scope) && ![STRATEGY, SEED].contains(setting);
        keys.split_whitespace()
            .chain(Setting::ALL.iter().filter(is_key).map(|setting| setting.name))
            .collect()
    }
}

/// The limits of a player's searches. Times are in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SpecLimits {
    pub(crate) depth: Option<u64>,
    pub(crate) nodes: Option<u64>,
    pub(crate) movetime: Option<u64>,
    pub(crate) time: Option<u64>,
    pub(crate) inc: Option<u64>,
}

impl SpecLimits {
    fn given(self) -> impl Iterator<Item = (&'static str, u64)> {
        let Self { depth, nodes, movetime, time, inc } = self;
        let all = [("depth", depth), ("nodes", nodes), ("movetime", movetime), ("time", time), ("inc", inc)];
        all.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }
}

/// One player of a match and its settings.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlayerSpec {
    pub(crate) kind: Kind,
    name: Option<String>,
    pub(crate) limits: SpecLimits,
    /// In the order of their table.
    pub(crate) settings: Vec<Assignment>,
    /// The program and its arguments.
    pub(crate) command: Vec<String>,
    pub(crate) directory: Option<PathBuf>,
    /// Lines to send to an engine once it has started.
    pub(crate) init: Vec<String>,
}

impl PlayerSpec {
    fn new(kind: Kind) -> Self {
        Self {
            kind,
            name: None,
            limits: SpecLimits::default(),
            settings: Vec::new(),
            command: Vec::new(),
            directory: None,
            init: Vec::new(),
        }
    }

    /// A program by its command alone, as the key `cmd` takes it.
    pub(crate) fn program(command: &str) -> Result<Self, String> {
        format!("native,cmd={}", command.replace(',', ",,")).parse()
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        if key != "name" {
            self.check_key(key)?;
        }
        if let Some(setting) = Setting::named(key) {
            let refusal = || format!("{text:?} is not {}", setting.expected());
            self.settings.push(setting.parse(text.as_ref()).ok_or_else(refusal)?);
            self.settings
                .sort_by_key(|given| Setting::ALL.iter().position(|setting| setting == given.setting));
            return Ok(());
        }
        let number = |limit: Limit| {
            let refusal = || format!("{key} {text:?} is not {}", limit.expected());
            limit.parse(text).map(Some).ok_or_else(refusal)
        };
        match key {
            "depth" => self.limits.depth = number(Limit::Depth)?,
            "nodes" => self.limits.nodes = number(Limit::Nodes)?,
            "movetime" => self.limits.movetime = number(Limit::MoveTime)?,
            // A clock may run down to zero, but cannot start there.
            "time" => self.limits.time = number(Limit::MoveTime)?,
            "inc" => self.limits.inc = number(Limit::Increment)?,
            "dir" => self.directory = Some(text.into()),
            "init" => self.init.push(text.into()),
            // It is split once the directory is known.
            "cmd" => self.command = vec![text.into()],
            _ => self.name = Some(text.into()),
        }
        Ok(())
    }

    fn check_key(&self, key: &str) -> Result<(), String> {
        let keys = self.kind.keys();
        if keys.contains(&key) {
            return Ok(());
        }
        let accepted = [&["name"], &keys[..]].concat().join(", ");
        let advice = match self.kind {
            Kind::BuiltIn(_) => "",
            Kind::Outside(_) => " (the engine's own options belong in cmd or init)",
        };
        Err(format!("{} takes no {key:?}, only {accepted}{advice}", self.kind.name()))
    }

    /// Takes the match's limits unless it has a limit or level of its own, and checks the whole.
    pub(crate) fn enter(mut self, game: Game, shared: SpecLimits) -> Result<Self, String> {
        if !self.is_instant() && self.level().is_none() && self.limits == SpecLimits::default() {
            shared.given().try_for_each(|(key, _)| self.check_key(key))?;
            self.limits = shared;
        }
        if let Kind::BuiltIn(strategy) = self.kind {
            strategy.check(game).map_err(|cause| cause.to_string())?;
        }
        self.conflict(game).map_or(Ok(self), |cause| Err(cause.into()))
    }

    /// Why its limits cannot all be honoured, or its protocol cannot carry them or the game.
    fn conflict(&self, game: Game) -> Option<&'static str> {
        let SpecLimits { depth, nodes, movetime, time, inc } = self.limits;
        Some(match self.kind {
            _ if inc.is_some() && time.is_none() => "inc needs a time",
            _ if self.level().is_some() && depth.or(nodes).is_some() => {
                "a level sets its own depth, so it cannot be combined with depth or nodes; give one of them"
            }
            Kind::Outside(Dialect::Gtp) if movetime.is_some() && time.is_some() => {
                "gtp takes a movetime or a time, but not both"
            }
            Kind::Outside(Dialect::Gtp) if movetime.or(time).is_some_and(|time| time % 1000 != 0) => {
                "gtp counts whole seconds, so its movetime or time must be a multiple of 1000"
            }
            Kind::Outside(Dialect::NBoard) if game != Game::Othello => "nboard plays only othello",
            Kind::Outside(Dialect::NBoard) if depth.or(time).is_none() => {
                "nboard needs a depth or a time, as in nboard,depth=6,cmd=PROGRAM"
            }
            _ => return None,
        })
    }

    /// The limits of a game's first search. A time can only cut a named level short.
    pub(crate) fn at_start(&self) -> Limits {
        let SpecLimits { depth, nodes, movetime, time, inc } = self.limits;
        let increment = Duration::from_millis(inc.unwrap_or(0));
        Limits {
            depth: depth.map(|depth| depth as u8),
            nodes,
            move_time: movetime.map(Duration::from_millis),
            clock: time.map(|time| Clock::new(Duration::from_millis(time), increment)),
            keep_level: self.level().is_some() && movetime.or(time).is_some(),
            ..Limits::default()
        }
    }

    /// The same player with the shortest search that its protocol can ask for, unless it has its own limit.
    pub(crate) fn at_depth_one(&self) -> Self {
        let mut spec = self.clone();
        if self.limits == SpecLimits::default() && self.level().is_none() {
            spec.limits.depth = self.check_key("depth").is_ok().then_some(1);
        }
        spec
    }

    fn level(&self) -> Option<u64> {
        self.setting(LEVEL.name).and_then(Assignment::number)
    }

    /// The name in the results, if no other player has it.
    pub(crate) fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.default_name())
    }

    fn default_name(&self) -> String {
        match self.command.first() {
            None => self.to_string(),
            Some(_) => {
                // An interpreter says less than the script that it runs.
                let script = self.command.get(1).filter(|word| word.contains('.') && !word.starts_with('-'));
                let path = script.unwrap_or(&self.command[0]);
                let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
                self.limits_and_settings()
                    .fold(file.to_owned(), |name, (key, value)| format!("{name},{key}={value}"))
            }
        }
    }

    /// The files that its settings name, and the words of its command that look like files.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let words = self.command.iter().filter(|word| word.contains(['.', '/', '\\']));
        let words = words.map(Path::new).chain(self.settings.iter().filter_map(Assignment::file));
        words.map(|word| self.directory.clone().unwrap_or_default().join(word))
    }

    pub(crate) fn setting(&self, name: &str) -> Option<&Assignment> {
        self.settings.iter().find(|given| given.setting.name == name)
    }

    pub(crate) fn threads(&self) -> u64 {
        self.setting("threads").and_then(Assignment::number).unwrap_or(1)
    }

    /// The cores that it keeps busy during its opponent's turn.
    pub(crate) fn pondering_threads(&self) -> u64 {
        if self.setting(PONDER.name).is_some_and(Assignment::is_on) { self.threads() } else { 0 }
    }

    fn limits_and_settings(&self) -> impl Iterator<Item = (&'static str, String)> {
        let limits = self.limits.given().map(|(key, value)| (key, value.to_string()));
        limits.chain(self.settings.iter().map(|given| (given.setting.name, given.to_string())))
    }

    /// Whether it chooses without searching, in less time than it takes to read a clock.
    pub(crate) fn is_instant(&self) -> bool {
        self.kind.keys().is_empty()
    }

    pub(crate) fn play(&self) -> Play {
        let makes_errors = self.at_start().follow_level() && self.level().is_some_and(|level| level < 10);
        match self.kind {
            _ if self.setting(VARIETY.name).and_then(Assignment::number) > Some(0) => Play::Random,
            Kind::BuiltIn(Strategy::Expert) if !makes_errors => Play::Deterministic,
            Kind::BuiltIn(_) => Play::Random,
            Kind::Outside(_) => Play::Unknown,
        }
    }
}

/// Splits at single commas. A doubled one stands for a comma inside a value.
fn fields(text: &str) -> IResult<&str, Vec<String>> {
    let field = many0(alt((value(',', tag(",,")), none_of(",")))).map(String::from_iter);
    separated_list1(char(','), field).parse(text)
}

fn unknown_kind(word: &str) -> String {
    let names = Kind::all().map(Kind::name).collect::<Vec<_>>().join(", ");
    let program = match word {
        _ if word.contains('=') || !word.contains(['.', '/', '\\']) => "PROGRAM ARGS".into(),
        _ if word.contains([' ', '/', '\\']) => word.into(),
        _ => format!("./{word}"),
    };
    format!(
        "{word:?} is no strategy or protocol; start with one of {names}, as in expert,depth=6 or, \
         to run a program, 'native,cmd={program}'"
    )
}

impl FromStr for PlayerSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.contains(char::is_control) {
            return Err("a player cannot hold a control character".into());
        }
        let fields = fields(text).map(|(_, fields)| fields).unwrap_or_default();
        let mut fields = fields.iter().map(|field| field.trim());
        let head = fields.next().unwrap_or_default();
        let kind = Kind::all().find(|kind| kind.name().eq_ignore_ascii_case(head));
        let kind = kind.ok_or_else(|| unknown_kind(head))?;

        let mut spec = Self::new(kind);
        let mut seen = Vec::new();
        for field in fields {
            let Some((key, text)) = field.split_once('=').filter(|(_, text)| !text.trim().is_empty()) else {
                return Err(format!("{field:?} is not KEY=VALUE; double a comma inside a value"));
            };
            let key = key.trim().to_ascii_lowercase();
            if key != "init" && seen.contains(&key) {
                return Err(format!("{key} is given twice"));
            }
            spec.set(&key, text.trim())?;
            seen.push(key);
        }
        if let Some(text) = spec.command.pop() {
            spec.command = command::words(&text, &spec.directory.clone().unwrap_or_default())
                .ok_or_else(|| format!("cmd {text:?} has a missing closing quote"))?;
        }
        if matches!(kind, Kind::Outside(_)) && spec.command.is_empty() {
            return Err(format!("{0} needs a program, as in '{0},cmd=PROGRAM ARGS'", kind.name()));
        }
        Ok(spec)
    }
}

/// Everything but the name, in one fixed order. Logs compare this text, so it must not change.
impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name())?;
        let directory = self.directory.iter().map(|path| ("dir", path.display().to_string()));
        let init = self.init.iter().map(|line| ("init", line.clone()));
        let command = (!self.command.is_empty()).then(|| ("cmd", shell_words::join(&self.command)));
        let mut texts = self.limits_and_settings().chain(directory).chain(init).chain(command);
        texts.try_for_each(|(key, text)| write!(f, ",{key}={}", text.replace(',', ",,")))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn spec(text: &str) -> PlayerSpec {
        text.parse().unwrap()
    }

    #[test]
    fn the_printed_form_is_pinned() {
        let engine = spec("Native, cmd=./my 'a b' x,,y ,name=me,hash=8,init=set a 1,DEPTH=3,dir=/e,init=b");
        assert_eq!(engine.command, ["./my", "a b", "x,y"]);
        assert_eq!(
            engine.to_string(),
            "native,depth=3,hash=8,dir=/e,init=set a 1,init=b,cmd=./my 'a b' x,,y"
        );
        assert_eq!(engine.default_name(), "my,depth=3,hash=8");
        assert_eq!(spec("native,cmd=python3 examples/a.py").default_name(), "a.py");
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for (text, cause) in [
            ("", "no strategy or protocol"),
            ("expert depth=3", "as in expert,depth=6"),
            ("mine.py", "'native,cmd=./mine.py'"),
            ("python3 mine.py", "'native,cmd=python3 mine.py'"),
            ("edax", "'native,cmd=PROGRAM ARGS'"),
            ("expert,depth=61", "from 1 to 60"),
            ("expert,depth", "KEY=VALUE"),
            ("expert,depth=2,depth=3", "twice"),
            ("random,depth=2", "random takes no \"depth\""),
            ("gtp,cmd=x,depth=2", "belong in cmd"),
            ("ugi", "needs a program"),
            ("ugi,cmd='x", "quote"),
            ("random,name=a\nb", "control character"),
        ] {
            let error = text.parse::<PlayerSpec>().unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }

    #[test]
    fn shared_limits_go_to_searchers_with_none_of_their_own() {
        let shared = SpecLimits { depth: Some(4), ..SpecLimits::default() };
        let entered = |text| spec(text).enter(Game::Othello, shared).map(|spec| spec.to_string()).ok();
        assert_eq!(entered("expert,hash=1").unwrap(), "expert,depth=4,hash=1");
        for unchanged in ["random", "expert,level=3", "lookahead,nodes=9"] {
            assert_eq!(entered(unchanged).unwrap(), unchanged);
        }
        assert_eq!(entered("gtp,cmd=x"), None, "GTP has no depth, and silence would make the match unfair");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn whatever_is_accepted_reads_back(text in "(expert|ugi)(,(cmd|dir|init|depth)=[a1,=' é]{0,5}){0,3}") {
            if let Ok(read) = text.parse::<PlayerSpec>() {
                prop_assert_eq!(spec(&read.to_string()), read);
            }
        }
    }
}
