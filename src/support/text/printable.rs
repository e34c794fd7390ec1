//! Keeps someone's text from being obeyed by a terminal, or from breaking an XML document.

/// Control characters, marks that break or reorder a line, and the two others that XML forbids.
pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text on one line, trimmed.
pub(crate) fn printable(text: &str) -> String {
    text.replace(is_unsafe, " ").trim().to_owned()
}

/// The text with its lines and its indentation.
pub(crate) fn printable_lines(text: &str) -> String {
    text.replace(|c| is_unsafe(c) && c != '\n' && c != '\t', " ")
}
