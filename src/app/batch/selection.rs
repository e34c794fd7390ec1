//! Applies a filter to a run's games, and says why if it lets none through.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::game::Side;
use crate::record::Record;
use crate::record::filter::{Filter, Particulars};
use crate::support::lock;

/// The names to choose a suggestion from. It bounds the memory.
const MOST_NAMES: usize = 20_000;

#[derive(Default)]
pub(crate) struct Selection {
    filter: Filter,
    /// The player's name as it was typed.
    pub(crate) player: Option<String>,
    /// The names in the games that were left out, by how they are compared. There is no map until one is.
    others: Mutex<Option<BTreeMap<String, String>>>,
    has_admitted: AtomicBool,
}

impl Selection {
    pub(crate) fn new(filter: Filter, player: Option<String>) -> Self {
        Self { filter, player, ..Self::default() }
    }

    /// The sides that the player had, or both if none was named.
    pub(crate) fn sides(&self, record: &Record) -> Vec<Side> {
        self.filter.sides(&record.into()).collect()
    }

    pub(super) fn admits(&self, record: &Record) -> bool {
        if self.filter == Filter::default() {
            return true;
        }
        let game = Particulars::from(record);
        if self.filter.admits(&game) {
            self.has_admitted.store(true, Relaxed);
            return true;
        }
        let mut others = lock(&self.others);
        let others = others.get_or_insert_default();
        for (key, side) in game.names.into_iter().zip([Side::X, Side::O]) {
            let is_kept =
                |key: &String| others.len() < MOST_NAMES || Some(key) == self.filter.player.as_ref();
            others.extend(key.filter(is_kept).zip(record.player(side).map(str::to_owned)));
        }
        false
    }

    /// Whether there were games, and all of them were left out.
    pub(super) fn is_empty(&self) -> bool {
        !self.has_admitted.load(Relaxed) && lock(&self.others).is_some()
    }

    /// Fails if no game has the player, since the name is then probably misspelt.
    pub(crate) fn check(&self) -> anyhow::Result<()> {
        let (true, Some(typed), Some(wanted), Some(others)) =
            (self.is_empty(), &self.player, &self.filter.player, &*lock(&self.others))
        else {
            return Ok(());
        };
        if others.contains_key(wanted) {
            return Ok(());
        }
        let keys: Vec<&str> = others.keys().map(String::as_str).filter(|key| !key.is_empty()).collect();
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
