//! How replies match a transcript's patterns. The dialects say which parts of them may vary.

use crate::protocol::{Dialect, Reply, is_in_help};

/// In an expected line, any one word, or any one part of a word such as NBoard's `F5/1.50/0.25`.
const ANY: &str = "*";
/// At the end of an expected line, any further words or none.
const THE_REST: &str = "...";

/// Whether the line only tells how a search is going.
pub(super) fn is_progress(line: &str) -> bool {
    matches!(Dialect::reply(line), Some(Reply::Progress | Reply::LastProgress))
}

/// Whether the line is one that a later release may have added to a list, where `expected` was due.
pub(super) fn is_later_entry(expected: Option<&str>, line: &str) -> bool {
    let has_ended = expected.is_some_and(|pattern| ["ok", "ugiok"].contains(&pattern.trim()));
    let is_within_help = has_ended || expected.is_some_and(is_in_help);
    line.starts_with("option ") && has_ended || is_in_help(line) && is_within_help
}

/// Whether the line is the pattern's refusal, with more choices after its "one of".
pub(super) fn offers_more(pattern: &str, line: &str) -> bool {
    fn parts(text: &str) -> Option<(&str, Vec<&str>, &str)> {
        let (start, rest) = text.trim().split_once(" one of ")?;
        let (choices, end) = rest.split_once(';').unwrap_or((rest, ""));
        Some((start, choices.split(", ").collect(), end))
    }
    parts(pattern).zip(parts(line)).is_some_and(|(old, new)| {
        (old.0, old.2) == (new.0, new.2) && old.1.iter().all(|choice| new.1.contains(choice))
    })
}

/// Whether a recording has the line.
pub(super) fn is_recorded(line: &str) -> bool {
    Dialect::reply(line) != Some(Reply::Progress)
}

pub(super) fn matches(pattern: &str, line: &str) -> bool {
    let mut expected: Vec<&str> = pattern.split_whitespace().collect();
    let mut found: Vec<&str> = line.split_whitespace().collect();
    if expected.pop_if(|last| *last == THE_REST).is_some() {
        found.truncate(expected.len());
    }
    is_progress(pattern) == is_progress(line) && all_match(&expected, &found, word_matches)
}

fn word_matches(pattern: &str, word: &str) -> bool {
    let [expected, found] = [pattern, word].map(|text| text.split('/').collect::<Vec<_>>());
    pattern == ANY || all_match(&expected, &found, |pattern, part| pattern == ANY || pattern == part)
}

fn all_match(expected: &[&str], found: &[&str], matches: fn(&str, &str) -> bool) -> bool {
    expected.len() == found.len() && expected.iter().zip(found).all(|(pattern, text)| matches(pattern, text))
}

/// The pattern for a line, with a wildcard for whatever could differ next time.
/// `repeatable` is about the search that the line reports, if it reports one.
pub(super) fn generalise(line: &str, repeatable: bool) -> String {
    match line.split_once(' ') {
        Some((first, _)) if is_progress(line) => format!("{first} {THE_REST}"),
        _ => Dialect::pattern(line, repeatable).unwrap_or_else(|| line.trim_end().to_owned()),
    }
}

/// Whether the line differs only as another search's may. Two proofs never disagree.
pub(super) fn is_other_choice(pattern: &str, line: &str) -> bool {
    fn proven_score(text: &str) -> Option<&str> {
        text.split_once(" kind proof")?.0.rsplit(' ').next().filter(|&score| score != ANY)
    }
    let proofs_agree = proven_score(pattern).zip(proven_score(line)).is_none_or(|(old, new)| old == new);
    proofs_agree && matches(&generalise(pattern, false), line)
}

/// The move in a line that answers a request for one.
pub(super) fn chosen_move(pattern: &str) -> Option<&str> {
    if let Some(Reply::Choice(chosen)) = Dialect::reply(pattern) { Some(chosen) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_is_exactly_one_word_and_dots_are_the_rest() {
        assert!(matches("ok  *\tc4", "ok d3 c4"));
        assert!(matches("ok d3 ...", "ok d3") && matches("ok ...", "ok d3 c4"));
        assert!(matches("=== F5/*/*", "=== F5//0.25") && matches("=== *", "=== F5/1.00/0.25"));
        for (pattern, line) in [
            ("ok *", "ok"),
            ("ok *", "ok d3 c4"),
            ("ok d*", "ok d3"),
            ("ok d3 c4 ...", "ok d3"),
            ("=== F5/*/*", "=== F6/1.00/0.25"),
            ("...", "info depth 1"),
        ] {
            assert!(!matches(pattern, line), "{pattern} matched {line}");
        }
    }

    #[test]
    fn a_list_may_grow_but_not_lose_an_entry() {
        let refusal = |choices| format!("error syntax x is no setting; use one of {choices}; usage: set");
        assert!(offers_more(&refusal("seed, lag"), &refusal("seed, book, lag, ponder")));
        assert!(!offers_more(&refusal("seed, lag"), &refusal("seed, book")));
        assert!(!offers_more(&refusal("seed"), &refusal("seed").replace("syntax", "bad-file")));

        let (old_row, new_row) = ("eval give the network's value", "    opening   name the opening");
        assert!(
            is_later_entry(Some(old_row), new_row) && is_later_entry(Some("ok"), "option book value off")
        );
        assert!(!is_later_entry(Some("bestmove d3"), new_row) && !is_later_entry(Some("ok"), "    a b c"));
    }

    #[test]
    fn only_what_can_vary_becomes_a_wildcard() {
        let hint = "hint d3 score +0 kind proof depth 9 pv d3";
        assert_eq!(generalise(hint, true), hint);
        assert_eq!(generalise(hint, false), "hint * score * kind * ...");
        assert_eq!(generalise("=== F5/1.50/0.25", true), "=== F5/1.50/*");
        assert_eq!(generalise("bestmove d3", false), "bestmove d3");
    }

    #[test]
    fn a_refused_hash_replays_whatever_memory_is_free() {
        for start in ["error", "info string error"] {
            let refusal = |free| format!("{start} no-memory hash 9000 is too much; use at most {free} MB");
            let pattern = generalise(&refusal(800), true);
            assert!(matches(&pattern, &refusal(700)));
            assert!(!matches(&pattern, &format!("{start} syntax")));
        }
    }
}
