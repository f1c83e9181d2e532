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

/// Each seat's pad. The second is written after a `|`, and only if a button of it is down.
#[derive(State, Clone, Copy, Default, PartialEq, Debug)]
pub struct Pads(pub [Pad; 2]);

impl Pad {
    /// The input of a turn in which only `seat` holds any buttons.
    pub fn of(self, seat: Seat) -> Pads {
        Pads([0, 1].map(|owner| if owner == seat { self } else { Self::default() }))
    }
}

impl Text for Pads {
    fn to_text(&self) -> String {
        match self.0 {
            [first, second] if second == Pad::default() => first.to_text(),
            [first, second] => format!("{} | {}", first.to_text(), second.to_text()),
        }
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        Ok(match text.split_once('|') {
            Some((first, second)) => {
                Self([Pad::from_text(first.trim())?, Pad::from_text(second.trim())?])
            }
            None => Pad::from_text(text)?.of(0),
        })
    }
}
