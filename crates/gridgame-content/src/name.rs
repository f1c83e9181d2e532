//! The name of a type.

use std::fmt::{self, Debug, Display, Formatter};

use gridgame_core::state::Form;
use gridgame_core::{Hasher, Invalid, State, Text};

const LONGEST: usize = 32;

/// The name of a type or a script: one word in lower case, which is copied without allocating.
///
/// Inputs name types with it, so that they keep their meaning when the content changes.
/// `Frost spire`, `frost-spire` and `frost_spire` are the same name.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name([u8; LONGEST]);

impl Name {
    /// The name as it is written in inputs.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("a name is made from text").trim_end_matches('\0')
    }

    /// The name as it is shown to players: `Frost spire`.
    pub fn title(&self) -> String {
        let mut letters = self.as_str().chars().map(|c| if c == '_' { ' ' } else { c });
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}

impl Text for Name {
    fn to_text(&self) -> String {
        self.as_str().into()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        let word = text.replace([' ', '-'], "_").to_lowercase();
        let is_word = word.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        if !is_word || !(1..=LONGEST).contains(&word.len()) {
            let name = format_args!("a name of letters, digits and _, of at most {LONGEST} bytes");
            return Err(Invalid::expected(name, text));
        }
        let mut name = Self::default();
        name.0[..word.len()].copy_from_slice(word.as_bytes());
        Ok(name)
    }
}

impl State for Name {
    fn hash_into(&self, hasher: &mut Hasher) {
        self.0.hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        self.to_text()
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Debug for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
