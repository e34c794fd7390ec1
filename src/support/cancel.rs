//! A token that ends a job from another thread.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Ends a search early. Clones share one flag, which is never reset: make a token per search.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    listener: Option<Arc<dyn Listener>>,
}

/// Looks out for a reason to cancel a job on the job's own thread, where there is no other.
pub(crate) trait Listener: Debug + Send + Sync + RefUnwindSafe {
    fn listen(&self);
}

impl Cancel {
    /// A token that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the search to end. It still answers with a legal move.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] was called on this token or a clone of it.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
    }

    pub(crate) fn with_listener(self, listener: Arc<dyn Listener>) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// [`Cancel::is_cancelled`], after giving any listener its turn. A long job must keep calling it.
    #[inline]
    pub(crate) fn poll(&self) -> bool {
        if let Some(listener) = &self.listener {
            listener.listen();
        }
        self.is_cancelled()
    }
}
