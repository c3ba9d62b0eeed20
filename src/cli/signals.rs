//! Keeps signals from leaving a temporary file behind, or ending the command without a message.

use std::mem::zeroed;
use std::ptr::null_mut;

/// Runs `work` with interrupts held back until it is over. A file that grows past its size limit gives an error.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: the sets are plain data, and live across the calls that fill and read them.
    let before = unsafe {
        let (mut held, mut before) = (zeroed(), zeroed());
        libc::sigemptyset(&mut held);
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT] {
            libc::sigaddset(&mut held, signal);
        }
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
        libc::pthread_sigmask(libc::SIG_BLOCK, &held, &mut before);
        before
    };
    let result = work();
    // SAFETY: as above.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &before, null_mut()) };
    result
}

/// From now on a crash ends the command with a message and the status of unreadable IR. LLVM, which reads text
/// and bitcode older than 14, trusts its input, and its fatal errors abort.
#[cfg(feature = "llvm")]
pub fn report_crashes() {
    extern "C" fn report(_signal: libc::c_int) {
        const MESSAGE: &str = "Crashed on this input. If it is bitcode older than LLVM 14, it is probably corrupt: check it with llvm-dis.\n";
        // SAFETY: both calls are async-signal-safe.
        unsafe {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::_exit(llvm_spirv_rs::ErrorKind::UnreadableIr.exit_status().into());
        }
    }
    // SAFETY: a zeroed `sigaction` is valid, and the handler has the type that these flags call for.
    unsafe {
        let mut action: libc::sigaction = zeroed();
        action.sa_sigaction = report as extern "C" fn(libc::c_int) as libc::sighandler_t;
        // The stack may be what overflowed. Rust gives each thread a spare one.
        action.sa_flags = libc::SA_ONSTACK;
        for signal in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGTRAP, libc::SIGABRT] {
            libc::sigaction(signal, &action, null_mut());
        }
    }
}
