//! Processor time, of this process and of the engines that it starts.
//!
//! Where the system offers no such clock, elapsed time stands in for it.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub(super) use process_group::ProcessGroup;

/// A way to charge a built-in player for a search.
#[derive(Clone, Copy, Debug)]
pub(super) enum Meter {
    /// The time of the calling thread, multiplied by the search's threads. Exact for one thread.
    Thread { threads: u32 },
    /// The time of the whole process. Exact while one game is played at a time.
    Process,
}

impl Meter {
    pub(super) fn new(threads: u32, jobs: usize) -> Self {
        if threads > 1 && jobs == 1 { Self::Process } else { Self::Thread { threads } }
    }

    /// A running total, of which only differences mean anything.
    #[cfg(any(target_os = "linux", target_os = "macos", target_os = "freebsd"))]
    pub(super) fn read(self) -> Duration {
        use nix::time::ClockId;
        let (clock, factor) = match self {
            Self::Thread { threads } => (ClockId::CLOCK_THREAD_CPUTIME_ID, threads),
            Self::Process => (ClockId::CLOCK_PROCESS_CPUTIME_ID, 1),
        };
        clock.now().map_or_else(|_| elapsed(), Duration::from) * factor
    }

    #[cfg(not(any(target_os = "linux", target_os = "macos", target_os = "freebsd")))]
    pub(super) fn read(self) -> Duration {
        match self {
            Self::Thread { threads } => elapsed() * threads,
            Self::Process => elapsed(),
        }
    }
}

fn elapsed() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

#[cfg(target_os = "linux")]
mod process_group {
    use std::fs;
    use std::time::Duration;

    use nix::time::ClockId;
    use nix::unistd::{Pid, SysconfVar, getpgid, sysconf};

    /// The processes of one engine, which are several when a script starts it.
    #[derive(Debug)]
    pub(crate) struct ProcessGroup(Vec<Pid>);

    impl ProcessGroup {
        /// The present members of the process group that `process` is in.
        pub(crate) fn of(process: u32) -> Option<Self> {
            let group = getpgid(Some(Pid::from_raw(process as i32))).ok()?;
            let names = fs::read_dir("/proc").ok()?.flatten().map(|entry| entry.file_name());
            let processes = names.filter_map(|name| name.to_str()?.parse().ok()).map(Pid::from_raw);
            Some(Self(processes.filter(|&process| getpgid(Some(process)) == Ok(group)).collect()))
        }

        /// The time of all their threads so far, and of the children that they have waited for.
        pub(crate) fn cpu_time(&self) -> Duration {
            let own = |process| ClockId::pid_cpu_clock_id(process).and_then(ClockId::now).map(Duration::from);
            let with_children =
                |&process| own(process).unwrap_or_default() + children(process).unwrap_or_default();
            self.0.iter().map(with_children).sum()
        }
    }

    fn children(process: Pid) -> Option<Duration> {
        // The fields `cutime` and `cstime` of proc(5), counted from the end of the program's name.
        const FIELDS_BEFORE: usize = 13;
        let status = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
        let fields = status.rsplit_once(')')?.1.split_whitespace().skip(FIELDS_BEFORE).take(2);
        let ticks: u64 = fields.filter_map(|field| field.parse::<u64>().ok()).sum();
        let ticks_per_second = sysconf(SysconfVar::CLK_TCK).ok()??;
        Duration::from_secs(ticks).checked_div(ticks_per_second as u32)
    }
}

#[cfg(not(target_os = "linux"))]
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
