use gridgame::prelude::*;

use super::{Event, Gem, Match3};

impl View for Match3 {
    const TITLE: &str = "Match-3";
    const ABOUT: &str = "Swap neighbours to make a line of three or a block of four.";

    fn draw(&self, scene: &mut Scene, ui: &mut Ui) {
        scene.backdrop(Color::PANEL);
        for (pos, &gem) in self.gems.iter() {
            let checker =
                Color::TILE.mix(Color::PANEL, if (pos.x + pos.y) % 2 == 0 { 0.0 } else { 0.4 });
            let glow = match gem {
                _ if self.matches[pos] != 0 => 0.45,
                Gem::Hole => 0.0,
                _ if scene.is_terminal() => 0.22,
                _ if ui.hover == Some(pos) => 0.15,
                _ => 0.0,
            };
            scene.shape(pos, Shape::Square, checker.mix(Color::nth(gem as usize), glow)).size(0.95);
        }
        for (pos, &gem) in self.gems.iter().filter(|&(_, &gem)| gem != Gem::Hole) {
            let (shape, color) = (Shape::nth(gem as usize), Color::nth(gem as usize));
            let (shade, shine) = (color.mix(Color::BLACK, 0.45), color.mix(Color::WHITE, 0.35));
            scene.piece(pos, shape.clone(), shade).size(0.7).offset(0.0, 0.035).detail();
            scene.piece(pos, shape.clone(), color).size(0.7).offset(0.0, -0.015);
            scene.piece(pos, shape, shine).size(0.36).offset(0.0, -0.025).detail();
        }
        scene.hud.meter("Score", self.score, self.target);
        scene.hud.stat("Moves left", self.moves_left);
    }

    fn animate(&self, event: &Event, ui: &mut Ui) {
        match *event {
            Event::Swapped(a, b) => {
                ui.slide(a, b);
                ui.slide(b, a);
                ui.sound(Sound::SWISH);
            }
            Event::Matched { at, gems, round } => {
                let points = i64::from(gems) * self.gem_value;
                let chain = if round > 1 { format!("  chain {round}") } else { String::new() };
                ui.float(at, format!("+{points}{chain}"), Color::WHITE);
                ui.wait(0.12);
                ui.sound_after(Sound::POP.pitch(2 * round.min(10) as i8));
            }
            Event::Cleared(at) => _ = ui.vanish(at),
            Event::FellInto(to) => _ = ui.slide(to + Dir::Up, to).seconds(0.085),
            Event::Shuffled => {
                ui.announce("No moves: shuffled");
                ui.sound(Sound::RISE);
                self.gems.size().cells().for_each(|pos| _ = ui.appear(pos).seconds(0.5));
            }
        }
    }

    fn animate_refusal(&self, &(a, b): &(Pos, Pos), ui: &mut Ui) {
        if a.dir_to(b).is_some() {
            ui.nudge(a, b);
            ui.nudge(b, a);
        }
    }

    fn gesture(&self, gesture: Gesture<'_>, ui: &mut Ui) -> Option<(Pos, Pos)> {
        match (gesture, ui.selected.take()) {
            (Gesture::Drag(from, _), _) | (Gesture::Dir(_), Some(from)) => {
                Some((from, from + gesture.swipe()?))
            }
            (Gesture::Click(to), Some(from)) if from.dir_to(to).is_some() => Some((from, to)),
            (Gesture::Click(pos), selected) => {
                ui.selected = Some(pos).filter(|&pos| selected != Some(pos));
                None
            }
            _ => None,
        }
    }

    fn ending(&self) -> Option<String> {
        Some(match self.status() {
            Status::Won(_) => format!("Target reached with {} moves to spare.", self.moves_left),
            _ => format!("Out of moves, {} points short.", self.target - self.score),
        })
    }
}
