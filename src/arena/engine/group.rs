//! Makes sure that no process of an engine outlives its use, not even one that it started itself.

use std::io;
use std::process::{Child, Command};

/// A process group that is killed when this value is dropped, or when this process dies.
///
/// The group's leader is a shell that waits on a pipe from here, and kills the group when the pipe
/// closes. The system closes it even after `kill -9`, when no code of ours can run. The group also
/// keeps the terminal's Ctrl-C from the engine, which would look like a crash.
pub(super) struct GroupGuard {
    /// Missing on a system without a shell, where only the engine's own process is ended.
    guard: Option<Child>,
}

impl GroupGuard {
    #[cfg(unix)]
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"]).process_group(0);
        let guard = match shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            guard => Some(guard?),
        };
        let group = Self { guard };
        let leader = group.guard.as_ref().map_or(0, Child::id);
        Ok((command.process_group(leader as i32).spawn()?, group))
    }

    #[cfg(not(unix))]
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        Ok((command.spawn()?, Self { guard: None }))
    }
}

impl Drop for GroupGuard {
    fn drop(&mut self) {
        let Some(guard) = &mut self.guard else { return };
        // The guard has not been waited for, so its number cannot belong to another group yet.
        #[cfg(unix)]
        let _ = nix::sys::signal::killpg(
            nix::unistd::Pid::from_raw(guard.id() as i32),
            nix::sys::signal::SIGKILL,
        );
        let _ = guard.wait();
    }
}
