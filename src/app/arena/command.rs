//! Turns the text of a player's `cmd` into a program and its arguments.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, is_separator};

use shell_words::ParseError;

/// The words of a command that starts in `directory`.
///
/// Windows PowerShell drops the double quotes inside an argument, so the path of a program needs none.
pub(super) fn words(text: &str, directory: &Path) -> Result<Vec<String>, ParseError> {
    let is_file = |suffix| directory.join(format!("{text}{suffix}")).is_file();
    if text.contains(is_separator) && (is_file("") || is_file(EXE_SUFFIX)) {
        return Ok(vec![text.into()]);
    }
    split(text, cfg!(windows))
}

/// Splits a command as a shell does, except that where paths have backslashes they escape nothing.
fn split(text: &str, keeps_backslashes: bool) -> Result<Vec<String>, ParseError> {
    // A player holds no control character, so one can stand in.
    let words = shell_words::split(&text.replace('\\', if keeps_backslashes { "\0" } else { "\\" }))?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_is_part_of_a_path_only_on_windows() {
        let text = r#".\e.exe "C:\my 本\" '\\host\a b'"#;
        assert_eq!(split(text, true).unwrap(), [r".\e.exe", r"C:\my 本\", r"\\host\a b"]);
        assert_eq!(split(r"./my\ engine -x", false).unwrap(), ["./my engine", "-x"]);
    }

    #[test]
    fn the_path_of_a_file_is_one_word_whatever_it_holds() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(format!("Ann's  engine{EXE_SUFFIX}")), "").unwrap();
        assert_eq!(words("./Ann's  engine", folder.path()).unwrap(), ["./Ann's  engine"]);
        assert_eq!(words("./other  engine", folder.path()).unwrap(), ["./other", "engine"]);
    }
}
