"""The system calls that a confined program may make. All others fail."""

import ctypes
import errno
import fcntl
import functools
import os
import signal
import socket
import struct
import termios

from jacrl.sandbox.libc import call_libc, create_memory_file

_ALLOWED = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek close close_range dup dup2 dup3
    pipe pipe2 sendfile copy_file_range
    creat ftruncate fsync fdatasync fadvise64 flock stat lstat fstat newfstatat statx statfs fstatfs
    access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir
    unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat
    brk mmap munmap mremap mprotect madvise msync mincore membarrier pkey_alloc pkey_free pkey_mprotect
    futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity sched_getparam
    sched_getscheduler sched_get_priority_min sched_get_priority_max getcpu exit exit_group execve wait4 waitid
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack restart_syscall
    pause alarm setitimer getitimer nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd
    eventfd2 timerfd_create timerfd_settime timerfd_gettime sendto recvfrom shutdown getsockname getsockopt
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups capget getrusage
    getrlimit getrandom uname sysinfo
"""
# Landlock does not restrict changes to mode, owner or times. These succeed as no-ops, for shutil.copy and SQLite.
_IGNORED = "chmod fchmod fchmodat fchown utime utimes utimensat"
_DENIED = "socket connect bind fork vfork ptrace chown lchown fchownat setsid setpgid setrlimit"
_UNSUPPORTED = "listxattr llistxattr flistxattr getxattr lgetxattr fgetxattr setxattr lsetxattr fsetxattr"
# Excluded: F_SETOWN, F_SETSIG and F_SETLEASE, which signal or block other processes.
_FCNTLS = "DUPFD DUPFD_CLOEXEC GETFD SETFD GETFL SETFL GETLK SETLK SETLKW"
_IOCTLS = "TCGETS TIOCGWINSZ FIONBIO FIONREAD FIOCLEX FIONCLEX"
_UNKNOWN_SYSCALL = -1
_PID_PLACEHOLDER = 0x7EADBEEF  # `load_filter` replaces it with the pid of each fork
_PR_SET_NAME, _PR_GET_NAME, _PR_SET_SECCOMP, _CLONE_THREAD = 15, 16, 22, 1 << 16


def build_filter(allow_truncate: bool) -> bytes:
    """Compile the filter to BPF, once per worker."""
    import pyseccomp as sc

    rules = sc.SyscallFilter(sc.ERRNO(errno.ENOSYS))  # not EPERM: libc then tries the older call, as with clone3

    def add_rule(action: int, name: str, *conditions: object) -> None:
        # A system call unknown to an older libseccomp keeps ENOSYS, so libc falls back to its predecessor.
        if sc.resolve_syscall(sc.Arch.NATIVE, name) != _UNKNOWN_SYSCALL:
            rules.add_rule(action, name, *conditions)

    allow_syscall = functools.partial(add_rule, sc.ALLOW)

    for name in _ALLOWED.split() + ["truncate"] * allow_truncate:
        allow_syscall(name)
    for names, error_number in ((_IGNORED, 0), (_DENIED, errno.EPERM), (_UNSUPPORTED, errno.ENOTSUP)):
        for name in names.split():
            add_rule(sc.ERRNO(error_number), name)
    for name, flags_index in (("open", 1), ("openat", 2)):  # O_RDONLY | O_TRUNC would empty a read-only file
        allow_syscall(name, sc.Arg(flags_index, sc.MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow_syscall(name, sc.Arg(flags_index, sc.MASKED_EQ, os.O_ACCMODE, mode))
    for command in _FCNTLS.split():
        allow_syscall("fcntl", sc.Arg(1, sc.EQ, getattr(fcntl, f"F_{command}")))
    for request in _IOCTLS.split():
        allow_syscall("ioctl", sc.Arg(1, sc.EQ, getattr(termios, request)))
    for option in (_PR_SET_NAME, _PR_GET_NAME):
        allow_syscall("prctl", sc.Arg(0, sc.EQ, option))
    allow_syscall("clone", sc.Arg(0, sc.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    allow_syscall("prlimit64", sc.Arg(0, sc.EQ, 0), sc.Arg(2, sc.EQ, 0))
    # asyncio needs a pair of sockets. A stream pair, unlike a datagram one, can reach no other address.
    allow_syscall("socketpair", sc.Arg(0, sc.EQ, socket.AF_UNIX), sc.Arg(1, sc.MASKED_EQ, 0xF, socket.SOCK_STREAM))
    # A program may signal itself, but not with SIGKILL: that counts as a sandbox fault, which has no penalty.
    for name, signal_index in (("kill", 1), ("tgkill", 2)):
        for bit in (1, 2, 4, 8, 16, 32):
            allow_syscall(
                name, sc.Arg(0, sc.EQ, _PID_PLACEHOLDER), sc.Arg(signal_index, sc.MASKED_EQ, bit, ~signal.SIGKILL & bit)
            )
    with create_memory_file() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()


def load_filter(program: bytes) -> None:
    buffer = ctypes.create_string_buffer(
        program.replace(struct.pack("I", _PID_PLACEHOLDER), struct.pack("I", os.getpid()))
    )
    call_libc("prctl", _PR_SET_SECCOMP, 2, struct.pack("HP", len(program) // 8, ctypes.addressof(buffer)), 0, 0)
