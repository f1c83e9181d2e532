//! What the derives' output calls. Not part of the API.

pub use alloc::string::String;
pub use alloc::vec;
pub use alloc::vec::Vec;
use core::any::Any;
use core::fmt::Display;
use core::ops::RangeInclusive;

use crate::grid::Layer;
use crate::text::first_word;
use crate::{Hasher, Invalid, State, Text};

/// Labels a value by its text form if it has one. Method lookup tries `ByText` first, because it
/// needs one reference fewer.
pub struct Labelled<'a, T>(pub &'a T);

pub trait ByText {
    fn derived_label(&self, otherwise: impl Fn(&dyn State) -> String) -> String;
}

impl<T: Text> ByText for Labelled<'_, T> {
    fn derived_label(&self, _: impl Fn(&dyn State) -> String) -> String {
        self.0.to_text()
    }
}

pub trait ByParts {
    fn derived_label(&self, otherwise: impl Fn(&dyn State) -> String) -> String;
}

impl<T: State> ByParts for &Labelled<'_, T> {
    fn derived_label(&self, otherwise: impl Fn(&dyn State) -> String) -> String {
        otherwise(self.0)
    }
}

pub fn erase<T: State>(value: &T) -> &dyn State {
    value
}

/// Hashes wrappers such as `Tile(u8)` in bulk, by unwrapping a batch at a time.
#[inline]
pub fn hash_wrapped<W, T: State + Clone>(
    items: &[W],
    inner: impl Fn(&W) -> &T,
    hasher: &mut Hasher,
) {
    let cheap_to_copy = size_of::<T>() <= 8 && !core::mem::needs_drop::<T>();
    let (batches, rest) = if cheap_to_copy { items.as_chunks::<16>() } else { (&[][..], items) };
    for batch in batches {
        T::hash_all(&batch.each_ref().map(|item| inner(item).clone()), hasher);
    }
    rest.iter().for_each(|item| inner(item).hash_into(hasher));
}

/// Calls the function named by `#[state(label = ...)]` on a cell of the layer `L`.
pub fn label_cell<L: Layer<Cell: 'static>, S: Into<String>>(
    cell: &dyn State,
    label: impl Fn(&L::Cell) -> S,
) -> String {
    (cell as &dyn Any).downcast_ref().map_or_else(|| cell.symbol(), |cell| label(cell).into())
}

/// Joins a variant's name and fields, of which any may be empty.
pub fn join_words(words: &[String]) -> String {
    let words: Vec<&str> = words.iter().map(String::as_str).filter(|w| !w.is_empty()).collect();
    words.join(" ")
}

/// The fields of a text form that are still to be read.
pub struct Words<'a>(pub &'a str);

impl<'a> Words<'a> {
    /// Finds which of `names` starts `text`, preferring one of the same case.
    pub fn after_name(text: &'a str, names: &[&str]) -> Option<(usize, Self)> {
        let (word, rest) = first_word(text);
        let exact = names.iter().position(|name| !name.is_empty() && *name == word);
        let loose = || names.iter().position(|n| !n.is_empty() && n.eq_ignore_ascii_case(word));
        exact.or_else(loose).map(|variant| (variant, Self(rest)))
    }

    pub fn field<T: Text>(&mut self) -> Result<T, Invalid> {
        let (word, rest) = first_word(self.0);
        self.0 = rest;
        T::from_text(word)
    }

    pub fn last_field<T: Text>(&mut self) -> Result<T, Invalid> {
        T::from_text(core::mem::take(&mut self.0))
    }

    pub fn end<T>(&self, value: T) -> Result<T, Invalid> {
        if self.0.is_empty() { Ok(value) } else { Err(Invalid::expected("nothing more", self.0)) }
    }
}

pub fn read_in_range<T: Text + PartialOrd + Display>(
    text: &str,
    range: RangeInclusive<T>,
) -> Result<T, Invalid> {
    T::from_text(text).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        Invalid::expected(format_args!("a number from {} to {}", range.start(), range.end()), text)
    })
}
