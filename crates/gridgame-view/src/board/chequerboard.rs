//! A board of light and dark squares.

use gridgame_core::Seat;
use gridgame_core::grid::Pos;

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
        let rim = if self.coordinates { 0.9 } else { 0.2 };
        scene.frame([Pos::ZERO, Pos::new(size.width - 1, size.height - 1)], rim / 2.0 + 0.04);
        let extent = Point::new(size.width as f32, size.height as f32);
        scene.backdrop(Color::PANEL).stretch(extent.x + rim, extent.y + rim).detail();
        for pos in size.cells() {
            scene.tile(pos, self.color(pos));
        }
        if self.coordinates {
            self.draw_coordinates(scene, turned);
        }
        scene.hud.action("Flip board", Self::FLIP.action);
    }

    /// Writes a few characters in the bottom right corner of a square, unless it is too small.
    pub fn label(&self, scene: &mut Scene, pos: Pos, text: impl ToString) {
        self.write_in_corner(scene, pos, &text.to_string(), 1.0);
    }

    /// Turns the board round, if that is what the gesture asks for.
    pub fn flip_on(gesture: Gesture<'_>, ui: &mut Ui) {
        if gesture == Gesture::Action(Self::FLIP.action) {
            let Turned(turned) = ui.local();
            *turned = turned.map(|turned| !turned);
        }
    }

    fn color(&self, pos: Pos) -> Color {
        if (pos.x + pos.y) % 2 == 0 { self.light } else { self.dark }
    }

    /// `side` is -1 for the bottom left corner, and 1 for the bottom right.
    fn write_in_corner(&self, scene: &mut Scene, pos: Pos, text: &str, side: f32) {
        let (scale, ground) = (scene.camera.scale(), self.color(pos));
        // A terminal's character is one pixel wide and two tall.
        let letter = if scene.is_terminal() { scale.recip() } else { 0.1 };
        if scale >= 4.0 {
            let across = 0.5 - letter * text.chars().count() as f32 / 2.0;
            let ink = ground.mix(ground.ink(), 0.55);
            scene.text(pos, text, ink, 0.16).offset(side * across, 0.5 - letter);
        }
    }

    /// Labels the edges that are at the left and the bottom of the screen. A terminal has larger
    /// squares if the labels go inside them.
    fn draw_coordinates(&self, scene: &mut Scene, turned: bool) {
        let size = scene.size();
        let (left, bottom) = if turned { (size.width - 1, 0) } else { (0, size.height - 1) };
        let mut write = |pos, text: String, side, (right, down)| match scene.is_terminal() {
            true => self.write_in_corner(scene, pos, &text, side),
            false => _ = scene.text(pos, text, Color::DIM, 0.26).offset(right, down),
        };
        for (pos, letter) in size.row(bottom).zip('a'..='z') {
            write(pos, letter.into(), 1.0, (0.0, 0.72));
        }
        for pos in size.column(left) {
            write(pos, (size.height - pos.y).to_string(), -1.0, (-0.72, 0.0));
        }
    }
}
