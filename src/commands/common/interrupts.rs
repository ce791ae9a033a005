//! Ctrl-C, a closed terminal and polite kills, held back until half-written files are cleared away.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

#[derive(Clone)]
pub(crate) struct Interrupts {
    /// Whether a signal ends the process at once, as it would with no handler.
    are_fatal: Arc<AtomicBool>,
    /// The last signal that was held back, or 0.
    pending: Arc<AtomicUsize>,
}

impl Interrupts {
    /// Signals belong to the whole process, so every call gives a handle to the same handlers.
    pub(crate) fn catch() -> Self {
        static HANDLERS: OnceLock<Interrupts> = OnceLock::new();
        HANDLERS.get_or_init(Self::install).clone()
    }

    fn install() -> Self {
        let (are_fatal, pending) = (Arc::new(AtomicBool::new(true)), Arc::<AtomicUsize>::default());
        // A signal that cannot be caught is like a kill, which loses nothing either.
        for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
            let _ = flag::register_conditional_default(signal, are_fatal.clone())
                .and_then(|_| flag::register_usize(signal, pending.clone(), signal as usize));
        }
        // Once this one is caught, a limit on file size is an error to report like a full disk.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        Self { are_fatal, pending }
    }

    /// Does `work`, during which a signal waits for [`Self::obey`], or else for the end.
    pub(crate) fn hold<T>(&self, work: impl FnOnce() -> T) -> T {
        let were_fatal = self.are_fatal.swap(false, SeqCst);
        let done = work();
        if were_fatal {
            self.are_fatal.store(true, SeqCst);
            self.obey(|| {});
        }
        done
    }

    /// If a signal is waiting, calls `tidy` and ends the process as the signal would have.
    pub(crate) fn obey(&self, tidy: impl FnOnce()) {
        if let signal @ 1.. = self.pending.load(SeqCst) as i32 {
            tidy();
            let _ = low_level::emulate_default_handler(signal);
        }
    }
}

/// SIGHUP, unless `nohup` has asked for it to be ignored, which a handler would undo.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    use std::io::IsTerminal;

    use signal_hook::consts::SIGHUP;

    let is_ignored = if cfg!(target_os = "linux") {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        u128::from_str_radix(ignored.trim(), 16).ok()? & (1 << (SIGHUP - 1)) != 0
    } else {
        // Asking would take unsafe code, but `nohup` never leaves standard error on a terminal.
        !std::io::stderr().is_terminal()
    };
    (!is_ignored).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}
