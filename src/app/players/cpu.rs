//! Processor time, of this process and of the engines that it starts.

use std::time::Duration;

use cpu_time::{ProcessTime, ThreadTime};
#[cfg(unix)]
pub(super) use process_group::ProcessGroup;

/// A way to charge a built-in player for a search.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Meter {
    /// The time of the calling thread, multiplied by the search's threads. Exact for one thread.
    Thread { threads: u32 },
    /// The time of the whole process. Exact while one game is played at a time.
    Process,
}

impl Meter {
    pub(crate) fn new(threads: u32, jobs: usize) -> Self {
        if threads > 1 && jobs == 1 { Self::Process } else { Self::Thread { threads } }
    }

    /// A running total, of which only differences mean anything.
    pub(crate) fn read(self) -> Duration {
        match self {
            Self::Thread { threads } => ThreadTime::now().as_duration() * threads,
            Self::Process => ProcessTime::now().as_duration(),
        }
    }
}

#[cfg(target_os = "linux")]
mod process_group {
    use std::time::Duration;

    use nix::time::ClockId;
    use nix::unistd::{Pid, getpgid};
    use procfs::process::{Process, all_processes};

    /// The processes of one engine, which are several when a script starts it.
    #[derive(Debug)]
    pub(crate) struct ProcessGroup(Vec<Pid>);

    impl ProcessGroup {
        /// The present members of the group that `process` is in.
        pub(crate) fn of(process: u32) -> Option<Self> {
            let group = getpgid(Some(Pid::from_raw(process as i32))).ok()?;
            let processes = all_processes().ok()?.flatten().map(|process| Pid::from_raw(process.pid));
            Some(Self(processes.filter(|&process| getpgid(Some(process)) == Ok(group)).collect()))
        }

        /// The time of all their threads so far, and of the children that they have waited for.
        pub(crate) fn cpu_time(&self) -> Duration {
            self.0.iter().flat_map(|&process| [own_time(process), childrens_time(process)]).flatten().sum()
        }
    }

    /// The clock has nanoseconds, where `stat` has only ticks.
    fn own_time(process: Pid) -> Option<Duration> {
        ClockId::pid_cpu_clock_id(process).and_then(ClockId::now).map(Duration::from).ok()
    }

    fn childrens_time(process: Pid) -> Option<Duration> {
        let stat = Process::new(process.as_raw()).and_then(|process| process.stat()).ok()?;
        Some(Duration::from_secs((stat.cutime + stat.cstime) as u64) / procfs::ticks_per_second() as u32)
    }
}

#[cfg(all(unix, not(target_os = "linux")))]
mod process_group {
    /// The processes of one engine, whose time cannot be read on this system.
    #[derive(Debug)]
    pub(crate) enum ProcessGroup {}

    impl ProcessGroup {
        pub(crate) fn of(_process: u32) -> Option<Self> {
            None
        }

        pub(crate) fn cpu_time(&self) -> std::time::Duration {
            match *self {}
        }
    }
}
