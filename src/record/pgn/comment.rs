//! What stands between braces: a comment, and commands such as `[%clk 0:04:58]` among it.
//!
//! PGN has no escapes, so a character that would be taken for syntax is written as HTML would, as `&#125;`.

use std::fmt::Write;
use std::time::Duration;

use super::is_tag_line;
use crate::game::Annotation;
use crate::record::annotation::{decimal, read_defeat, read_time, seconds, write_defeat};
use crate::record::plain::fold;
use crate::record::sgf;
use crate::support::text::printable_lines;

/// Adds what `text` says to `said`. A command that is not understood stays in the comment.
pub(super) fn read(said: &mut Annotation, text: &str) {
    let mut pieces = text.split("[%");
    let mut comment = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once(']').filter(|(command, _)| obey(said, command).is_some()) {
            Some((_, after)) => comment.push_str(after),
            None => comment.extend(["[%", piece]),
        }
    }
    said.add_comment(&unescape(&comment));
}

fn obey(said: &mut Annotation, command: &str) -> Option<()> {
    let (name, value) = command.split_once(char::is_whitespace)?;
    match name {
        "eval" => said.value = Some(decimal(value).filter(|_| !value.contains(','))?),
        "emt" => said.time = Some(read_time(value)?),
        "clk" => said.time_left = Some(read_time(value)?),
        "forfeit" => said.defeat = Some(read_defeat(value)?),
        "sgf" => {
            let (key, value) = value.split_once(' ').filter(|(key, _)| sgf::can_keep(key))?;
            said.properties.push((key.to_owned(), printable_lines(&unescape(value))));
        }
        _ => return None,
    }
    Some(())
}

/// The comment with its braces, if there is anything to say. A game's own result is left to its tags.
pub(super) fn write(said: &Annotation, is_end: bool) -> Option<String> {
    let known = [
        ("eval", said.value.map(|discs| discs.to_string())),
        ("emt", said.time.map(hours)),
        ("clk", said.time_left.map(hours)),
        ("forfeit", said.defeat.filter(|_| !is_end).map(write_defeat)),
    ];
    let known = known.into_iter().filter_map(|(name, value)| Some(format!("[%{name} {}]", value?)));
    let kept = said.properties.iter().map(|(key, value)| {
        format!("[%sgf {key} {}]", escape(value).replace(']', "&#93;").replace('\n', "&#10;"))
    });
    let comment = Some(escape(said.comment())).filter(|comment| !comment.is_empty());
    let parts: Vec<String> = known.chain(kept).chain(comment).collect();
    (!parts.is_empty()).then(|| format!("{{{}}}", parts.join(" ")))
}

/// `0:04:58.25`
fn hours(time: Duration) -> String {
    let milliseconds = (seconds(time) * 1000.0).round() as u64;
    let (minutes, rest) = (milliseconds / 60_000, milliseconds % 60_000);
    let padding = if rest < 10_000 { "0" } else { "" };
    format!("{}:{:02}:{padding}{}", minutes / 60, minutes % 60, rest as f64 / 1000.0)
}

fn escape(text: &str) -> String {
    const COMMANDS: [&str; 5] = ["[%eval", "[%emt", "[%clk", "[%forfeit", "[%sgf"];
    let mut escaped = String::new();
    for (number, line) in text.split_inclusive('\n').enumerate() {
        // Such a line would be taken for the start of the next game.
        let is_like_a_tag = number > 0 && is_tag_line(&fold(line));
        for (at, c) in line.char_indices() {
            let is_syntax = match c {
                '{' | '}' => true,
                '&' if line[at..].starts_with("&#") => true,
                '[' if COMMANDS.iter().any(|command| line[at..].starts_with(command)) => true,
                _ => is_like_a_tag && at == 0,
            };
            let _ = if is_syntax { write!(escaped, "&#{};", u32::from(c)) } else { escaped.write_char(c) };
        }
    }
    escaped
}

fn unescape(text: &str) -> String {
    let mut pieces = text.split("&#");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let read = piece
            .split_once(';')
            .and_then(|(code, after)| Some((char::from_u32(code.parse().ok()?)?, after)));
        let _ = match read {
            Some((c, after)) => write!(plain, "{c}{after}"),
            None => write!(plain, "&#{piece}"),
        };
    }
    plain
}
