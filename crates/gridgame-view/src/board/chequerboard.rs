//! A board of light and dark squares.

use gridgame_core::Seat;
use gridgame_core::grid::{Pos, Size};

use crate::{Binding, Color, Gesture, Layout, Point, Scene, Ui};

/// The look of a chequered board. It starts out facing the seat that first watches it.
#[derive(Clone, Copy, Debug)]
pub struct Chequerboard {
    /// The colour of the top left square.
    pub light: Color,
    /// The colour of the others.
    pub dark: Color,
    /// The seat whose pieces start in the top rows, for which the board is turned round.
    pub top_seat: Seat,
    /// Whether letters name the columns and numbers the rows, as in chess.
    pub coordinates: bool,
}

/// Whether the board is upside down, once that is settled.
#[derive(Default)]
struct Turned(Option<bool>);

impl Chequerboard {
    /// The key that turns the board round, for [`View::KEYS`](crate::View::KEYS).
    pub const FLIP: Binding = Binding::new("flip", "f");

    /// Draws the squares. Call it before drawing anything else.
    pub fn draw(&self, scene: &mut Scene, ui: &mut Ui) {
        let (size, at_top) = (scene.size(), ui.seat == Some(self.top_seat));
        let turned = *ui.local::<Turned>().0.get_or_insert(at_top);
        scene.board(size, if turned { Layout::UpsideDown } else { Layout::Square });
        if self.coordinates {
            draw_coordinates(scene, size, turned);
        } else {
            scene.backdrop(Color::PANEL).detail();
        }
        for pos in size.cells() {
            scene.tile(pos, if (pos.x + pos.y) % 2 == 0 { self.light } else { self.dark });
        }
        scene.hud.action("Flip board", Self::FLIP.action);
    }

    /// Turns the board round, if that is what the gesture asks for.
    pub fn flip_on(gesture: Gesture<'_>, ui: &mut Ui) {
        if gesture == Gesture::Action(Self::FLIP.action) {
            let Turned(turned) = ui.local();
            *turned = turned.map(|turned| !turned);
        }
    }
}

/// Labels the edges that are at the left and the bottom of the screen.
fn draw_coordinates(scene: &mut Scene, size: Size, turned: bool) {
    let last = Pos::new(size.width - 1, size.height - 1);
    let (left, bottom, outward) = if turned { (last.x, 0, -1) } else { (0, last.y, 1) };
    let gap = if scene.is_terminal() { 0.76 } else { 0.72 };
    if scene.is_terminal() {
        // Labelling only two edges leaves room for larger squares.
        scene.frame([Pos::ZERO, last, Pos::new(left - outward, bottom + outward)], 0.0);
    } else {
        scene.frame([Pos::ZERO, last], 0.55);
        let extent = Point::new(size.width as f32, size.height as f32);
        scene.backdrop(Color::PANEL).stretch(extent.x + 0.9, extent.y + 0.9);
    }
    for (x, letter) in (0..size.width).zip('a'..='z') {
        scene.text(Pos::new(x, bottom), letter, Color::DIM, 0.26).offset(0.0, gap);
    }
    for y in 0..size.height {
        scene.text(Pos::new(left, y), size.height - y, Color::DIM, 0.26).offset(-gap, 0.0);
    }
}
