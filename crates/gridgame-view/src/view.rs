//! What an author writes to give a game its own look.

use gridgame_core::grid::Pos;
use gridgame_core::{Game, Seat, Text};

use crate::default_view::spelled_input;
use crate::{Binding, DebugLayers, Dialog, Gesture, Scene, Ui, draw_default};

/// A game's picture and controls. Everything is optional: `impl View for MyGame {}` is playable.
///
/// In a game with secrets, these methods get only what the watching seat may see.
pub trait View: Game {
    /// The name that players see.
    const TITLE: &'static str = Self::NAME;

    /// A sentence on what to do.
    const ABOUT: &'static str = "";

    /// What to call each seat, such as `["White", "Black"]`.
    const SEATS: &'static [&'static str] = &[];

    /// The game's own keys, which arrive as [`Gesture::Action`] and through [`Ui::held`].
    const KEYS: &'static [Binding] = &[];

    /// For a real-time game, how many turns make a second. A turn-based game leaves it 0.
    const TURNS_PER_SECOND: u32 = 0;

    /// Describes the picture. The default shows the first layer and the legal inputs.
    fn draw(&self, scene: &mut Scene, _ui: &mut Ui) {
        draw_default(self, scene);
    }

    /// Shows and sounds an event of the tick that has just run. Going back in time sends none.
    fn animate(&self, _event: &Self::Event, _ui: &mut Ui) {}

    /// Shows that an input was refused. The reason is displayed in any case.
    fn animate_refusal(&self, _input: &Self::Input, _ui: &mut Ui) {}

    /// The input that a gesture makes, if any. The default reads the gesture as an input's text:
    /// `left` for a key or a swipe, `3,4` for a click, `3,4 3,5` for a drag or two clicks, and an
    /// action's name.
    fn gesture(&self, gesture: Gesture<'_>, ui: &mut Ui) -> Option<Self::Input> {
        spelled_input(gesture, ui)
    }

    /// In real time, the input of a turn for which no gesture made one, usually from
    /// [`Ui::held`]. The default is the input written `wait` or `step`.
    fn steer(&self, _ui: &mut Ui) -> Option<Self::Input> {
        ["wait", "step"].into_iter().find_map(|text| Self::Input::from_text(text).ok())
    }

    /// The cells that an input is about, for hints and heat maps. The default finds `x,y` in its
    /// text.
    fn cells(&self, input: &Self::Input) -> Vec<Pos> {
        input.to_text().split([' ', ';']).filter_map(|word| Pos::from_text(word).ok()).collect()
    }

    /// Fills a screen that [`Ui::open`] asked for.
    fn dialog(&self, _name: &str, _dialog: &mut Dialog, _ui: &mut Ui) {}

    /// Adds layers that are not in the model, such as a distance field, to the debugger.
    fn debug_layers(&self, _layers: &mut DebugLayers) {}

    /// Why the game ended, such as "Checkmate", for the last screen.
    fn ending(&self) -> Option<String> {
        None
    }

    /// What to call a seat: its entry in [`SEATS`](Self::SEATS), or else "Player 1" and so on.
    fn seat_name(seat: Seat) -> String {
        let fallback = || format!("Player {}", u32::from(seat) + 1);
        Self::SEATS.get(usize::from(seat)).map_or_else(fallback, |name| (*name).to_owned())
    }
}
