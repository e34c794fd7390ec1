//! Any lines as commands, in each dialect. Every search is stopped as it starts.
#![no_main]

use banmen::{Cancel, Dialect, Engine, Game, Player, Session};

/// Commands that would touch the machine: its files, its memory or its cores.
const UNSAFE_WORDS: [&str; 6] = ["book", "weights", "learn", "hash", "threads", "ponder"];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let stopped = Cancel::new();
    stopped.cancel();
    let is_safe = |line: &&str| !UNSAFE_WORDS.iter().any(|word| line.to_lowercase().contains(word));
    for &dialect in Dialect::ALL {
        let mut engine = Engine::new(Session::new(Game::Othello, Player::new(0)));
        engine.set_dialect(dialect);
        // A path could name any file, so only those in the empty working folder are let through.
        for line in text.lines().filter(is_safe).filter(|line| !line.contains("file") || !line.contains('/'))
        {
            let _ = engine
                .respond_with(line, &stopped, &mut |reply| assert!(!reply.contains('\x1b'), "{reply:?}"));
        }
    }
});
