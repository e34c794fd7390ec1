//! Turns the text of a player's `cmd` into a program and its arguments.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, is_separator};

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_until};
use nom::character::complete::{char, space1};
use nom::combinator::all_consuming;
use nom::multi::{many1, separated_list0};
use nom::sequence::delimited;
use nom::{IResult, Parser};

/// The words of a command that starts in `directory`, unless a quote is left open.
///
/// Windows PowerShell drops the double quotes inside an argument, so the path of a program needs none.
pub(super) fn words(text: &str, directory: &Path) -> Option<Vec<String>> {
    let is_file = |suffix| directory.join(format!("{text}{suffix}")).is_file();
    if text.contains(is_separator) && (is_file("") || is_file(EXE_SUFFIX)) {
        return Some(vec![text.into()]);
    }
    if cfg!(windows) {
        windows_words(text).ok().map(|(_, words)| words)
    } else {
        shell_words::split(text).ok()
    }
}

/// As in PowerShell, either kind of quote holds a word together, and a backslash escapes nothing.
fn windows_words(text: &str) -> IResult<&str, Vec<String>> {
    let single = delimited(char('\''), take_until("'"), char('\''));
    let double = delimited(char('"'), take_until("\""), char('"'));
    let word = many1(alt((single, double, is_not(" '\"")))).map(|parts: Vec<&str>| parts.concat());
    all_consuming(separated_list0(space1, word)).parse(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_is_part_of_a_path_on_windows() {
        let text = r#".\e.exe "C:\my 本\" '\\host\a b'"#;
        assert_eq!(windows_words(text).unwrap().1, [r".\e.exe", r"C:\my 本\", r"\\host\a b"]);
        assert!(windows_words("e.exe 'open").is_err());
    }

    #[test]
    fn the_path_of_a_file_is_one_word_whatever_it_holds() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(format!("Ann's  engine{EXE_SUFFIX}")), "").unwrap();
        assert_eq!(words("./Ann's  engine", folder.path()).unwrap(), ["./Ann's  engine"]);
        assert_eq!(words("./other  engine", folder.path()).unwrap(), ["./other", "engine"]);
    }
}
