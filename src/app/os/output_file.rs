//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use crate::support::FileLock;

/// Collects what is written, and puts it at its path only in [`OutputFile::finish`].
pub(crate) struct OutputFile {
    /// It has no name, so that even a killed process leaves nothing behind.
    draft: BufWriter<File>,
    path: PathBuf,
}

impl OutputFile {
    /// Fails at once if `path` could not be written in the end.
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        // A link stays a link: the file behind it is the one replaced.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let draft = match fs::metadata(&path) {
            Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
            Ok(old) if !old.is_file() => tempfile::tempfile()?,
            _ => {
                // The system's own words for a missing folder, without a temporary file's name in them.
                fs::metadata(folder(&path))?;
                tempfile::tempfile_in(folder(&path))?
            }
        };
        Ok(Self { draft: BufWriter::new(draft), path })
    }

    /// Writes `contents` to `path` in one step.
    pub(crate) fn save(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
        let mut file = Self::create(path)?;
        file.write_all(contents.as_ref())?;
        file.finish()
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        let mut draft = self.draft.into_inner()?;
        draft.rewind()?;
        if fs::metadata(&self.path).is_ok_and(|old| !old.is_file()) {
            // A pipe or a device is written to, never replaced.
            return io::copy(&mut draft, &mut File::create(&self.path)?).map(drop);
        }
        FileLock::wait_for(&self.path)?.replace(draft)
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

/// The folder that holds `path`.
fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
