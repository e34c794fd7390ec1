//! One machine's part of a run whose jobs are dealt out in turn, as `--shard I/N` names it.

use std::fmt;
use std::str::FromStr;

/// One of several disjoint parts of a run. Parts are counted from 1, and jobs from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };
    /// A shard may step over the jobs of all the others, which must stay quick.
    const MOST: u64 = 10_000;

    pub(crate) fn holds(self, job: u64) -> bool {
        job % self.count == self.index - 1
    }

    /// How many of the first `jobs` fall to this shard.
    pub(crate) fn share(self, jobs: u64) -> u64 {
        jobs / self.count + u64::from(jobs % self.count >= self.index)
    }

    /// The job that this shard does after `done` others.
    #[cfg(feature = "train")]
    pub(crate) fn job(self, done: u64) -> u64 {
        done * self.count + self.index - 1
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |(index, count): (&str, &str)| {
            Some(Self { index: index.parse().ok()?, count: count.parse().ok()? })
        };
        let shard = text
            .split_once('/')
            .and_then(read)
            .filter(|shard| (1..=shard.count).contains(&shard.index) && shard.count <= Self::MOST);
        shard.ok_or_else(|| {
            format!("{text:?} is not a shard; use I/N, such as 2/8, with 1 <= I <= N <= {}", Self::MOST)
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
