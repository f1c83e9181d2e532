//! A [`View`] with its game's type erased, so that front ends are compiled once for all games.

use std::any::Any;
use std::marker::PhantomData;

use gridgame_core::grid::Pos;
use gridgame_core::state::layers;
use gridgame_core::{Seat, State, Text};

use crate::{Binding, DebugLayers, Dialog, Gesture, Point, Scene, Ui, View};

/// The items of [`View`], with inputs as text. Every `model` and `event` must be of the right game.
#[allow(missing_docs)]
pub trait AnyView: Sync {
    fn title(&self) -> &'static str;
    fn about(&self) -> &'static str;
    fn seat_name(&self, seat: Seat) -> String;
    fn keys(&self) -> &'static [Binding];
    fn turns_per_second(&self) -> u32;
    /// Draws a fresh picture for a `viewport` of so many pixels.
    fn draw(&self, model: &dyn State, viewport: Point, scene: &mut Scene, ui: &mut Ui);
    fn animate(&self, model: &dyn State, event: &dyn Any, ui: &mut Ui);
    fn animate_refusal(&self, model: &dyn State, input: &str, ui: &mut Ui);
    fn gesture(&self, model: &dyn State, gesture: Gesture<'_>, ui: &mut Ui) -> Option<String>;
    fn steer(&self, model: &dyn State, ui: &mut Ui) -> Option<String>;
    fn cells(&self, model: &dyn State, input: &str) -> Vec<Pos>;
    fn dialog(&self, model: &dyn State, name: &str, ui: &mut Ui) -> Dialog;
    fn debug_layers(&self, model: &dyn State) -> DebugLayers;
    fn ending(&self, model: &dyn State) -> Option<String>;
}

/// The view of `G`, erased.
pub const fn erase<G: View>() -> &'static dyn AnyView {
    &Erased::<G>(PhantomData)
}

struct Erased<G>(PhantomData<fn(G)>);

fn typed<G: View>(model: &dyn State) -> &G {
    (model as &dyn Any).downcast_ref().expect("a view is given its own game's model")
}

impl<G: View> AnyView for Erased<G> {
    fn title(&self) -> &'static str {
        G::TITLE
    }

    fn about(&self) -> &'static str {
        G::ABOUT
    }

    fn seat_name(&self, seat: Seat) -> String {
        G::seat_name(seat)
    }

    fn keys(&self) -> &'static [Binding] {
        G::KEYS
    }

    fn turns_per_second(&self) -> u32 {
        G::TURNS_PER_SECOND
    }

    fn draw(&self, model: &dyn State, viewport: Point, scene: &mut Scene, ui: &mut Ui) {
        scene.begin(viewport, layers(model).first().map(|layer| layer.size()).unwrap_or_default());
        typed::<G>(model).draw(scene, ui);
    }

    fn animate(&self, model: &dyn State, event: &dyn Any, ui: &mut Ui) {
        let event = event.downcast_ref().expect("a view is given its own game's events");
        typed::<G>(model).animate(event, ui);
    }

    fn animate_refusal(&self, model: &dyn State, input: &str, ui: &mut Ui) {
        if let Ok(input) = G::Input::from_text(input) {
            typed::<G>(model).animate_refusal(&input, ui);
        }
    }

    fn gesture(&self, model: &dyn State, gesture: Gesture<'_>, ui: &mut Ui) -> Option<String> {
        typed::<G>(model).gesture(gesture, ui).map(|input| input.to_text())
    }

    fn steer(&self, model: &dyn State, ui: &mut Ui) -> Option<String> {
        typed::<G>(model).steer(ui).map(|input| input.to_text())
    }

    fn cells(&self, model: &dyn State, input: &str) -> Vec<Pos> {
        G::Input::from_text(input).map(|input| typed::<G>(model).cells(&input)).unwrap_or_default()
    }

    fn dialog(&self, model: &dyn State, name: &str, ui: &mut Ui) -> Dialog {
        let mut dialog = Dialog { title: name.to_owned(), ..Dialog::default() };
        typed::<G>(model).dialog(name, &mut dialog, ui);
        dialog
    }

    fn debug_layers(&self, model: &dyn State) -> DebugLayers {
        let mut layers = DebugLayers::default();
        typed::<G>(model).debug_layers(&mut layers);
        layers
    }

    fn ending(&self, model: &dyn State) -> Option<String> {
        typed::<G>(model).ending()
    }
}
