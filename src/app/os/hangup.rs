//! Notices that nobody reads standard output any more, without writing to it.

use std::time::Duration;
use std::{io, thread};

#[cfg(windows)]
use crate::app::os::windows::is_pipe_closed;

/// How often to look, on a system that cannot wait for it.
const INTERVAL: Duration = Duration::from_millis(50);

/// Returns `true` once standard output has closed, or `false` if that cannot be seen.
pub(crate) fn wait_for_hangup() -> bool {
    loop {
        match is_pipe_closed(&io::stdout()) {
            Some(false) => thread::sleep(INTERVAL),
            seen => return seen.is_some(),
        }
    }
}

#[cfg(unix)]
fn is_pipe_closed(pipe: &impl std::os::fd::AsFd) -> Option<bool> {
    use nix::errno::Errno;
    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

    // Linux reports a hang-up unasked, so there the call can sleep until one. macOS watches only a
    // descriptor that is asked for something, and calls a terminal invalid.
    let events = if cfg!(target_os = "linux") { PollFlags::empty() } else { PollFlags::POLLOUT };
    let mut watched = [PollFd::new(pipe.as_fd(), events)];
    if poll(&mut watched, PollTimeout::NONE).is_err_and(|cause| cause != Errno::EINTR) {
        return None;
    }
    let seen = watched[0].revents().filter(|seen| !seen.contains(PollFlags::POLLNVAL))?;
    Some(seen.intersects(PollFlags::POLLERR | PollFlags::POLLHUP))
}
