//! Job objects: processes that end together.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::null;

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetCurrentProcess,
};

use super::checked;

// `ResumeThread` needs the handle of the first thread, which stable Rust does not give.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// The system kills its processes, and all that they started, when this is dropped or we die.
pub struct Job(OwnedHandle);

impl Job {
    pub fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the result is null or a handle that is ours alone.
        let handle = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let job = OwnedHandle::try_from(handle).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // Without the second, a crash would wait behind a dialog and look like a hang.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the handle is open, and `limits` is the structure of that class.
        checked(unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
        })?;
        Ok(Self(job))
    }

    /// Starts `command` in the job, and out of reach of Ctrl-C.
    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        // It may not run before it is in the job, or a process that it starts could escape.
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let resumed = self.add(child.as_raw_handle()).and_then(|()| {
            // SAFETY: the handle is open.
            match unsafe { NtResumeProcess(child.as_raw_handle()) } {
                0.. => Ok(()),
                status => Err(io::Error::other(format!("it stays suspended ({status:#x})"))),
            }
        });
        resumed.inspect_err(|_| drop(child.kill()))?;
        Ok(child)
    }

    /// Puts this process in the job until it ends.
    pub fn enter(self) -> io::Result<()> {
        // SAFETY: the call has no conditions.
        self.add(unsafe { GetCurrentProcess() }).map(|()| std::mem::forget(self))
    }

    fn add(&self, process: RawHandle) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process) })
    }
}
