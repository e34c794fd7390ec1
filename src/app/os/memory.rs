//! How many jobs fit in memory.

use crate::player::{SettingError, cores};
use crate::search::memory::available_mb;

/// The number of jobs: `asked`, or else as many as both the cores and the memory have room for.
pub(crate) fn count_jobs(asked: Option<u64>, threads_each: u64, each_mb: u64) -> Result<u64, SettingError> {
    let available_mb = (each_mb > 0).then(available_mb).flatten().unwrap_or(u64::MAX);
    fit(asked, cores() as u64 / threads_each, each_mb, available_mb)
}

fn fit(asked: Option<u64>, by_cores: u64, each_mb: u64, available_mb: u64) -> Result<u64, SettingError> {
    let by_memory = available_mb / each_mb.max(1);
    let jobs = asked.unwrap_or(by_cores.min(by_memory)).max(1);
    if jobs <= by_memory { Ok(jobs) } else { Err(SettingError::TooManyJobs { jobs, each_mb, available_mb }) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_shrinks_to_the_memory_and_a_named_number_must_fit() {
        let jobs = |asked, each_mb| fit(asked, 8, each_mb, 24_000).ok();
        assert_eq!([jobs(None, 64), jobs(None, 4000), jobs(None, 25_000)], [Some(8), Some(6), None]);
        assert_eq!([jobs(Some(6), 4000), jobs(Some(7), 4000)], [Some(6), None]);
    }
}
