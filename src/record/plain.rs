//! Reduces a line to plain notation: ASCII, with no comment.

use std::borrow::Cow;

/// Replaces full-width and typographic characters by the ASCII that they stand for, and drops
/// invisible ones. It is for notation: names are better left as they were written.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    const END_OF_DOS_FILE: char = '\u{1a}';
    if text.is_ascii() && !text.contains(END_OF_DOS_FILE) {
        return Cow::Borrowed(text);
    }
    let folded = text.chars().filter_map(|c| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{201c}' | '\u{201d}' => Some('"'),
        '、' => Some(','),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | END_OF_DOS_FILE => None,
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    });
    Cow::Owned(folded.collect())
}

/// A folded line without its comment, which starts at `#`, `%` or `//`, or is a line that starts at `;`.
pub(super) fn without_comment(line: &str) -> &str {
    let line = line.trim();
    if line.starts_with('%') || line.starts_with("//") || line.starts_with("; ") {
        return "";
    }
    // `Game #3: f5d6` has no comment, and nor has `#3 f5d6`.
    let is_number = |at: usize| line[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let hash = line.match_indices('#').map(|(at, _)| at).find(|&at| !is_number(at));
    let end = [hash, line.find(" //"), line.find(" %")].into_iter().flatten().min();
    line[..end.unwrap_or(line.len())].trim_end()
}

/// Whether a folded line is empty, a comment, a rule, a Markdown fence or a spreadsheet's empty row.
pub(super) fn is_blank(line: &str) -> bool {
    let line = without_comment(line);
    let is_rule = line.starts_with("```") || (line.len() > 2 && line.chars().all(|c| "-=*_~".contains(c)));
    is_rule || line.chars().all(|c| c.is_whitespace() || ",;|\"".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_gives_ascii_notation() {
        assert_eq!(fold("１．\u{3000}Ｆ５、ｄ６\u{a0}\u{2212}4\u{200b}"), "1. F5,d6 -4");
    }
}
