use gridgame::board::Side;
use gridgame::prelude::*;
use gridgame::view::board::draw_stone;

use super::{BLACK, Event, Go, Komi, Move, WHITE};

const WOOD: Color = Color::rgb(0xd9ad62);
const TERMINAL_WOOD: Color = Color::rgb(0xa8803f);
const LINE: Color = Color::rgb(0x4a3618);
const STONE: [Color; 2] = [Color::rgb(0x1d1f26), Color::rgb(0xf7f5ee)];

impl View for Go {
    const TITLE: &str = "Go";
    const ABOUT: &str = "Surround more of the board. Two passes end the game and every stone \
        counts as alive, so capture the dead ones first.";
    const SEATS: &[&str] = &["Black", "White"];
    const KEYS: &[Binding] = &[Binding::new("pass", "x")];

    fn draw(&self, scene: &mut Scene, ui: &mut Ui) {
        let (board, size) = (&self.board, self.board.size());
        draw_board(scene, size);
        if let Some(last) = self.last.filter(|_| scene.is_terminal()) {
            scene.tile(last, Color::ORANGE);
        }
        for (pos, side) in size.cells().filter_map(|pos| Some((pos, board.at(pos)?))) {
            draw_stone(scene, pos, STONE[side], 0.96, ['●', '○'][side]);
            if self.last == Some(pos) {
                scene.piece(pos, Shape::Ring, STONE[!side]).size(0.44).detail();
            }
        }
        if self.status() == Status::Playing {
            if ui.may_play(self) {
                self.draw_choices(scene, ui.hover);
            }
            scene.hud.button("Pass", &Move::Pass);
        }
        scene.hud.stat("Black took", self.prisoners[BLACK]);
        scene.hud.stat("White took", self.prisoners[WHITE]);
        scene.hud.stat("Komi", self.komi.to_text());
        // Until someone passes, too little is enclosed for the count to mean anything.
        if self.passes > 0 {
            self.draw_count(scene);
        }
    }

    fn animate(&self, event: &Event, ui: &mut Ui) {
        match *event {
            Event::Placed(pos) => {
                ui.appear(pos);
                ui.sound(Sound::KNOCK.pitch(7));
            }
            Event::Captured(pos, _) => {
                ui.vanish(pos);
                ui.sound(Sound::POP);
            }
            Event::Passed(side) => {
                ui.announce(format!("{} passes", name(side)));
                ui.sound(Sound::CHIME);
            }
        }
    }

    fn ending(&self) -> Option<String> {
        let ([black, white], komi) = (self.areas(), self.komi.to_text());
        Some(format!(
            "Black has {black} points and White {white}, plus {komi} komi: {}.",
            self.lead()
        ))
    }
}

impl Go {
    /// Marks the points that superko or suicide forbid, and previews the point under the mouse.
    fn draw_choices(&self, scene: &mut Scene, hover: Option<Pos>) {
        for pos in self.board.size().cells().filter(|&pos| self.board.at(pos).is_none()) {
            if self.allows(pos).is_ok() {
                if hover == Some(pos) {
                    scene.shape(pos, Shape::Circle, STONE[self.turn].faded(0.5)).size(0.9).detail();
                }
            } else if hover == Some(pos) || self.board.key_after(pos, self.turn).is_some() {
                scene.shape(pos, Shape::Cross, Color::rgb(0xa8232b)).size(0.4).glyph('×');
            }
        }
    }

    fn draw_count(&self, scene: &mut Scene) {
        self.board.visit_areas(|pos, side| {
            if self.board.at(pos).is_none() {
                scene.shape(pos, Shape::Diamond, STONE[side]).size(0.36).glyph(['▪', '▫'][side]);
            }
        });
        let [black, white] = self.areas();
        scene.hud.stat("Black's area", black);
        scene.hud.stat("White's area", white);
        if self.passes == 1 {
            scene.hud.line(format!("Another pass ends it: {}.", self.lead()));
        }
    }

    fn lead(&self) -> String {
        let points = Komi { halves: self.margin().abs() as i32 }.to_text();
        match self.margin() {
            0 => "a draw".into(),
            margin => format!("{} by {points}", name(if margin > 0 { BLACK } else { WHITE })),
        }
    }
}

fn name(side: Side) -> String {
    Go::seat_name(side.seat())
}

fn draw_board(scene: &mut Scene, size: Size) {
    let (last, terminal) = (size.width - 1, scene.is_terminal());
    let corner = Pos::new(last, last);
    if terminal {
        scene.frame([Pos::new(-1, -1), corner], 0.0);
        for pos in size.cells() {
            scene.tile(pos, TERMINAL_WOOD);
            scene.text(pos, if is_star(pos, size.width) { '+' } else { '·' }, LINE, 1.0);
        }
    } else {
        scene.frame([Pos::ZERO, corner], 0.8);
        scene.backdrop(WOOD).size(size.width as f32 + 1.3);
        for line in 0..=last {
            let width = if line == 0 || line == last { 0.05 } else { 0.03 };
            scene.line(Pos::new(line, 0), Pos::new(line, last), LINE, width);
            scene.line(Pos::new(0, line), Pos::new(last, line), LINE, width);
        }
        for pos in size.cells().filter(|&pos| is_star(pos, size.width)) {
            scene.shape(pos, Shape::Circle, LINE).size(0.2);
        }
    }
    let (ink, gap) = if terminal { (Color::DIM, 1.0) } else { (LINE, 0.8) };
    for line in 0..=last {
        scene.text(Pos::new(0, line), line, ink, 0.34).offset(-gap, 0.0);
        // Numbers of two digits would run together over a terminal's narrowest columns.
        if line < 10 || line % 2 == 1 || scene.camera.scale() > 2.0 {
            scene.text(Pos::new(line, 0), line, ink, 0.34).offset(0.0, -gap);
        }
    }
}

/// Whether a point has one of the dots that help the eye to count lines.
fn is_star(pos: Pos, lines: i32) -> bool {
    let inset = if lines >= 12 { 3 } else { 2 };
    let near_edge = |line: i32| lines >= 7 && line.min(lines - 1 - line) == inset;
    let middle = |line: i32| 2 * line == lines - 1;
    match [pos.x, pos.y].map(|line| (near_edge(line), middle(line))) {
        [(true, _), (true, _)] | [(_, true), (_, true)] => true,
        [(true, _), (_, true)] | [(_, true), (true, _)] => lines >= 15,
        _ => false,
    }
}
