//! The calls to Windows that the standard library lacks.

#![allow(unsafe_code)]

use std::any::Any;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::process::{Child, Command};
use std::ptr::null_mut;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, JobObjectChild, KillOnDrop};
use windows_sys::Wdk::Storage::FileSystem::{
    FILE_PIPE_CLOSING_STATE, FILE_PIPE_LOCAL_INFORMATION, FilePipeLocalInformation, NtQueryInformationFile,
};
use windows_sys::Win32::System::IO::IO_STATUS_BLOCK;
use windows_sys::Win32::System::JobObjects::{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JobObjectBasicAccountingInformation, QueryInformationJobObject,
};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

/// A process and all that it starts. They are killed when this value is dropped, or when this process dies.
pub(crate) struct ProcessTree(Box<JobObjectChild>);

impl ProcessTree {
    pub(crate) fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        // In a group of its own it gets no Ctrl-C, which would look like a crash.
        command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(KillOnDrop).wrap(JobObject);
        let child: Box<dyn Any> = command.spawn()?;
        Ok(Self(child.downcast().expect("the job object is the outermost wrapper")))
    }

    /// The process that was started first.
    pub(crate) fn root(&mut self) -> &mut Child {
        (self.0.inner_mut().inner_mut() as &mut dyn Any).downcast_mut().expect("it has two wrappers")
    }

    /// The processor time of all its processes so far, unless none is recorded, as under Wine.
    pub(crate) fn cpu_time(&self) -> Option<Duration> {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (class, size) = (JobObjectBasicAccountingInformation, size_of_val(&totals) as u32);
        // SAFETY: the handle is open, and `totals` has the type that `class` names. A failure leaves zeros.
        unsafe {
            QueryInformationJobObject(
                self.0.job_handle().as_handle().as_raw_handle(),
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
