//! How replies match a transcript's expected lines.

use super::promise::{Part, facts, generalise, part};

/// In an expected line, any one word, or any one part of a word such as NBoard's `F5/1.50/0.25`.
const ANY: &str = "*";
/// At the end of an expected line, any further words or none.
const THE_REST: &str = "...";
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(super) fn is_progress(line: &str) -> bool {
    part(line) == Part::Progress
}

/// Whether the line is the pattern, word for word.
pub(super) fn matches(pattern: &str, line: &str) -> bool {
    let [expected, found] = [pattern, line].map(|text| text.split_whitespace().collect::<Vec<_>>());
    is_progress(pattern) == is_progress(line) && words_match(&expected, &found)
}

/// Whether a line of the reply to `command` has every fact that the pattern has, in order.
pub(super) fn keeps_promise(command: &str, pattern: &str, line: &str) -> bool {
    let (expected, found) = (facts(command, pattern), facts(command, line));
    let ([kind, expected @ ..], [found_kind, found @ ..]) = (&expected[..], &found[..]) else { return false };
    let (mut expected, mut found) = (expected.iter().filter(|fact| **fact != [THE_REST]), found.iter());
    part(pattern) == part(line)
        && words_match(kind, found_kind)
        && expected.all(|fact| found.any(|other| words_match(fact, other)))
}

fn words_match(expected: &[&str], found: &[&str]) -> bool {
    match expected {
        [start @ .., THE_REST] => all_match(start, &found[..start.len().min(found.len())], word_matches),
        _ => all_match(expected, found, word_matches),
    }
}

fn word_matches(pattern: &str, word: &str) -> bool {
    let [expected, found] = [pattern, word].map(|text| text.split('/').collect::<Vec<_>>());
    pattern == ANY
        || all_match(&expected, &found, |pattern, part| pattern == ANY || pattern == part)
        || is_other_version(pattern, word)
}

/// Whether `word` holds this release's number, and `pattern` another's in its place.
fn is_other_version(pattern: &str, word: &str) -> bool {
    let other =
        word.split_once(VERSION).and_then(|(start, end)| pattern.strip_prefix(start)?.strip_suffix(end));
    other.is_some_and(|other| {
        other.starts_with(|first: char| first.is_ascii_digit())
            && other.chars().all(|letter| letter.is_ascii_alphanumeric() || ".-+".contains(letter))
    })
}

fn all_match(expected: &[&str], found: &[&str], matches: fn(&str, &str) -> bool) -> bool {
    expected.len() == found.len() && expected.iter().zip(found).all(|(pattern, text)| matches(pattern, text))
}

/// Whether the line differs only as another search's may. Two proofs never disagree.
pub(super) fn is_other_choice(pattern: &str, line: &str) -> bool {
    fn proven_score(text: &str) -> Option<&str> {
        text.split_once(" kind proof")?.0.rsplit(' ').next().filter(|&score| score != ANY)
    }
    let proofs_agree = proven_score(pattern).zip(proven_score(line)).is_none_or(|(old, new)| old == new);
    let general = generalise(pattern, false);
    proofs_agree && (matches(&general, line) || keeps_promise("", &general, line))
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
            assert!(!matches(pattern, line) && !keeps_promise("", pattern, line), "{pattern}: {line}");
        }
    }

    #[test]
    fn a_later_release_may_reword_and_add() {
        for (old, new) in [
            ("error syntax old words", "error syntax new"),
            ("status error bad-file a", "status error bad-file b"),
            ("info string error no-memory 800 MB", "info string error no-memory 700 MB"),
            ("?3 syntax error: a", "?3 syntax error: b"),
            ("? some words", "? other words"),
            ("ok score +1 kind proof", "ok score +1 depth 9 kind proof nodes 5"),
            ("hint d3 score +0 pv d3 c5", "hint d3 score +0 rank 1 pv d3 c5"),
            ("ok 3", "ok 3 unreadable 0"),
            ("option ponder value off choices on off", "option ponder value off choices on auto off"),
            ("= 0.0.1", &format!("= {VERSION}")),
            ("record (;AP[banmen:0.0.1]SZ[8]", &format!("record (;AP[banmen:{VERSION}]SZ[8]")),
        ] {
            assert!(keeps_promise("", old, new), "{old}: {new}");
        }
    }

    #[test]
    fn no_release_may_change_a_code_a_move_or_a_proof_or_drop_a_pair() {
        for (old, new) in [
            ("error syntax a", "error illegal-move a"),
            ("? illegal move", "? unknown command"),
            ("? illegal move", "="),
            ("ok", "ok d3 c4"),
            ("ok", "ok pass"),
            ("ok f4 d6", "ok f4 d6 f6 e7"),
            ("bestmove d3", "bestmove c4"),
            ("ok move a5 score +12 kind proof", "ok move a5 score +10 kind proof"),
            ("ok move a5 score +12 kind proof", "ok move a5 score +12"),
            ("hint d3 score +0 pv d3 c5", "hint d3 score +0 pv d3 c3 c5"),
            ("record (;AP[banmen:0.0.1];B[f5]", &format!("record (;AP[banmen:{VERSION}];B[d3]")),
        ] {
            assert!(!keeps_promise("", old, new), "{old}: {new}");
        }
    }

    #[test]
    fn only_what_can_vary_becomes_a_wildcard() {
        let hint = "hint d3 score +0 kind proof depth 9 pv d3";
        assert_eq!(generalise(hint, true), hint);
        assert_eq!(generalise(hint, false), "hint * score * kind * ...");
        assert_eq!(generalise("=== F5/1.50/0.25", true), "=== F5/1.50/*");
        assert_eq!(generalise("bestmove d3", false), "bestmove d3");
    }
}
