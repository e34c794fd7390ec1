//! What the four dialects promise of a line of output, and what may differ another time or in a
//! later release. No two of them use the same words for different things.

/// GTP has no codes, but clients compare these messages, which its specification names.
const GTP_REFUSALS: [&str; 7] = [
    "unknown command",
    "syntax error",
    "illegal move",
    "unacceptable size",
    "cannot undo",
    "cannot load file",
    "cannot score",
];

/// The part that a line plays in a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// It only tells how a search is going.
    Progress,
    /// A later release may add such lines.
    Data,
    /// It is the answer, or ends it.
    Closing,
}

/// Words that belong together, such as a name and its value.
pub(super) type Fact<'a> = Vec<&'a str>;

/// Text for people is indented, so that none of it starts with a word that a client looks for.
fn keywords(line: &str) -> Vec<&str> {
    if line.starts_with(' ') { Vec::new() } else { line.split_whitespace().collect() }
}

pub(super) fn part(line: &str) -> Part {
    match keywords(line)[..] {
        ["error", ..] | ["status", "error", ..] | ["info", "string", "error", ..] => Part::Closing,
        ["info" | "status" | "nodestats" | "search" | "analysis", ..] => Part::Progress,
        // NBoard's. The native one has `score` for its third word.
        ["book", _, score, _, _] if score != "score" => Part::Progress,
        ["ok" | "bestmove" | "readyok" | "ugiok" | "response" | "set" | "pong" | "learned", ..] => {
            Part::Closing
        }
        [first, ..] if first.starts_with(['=', '?']) => Part::Closing,
        _ => Part::Data,
    }
}

/// What a line of the reply to `command` promises. The first fact says what kind of line it is.
pub(super) fn facts<'a>(command: &str, line: &'a str) -> Vec<Fact<'a>> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_help = command.split_whitespace().next().is_some_and(|name| name.eq_ignore_ascii_case("help"));
    let start = |length: usize| vec![words[..length].to_vec()];
    match keywords(line)[..] {
        _ if is_help && part(line) == Part::Data => Vec::new(),
        // A later release may read what an earlier one warned of.
        ["warning", ..] => Vec::new(),
        ["unreadable", ..] => start(1),
        // The text is for people.
        ["reason", _, "squares", _, ..] => pairs(&words[..4], 2),
        ["error", _, ..] | ["id", "author", ..] => start(2),
        ["status", "error", _, ..] => start(3),
        ["info", "string", "error", _, ..] => start(4),
        [mark, ..] if mark.starts_with('?') => {
            let message = words[1..].join(" ");
            let named = GTP_REFUSALS.into_iter().find(|refusal| message.starts_with(refusal));
            [mark].into_iter().chain(named).map(|fact| vec![fact]).collect()
        }
        ["option", "name", _, ..] => pairs(&words, 3),
        ["option", _, ..] => pairs(&words, 2),
        ["ok" | "bestmove" | "info" | "hint" | "book" | "game" | "ply" | "review" | "node" | "note", ..] => {
            pairs(&words, 1 + words[1..].iter().take_while(|word| !is_name(word)).count())
        }
        _ => vec![words],
    }
}

/// Whether the word names a value, which no move or number does.
fn is_name(word: &str) -> bool {
    !["pass", "none"].contains(&word) && word.chars().all(|letter| letter.is_alphabetic() || letter == '-')
}

/// The first `head` words, and then each name with its value.
fn pairs<'a>(words: &[&'a str], head: usize) -> Vec<Fact<'a>> {
    let (head, rest) = words.split_at(head);
    let list_start = rest.iter().position(|word| ["pv", "choices"].contains(word));
    let (pairs, list) = rest.split_at(list_start.unwrap_or(rest.len()));
    // A line of play is one fact, and each choice is one of its own.
    let list = list.chunks(if list.first() == Some(&"pv") { list.len() } else { 1 });
    [head].into_iter().chain(pairs.chunks(2)).chain(list).map(<[_]>::to_vec).collect()
}

/// Whether a recording has the line. NBoard's bare `status` is the only sign that a search has ended.
pub(super) fn is_recorded(line: &str) -> bool {
    part(line) != Part::Progress || line.trim() == "status"
}

/// Whether another search might not give such a line at all.
pub(super) fn may_go_missing(line: &str) -> bool {
    matches!(keywords(line)[..], ["reason" | "refutation" | "better", ..])
}

/// The move in a line that answers a request for one.
pub(super) fn chosen_move(line: &str) -> Option<&str> {
    match keywords(line)[..] {
        [first, answer, ..] if first == "bestmove" || first.starts_with('=') => answer.split('/').next(),
        _ => None,
    }
}

/// The pattern for a line, with a wildcard for whatever could differ next time.
/// `repeatable` is about the search that the line reports, if it reports one.
pub(super) fn generalise(line: &str, repeatable: bool) -> String {
    match keywords(line)[..] {
        [first, _, ..] if part(line) == Part::Progress => format!("{first} ..."),
        ["ok", "kernel", _, "nodes", nodes, ..] => format!("ok kernel * nodes {nodes} time *"),
        ["hint", ..] if !repeatable => "hint * score * kind * ...".into(),
        ["ok", "move", played, "best", ..] if !repeatable => format!("ok move {played} best * loss * kind *"),
        ["ok", "move", ..] if !repeatable => "ok move * score * kind *".into(),
        ["review", ply, ..] if !repeatable => format!("review {ply} ..."),
        ["===", answer] if let [chosen, score, _seconds] = answer.split('/').collect::<Vec<_>>()[..] => {
            format!("=== {chosen}/{}/*", if repeatable { score } else { "*" })
        }
        _ => line.trim_end().to_owned(),
    }
}
