//! The short text form of inputs, cells and settings.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::Invalid;

/// A value with a short text form that reads back as the same value.
///
/// Inputs are typed, recorded and sent in this form; cells and settings are written in it too.
/// The derive writes a variant's name in lower case and then its fields, separated by spaces.
/// `#[text("word")]` replaces the name, and `#[text("")]` leaves it out. Letter case matters only
/// where two variants differ in nothing else.
///
/// ```
/// use gridgame_core::prelude::*;
///
/// #[derive(Text, PartialEq, Debug)]
/// enum Order {
///     #[text("")]
///     Place(Pos),
///     Push(Pos, Dir),
///     Pass,
/// }
///
/// assert_eq!(Order::Push(Pos::new(3, 4), Dir::Up).to_text(), "push 3,4 up");
/// assert_eq!(Order::from_text("2,5"), Ok(Order::Place(Pos::new(2, 5))));
/// assert_eq!(Order::from_text("PASS"), Ok(Order::Pass));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no text form",
    note = "inputs and settings are stored as text: add `#[derive(Text)]`, or implement `Text`"
)]
pub trait Text: Sized {
    /// The text form.
    fn to_text(&self) -> String;

    /// Reads a text form that has no space around it.
    ///
    /// # Errors
    /// If `text` is not the form of any value.
    fn from_text(text: &str) -> Result<Self, Invalid>;
}

/// Splits off the first word. A space beside a comma ends no word, so `3, 4` is one.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let mut rest = text;
    while let Some((piece, after)) = rest.split_once(char::is_whitespace) {
        let end = text.len() - rest.len() + piece.len();
        rest = after.trim_start();
        if !piece.ends_with(',') && !rest.starts_with(',') {
            return (&text[..end], rest);
        }
    }
    (text, "")
}

macro_rules! integer_text {
    ($($int:ty)*) => {$(
        impl Text for $int {
            fn to_text(&self) -> String {
                self.to_string()
            }

            fn from_text(text: &str) -> Result<Self, Invalid> {
                text.parse().map_err(|_| {
                    let (min, max) = (Self::MIN, Self::MAX);
                    Invalid::expected(format_args!("a whole number from {min} to {max}"), text)
                })
            }
        }
    )*};
}

integer_text!(u8 u16 u32 u64 i8 i16 i32 i64);

impl Text for bool {
    fn to_text(&self) -> String {
        if *self { "on" } else { "off" }.into()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        match text.to_ascii_lowercase().as_str() {
            "on" | "true" | "yes" | "1" | "#" => Ok(true),
            "off" | "false" | "no" | "0" | "." => Ok(false),
            _ => Err(Invalid::expected("on or off", text)),
        }
    }
}

impl Text for char {
    fn to_text(&self) -> String {
        self.to_string()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        text.parse().map_err(|_| Invalid::expected("one character", text))
    }
}

impl Text for String {
    fn to_text(&self) -> String {
        self.clone()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        Ok(text.into())
    }
}

/// The input of a game that has only one, such as a simulation: `step`.
impl Text for () {
    fn to_text(&self) -> String {
        "step".into()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        text.eq_ignore_ascii_case("step").then_some(()).ok_or(Invalid::expected("step", text))
    }
}

/// `None` is a dot, as in an empty cell.
impl<T: Text> Text for Option<T> {
    fn to_text(&self) -> String {
        self.as_ref().map_or_else(|| ".".into(), T::to_text)
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        if matches!(text, "." | "") { Ok(None) } else { T::from_text(text).map(Some) }
    }
}

/// Two words, as in `3,4 3,5`.
impl<A: Text, B: Text> Text for (A, B) {
    fn to_text(&self) -> String {
        format!("{} {}", self.0.to_text(), self.1.to_text())
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        let (first, second) = first_word(text);
        Ok((A::from_text(first)?, B::from_text(second)?))
    }
}

/// One word for each item.
impl<T: Text> Text for Vec<T> {
    fn to_text(&self) -> String {
        self.iter().map(T::to_text).collect::<Vec<_>>().join(" ")
    }

    fn from_text(mut text: &str) -> Result<Self, Invalid> {
        let mut items = Vec::new();
        while !text.is_empty() {
            let (word, rest) = first_word(text);
            items.push(T::from_text(word)?);
            text = rest;
        }
        Ok(items)
    }
}
