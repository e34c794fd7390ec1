//! Works through a stream on several threads, and hands the results on in the stream's order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use crate::support::lock;

/// How far the threads may run ahead of a slow item. It bounds the memory.
const WINDOW: usize = 4096;

struct Outlet<T, F, E> {
    /// Results that were ready before an earlier one.
    early: BTreeMap<usize, T>,
    delivered: usize,
    deliver: F,
    /// Set by an error or a panic.
    is_closed: bool,
    error: Option<E>,
}

/// Runs its function if the thread panics, so that the others do not wait for its result.
struct OnPanic<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            (self.0)();
        }
    }
}

/// Gives each of `workers` a thread that does `work` on the next of `items`, and calls `deliver` with
/// each result as soon as those before it have been delivered. The first error ends the work.
pub(crate) fn map_in_order<W: Send, I, T: Send, E: Send>(
    items: impl Iterator<Item = I> + Send,
    workers: Vec<W>,
    work: impl Fn(&mut W, I) -> T + Sync,
    deliver: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let inlet = Mutex::new(items.fuse().enumerate());
    let outlet =
        Mutex::new(Outlet { early: BTreeMap::new(), delivered: 0, deliver, is_closed: false, error: None });
    let has_room = Condvar::new();
    let run = |mut worker: W| {
        let _guard = OnPanic(|| {
            lock(&outlet).is_closed = true;
            has_room.notify_all();
        });
        // Taken in a closure, so that the lock is let go before the work begins.
        let next_item = || lock(&inlet).next();
        while let Some((index, item)) = next_item() {
            let result = work(&mut worker, item);
            let mut guard = lock(&outlet);
            let outlet = &mut *guard;
            let was_full = outlet.early.len() >= WINDOW;
            outlet.early.insert(index, result);
            while let Some(result) = outlet.early.remove(&outlet.delivered).filter(|_| !outlet.is_closed) {
                outlet.error = (outlet.deliver)(result).err();
                (outlet.delivered, outlet.is_closed) = (outlet.delivered + 1, outlet.error.is_some());
            }
            if was_full {
                has_room.notify_all();
            }
            let is_full = |outlet: &mut Outlet<_, _, _>| outlet.early.len() >= WINDOW && !outlet.is_closed;
            if has_room.wait_while(guard, is_full).unwrap_or_else(PoisonError::into_inner).is_closed {
                break;
            }
        }
    };
    thread::scope(|scope| workers.into_iter().for_each(|worker| _ = scope.spawn(|| run(worker))));
    lock(&outlet).error.take().map_or(Ok(()), Err)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;

    #[test]
    fn results_keep_their_order_and_a_slow_item_holds_the_stream_back() {
        let (taken, mut results) = (AtomicUsize::new(0), Vec::new());
        let items = (0..3 * WINDOW).inspect(|_| _ = taken.fetch_add(1, Relaxed));
        let work = |(): &mut (), item| {
            while item == 0 && taken.load(Relaxed) <= WINDOW {
                thread::yield_now();
            }
            (item, taken.load(Relaxed))
        };
        let deliver = |result| {
            results.push(result);
            Ok::<_, ()>(())
        };
        map_in_order(items, vec![(); 3], work, deliver).unwrap();
        assert!(results.iter().map(|result| result.0).eq(0..3 * WINDOW));
        assert!(results[0].1 <= WINDOW + 3);
    }

    #[test]
    fn an_error_or_a_panic_ends_an_endless_stream() {
        assert_eq!(
            map_in_order(0.., vec![(); 3], |(), item| item, |item| if item < 9 { Ok(()) } else { Err(item) }),
            Err(9)
        );
        let panics = || map_in_order(0.., vec![(); 3], |(), item| assert_ne!(item, 9), Ok::<_, ()>);
        assert!(std::panic::catch_unwind(panics).is_err());
    }
}
