//! Turning a panic in a game's code into a message.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static QUIET: Cell<bool> = const { Cell::new(false) };
    static LOCATION: Cell<Option<String>> = const { Cell::new(None) };
}

/// Whether a panic on this thread would be caught by [`catch`].
pub fn is_catching() -> bool {
    CATCHING.get()
}

/// Does as [`catch`], but never prints: for work that panics again and again.
pub(crate) fn catch_quietly<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let outer = QUIET.replace(true);
    let result = catch(work);
    QUIET.set(outer);
    result
}

/// Runs `work`, and reports a panic in it as an error. The panic is not also printed, unless
/// `RUST_BACKTRACE` is set.
///
/// # Errors
/// The panic's message and place.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let (print, wanted) = (panic::take_hook(), std::env::var("RUST_BACKTRACE"));
        panic::set_hook(Box::new(move |info| {
            LOCATION.set(info.location().map(|at| format!(" at {}:{}", at.file(), at.line())));
            let is_fatal = !is_catching() || cfg!(panic = "abort");
            if is_fatal || !QUIET.get() && wanted.as_ref().is_ok_and(|wanted| wanted != "0") {
                print(info);
            }
        }));
    });
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(outer);
    result.map_err(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        format!("the game panicked{}: {message}", LOCATION.take().unwrap_or_default())
    })
}
