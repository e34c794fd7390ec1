//! Any bytes as a transcript.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| banmen::app::fuzzing::transcript(bytes));
