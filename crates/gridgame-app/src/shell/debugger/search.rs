//! Searching a copy of the history on another thread, so that the screen never waits.

use std::ops::Range;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use gridgame_core::Moment;
use gridgame_lab::{AnyTimeline, Session};

/// The most turns between two looks at whether a search is still wanted.
const LONGEST_SPAN: u32 = 512;

/// Hands over a finding. It returns false once the search is no longer wanted.
pub type Report<'a, T> = &'a dyn Fn(T) -> bool;

/// A search, which ends soon after it is dropped.
pub struct Search<T> {
    /// Gone once the search is over.
    findings: Option<Receiver<Result<T, String>>>,
}

impl<T> Default for Search<T> {
    fn default() -> Self {
        Self { findings: None }
    }
}

impl<T: Send + 'static> Search<T> {
    pub fn start(
        session: &Session,
        work: impl FnOnce(&mut dyn AnyTimeline, Report<'_, T>) + Send + 'static,
    ) -> Self {
        let (mut copy, (sender, findings)) = (session.fork(), mpsc::channel());
        thread::spawn(move || {
            let report = |finding| sender.send(Ok(finding)).is_ok();
            if let Err(panic) = copy.travel(|timeline| work(timeline, &report)) {
                _ = sender.send(Err(panic));
            }
        });
        Self { findings: Some(findings) }
    }

    pub fn is_busy(&self) -> bool {
        self.findings.is_some()
    }

    /// The next finding that is ready, or the panic that ended the search.
    pub fn poll(&mut self) -> Result<Option<T>, String> {
        let received = self.findings.as_ref().map(Receiver::try_recv);
        if let Some(Err(TryRecvError::Disconnected)) = received {
            self.findings = None;
        }
        received.and_then(Result::ok).transpose()
    }
}

/// The stretches of history from `from` to `to`, which may lie before it. They grow, so that the
/// cost of a search follows the distance to what it finds.
pub fn spans(mut from: Moment, to: Moment) -> impl Iterator<Item = Range<Moment>> {
    let mut length = 2;
    std::iter::from_fn(move || {
        length = LONGEST_SPAN.min(2 * length);
        let next = match from < to {
            true => to.min(Moment::after(from.turns + length)),
            false => to.max(Moment::after(from.turns.saturating_sub(length))),
        };
        let last = std::mem::replace(&mut from, next);
        (last != next).then(|| last.min(next)..last.max(next))
    })
}
