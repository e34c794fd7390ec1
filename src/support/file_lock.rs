//! Exclusive locks on files. They keep out other writers and never a reader, and end with the process.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

const TIME_BETWEEN_TRIES: Duration = Duration::from_millis(10);

/// The sole right to replace a file, until it is dropped.
///
/// The lock is on a hidden draft beside the file, which becomes the file in [`FileLock::replace`].
/// The draft's name is always the same, so the next writer takes over one that a kill has left.
pub(crate) struct FileLock {
    draft: File,
    draft_path: PathBuf,
    path: PathBuf,
    has_replaced: bool,
}

impl FileLock {
    /// Opens a file that is written in place, such as a log. It is locked for as long as it is open.
    #[cfg(not(windows))]
    pub(crate) fn try_open(options: &mut OpenOptions, path: &Path) -> Result<File, TryLockError> {
        let file = options.open(path).map_err(TryLockError::Error)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(TryLockError::WouldBlock),
            // Some network file systems have no locks, which is no reason to refuse them.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
        }
    }

    /// The same on Windows, where [`File::try_lock`] would keep out readers too.
    #[cfg(windows)]
    pub(crate) fn try_open(options: &mut OpenOptions, path: &Path) -> Result<File, TryLockError> {
        use std::os::windows::fs::OpenOptionsExt;

        const FILE_SHARE_READ: u32 = 1;
        const FILE_SHARE_DELETE: u32 = 4;
        const ERROR_SHARING_VIOLATION: i32 = 32;
        options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path).map_err(|cause| {
            let is_held = cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION);
            if is_held { TryLockError::WouldBlock } else { TryLockError::Error(cause) }
        })
    }

    /// Waits until nobody else is about to replace `path`, which need not exist.
    pub(crate) fn wait_for(path: &Path) -> io::Result<Self> {
        // A link stays a link: the file behind it is the one replaced.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        // The name itself may be too long to add to.
        let tag = crc32fast::hash(path.file_name().unwrap_or_default().as_encoded_bytes());
        let draft_path = path.with_file_name(format!(".banmen-{tag:08x}.tmp"));
        while !draft_path.is_symlink() {
            match Self::try_open(File::options().write(true).create(true).truncate(false), &draft_path) {
                Ok(draft) if is_still_at(&draft, &draft_path)? => {
                    return Ok(Self { draft, draft_path, path, has_replaced: false });
                }
                Ok(_) | Err(TryLockError::WouldBlock) => std::thread::sleep(TIME_BETWEEN_TRIES),
                Err(TryLockError::Error(cause)) => return Err(cause),
            }
        }
        Err(io::Error::other(format!("the link {} is in the way", draft_path.display())))
    }

    /// Puts `contents` in the file's place in one step, with the permissions that it had.
    pub(crate) fn replace(mut self, mut contents: impl Read) -> io::Result<()> {
        if let Ok(old) = fs::metadata(&self.path) {
            if old.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            self.draft.set_permissions(old.permissions())?;
        }
        self.draft.set_len(0)?;
        io::copy(&mut contents, &mut self.draft)?;
        self.draft.sync_all()?;
        fs::rename(&self.draft_path, &self.path).map(|()| self.has_replaced = true)
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        if !self.has_replaced {
            let _ = fs::remove_file(&self.draft_path);
        }
    }
}

/// The last holder may have moved or removed the draft between its opening and its locking.
#[cfg(unix)]
fn is_still_at(file: &File, path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;

    let opened = file.metadata()?.ino();
    Ok(path.symlink_metadata().is_ok_and(|named| named.ino() == opened))
}

/// Opening and locking are one step here.
#[cfg(not(unix))]
fn is_still_at(_: &File, _: &Path) -> io::Result<bool> {
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writers_lose_no_change_and_leave_no_draft_not_even_a_killed_ones() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("count");
        fs::write(&path, "").unwrap();
        let left_by_a_kill = FileLock::wait_for(&path).unwrap().draft_path.clone();
        fs::write(left_by_a_kill, [b'?'; 999]).unwrap();
        let add_one = || {
            let lock = FileLock::wait_for(&path).unwrap();
            lock.replace((fs::read_to_string(&path).unwrap() + "1").as_bytes()).unwrap();
        };
        std::thread::scope(|scope| (0..20).for_each(|_| _ = scope.spawn(add_one)));
        assert_eq!(fs::read_to_string(&path).unwrap(), "1".repeat(20));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
