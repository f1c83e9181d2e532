//! Values as bytes, which is how a seat's view of a game with secrets reaches its player.

mod layers;
mod std_types;

use alloc::vec::Vec;

use crate::Game;

/// How deeply lists and boxes may nest in what is read.
const DEEPEST: u32 = 64;

/// A value that can be sent to another machine. Derive it.
///
/// Only a game with secrets needs it, on its model and its events: see [`Game::WIRE`].
///
/// ```
/// use gridgame_core::prelude::*;
///
/// #[derive(Wire, PartialEq, Debug)]
/// enum Card {
///     FaceDown,
///     FaceUp { rank: u8, at: Pos },
/// }
///
/// let hand = vec![Card::FaceDown, Card::FaceUp { rank: 7, at: Pos::new(1, 2) }];
/// assert_eq!(Wire::from_wire(&hand.to_wire()), Some(hand));
/// assert_eq!(Card::from_wire(&[9]), None);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be sent over the network",
    note = "for a type of your own, add `#[derive(Wire)]`"
)]
pub trait Wire: Sized {
    /// Adds at least one byte to `out`.
    fn encode(&self, out: &mut Vec<u8>);

    /// Reads what [`encode`](Self::encode) wrote, or `None` if the bytes are something else.
    fn decode(reader: &mut Reader<'_>) -> Option<Self>;

    /// The value's bytes.
    fn to_wire(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.encode(&mut out);
        out
    }

    /// The value that has exactly these bytes, if there is one.
    fn from_wire(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader { bytes, depth: 0 };
        Self::decode(&mut reader).filter(|_| reader.bytes.is_empty())
    }
}

/// Bytes that are still to be decoded. Nothing read from them takes more items than they have bytes.
pub struct Reader<'a> {
    bytes: &'a [u8],
    depth: u32,
}

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.bytes.split_off(..count)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let value = if self.depth > DEEPEST { None } else { read(self) };
        self.depth -= 1;
        value
    }

    fn items<T: Wire, C: FromIterator<T>>(&mut self, count: usize) -> Option<C> {
        if count > self.bytes.len() {
            return None;
        }
        self.nested(|reader| (0..count).map(|_| T::decode(reader)).collect())
    }
}

/// The wire forms of a game's model and events.
pub struct Codec<G: Game> {
    /// Writes a model.
    pub model_to_wire: fn(&G) -> Vec<u8>,
    /// Reads a model.
    pub model_from_wire: fn(&[u8]) -> Option<G>,
    /// Writes an event.
    pub event_to_wire: fn(&G::Event) -> Vec<u8>,
    /// Reads an event.
    pub event_from_wire: fn(&[u8]) -> Option<G::Event>,
}

impl<G: Game<Event: Wire> + Wire> Codec<G> {
    /// The value of [`Game::WIRE`] for a model and events that derive [`Wire`].
    pub const DERIVED: Option<Self> = Some(Self {
        model_to_wire: G::to_wire,
        model_from_wire: G::from_wire,
        event_to_wire: G::Event::to_wire,
        event_from_wire: G::Event::from_wire,
    });
}
