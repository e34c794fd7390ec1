//! Any bytes as a match's log, and as the name of a player.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    banmen::app::fuzzing::match_log(file.path());
    banmen::app::fuzzing::player(&String::from_utf8_lossy(bytes));
});
