//! Lists the system calls that seccomp lets a child make. All others fail with ENOSYS.

use std::collections::BTreeMap;

use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, TargetArch,
};

/// A forked child's socket is moved to this descriptor, so that the filter can name it.
pub const CHILD_SOCKET: i32 = 40;

#[rustfmt::skip]
const ALWAYS: &[i64] = &[
    // It may ask for memory, which RLIMIT_AS bounds.
    libc::SYS_brk, libc::SYS_mmap, libc::SYS_munmap, libc::SYS_mremap, libc::SYS_mprotect,
    libc::SYS_madvise,
    // It may use descriptors that are open already, but can make no new socket.
    libc::SYS_read, libc::SYS_pread64, libc::SYS_write, libc::SYS_writev, libc::SYS_lseek,
    libc::SYS_recvfrom, libc::SYS_sendto, libc::SYS_dup, libc::SYS_getdents64,
    libc::SYS_readv, libc::SYS_pwrite64, libc::SYS_ftruncate, libc::SYS_fsync, libc::SYS_fdatasync,
    // Imports look for files.
    libc::SYS_fstat, libc::SYS_newfstatat, libc::SYS_statx, libc::SYS_readlinkat,
    libc::SYS_faccessat, libc::SYS_getcwd, libc::SYS_chdir, libc::SYS_fchdir,
    // It may read clocks and sleep, which the backstop bounds.
    libc::SYS_clock_gettime, libc::SYS_clock_getres, libc::SYS_gettimeofday, libc::SYS_times,
    libc::SYS_getrusage, libc::SYS_nanosleep, libc::SYS_clock_nanosleep, libc::SYS_pselect6,
    libc::SYS_futex, libc::SYS_sched_yield, libc::SYS_restart_syscall,
    // It may set its own signal handlers and alarms, but can send no signal.
    libc::SYS_rt_sigaction, libc::SYS_rt_sigprocmask, libc::SYS_rt_sigreturn,
    libc::SYS_sigaltstack, libc::SYS_setitimer,
    // Libraries ask for these facts about the process.
    libc::SYS_getpid, libc::SYS_gettid, libc::SYS_getppid, libc::SYS_getuid, libc::SYS_geteuid,
    libc::SYS_getgid, libc::SYS_getegid, libc::SYS_uname, libc::SYS_sysinfo, libc::SYS_getrandom,
    libc::SYS_sched_getaffinity,
    libc::SYS_exit, libc::SYS_exit_group,
    // These are older spellings of the calls above.
    #[cfg(target_arch = "x86_64")] libc::SYS_stat,
    #[cfg(target_arch = "x86_64")] libc::SYS_lstat,
    #[cfg(target_arch = "x86_64")] libc::SYS_readlink,
    #[cfg(target_arch = "x86_64")] libc::SYS_access,
    #[cfg(target_arch = "x86_64")] libc::SYS_select,
    #[cfg(target_arch = "x86_64")] libc::SYS_alarm,
];

/// Where a child may write, it may also remove and rename files. It can never link one, or change
/// its mode or its times, since Landlock would not stop that outside the scratch folder.
#[rustfmt::skip]
const WRITING: &[i64] = &[
    libc::SYS_unlinkat, libc::SYS_renameat2,
    #[cfg(not(target_arch = "riscv64"))] libc::SYS_renameat,
    #[cfg(target_arch = "x86_64")] libc::SYS_unlink,
    #[cfg(target_arch = "x86_64")] libc::SYS_rmdir,
    #[cfg(target_arch = "x86_64")] libc::SYS_rename,
];

fn architecture() -> Result<TargetArch, BackendError> {
    std::env::consts::ARCH.try_into()
}

/// A kernel with seccomp filters rejects a null one as a bad address; others reject the request.
pub fn are_filterable() -> bool {
    // SAFETY: the kernel checks the null pointer and installs nothing.
    unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, 0usize) };
    std::io::Error::last_os_error().raw_os_error() == Some(libc::EFAULT) && architecture().is_ok()
}

