use gridgame::board::{Kind, Piece, Side, Squares};
use gridgame::prelude::*;
use gridgame::view::board::{Chequerboard, Picked, Route, draw_token};

use super::rules::QUIET_TURNS_TO_DRAW;
use super::{BLACK, Checkers, Event, Move, Rank, WHITE, number};

const BOARD: Chequerboard = Chequerboard {
    light: Color::rgb(0xe6dab8),
    dark: Color::rgb(0x96573f),
    top_seat: BLACK.seat(),
    coordinates: false,
};

const PIECES_EACH: u32 = 12;

impl View for Checkers {
    const TITLE: &str = "Checkers";
    const ABOUT: &str = "Jump all of the other side's pieces. If you can capture, you must.";
    const SEATS: &[&str] = &["Black", "White"];
    const KEYS: &[Binding] = &[Chequerboard::FLIP];

    fn draw(&self, scene: &mut Scene, ui: &mut Ui) {
        BOARD.draw(scene, ui);
        for pos in self.last.iter().flat_map(|last| self.cells(last)) {
            scene.tile(pos, Color::YELLOW.faded(0.35));
        }
        if ui.may_play(self) && !self.jumpers.is_empty() {
            self.jumpers.into_iter().for_each(|pos| _ = scene.tile(pos, Color::ORANGE.faded(0.8)));
            scene.hud.line("You must capture.");
        }
        // A terminal's piece would cover half of its square's number.
        let hidden = if scene.is_terminal() { self.board.occupied() } else { Squares::EMPTY };
        for square in (Squares::DARK & !hidden).squares() {
            BOARD.label(scene, square.pos(), number(square));
        }
        for (pos, piece) in self.board.pieces() {
            draw_piece(scene, pos, piece);
        }
        Route::of(self, ui).draw(scene, ui);

        let taken_by = |side: Side| PIECES_EACH.saturating_sub(self.board.side(!side).len());
        scene.hud.meter("Black took", taken_by(BLACK), PIECES_EACH);
        scene.hud.meter("White took", taken_by(WHITE), PIECES_EACH);
        scene.hud.stat("Last", self.last.map_or("-".into(), |last| last.to_text()));
        if self.quiet_turns >= QUIET_TURNS_TO_DRAW / 4 {
            scene.hud.meter("Toward a draw", self.quiet_turns, QUIET_TURNS_TO_DRAW);
        }
    }

    fn animate(&self, event: &Event, ui: &mut Ui) {
        match *event {
            Event::Moved { from, to } => {
                ui.carry(from.pos(), to.pos());
                ui.sound_after(Sound::KNOCK);
            }
            Event::Captured(at, _) => {
                ui.vanish(at.pos()).seconds(0.3);
                ui.sound(Sound::POP);
            }
            Event::Crowned(at) => {
                ui.pop(at.pos());
                ui.float(at.pos(), "King!", Color::ACCENT);
                ui.sound_after(Sound::RISE);
            }
        }
    }

    fn gesture(&self, gesture: Gesture<'_>, ui: &mut Ui) -> Option<Move> {
        Chequerboard::flip_on(gesture, ui);
        let is_own = |pos| self.board.side(self.turn).get(pos) == Some(&true);
        match Route::of(self, ui).follow(gesture, ui) {
            Picked::Input(input) => return Some(input),
            Picked::Stray(from, to) if from.is_some() || is_own(to) => {
                ui.announce(match (self.jumpers.is_empty(), is_own(to)) {
                    (false, _) => "You must capture",
                    (true, true) => "That piece cannot move",
                    (true, false) => "That piece cannot go there",
                });
            }
            Picked::Stray(..) | Picked::Nothing => {}
        }
        None
    }

    fn cells(&self, input: &Move) -> Vec<Pos> {
        input.squares().map(Pos::from).collect()
    }

    fn ending(&self) -> Option<String> {
        let loser = Self::seat_name(self.player());
        Some(match self.status() {
            Status::Draw => {
                format!("{QUIET_TURNS_TO_DRAW} turns with no capture and no man moved.")
            }
            _ if self.board.side(self.turn).is_empty() => format!("{loser} has no pieces left."),
            _ => format!("{loser} cannot move."),
        })
    }
}

fn draw_piece(scene: &mut Scene, pos: Pos, Piece { side, kind }: Piece<Rank>) {
    #[rustfmt::skip]
    const CROWN: &[(f32, f32)] = &[
        (-0.5, -0.3), (-0.22, -0.02), (0.0, -0.45), (0.22, -0.02), (0.5, -0.3),
        (0.42, 0.2), (0.38, 0.38), (0.0, 0.38), (-0.38, 0.38), (-0.42, 0.2),
    ];
    let face = [Color::rgb(0x30323c), Color::rgb(0xf6f0e1)][side];
    let (rim, groove) = (face.mix(Color::BLACK, 0.4), face.mix(Color::DIM, 0.45));
    if scene.is_terminal() {
        let glyph = [['●', '♚'], ['○', '♔']][side][kind.index()];
        return draw_token(scene, pos, [Color::BLACK, Color::WHITE][side], glyph);
    }
    scene.piece(pos, Shape::Circle, Color::BLACK.faded(0.25)).size(0.76).offset(0.02, 0.07);
    scene.piece(pos, Shape::Circle, rim).size(0.74).offset(0.0, 0.04);
    scene.piece(pos, Shape::Circle, face).size(0.74).offset(0.0, -0.01);
    scene.piece(pos, Shape::Circle, face).size(0.56).offset(0.0, -0.01).outline(groove, 0.022);
    match kind {
        Rank::Man => scene.piece(pos, Shape::Circle, face).size(0.34).outline(groove, 0.016),
        Rank::King => {
            scene.piece(pos, Shape::Polygon(CROWN), Color::ACCENT).size(0.4).outline(rim, 0.018)
        }
    }
    .offset(0.0, -0.01);
}
