use gridgame::board::{Kind, Piece, Side, Square, Squares};
use gridgame::prelude::*;
use gridgame::view::board::{Chequerboard, Picked, Route};

use super::figures::draw_piece;
use super::pieces::FORWARD;
use super::{BLACK, Chess, Draw, Event, Move, Role, WHITE};

const BOARD: Chequerboard = Chequerboard {
    light: Color::rgb(0xe3cba4),
    dark: Color::rgb(0xab8060),
    top_seat: BLACK.seat(),
    coordinates: true,
};

/// A terminal's pieces have no outline, so white ones need darker squares.
const TERMINAL_BOARD: Chequerboard =
    Chequerboard { light: Color::rgb(0xb08d66), dark: Color::rgb(0x87623f), ..BOARD };

impl View for Chess {
    const TITLE: &str = "Chess";
    const ABOUT: &str = "Checkmate the other king. Pick a piece and its square, or drag it.";
    const SEATS: &[&str] = &["White", "Black"];
    const KEYS: &[Binding] = &[Chequerboard::FLIP];

    fn draw(&self, scene: &mut Scene, ui: &mut Ui) {
        let (position, route) = (&self.position, Route::of(self, ui));
        if scene.is_terminal() { TERMINAL_BOARD } else { BOARD }.draw(scene, ui);
        for pos in self.last.iter().flat_map(|last| self.cells(last)) {
            scene.tile(pos, Color::YELLOW.faded(0.42));
        }
        if !position.checks.is_empty() {
            scene.tile(position.king(position.turn).pos(), Color::RED.faded(0.85));
            scene.hud.line("Check!");
        }
        for (pos, piece) in position.board.pieces() {
            draw_piece(scene, pos, piece);
        }
        scene.hud.stat("Move", position.move_number);
        scene.hud.stat("Last", self.last.map_or("-".into(), |last| last.to_text()));
        scene.hud.stat("White lost", self.losses(WHITE));
        scene.hud.stat("Black lost", self.losses(BLACK));

        let promotions = self.promotions(&route);
        if promotions.is_empty() {
            return route.draw(scene, ui);
        }
        scene.hud.line("Choose what the pawn becomes.");
        Squares::SIZE.cells().for_each(|pos| _ = scene.tile(pos, Color::BACKGROUND.faded(0.6)));
        for (pos, _, kind) in promotions {
            let plate = if ui.hover == Some(pos) { Color::ACCENT } else { Color::DIM };
            scene.shape(pos, Shape::Square, plate).size(1.0);
            draw_piece(scene, pos, Piece { side: position.turn, kind });
        }
    }

    fn animate(&self, event: &Event, ui: &mut Ui) {
        match *event {
            Event::Moved { from, to } => {
                ui.carry(from.pos(), to.pos());
                ui.sound_after(Sound::KNOCK);
            }
            Event::Captured(at, _) => {
                ui.vanish(at.pos());
                ui.sound_after(Sound::THUD);
            }
            Event::Promoted(at) => {
                ui.pop(at.pos());
                ui.sound_after(Sound::RISE);
            }
        }
    }

    fn gesture(&self, gesture: Gesture<'_>, ui: &mut Ui) -> Option<Move> {
        Chequerboard::flip_on(gesture, ui);
        let route = Route::of(self, ui);
        let promotions = self.promotions(&route);
        if let (Gesture::Click(pos), false) = (gesture, promotions.is_empty()) {
            ui.selected = None;
            return promotions.iter().find(|choice| choice.0 == pos).map(|choice| choice.1);
        }
        let own = self.position.board.side(self.position.turn);
        match route.follow(gesture, ui) {
            Picked::Input(input) => return Some(input),
            Picked::Stray(_, pos) if own.get(pos) == Some(&true) => {
                let in_check = !self.position.checks.is_empty();
                ui.announce(if in_check { "You are in check" } else { "That piece cannot move" });
            }
            // The rules will say what is wrong with it.
            Picked::Stray(Some(from), to) => {
                return Some(Move {
                    from: Square::at(from)?,
                    to: Square::at(to)?,
                    promotion: None,
                });
            }
            Picked::Stray(..) | Picked::Nothing => {}
        }
        None
    }

    fn cells(&self, input: &Move) -> Vec<Pos> {
        vec![input.from.pos(), input.to.pos()]
    }

    fn debug_layers(&self, layers: &mut DebugLayers) {
        let occupied = self.position.board.occupied();
        for (name, side) in [("white attackers", WHITE), ("black attackers", BLACK)] {
            let count = |pos| Some(self.position.attackers(side, Square::at(pos)?, occupied).len());
            layers.add(name, Grid::from_fn(Squares::SIZE, |pos| count(pos).filter(|&n| n > 0)));
        }
    }

    fn ending(&self) -> Option<String> {
        let reason = match self.drawn_by() {
            None => "Checkmate.",
            Some(Draw::Stalemate) => "Stalemate: no legal move, and no check.",
            Some(Draw::Repetition) => "The same position came up three times.",
            Some(Draw::FiftyMoves) => "Fifty moves passed with no capture and no pawn moved.",
            Some(Draw::BareMaterial) => "Neither side has the pieces to mate.",
        };
        Some(reason.into())
    }
}

impl Chess {
    /// What a pawn may become, laid out down the column from the square that it is to reach.
    fn promotions(&self, route: &Route<Move>) -> Vec<(Pos, Move, Role)> {
        let choice = |(nth, &input): (i32, &Move)| {
            let pos = input.to.pos() - (0, nth * FORWARD[self.position.turn]);
            Some((pos, input, input.promotion?))
        };
        (0..).zip(route.tied()).filter_map(choice).collect()
    }

    /// What a side lacks of a full set, as in `Q 2N 3P`. A promoted pawn is not lost.
    fn losses(&self, side: Side) -> String {
        const SET: [u32; 6] = [8, 2, 2, 2, 1, 1];
        let held = Role::ALL.map(|role| self.position.board.of(side, role).len());
        let promoted: u32 = held.iter().zip(SET).map(|(held, set)| held.saturating_sub(set)).sum();
        let lost = Role::ALL.into_iter().rev().filter_map(|role| {
            let kept = held[role.index()] + if role == Role::Pawn { promoted } else { 0 };
            match SET[role.index()].saturating_sub(kept) {
                0 => None,
                1 => Some(role.letter(WHITE).to_string()),
                count => Some(format!("{count}{}", role.letter(WHITE))),
            }
        });
        lost.reduce(|list, next| list + " " + &next).unwrap_or("-".into())
    }
}
