//! A registry of the services that a platform provides. It is passed in, and never global.

use std::any::{Any, TypeId};
use std::collections::HashMap;

/// A kind of service. Implement it on a trait object, as [`dyn Audio`](crate::audio::Audio) does.
pub trait Service: 'static {
    /// The provider that does nothing, for when there is no other.
    fn null() -> Box<Self>;
}

/// One provider for each kind of [`Service`]. Asking for one never fails.
///
/// ```
/// use gridgame_view::audio::{Audio, Logged, Sound};
/// use gridgame_view::Services;
///
/// let mut services = Services::default();
/// services.decorate::<dyn Audio>(|audio| Box::new(Logged::new(audio, std::io::stderr())));
/// services.get::<dyn Audio>().play(Sound::COIN);
/// ```
#[derive(Default)]
pub struct Services {
    providers: HashMap<TypeId, Box<dyn Any>>,
}

impl Services {
    /// Makes `provider` the one for `S`.
    pub fn provide<S: Service + ?Sized>(&mut self, provider: Box<S>) {
        *self.slot() = provider;
    }

    /// The provider of `S`, or else the null one.
    pub fn get<S: Service + ?Sized>(&mut self) -> &mut S {
        self.slot::<S>()
    }

    /// Replaces the provider of `S` with one that wraps it.
    pub fn decorate<S: Service + ?Sized>(&mut self, wrap: impl FnOnce(Box<S>) -> Box<S>) {
        let inner = std::mem::replace(self.slot(), S::null());
        self.provide(wrap(inner));
    }

    fn slot<S: Service + ?Sized>(&mut self) -> &mut Box<S> {
        let slot = self.providers.entry(TypeId::of::<S>()).or_insert_with(|| Box::new(S::null()));
        slot.downcast_mut().expect("providers are stored under their own type")
    }
}
