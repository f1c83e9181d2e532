//! What is shown around the board, in terms that the window and the terminal both draw.

use std::path::PathBuf;

use gridgame_core::Moment;
use gridgame_core::state::Path;
use gridgame_view::{Bindings, Color, Hud, Press, Stat};

use super::debugger::Break;
use crate::players::Seating;

/// Something that a key or a button asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// A bindable action, by name.
    Action(&'static str),
    /// One of the game's own buttons.
    Press(Press),
    Seek(Moment),
    /// Sets or clears a breakpoint.
    Break(Break),
    /// Lists the ticks that changed a field, or stops listing them.
    Why(Path),
    Overlay(Option<String>),
    /// Opens or closes a row of the state tree.
    Unfold(Path),
    /// Shows more of a long list in the state tree.
    Extend(Path),
    TakeOver,
    Back,
    Leave,
    ChooseGame(usize),
    /// Opens the level picker at this level, or else at the one being played.
    ShowLevels(Option<usize>),
    ShowRecordings,
    ShowKeys,
    /// Starts the chosen game with these bots.
    Start(Seating),
    StartLevel(usize),
    Continue(PathBuf),
    Watch(PathBuf),
    #[cfg(feature = "net")]
    Network(super::network::Request),
    /// In a browser, hands a recording to the player as a file.
    Download(PathBuf),
    /// In a browser, asks the player for a file to watch.
    OpenReplay,
}

/// Something to click.
#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    pub label: String,
    /// The key that does the same.
    pub key: Option<String>,
    pub command: Command,
    pub chosen: bool,
}

impl Control {
    pub fn new(label: impl ToString, command: Command) -> Self {
        Self { label: label.to_string(), key: None, command, chosen: false }
    }

    pub fn action(label: &str, action: &'static str, keys: &Bindings) -> Self {
        let key = keys.keys(action).next().map(str::to_owned);
        Self { key, ..Self::new(label, Command::Action(action)) }
    }

    pub fn chosen(self, chosen: bool) -> Self {
        Self { chosen, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Widget {
    Title(String),
    Heading(String),
    Text(String, Color),
    /// Lines whose columns matter, such as a script's. They are never wrapped.
    Code(String, Color),
    Stat(Stat),
    /// A name, and what it stands for or holds.
    Pair(String, String),
    /// Keys, each with its action, on as many lines as they need.
    Keys(Vec<(String, &'static str)>),
    /// Buttons side by side, on as many lines as they need.
    Buttons(Vec<Control>),
    /// A line of a menu. The chosen one is kept in view.
    Item(Control),
    /// A line of the state tree. The chosen one is kept in view.
    Row(Control, Color),
    /// A slider over the turns.
    Timeline {
        now: u32,
        end: u32,
    },
    Minimap,
}

impl Widget {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string(), Color::TEXT)
    }

    pub fn dim(text: impl ToString) -> Self {
        Self::Text(text.to_string(), Color::DIM)
    }

    pub fn heading(text: impl ToString) -> Self {
        Self::Heading(text.to_string())
    }

    pub fn pair(name: impl ToString, value: impl ToString) -> Self {
        Self::Pair(name.to_string(), value.to_string())
    }

    /// A sentence, and any lines below it as they are laid out.
    pub fn passage(text: &str, color: Color) -> impl Iterator<Item = Self> + use<> {
        let (first, rest) = text.split_once('\n').unzip();
        let first = Self::Text(first.unwrap_or(text).into(), color);
        std::iter::once(first).chain(rest.map(|rest| Self::Code(rest.into(), color)))
    }

    /// A game's figures and lines.
    pub fn facts(hud: &Hud) -> impl Iterator<Item = Self> {
        hud.stats.iter().cloned().map(Self::Stat).chain(hud.lines.iter().map(Self::text))
    }
}

/// A game's buttons. The first nine have number keys.
pub fn hud_controls(hud: &Hud) -> Vec<Control> {
    let controls = (1..).zip(&hud.buttons).map(|(number, button): (u32, _)| Control {
        key: (number <= 9).then(|| number.to_string()),
        ..Control::new(&button.label, Command::Press(button.press.clone())).chosen(button.chosen)
    });
    controls.collect()
}

/// Everything on the screen but the board. An empty part is left out.
#[derive(Debug, Default)]
pub struct Page {
    pub side: Vec<Widget>,
    /// Whether `side` is a menu, which must be shown even where room is short.
    pub side_is_menu: bool,
    pub debugger: Vec<Widget>,
    /// The timeline and its buttons.
    pub footer: Vec<Widget>,
    /// A menu over the board.
    pub modal: Vec<Widget>,
    /// A line over the board.
    pub banner: Option<(String, Color)>,
    /// The titles of two boards, when a second line of play is shown beside the first.
    pub captions: Option<[String; 2]>,
}
