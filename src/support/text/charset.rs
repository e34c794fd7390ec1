//! Which encoding a file's text is in.

use std::sync::{Arc, OnceLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_8859_2, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1252};

/// The encoding that some of a file's bytes declare, if they do.
type Declaration = fn(&[u8]) -> Option<&'static Encoding>;

/// Decodes the lines that are not UTF-8: as the file declares, or else as one guess has it.
#[derive(Clone)]
pub(crate) struct Charset {
    declaration: Declaration,
    declared: Option<&'static Encoding>,
    /// Clones share it, so that whoever handed one to a reader can tell the user what was assumed.
    guess: Arc<OnceLock<&'static Encoding>>,
}

impl Default for Charset {
    fn default() -> Self {
        Self::declared_by(|_| None)
    }
}

impl Charset {
    pub(crate) fn declared_by(declaration: Declaration) -> Self {
        Self { declaration, declared: None, guess: Arc::default() }
    }

    /// The encoding that had to be guessed, if a line so far has needed one.
    pub(crate) fn guess(&self) -> Option<&'static Encoding> {
        self.guess.get().copied()
    }

    /// `ahead` is what has arrived of the text after `line`.
    pub(super) fn decode(&mut self, line: Vec<u8>, ahead: &[u8]) -> String {
        self.declared = (self.declaration)(&line).or(self.declared);
        let is_wide = self.declared.is_some_and(|it| !it.is_single_byte() && it.output_encoding() != UTF_8);
        let line = match String::from_utf8(line) {
            // Some short Chinese and Korean names are UTF-8 by chance, for letters below any of their own script.
            Ok(text) if is_wide && text.chars().all(|c| c < '\u{800}') => text.into_bytes(),
            Ok(text) => return text,
            Err(error) => error.into_bytes(),
        };
        if self.declared.is_none() && self.guess().is_none() {
            self.declared = (self.declaration)(ahead);
        }
        // A file that was saved again in an older encoding may still say that it is UTF-8.
        let declared = self.declared.filter(|declared| declared.output_encoding() != UTF_8);
        let encoding =
            declared.unwrap_or_else(|| self.guess.get_or_init(|| guess(&[&line[..], b"\n", ahead].concat())));
        encoding.decode_without_bom_handling(&line).0.into_owned()
    }
}

/// A few names are too little for the detector, so they lean to Shift JIS or Windows-1252, as most files do.
fn guess(sample: &[u8]) -> &'static Encoding {
    const FEW_LETTERS: usize = 16;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    let guess = detector.guess(has_japanese_word(sample).then_some(b"jp"), Utf8Detection::Deny);
    let is_scant = sample.iter().filter(|byte| !byte.is_ascii()).count() < FEW_LETTERS;
    if is_scant && [WINDOWS_1250, ISO_8859_2].contains(&guess) { WINDOWS_1252 } else { guess }
}

/// Whether Shift JIS gives a word with no Latin letter, from a first byte that other scripts hardly use.
fn has_japanese_word(sample: &[u8]) -> bool {
    let text = SHIFT_JIS.decode_without_bom_handling(sample).0;
    text.split(|c: char| !c.is_alphanumeric()).any(|word| {
        !word.contains(|c: char| c.is_ascii_alphabetic())
            && matches!(*SHIFT_JIS.encode(word).0, [0x81..=0x9f, ..])
    })
}
