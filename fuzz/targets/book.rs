//! Any bytes as an opening book. One that loads must offer only legal moves.
#![no_main]

use banmen::{BookSource, Game, Player, Position};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let (mut player, mut position) = (Player::new(0), Position::start(Game::Othello));
    if player.set_book(BookSource::File(file.path().into())).is_ok() {
        while let Some(report) = player.book_moves(&position) {
            let after: Vec<_> =
                report.lines.iter().map(|line| position.play(line.first_move()).unwrap()).collect();
            position = after[0];
        }
    }
});
