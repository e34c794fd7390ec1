//! `banmen match` and `banmen report`, run as a user runs them.

mod engines;
mod fairness;
#[cfg(unix)]
mod faults;
mod logs;
mod rates;
mod rating;
mod repeats;
mod report;
mod systems;

use std::path::PathBuf;

use serde_json::Value;

use crate::scratch::{Scratch, repository};

fn fixture(name: &str) -> PathBuf {
    repository("tests/data/matches").join(name)
}

impl Scratch {
    /// The games of a log, by their numbers.
    fn games(&self, log: &str) -> Vec<Value> {
        let lines = self.read(log);
        let lines = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let mut games: Vec<Value> = lines.filter(|line| line.get("number").is_some()).collect();
        games.sort_by_key(|game| game["number"].as_u64());
        games
    }
}

/// Results without the times, which alone may differ between two runs of one match.
fn totals(mut results: Value) -> Value {
    match &mut results {
        Value::Object(fields) => {
            fields.remove("cpu_seconds");
            fields.values_mut().for_each(|field| *field = totals(field.take()));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| *item = totals(item.take())),
        _ => {}
    }
    results
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}
