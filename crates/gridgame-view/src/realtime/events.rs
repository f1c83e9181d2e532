//! Observers of events, on the view's side.

use std::any::Any;
use std::cell::{RefCell, RefMut};
use std::rc::{Rc, Weak};

/// Passes each event to those who subscribed to its type, in the order in which they did.
///
/// ```
/// use gridgame_view::realtime::Events;
///
/// struct Coin(u32);
///
/// let mut events = Events::default();
/// let purse = events.subscribe(0, |total, coin: &Coin| *total += coin.0);
/// events.publish(&Coin(5));
/// events.publish(&"not a coin");
/// assert_eq!(*purse.state(), 5);
/// drop(purse);
/// assert!(events.is_empty());
/// ```
#[derive(Default)]
pub struct Events {
    handlers: Vec<Weak<Handler>>,
}

type Handler = dyn Fn(&dyn Any);

/// An observer and what it has gathered. It stops observing when it is dropped.
#[must_use = "a subscription ends when it is dropped"]
pub struct Subscription<T> {
    state: Rc<RefCell<T>>,
    _handler: Rc<Handler>,
}

impl Events {
    /// Has `observe` update `state` with every event of type `E` from now on.
    pub fn subscribe<E: Any, T: 'static>(
        &mut self,
        state: T,
        observe: impl Fn(&mut T, &E) + 'static,
    ) -> Subscription<T> {
        let state = Rc::new(RefCell::new(state));
        let observer = Rc::clone(&state);
        let handler: Rc<Handler> = Rc::new(move |event: &dyn Any| {
            if let Some(event) = event.downcast_ref() {
                observe(&mut observer.borrow_mut(), event);
            }
        });
        self.handlers.retain(|handler| handler.strong_count() > 0);
        self.handlers.push(Rc::downgrade(&handler));
        Subscription { state, _handler: handler }
    }

    /// Tells the subscribers of an event.
    ///
    /// # Panics
    /// If the [`state`](Subscription::state) of one of them is borrowed.
    pub fn publish<E: Any>(&self, event: &E) {
        self.handlers.iter().filter_map(Weak::upgrade).for_each(|handler| handler(event));
    }

    /// Whether nobody is subscribed.
    pub fn is_empty(&self) -> bool {
        self.handlers.iter().all(|handler| handler.strong_count() == 0)
    }
}

impl<T> Subscription<T> {
    /// What the observer has gathered.
    pub fn state(&self) -> RefMut<'_, T> {
        self.state.borrow_mut()
    }
}
