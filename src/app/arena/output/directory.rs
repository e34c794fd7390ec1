//! The directory of `--report`. A report replaces the last one whole, or leaves it as it was.

use std::path::Path;
use std::{fs, io};

use anyhow::Context;

use super::page::{report_files, report_names};
use crate::app::arena::plan::Identity;
use crate::app::arena::scoreboard::Results;
use crate::app::os::Guard;
use crate::support::FileLock;

/// Makes the directory, so that a bad one is found before a match rather than after it.
pub(crate) fn prepare_report(directory: &Path, players: usize, guard: &Guard) -> anyhow::Result<()> {
    let writable = fs::create_dir_all(directory).and_then(|()| tempfile::tempfile_in(directory));
    let names =
        writable.and_then(|_| names_to_replace(directory, players)).with_context(|| refusal(directory))?;
    Ok(names.iter().try_for_each(|name| guard.check(&directory.join(name)))?)
}

/// Writes `index.html` and its companions into `directory`.
pub(crate) fn write_report(results: &Results, directory: &Path) -> anyhow::Result<()> {
    let replace = |_lock: FileLock| {
        replace_all(directory, &names_to_replace(directory, results.player_count())?, &report_files(results))
    };
    FileLock::wait_for(&directory.join(".report")).and_then(replace).with_context(|| refusal(directory))
}

fn refusal(directory: &Path) -> String {
    format!("cannot write a report in {}", directory.display())
}

/// The files that are in the way of a report on this many players, and those of the last report.
fn names_to_replace(directory: &Path, players: usize) -> io::Result<Vec<String>> {
    let table = fs::read_to_string(directory.join("players.csv")).unwrap_or_default();
    let earlier = table.strip_prefix("player,settings").map(|rows| rows.trim().lines().count());
    let earlier = earlier.filter(|players| (2..=Identity::MOST_PLAYERS).contains(players));
    let mut names: Vec<String> = earlier.into_iter().chain([players]).flat_map(report_names).collect();
    names.sort();
    names.dedup();
    names.retain(|name| directory.join(name).symlink_metadata().is_ok());
    let is_kept = |old: fs::Metadata| old.is_dir() || old.permissions().readonly();
    match names.iter().find(|name| directory.join(name).metadata().is_ok_and(is_kept)) {
        Some(name) => Err(io::Error::other(format!("{name} is a directory or is read-only"))),
        None => Ok(names),
    }
}

/// Writes every new file before it touches an old one. Only renames are left then, which can be undone.
fn replace_all(directory: &Path, old: &[String], new: &[(String, Vec<u8>)]) -> io::Result<()> {
    // The names are always the same, so that the next report clears away what a kill has left.
    let folder = |name| {
        let _ = fs::remove_dir_all(directory.join(name));
        tempfile::Builder::new().prefix(name).rand_bytes(0).tempdir_in(directory)
    };
    let (drafts, retired) = (folder(".banmen-new")?, folder(".banmen-old")?);
    new.iter().try_for_each(|(name, contents)| fs::write(drafts.path().join(name), contents))?;
    let outgoing = old.iter().map(|name| (directory.join(name), retired.path().join(name)));
    let incoming = new.iter().map(|(name, _)| (drafts.path().join(name), directory.join(name)));
    let renames: Vec<_> = outgoing.chain(incoming).collect();
    renames.iter().enumerate().try_for_each(|(done, (from, to))| {
        fs::rename(from, to)
            .inspect_err(|_| renames[..done].iter().rev().for_each(|(from, to)| drop(fs::rename(to, from))))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_after_some_renames_brings_the_old_files_back() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a"), "old").unwrap();
        fs::create_dir(folder.path().join("c")).unwrap();
        let new = ["a", "b", "c"].map(|name| (name.to_owned(), b"new".to_vec()));
        assert!(replace_all(folder.path(), &["a".into()], &new).is_err());
        assert_eq!(fs::read_to_string(folder.path().join("a")).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
