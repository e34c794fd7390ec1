//! Which games and which sides `--player` asks for.

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::game::Side;
use crate::record::Record;
use crate::support::lock;

/// The names to choose a suggestion from. It bounds the memory.
const MOST_NAMES: usize = 20_000;

pub(crate) struct Selection<'a> {
    /// As typed, and as it is compared.
    wanted: Option<(&'a str, String)>,
    /// The other names that were met, by how they are compared. There is no map until a game is seen.
    others: Mutex<Option<BTreeMap<String, String>>>,
}

/// A name's words in lower case and in order, so that `LEE, Ann` is `Ann Lee`.
fn comparable(name: &str) -> String {
    let name = name.to_lowercase();
    let mut words: Vec<&str> =
        name.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    words.join(" ")
}

impl<'a> Selection<'a> {
    pub(crate) fn new(player: Option<&'a str>) -> Self {
        Self { wanted: player.map(|name| (name, comparable(name))), others: Mutex::default() }
    }

    /// The sides that the player had, or both if none was named.
    pub(crate) fn sides(&self, record: &Record) -> Vec<Side> {
        let is_wanted = |&side: &Side| {
            self.wanted
                .as_ref()
                .is_none_or(|(_, wanted)| record.player(side).map(comparable).as_ref() == Some(wanted))
        };
        [Side::X, Side::O].into_iter().filter(is_wanted).collect()
    }

    pub(crate) fn admits(&self, record: &Record) -> bool {
        let mut others = lock(&self.others);
        let others = others.get_or_insert_default();
        let is_wanted = !self.sides(record).is_empty();
        if !is_wanted && others.len() < MOST_NAMES {
            let names = [Side::X, Side::O].into_iter().filter_map(|side| record.player(side));
            others.extend(
                names.map(|name| (comparable(name), name.to_owned())).filter(|(key, _)| !key.is_empty()),
            );
        }
        is_wanted
    }

    /// Explains why no game was admitted, if it was for want of the player.
    pub(crate) fn check(&self) -> anyhow::Result<()> {
        let (Some((typed, wanted)), Some(others)) = (&self.wanted, &*lock(&self.others)) else {
            return Ok(());
        };
        let keys: Vec<&str> = others.keys().map(String::as_str).collect();
        let mut near: Vec<&str> = keys.iter().copied().filter(|key| key.contains(wanted)).take(5).collect();
        if near.is_empty() {
            near = similar::get_close_matches(wanted.as_str(), &keys, 5, 0.5);
        }
        let names: Vec<String> = near.iter().map(|&key| format!("{:?}", others[key])).collect();
        let advice = match (names.is_empty(), keys.is_empty()) {
            (_, true) => "; the games name no players".into(),
            (true, _) => String::new(),
            _ => format!("; try {}", names.join(" or ")),
        };
        anyhow::bail!("no game has a player {typed:?}{advice}")
    }
}
