//! Where a game is hosted, and the right to a place in it.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use gridgame_core::Wire;
use gridgame_lab::Error;

/// The secret that gives one seat, or a place among the spectators.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token(pub u128);

/// What a guest needs to join, written as `ws://127.0.0.1:4000/` and a token of 32 hex digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// The host's name or IP address, and its port.
    pub address: String,
    /// The secret.
    pub token: Token,
}

impl Invite {
    /// The WebSocket address to connect to.
    pub fn url(&self) -> String {
        format!("ws://{}/", self.address)
    }
}

impl Display for Invite {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:032x}", self.url(), self.token.0)
    }
}

/// Reads the last word of `text`, so that a whole line of the host's can be pasted.
impl FromStr for Invite {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = text.split_whitespace().next_back().unwrap_or_default().to_ascii_lowercase();
        let word = word.trim_matches(['"', '\'', '<', '>', '.']);
        let read = || {
            let (address, token) = word.strip_prefix("ws://").unwrap_or(word).split_once('/')?;
            let (name, port) = address.rsplit_once(':')?;
            let is_plain =
                |letter: char| letter.is_ascii_alphanumeric() || ".-_:[]".contains(letter);
            let is_whole = !name.is_empty() && name.chars().all(is_plain) && token.len() == 32;
            port.parse::<u16>().ok().filter(|_| is_whole)?;
            Some(Self {
                address: address.into(),
                token: Token(u128::from_str_radix(token, 16).ok()?),
            })
        };
        let expected = "that is not an invite: expected ws://ADDRESS:PORT/ and 32 hex digits";
        read().ok_or_else(|| Error::unusable(expected))
    }
}
