//! Threads that run the rules, watched in case the rules never return.

use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::thread;
use std::time::Duration;

use super::{Failure, Flaw, Shrinking};
use crate::Start;

const POLL: Duration = Duration::from_millis(100);
/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// The game that a thread is playing, where its supervisor can read it.
#[derive(Default)]
pub struct Journal(Mutex<Page>);

#[derive(Default)]
struct Page {
    start: Start,
    inputs: Vec<String>,
    /// Time since the last entry. It is counted in polls, so that a suspended program is not hung.
    silence: Duration,
}

impl Journal {
    fn page(&self) -> MutexGuard<'_, Page> {
        self.0.lock().expect("nothing panics while it holds the page")
    }

    pub(super) fn begin(&self, start: &Start) {
        *self.page() = Page { start: start.clone(), ..Page::default() };
    }

    pub(super) fn add(&self, input: String) {
        let mut page = self.page();
        page.inputs.push(input);
        page.silence = Duration::ZERO;
    }

    pub(super) fn failure(&self, flaw: Flaw) -> Box<Failure> {
        let page = self.page();
        let (start, inputs) = (page.start.clone(), page.inputs.clone());
        Box::new(Failure { flaw, start, inputs, shrinking: Shrinking::NotTried })
    }

    fn add_silence(&self) -> Duration {
        let mut page = self.page();
        page.silence += POLL;
        page.silence
    }
}

/// Runs `work` on each of `threads` threads, unless one of them is silent for `patience`.
pub fn supervise<T: Send + 'static>(
    threads: usize,
    patience: Duration,
    work: impl Fn(&Journal) -> T + Send + Sync + 'static,
    poll: &mut dyn FnMut(),
) -> Result<Vec<T>, Box<Failure>> {
    let (work, (sender, receiver)) = (Arc::new(work), mpsc::channel());
    let spawn = move |_| {
        let (work, sender, journal) = (Arc::clone(&work), sender.clone(), Arc::default());
        // The journal of a thread that has finished is gone, so it cannot look hung.
        let watched = Arc::<Journal>::downgrade(&journal);
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn(move || _ = sender.send(work(&journal))).expect("a thread can be started");
        watched
    };
    let journals: Vec<_> = (0..threads.max(1)).map(spawn).collect();
    let mut results = Vec::new();
    while results.len() < journals.len() {
        match receiver.recv_timeout(POLL) {
            Ok(result) => results.push(result),
            Err(mpsc::RecvTimeoutError::Disconnected) => panic!("a checking thread has failed"),
            Err(mpsc::RecvTimeoutError::Timeout) => {
                let mut busy = journals.iter().filter_map(|journal| journal.upgrade());
                if let Some(hung) = busy.find(|journal| journal.add_silence() > patience) {
                    return Err(hung.failure(Flaw::Hang));
                }
                poll();
            }
        }
    }
    Ok(results)
}
