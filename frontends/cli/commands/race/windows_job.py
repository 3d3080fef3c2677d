"""A job object, which is Windows' way to end a process with all that it has started."""

import ctypes
import sys
from ctypes import c_void_p

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p

_PROCESS_ALL_ACCESS = 0x1FFFFF
_EXTENDED_LIMIT_INFORMATION = 9
_KILL_ON_JOB_CLOSE = 0x2000


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION of 64-bit Windows, with its one field that we set."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("others", ctypes.c_int64 * 15),
    )


class Job:
    """Takes in a process that was created suspended, and lets it run. Raises OSError.

    Its descendants stay in the job even when their parents have gone, and end if we are killed.
    """

    def __init__(self, pid: int) -> None:
        self._job = c_void_p(_kernel.CreateJobObjectW(None, None))
        process = c_void_p(_kernel.OpenProcess(_PROCESS_ALL_ACCESS, False, pid))
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
        try:
            if not (
                _kernel.SetInformationJobObject(
                    self._job,
                    _EXTENDED_LIMIT_INFORMATION,
                    ctypes.byref(limits),
                    ctypes.sizeof(limits),
                )
                and _kernel.AssignProcessToJobObject(self._job, process)
            ):
                error = ctypes.WinError(ctypes.get_last_error())
                self.end()
                raise error
            # Popen has closed the handle of the thread, which ResumeThread would need.
            ctypes.WinDLL("ntdll").NtResumeProcess(process)
        finally:
            _kernel.CloseHandle(process)

    def end(self) -> None:
        if job := self._job:
            self._job = c_void_p()
            _kernel.TerminateJobObject(job, 1)
            _kernel.CloseHandle(job)
