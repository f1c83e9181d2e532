//! Work that must not hold up the screen, in a browser. It stands in for `threads`.

use std::cell::RefCell;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use gridgame_bots::{BotSpec, Strategy};
use gridgame_core::Checksum;
use gridgame_lab::{Error, Session};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};
use web_time::Instant;

use super::thrown;
use super::worker::{Bots, Question};
use crate::Entry;
use crate::players::{Answer, Asker};

/// The most turns that one item of a [`Stream`] should take.
pub const LONGEST_SPAN: u32 = 32;
/// How long a stream works in one frame.
const SLICE: Duration = Duration::from_millis(12);

/// The items of a slow iterator, which is run a little at a time while it is polled.
pub struct Stream<T> {
    items: Box<dyn Iterator<Item = T>>,
    worked: Duration,
}

impl<T> Stream<T> {
    pub fn new(items: impl Iterator<Item = T> + 'static) -> Self {
        Self { items: Box::new(items), worked: Duration::ZERO }
    }

    pub fn poll(&mut self) -> Poll<Option<T>> {
        if self.worked > SLICE {
            self.worked = Duration::ZERO;
            return Poll::Pending;
        }
        let (start, item) = (Instant::now(), self.items.next());
        self.worked += start.elapsed();
        Poll::Ready(item)
    }
}

/// The bots of one game, which take one question at a time.
pub struct Mind {
    /// For random bots, which must keep up with a real-time game and take no time.
    on_page: Bots,
    remote: Option<Remote>,
    mail: Rc<RefCell<Mail>>,
}

#[derive(Default)]
struct Mail {
    /// A worker loses what it is sent while it starts.
    is_listening: bool,
    question: Option<String>,
    answer: Option<Answer>,
}

impl Mind {
    pub fn new(game: &'static Entry, seed: u64) -> Self {
        Self { on_page: Bots::new(game, seed), remote: None, mail: Rc::default() }
    }

    pub fn ask(&mut self, session: &Session, asker: Asker, bot: Option<BotSpec>) {
        if bot.is_some_and(|bot| bot.strategy == Strategy::Random) {
            self.mail.borrow_mut().answer = Some(self.on_page.choose(session, asker, bot));
        } else if let Err(error) = self.ask_worker(session, asker, bot) {
            self.mail.borrow_mut().answer = Some(Err(error.message));
        }
    }

    fn ask_worker(
        &mut self,
        session: &Session,
        asker: Asker,
        bot: Option<BotSpec>,
    ) -> Result<(), Error> {
        let remote = match &mut self.remote {
            Some(remote) => remote,
            none => none.insert(Remote::start(&self.mail).map_err(thrown)?),
        };
        let question = Question::new(session, &mut remote.known, asker, bot);
        let mut mail = self.mail.borrow_mut();
        mail.question = Some(serde_json::to_string(&question).map_err(Error::unusable)?);
        mail.send(&remote.worker);
        Ok(())
    }

    /// A page cannot wait.
    pub fn answer(&mut self, _wait: Duration) -> Option<Answer> {
        let answer = self.mail.borrow_mut().answer.take()?;
        if answer.is_err() {
            // It may have been a panic, which a worker does not survive.
            self.give_up();
        }
        Some(answer)
    }

    pub fn give_up(&mut self) {
        (self.remote, self.mail) = (None, Rc::default());
    }
}

impl Mail {
    fn send(&mut self, worker: &Worker) {
        if let Some(question) = self.question.take_if(|_| self.is_listening)
            && let Err(error) = worker.post_message(&question.into())
        {
            self.answer = Some(Err(thrown(error).message));
        }
    }
}

/// A worker that runs this same program, and is stopped when dropped.
struct Remote {
    worker: Worker,
    /// The checksums of the turns that it has.
    known: Vec<Checksum>,
    _listener: Closure<dyn Fn(JsValue)>,
}

impl Remote {
    fn start(mail: &Rc<RefCell<Mail>>) -> Result<Self, JsValue> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options("worker.js", &options)?;
        let (mail, sender) = (mail.clone(), worker.clone());
        let listener = Closure::<dyn Fn(_)>::new(move |event: JsValue| {
            let mut mail = mail.borrow_mut();
            match event.dyn_ref::<MessageEvent>().map(|message| message.data().as_string()) {
                Some(Some(answer)) => mail.answer = serde_json::from_str(&answer).ok(),
                Some(None) => mail.is_listening = true,
                None => _ = mail.answer.get_or_insert(Err("its worker has stopped".into())),
            }
            mail.send(&sender);
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        worker.post_message(&wasm_bindgen::module())?;
        Ok(Self { worker, known: Vec::new(), _listener: listener })
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
