//! Tells the kinds of book file apart, and reads and writes banmen's own. docs/book.md has its layout.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::bytes::{check_version, put_board, store_for, take, take_board};
use super::error::BookError;
use super::lookup::{Book, BookFormat};
use super::store::{Duplicate, Scored, Store};
use super::{edax, egaroucid};

const MAGIC: &[u8; 12] = b"banmen book\n";
const VERSION: u32 = 1;
const LEAST_RECORD_BYTES: u64 = 20;

impl Book {
    /// The book inside the binary, unpacked at its first use.
    pub(crate) fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Book>> = LazyLock::new(|| {
            let bytes = include_bytes!("../../assets/othello.book");
            Arc::new(Book::read(&bytes[..], bytes.len() as u64).expect("the built-in book is sound"))
        });
        Arc::clone(&BUILT_IN)
    }

    pub(crate) fn load(path: &Path) -> Result<Self, BookError> {
        let metadata = path.metadata()?;
        // Opening a pipe would wait for a writer.
        if !metadata.is_file() {
            return Err(BookError::NotBook);
        }
        Self::read(BufReader::with_capacity(1 << 16, File::open(path)?), metadata.len())
    }

    /// Reads a book in any format from a `source` of `length` bytes.
    pub(super) fn read(mut source: impl BufRead, length: u64) -> Result<Self, BookError> {
        let (format, mut store) = match source.fill_buf()? {
            start if start.starts_with(MAGIC) => (BookFormat::Banmen, read_own(source, length)?),
            start if start.starts_with(edax::MAGIC) => (BookFormat::Edax, edax::read(source, length)?),
            start if start.starts_with(egaroucid::MAGIC) => {
                (BookFormat::Egaroucid, egaroucid::read(source, length)?)
            }
            _ => return Err(BookError::NotBook),
        };
        store.sort(if format == BookFormat::Edax { Duplicate::First } else { Duplicate::Deeper });
        Ok(Self { store, format })
    }

    /// The book as a file in banmen's format. Another program's needs [`Book::adopted`] first.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = (self.len() as u64).to_le_bytes().to_vec();
        for entry in self.store.entries() {
            let leaves = self.store.stored_moves(entry);
            put_board(&mut body, entry.board);
            body.extend((entry.value() as i16).to_le_bytes());
            body.extend([entry.depth, leaves.len() as u8]);
            body.extend(leaves.flat_map(Scored::packed));
        }
        [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }
}

/// Sums up the bytes that are read through it.
struct Summing<R>(R, crc32fast::Hasher);

impl<R: Read> Read for Summing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.update(&buffer[..count]))
    }
}

fn read_own(mut source: impl Read, length: u64) -> Result<Store, BookError> {
    take::<{ MAGIC.len() }>(&mut source)?;
    check_version(u32::from_le_bytes(take(&mut source)?), VERSION)?;
    let checksum = u32::from_le_bytes(take(&mut source)?);
    let body = &mut BufReader::new(Summing(source, crc32fast::Hasher::new()));
    let count = u64::from_le_bytes(take(body)?);
    let (mut store, mut leaves) = (store_for(count, LEAST_RECORD_BYTES, length)?, Vec::new());
    for index in 0..count {
        let (board, value) = (take_board(body)?, i16::from_le_bytes(take(body)?));
        let [depth, leaf_count] = take(body)?;
        leaves.clear();
        for _ in 0..leaf_count {
            leaves.push(Scored::unpacked(take(body)?));
        }
        store.push(board, value.into(), depth, &leaves).map_err(|flaw| flaw.at(index))?;
    }
    if !body.fill_buf()?.is_empty() {
        Err(BookError::Overlong)
    } else if body.get_ref().1.clone().finalize() != checksum {
        Err(BookError::Checksum)
    } else {
        Ok(store)
    }
}
