"""Capping a worker's memory, in whichever way the system allows."""

import sys
from contextlib import suppress

MAX_BYTES = 2 * 10**9

if sys.platform == "win32":
    import ctypes
    from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p

    _EXTENDED_LIMIT_INFORMATION = 9
    _LIMIT_PROCESS_MEMORY = 0x100

    class _JobLimits(ctypes.Structure):
        """Windows's JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

        _fields_ = (
            ("time_limits", c_int64 * 2),
            ("flags", c_uint32),
            ("working_set", c_size_t * 2),
            ("process_count", c_uint32),
            ("affinity", c_size_t),
            ("priority_and_scheduling", c_uint32 * 2),
            ("io_counters", c_uint64 * 6),
            ("process_memory", c_size_t),
            ("job_memory_and_peaks", c_size_t * 3),
        )

    def cap() -> None:
        """If Windows refuses any of these calls, the worker runs with no cap."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = c_void_p
        job = c_void_p(kernel.CreateJobObjectW(None, None))
        limits = _JobLimits(flags=_LIMIT_PROCESS_MEMORY, process_memory=MAX_BYTES)
        kernel.SetInformationJobObject(
            job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        kernel.AssignProcessToJobObject(job, c_void_p(kernel.GetCurrentProcess()))

    def is_over_cap() -> bool:
        return False

else:
    import resource

    def cap() -> None:
        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > MAX_BYTES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, hard))
        # Running out of memory aborts some readers, and that must not leave a dump as large as the cap.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    def is_over_cap() -> bool:
        """macOS doesn't enforce the cap, so there a worker has to watch itself."""
        return sys.platform == "darwin" and resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > MAX_BYTES
