//! What is shown beside the board and over it: figures, buttons and dialogs.

use gridgame_core::Text;

/// A named figure, such as the score.
#[derive(Clone, Debug, PartialEq)]
pub struct Stat {
    /// What it measures.
    pub name: String,
    /// Its value.
    pub value: String,
    /// How full its bar is, from 0 to 1, if it has one.
    pub fill: Option<f32>,
}

/// What a button does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Press {
    /// Plays the input with this text.
    Input(String),
    /// Sends the view a [`Gesture::Action`](crate::Gesture::Action).
    Action(String),
}

/// Something to click, or to press with a number key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    /// What it says.
    pub label: String,
    /// What it does.
    pub press: Press,
    /// Whether it is shown as the current choice.
    pub chosen: bool,
}

impl Button {
    /// Shows it as the current choice, if `chosen`.
    pub fn chosen(&mut self, chosen: bool) -> &mut Self {
        self.chosen = chosen;
        self
    }
}

/// A game's own display beside the board: see [`Scene::hud`](crate::Scene::hud).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hud {
    /// The figures, in order.
    pub stats: Vec<Stat>,
    /// Lines of text below them.
    pub lines: Vec<String>,
    /// The buttons below those.
    pub buttons: Vec<Button>,
}

impl Hud {
    /// Adds a figure.
    pub fn stat(&mut self, name: impl ToString, value: impl ToString) {
        self.stats.push(Stat { name: name.to_string(), value: value.to_string(), fill: None });
    }

    /// Adds a figure with a bar that shows how much of `full` it is.
    pub fn meter(&mut self, name: impl ToString, value: impl Into<i64>, full: impl Into<i64>) {
        let (value, full) = (value.into(), full.into());
        let fill = Some((value as f32 / full.max(1) as f32).clamp(0.0, 1.0));
        self.stats.push(Stat { name: name.to_string(), value: format!("{value} / {full}"), fill });
    }

    /// Adds a line of text.
    pub fn line(&mut self, text: impl ToString) {
        self.lines.push(text.to_string());
    }

    /// Adds a button that plays an input.
    pub fn button(&mut self, label: impl ToString, input: &impl Text) -> &mut Button {
        self.add(label.to_string(), Press::Input(input.to_text()))
    }

    /// Adds a button that sends the view a [`Gesture::Action`](crate::Gesture::Action).
    pub fn action(&mut self, label: impl ToString, action: impl ToString) -> &mut Button {
        self.add(label.to_string(), Press::Action(action.to_string()))
    }

    fn add(&mut self, label: String, press: Press) -> &mut Button {
        self.buttons.push_mut(Button { label, press, chosen: false })
    }
}

/// A screen of a game's own, such as a dialogue or an inventory: see [`Ui::open`](crate::Ui::open).
/// The game waits beneath it, and any button closes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dialog {
    /// The heading.
    pub title: String,
    /// The figures, text and buttons.
    pub body: Hud,
}