/// Makes a rule that holds when each numbered argument compares so with its value.
fn when(conditions: &[(u8, SeccompCmpOp, i32)]) -> Result<SeccompRule, BackendError> {
    let condition = |(argument, operator, value): &(u8, SeccompCmpOp, i32)| {
        SeccompCondition::new(*argument, SeccompCmpArgLen::Dword, operator.clone(), *value as u64)
    };
    SeccompRule::new(conditions.iter().map(condition).collect::<Result<_, _>>()?)
}

pub fn filter(writes: bool) -> Result<BpfProgram, BackendError> {
    let mut rules: BTreeMap<i64, Vec<SeccompRule>> =
        ALWAYS.iter().map(|&n| (n, Vec::new())).collect();
    let one_of = |argument, values: &[i32]| -> Result<Vec<SeccompRule>, BackendError> {
        values.iter().map(|&value| when(&[(argument, Eq, value)])).collect()
    };

    if writes {
        rules.extend(WRITING.iter().map(|&call| (call, Vec::new())));
        // A folder that its owner could not enter could be neither measured nor removed.
        let is_open = |mode| when(&[(mode, MaskedEq(0o700), 0o700)]).map(|rule| vec![rule]);
        rules.insert(libc::SYS_mkdirat, is_open(2)?);
        #[cfg(target_arch = "x86_64")]
        rules.insert(libc::SYS_mkdir, is_open(1)?);
    }
    // Opening to read with O_TRUNC is always refused: Landlock's first versions let that empty a file.
    let changes = (libc::O_ACCMODE | libc::O_CREAT | libc::O_TRUNC) as u64;
    let opening = |flags| {
        let mut allowed = vec![when(&[(flags, MaskedEq(changes), 0)])?];
        for mode in [libc::O_WRONLY, libc::O_RDWR].into_iter().filter(|_| writes) {
            allowed.push(when(&[(flags, MaskedEq(libc::O_ACCMODE as u64), mode)])?);
        }
        Ok::<_, BackendError>(allowed)
    };
    rules.insert(libc::SYS_openat, opening(2)?);
    #[cfg(target_arch = "x86_64")]
    rules.insert(libc::SYS_open, opening(1)?);

    // While the child lives its socket stays open, so a hang-up always means that it has died.
    rules.insert(libc::SYS_close, vec![when(&[(0, Ne, CHILD_SOCKET)])?]);
    rules.insert(libc::SYS_dup3, vec![when(&[(1, Ne, CHILD_SOCKET)])?]);
    #[cfg(target_arch = "x86_64")]
    rules.insert(libc::SYS_dup2, vec![when(&[(1, Ne, CHILD_SOCKET)])?]);
    // F_SETOWN and leases are left out, since they signal other processes. SQLite needs locks.
    let commands = [libc::F_GETFD, libc::F_SETFD, libc::F_GETFL, libc::F_DUPFD_CLOEXEC];
    let locks = [libc::F_GETLK, libc::F_SETLK];
    rules.insert(libc::SYS_fcntl, one_of(1, &[&commands[..], &locks].concat())?);
    // Python needs these for `isatty` and close-on-exec.
    let requests = [libc::TCGETS as i32, libc::FIOCLEX as i32, libc::FIONCLEX as i32];
    rules.insert(libc::SYS_ioctl, one_of(1, &requests)?);
    // It may change only its own limits. Lowering that on CPU time would look like a kill from outside.
    rules.insert(libc::SYS_prlimit64, vec![when(&[(0, Eq, 0), (1, Ne, libc::RLIMIT_CPU as i32)])?]);

    let refuse = SeccompAction::Errno(libc::ENOSYS as u32);
    SeccompFilter::new(rules, refuse, SeccompAction::Allow, architecture()?)?.try_into()
}
