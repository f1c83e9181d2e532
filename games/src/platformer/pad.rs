//! The input: which buttons are down during a turn.

use gridgame::prelude::*;
use gridgame::realtime::Batch;

/// Written as the buttons with `;` between them, such as `right; jump`, or as `wait`.
#[derive(State, Clone, Copy, Default, PartialEq, Debug)]
pub struct Pad {
    /// -1 for left, and 1 for right.
    pub run: i8,
    pub jump: bool,
    pub down: bool,
    pub fire: bool,
    pub drink: bool,
}

#[derive(Text, Clone, Copy, PartialEq)]
enum Button {
    Left,
    Right,
    Jump,
    Down,
    Fire,
    Drink,
}

impl Pad {
    /// Every way of holding the buttons.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).flat_map(|bits: u8| {
            let [jump, down, fire, drink] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
            [1, 0, -1].map(|run| Self { run, jump, down, fire, drink })
        })
    }
}

impl Text for Pad {
    fn to_text(&self) -> String {
        use Button::*;
        let held = [self.run < 0, self.run > 0, self.jump, self.down, self.fire, self.drink];
        let buttons = [Left, Right, Jump, Down, Fire, Drink].into_iter().zip(held);
        buttons.filter_map(|(button, held)| held.then_some(button)).collect::<Batch<_>>().to_text()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        use Button::*;
        let buttons = Batch::<Button>::from_text(text)?;
        let [left, right, jump, down, fire, drink] = [Left, Right, Jump, Down, Fire, Drink]
            .map(|button| buttons.iter().any(|&held| held == button));
        Ok(Self { run: i8::from(right) - i8::from(left), jump, down, fire, drink })
    }
}
