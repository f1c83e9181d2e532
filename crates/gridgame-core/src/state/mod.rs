//! The one description of a model, from which its checksum, diff and inspector all come.

mod diff;
mod inspect;
mod scratch;
mod shared;
mod std_types;

use alloc::string::String;
use core::any::Any;

pub use diff::{Change, diff};
pub use inspect::{Form, Key, LayerRef, Part, Path, layers, parts, summarize};
pub use scratch::Scratch;
pub use shared::Shared;

use crate::Hasher;

/// Data that a game's future may depend on: integers and ordered collections of them.
///
/// Derive it. A field takes two options:
///
/// - `#[state(history)]` marks a counter or a list of past positions, which the checksum covers
///   but a search key does not.
/// - `#[state(label = function)]` labels a layer's cells in the debugger. Without it a cell shows
///   its [`Text`](crate::Text) form if it has one, and otherwise its value.
///
/// Anything that could differ between two machines is a compile error that names a replacement:
///
/// ```compile_fail,E0277
/// #[derive(gridgame_core::State, Clone)]
/// struct Ball {
///     speed: f32,
/// }
/// ```
///
/// ```compile_fail,E0277
/// #[derive(gridgame_core::State, Clone)]
/// struct Turn(usize);
/// ```
///
/// ```compile_fail,E0277
/// #[derive(gridgame_core::State, Clone)]
/// struct Stock(std::collections::HashMap<u8, u8>);
/// ```
///
/// ```compile_fail,E0277
/// #[derive(gridgame_core::State, Clone)]
/// struct Visits(std::cell::Cell<u8>);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be part of a game's state",
    label = "not the same on every machine, or lacks `#[derive(State)]`",
    note = "for a type of your own, add `#[derive(State, Clone)]`, and `PartialEq` if it is a cell",
    note = "for `f32` or `f64`, use an integer of small units, or fixed point",
    note = "for `usize` or `isize`, use `u32` or `i32`",
    note = "for `HashMap` or `HashSet`, use `BTreeMap` or `BTreeSet`",
    note = "for `Cell`, `RefCell` or a cache, use a plain field, or `Scratch<T>` for working memory",
    note = "for `Rc` or `Arc`, use `Shared<T>`",
    note = "for a type of your own, add `#[derive(State, Clone)]`"
)]
pub trait State: Any {
    /// Writes bytes that no different value of this type would write.
    fn hash_into(&self, hasher: &mut Hasher);

    /// Whether this is a plain value, a record, a list or a layer.
    fn form(&self) -> Form<'_>;

    /// Visits a record's fields or a list's items, in order.
    fn visit_parts<'a>(&'a self, _visit: &mut dyn FnMut(Part<'a>)) {}

    /// One short line for the inspector. A [`Form::Value`] must supply it.
    fn label(&self) -> String;

    /// How the value is written in a cell of a board: `.` if there is nothing to show.
    fn symbol(&self) -> String {
        self.label()
    }

    /// Hashes each item in turn. Integers do so in bulk.
    #[inline]
    fn hash_all(items: &[Self], hasher: &mut Hasher)
    where
        Self: Sized,
    {
        for item in items {
            item.hash_into(hasher);
        }
    }

    /// Becomes a copy of `source`, keeping its own buffers. A derived `Clone` cannot do that.
    #[inline]
    fn copy_from(&mut self, source: &Self)
    where
        Self: Sized + Clone,
    {
        self.clone_from(source);
    }

    /// The heap bytes that a snapshot of this holds, less those it shares with an `earlier` one.
    #[inline]
    fn heap_bytes(&self, _earlier: Option<&Self>) -> usize
    where
        Self: Sized,
    {
        0
    }
}

/// The heap bytes of a buffer of `items` and of whatever they own.
pub(crate) fn buffer_bytes<T: State>(items: &[T], earlier: Option<&[T]>) -> usize {
    size_of_val(items) + owned_bytes(items, earlier)
}

/// The heap bytes that `items` own.
pub(crate) fn owned_bytes<T: State>(items: &[T], earlier: Option<&[T]>) -> usize {
    if !core::mem::needs_drop::<T>() {
        return 0;
    }
    let earlier = earlier.unwrap_or_default();
    items.iter().enumerate().map(|(index, item)| item.heap_bytes(earlier.get(index))).sum()
}
