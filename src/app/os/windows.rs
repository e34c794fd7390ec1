//! The calls to Windows that the standard library lacks.

#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Wdk::Storage::FileSystem::{
    FILE_PIPE_CLOSING_STATE, FILE_PIPE_LOCAL_INFORMATION, FilePipeLocalInformation, NtQueryInformationFile,
};
use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS};
use windows_sys::Win32::System::IO::IO_STATUS_BLOCK;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicAccountingInformation, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `ResumeThread` would need the first thread's handle, which `Child` does not give out.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// A process and all that it starts. They are killed when this value is dropped, or when this process dies.
pub(crate) struct Job(OwnedHandle);

impl Job {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let job = Self::new()?;
        // Suspended, it can start nothing before it is in the job. In a group of its own, it gets no
        // Ctrl-C, which would look like a crash.
        let mut child = command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let process = child.as_raw_handle();
        // SAFETY: `job` and `child` keep both handles open.
        if unsafe {
            AssignProcessToJobObject(job.0.as_raw_handle(), process) == 0 || NtResumeProcess(process) < 0
        } {
            let cause = io::Error::last_os_error();
            let _ = child.kill();
            return Err(cause);
        }
        Ok((child, job))
    }

    fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the result is null or a handle that nobody else owns.
        let handle = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let handle = OwnedHandle::try_from(handle).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the handle is open, and `limits` has the type that `class` names.
        match unsafe {
            SetInformationJobObject(handle.as_raw_handle(), class, (&raw const limits).cast(), size)
        } {
            0 => Err(io::Error::last_os_error()),
            _ => Ok(Self(handle)),
        }
    }

    /// The processor time of all its processes so far, unless none is recorded, as under Wine.
    pub(crate) fn cpu_time(&self) -> Option<Duration> {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (class, size) = (JobObjectBasicAccountingInformation, size_of_val(&totals) as u32);
        // SAFETY: the handle is open, and `totals` has the type that `class` names. A failure leaves zeros.
        unsafe {
            QueryInformationJobObject(
                self.0.as_raw_handle(),
                class,
                (&raw mut totals).cast(),
                size,
                null_mut(),
            )
        };
        let nanoseconds = 100 * (totals.TotalUserTime + totals.TotalKernelTime) as u64;
        (nanoseconds > 0).then(|| Duration::from_nanos(nanoseconds))
    }
}

/// Whether the other end of `pipe` has been closed, unless it is no pipe.
pub(crate) fn is_pipe_closed(pipe: &impl AsRawHandle) -> Option<bool> {
    let (mut outcome, mut state) = (IO_STATUS_BLOCK::default(), FILE_PIPE_LOCAL_INFORMATION::default());
    let (class, size) = (FilePipeLocalInformation, size_of_val(&state) as u32);
    // SAFETY: `state` has the type that `class` names, and the query is over when the call returns.
    let status = unsafe {
        NtQueryInformationFile(pipe.as_raw_handle(), &mut outcome, (&raw mut state).cast(), size, class)
    };
    (status >= 0).then_some(state.NamedPipeState == FILE_PIPE_CLOSING_STATE)
}
