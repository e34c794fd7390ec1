//! Finds the files that a transcript names, wherever the two have been moved together.

use std::path::{self, Path, PathBuf};

#[derive(Clone, Debug)]
pub(crate) struct Files {
    /// The transcript's, as an absolute path.
    folder: PathBuf,
    /// Each file that was found in that folder, and the name that the transcript has for it.
    aliases: Vec<(String, String)>,
}

impl Files {
    pub(super) fn beside(transcript: &Path) -> std::io::Result<Self> {
        Ok(Self { folder: path::absolute(transcript)?.with_file_name(""), aliases: Vec::new() })
    }

    /// The file as it is `named`, or else by that path or its last part from the transcript's folder.
    pub(crate) fn find(&mut self, named: &Path) -> Option<PathBuf> {
        if named.exists() {
            return Some(named.into());
        }
        let places = [self.folder.join(named), self.folder.join(named.file_name()?)];
        let found = places.into_iter().find(|place| place.exists())?;
        self.aliases.push((found.display().to_string(), named.display().to_string()));
        Some(found)
    }

    /// A reply as it would be if every file were where the transcript says.
    pub(super) fn as_named(&self, reply: &str) -> String {
        self.aliases.iter().fold(reply.to_owned(), |reply, (found, named)| reply.replace(found, named))
    }
}
