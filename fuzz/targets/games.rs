//! Any bytes as a file of games. Each game that is read must come back the same from SGF, PGN and GGF.
#![no_main]

use banmen::{Format, Game, Games, Reading};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for &game in Game::ALL {
        for reading in Games::new(bytes, "the input", game).into_iter().flatten() {
            let Reading::Game(_, record) = reading else { continue };
            for format in [Format::Sgf, Format::Pgn, Format::Ggf] {
                let Ok(text) = format.write(&record) else { continue };
                let again = Games::new(text.as_bytes(), "the copy", game).and_then(|games| games.select(1));
                let (again, _) = again.unwrap_or_else(|problem| panic!("{problem}\n{text}"));
                assert_eq!(again.history(), record.history(), "{text}");
            }
        }
    }
});
