//! Input that no transcript can hold, and the flags that decide what a refusal does.

use super::engine::{kinds, replies};
use crate::scratch::Scratch;

#[test]
fn bytes_that_are_not_text_get_one_error_each() {
    let lines = replies(&[], b"\xff\xfe\nmove f5\xe9\n\0\x1b[2J\nlegal\n");
    assert_eq!(kinds(&lines), ["error", "error", "error", "ok"]);
    assert!(lines[0].contains("not UTF-8") && !lines[2].contains('\x1b'), "{lines:?}");
    assert_eq!(lines[3], "ok d3 c4 f5 e6");
}

#[test]
fn case_spacing_and_line_endings_make_no_difference() {
    let plain = replies(&[], "move f5 d6\nstatus\n");
    assert_eq!(replies(&[], "\u{feff} MOVE\tF5   d6 \r\n\r\nStatus"), plain);
    let utf16: Vec<u8> =
        "\u{feff}move f5 d6\r\nstatus\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(replies(&[], utf16), plain);
}

#[test]
fn an_error_quotes_only_the_start_of_a_long_word() {
    for command in ["", "move ", "go ", "position ", "set level ", "set strategy ", "load text "] {
        let lines = replies(&[], format!("{command}{}\n", "z".repeat(60_000)));
        assert!(lines.len() == 1 && lines[0].starts_with("error") && lines[0].len() < 400, "{command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn neither_a_huge_line_nor_a_flood_of_commands_is_held_in_memory() {
    use std::io::Write;

    let mut engine = super::engine::Live::start(&[]);
    engine.send("isready");
    engine.expect("readyok");
    let at_rest = engine.peak_mb();
    let megabyte = vec![b'x'; 1 << 20];
    (0..100).for_each(|_| engine.input.write_all(&megabyte).unwrap());
    engine.send("");
    engine.expect("error too-long");
    engine.send(&format!("{}legal", format!("stop{:40}\n", "").repeat(500_000)));
    engine.expect("ok d3 c4 f5 e6");
    assert!(engine.peak_mb() < at_rest + 16, "{at_rest} MB grew to {} MB", engine.peak_mb());
}

#[test]
fn strict_exits_1_at_the_first_refusal_in_every_dialect() {
    for input in
        ["id\nmove a1\nid\n", "name\nplay b a1\nname\n", "ugi\nfoo\nugi\n", "nboard 2\nmove a1\nnboard 2\n"]
    {
        let (output, errors) = Scratch::new().pipe("--strict", input, 1);
        assert!(errors.starts_with("banmen: input line 2: "), "{errors}");
        assert!(output.lines().count() < replies(&[], input).len());
    }
}

#[test]
fn bad_flags_exit_2() {
    for flags in ["--level 21", "--game go", "--strategy rules", "--protocol uci", "--hash 0"] {
        Scratch::new().refuses(flags, 2, flags.split_once(' ').unwrap().1);
    }
}

#[test]
fn files_are_read_by_their_exact_path_and_devices_are_not_read() {
    let scratch = Scratch::with(&[("Two  Games.TXT", "f5d6\r\nd3c3b3d2e1d6d7e3f4\r\n")]);
    let input = "LOAD game 2 file Two  Games.TXT\nload file \"Two  Games.TXT\"\nload file .\nexport\n";
    let (text, _) = scratch.pipe("", input, 0);
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(lines[..3], ["result x 13 0", "ok", "ok"]);
    assert!(lines[3].starts_with("error bad-file") && lines[4] == "record f5d6", "{lines:?}");
}
