//! Rewrites a round to expect what was heard, keeping its comments and the wildcards that still match.

use std::iter::Peekable;

use super::file::{Entry, Meaning, UNREPEATABLE, send_line};
use super::listener::Heard;
use super::pattern::{is_progress, matches};
use super::promise::{generalise, is_recorded};
use crate::protocol::driver::Input;

/// How many expected lines are searched for one that still matches. A board or `help` is shorter.
const LOOK_AHEAD: usize = 64;

/// An entry with the comments above it.
type Block<'a> = &'a [Entry];

/// The lines of `round`, with each reply after the command that it answers.
pub(super) fn rewrite(round: &[Entry], heard: &[Heard]) -> Vec<String> {
    let blocks = round.split_inclusive(|entry| entry.input().is_some() || entry.pattern().is_some());
    let (expected, sent): (Vec<Block>, Vec<Block>) = blocks.partition(|block| pattern(block).is_some());
    let (mut expected, mut sent) = (&expected[..], sent.into_iter().peekable());
    let mut lines = Vec::new();
    for (index, event) in heard.iter().enumerate() {
        match event {
            Heard::Took(Some(line)) => send_through(*line, &mut sent, &mut lines),
            Heard::Took(None) => lines.push(send_line(&Input::End)),
            Heard::Unrepeatable => lines.push(UNREPEATABLE.to_owned()),
            Heard::Reply { line, repeatable } => {
                let mut patterns = expected.iter().take(LOOK_AHEAD).filter_map(|block| pattern(block));
                if let Some(at) = patterns.position(|pattern| matches(pattern, line)) {
                    lines.extend(expected[..at].iter().flat_map(|block| comments(block)));
                    lines.extend(texts(expected[at]));
                    expected = &expected[at + 1..];
                } else if is_recorded(line) || stands_in_for_asked(expected, heard.get(index + 1)) {
                    lines.push(format!("< {}", generalise(line, *repeatable)));
                }
            }
        }
    }
    lines.extend(expected.iter().flat_map(|block| comments(block)));
    lines.extend(sent.flat_map(texts));
    lines
}

/// A round that asked for progress in vain gets the search's last progress line instead.
fn stands_in_for_asked(expected: &[Block], next: Option<&Heard>) -> bool {
    let is_last = !matches!(next, Some(Heard::Reply { line, .. }) if is_progress(line));
    is_last && expected.first().and_then(|block| pattern(block)).is_some_and(is_progress)
}

fn send_through<'a>(
    line: usize,
    sent: &mut Peekable<impl Iterator<Item = Block<'a>>>,
    lines: &mut Vec<String>,
) {
    while let Some(block) = sent.next_if(|block| block[0].line <= line) {
        lines.extend(texts(block));
    }
}

fn pattern(block: Block<'_>) -> Option<&str> {
    block.last()?.pattern()
}

/// The block's lines, but for a mark, which is written afresh wherever it belongs.
fn texts(block: Block<'_>) -> impl Iterator<Item = String> {
    block.iter().filter(|entry| entry.meaning != Meaning::Unrepeatable).map(|entry| entry.text.clone())
}

fn comments(block: Block<'_>) -> impl Iterator<Item = String> {
    block.iter().filter(|entry| entry.meaning == Meaning::Note).map(|entry| entry.text.clone())
}
