//! Makes sure that no process of an engine outlives its use, not even one that it started itself.
//!
//! This is for Unix. Windows has job objects for it.

use std::cell::OnceCell;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::app::players::cpu::ProcessGroup;

/// A process group that is killed when this value is dropped, or when this process dies.
///
/// The group's leader is a shell that waits on a pipe from here, and kills the group when the pipe
/// closes. The system closes it even after `kill -9`, when no code of ours can run. The group also
/// keeps the terminal's Ctrl-C from the engine, which would look like a crash.
pub(super) struct ProcessTree {
    root: Child,
    /// Missing on a system without a shell, where only the engine's own process is ended.
    guard: Option<Child>,
    members: OnceCell<Option<ProcessGroup>>,
}

impl ProcessTree {
    pub(super) fn spawn(mut command: Command) -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"]).process_group(0);
        let mut guard = match shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
        {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            guard => Some(guard?),
        };
        let leader = guard.as_ref().map_or(0, Child::id);
        // Waiting for the guard closes its pipe, which ends it.
        let end_guard = |_: &io::Error| drop(guard.as_mut().map(Child::wait));
        let root = command.process_group(leader as i32).spawn().inspect_err(end_guard)?;
        Ok(Self { root, guard, members: OnceCell::new() })
    }

    /// The process that was started first.
    pub(super) fn root(&mut self) -> &mut Child {
        &mut self.root
    }

    /// The processor time so far of the processes that it had at the first call, where that can be read.
    pub(super) fn cpu_time(&self) -> Option<Duration> {
        let members = self.members.get_or_init(|| ProcessGroup::of(self.guard.as_ref()?.id()));
        members.as_ref().map(ProcessGroup::cpu_time)
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let Some(guard) = &mut self.guard else { return };
        // The guard has not been waited for, so its number cannot belong to another group yet.
        let _ = nix::sys::signal::killpg(
            nix::unistd::Pid::from_raw(guard.id() as i32),
            nix::sys::signal::SIGKILL,
        );
        let _ = guard.wait();
    }
}
