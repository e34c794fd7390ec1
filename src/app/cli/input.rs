//! The flags that say how games are read.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use super::player_flags::name_parser;
use crate::game::Game;
use crate::record::Hints;
use crate::record::reader::InputFormat;

#[derive(Clone, clap::Args)]
pub(super) struct ReadingFlags {
    /// The game that a bare move list belongs to; the other formats name their own
    #[arg(long, default_value = "othello", ignore_case = true, value_parser = name_parser(Game::ALL, Game::name))]
    pub(super) game: Game,
    /// The format of the games, so that it is not guessed; in moves, numbers and positions a line is one record
    #[arg(long = "from", value_name = "FORMAT", ignore_case = true, value_parser = format_parser())]
    input_format: Option<InputFormat>,
    /// The encoding of the text, such as shift_jis or windows-1252 [default: Unicode, the one declared, or a guess]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// The column of a table that holds the moves [default: the one that the header and the rules pick]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
}

impl ReadingFlags {
    pub(super) fn hints(&self) -> Hints {
        let Self { game, input_format: format, encoding, column } = self.clone();
        Hints { game, format, encoding, column, ..Hints::default() }
    }
}

fn format_parser() -> impl TypedValueParser<Value = InputFormat> {
    let values = InputFormat::NAMES.map(|(_, names)| PossibleValue::new(names[0]).aliases(&names[1..]));
    PossibleValuesParser::new(values).map(|word| {
        let named = InputFormat::NAMES.iter().find(|(_, names)| names.contains(&&*word.to_lowercase()));
        named.expect("clap has checked the name").0
    })
}

/// The labels of the web's standard, and the spellings that Python gives them.
fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let name = name.to_lowercase().replace("cp932", "ms932").replace("cp936", "gbk").replace("-sig", "");
    [name.clone(), name.replace('_', "-"), name.replace(['-', '_'], "")]
        .iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
        .ok_or("use an encoding such as utf-8, windows-1252, shift_jis or gbk")
}
