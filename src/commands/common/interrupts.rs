//! Ctrl-C and polite kills, held back until half-written files are cleared away.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

pub(crate) struct Interrupts {
    /// Whether a signal ends the process at once, as it would with no handler.
    are_fatal: Arc<AtomicBool>,
    /// The last signal that was held back, or 0.
    pending: Arc<AtomicUsize>,
}

impl Interrupts {
    pub(crate) fn catch() -> Self {
        let (are_fatal, pending) = (Arc::new(AtomicBool::new(true)), Arc::<AtomicUsize>::default());
        // A signal that cannot be caught is like a kill, which loses nothing either.
        for signal in [SIGINT, SIGTERM] {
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
        self.are_fatal.store(false, SeqCst);
        let done = work();
        self.are_fatal.store(true, SeqCst);
        self.obey(|| {});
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
