use gridgame::prelude::*;

use crate::rules::{Cell, Input, Minesweeper};

const COVER: Color = Color::rgb(0x56658f);

impl View for Minesweeper {
    const TITLE: &str = "Minesweeper";
    const ABOUT: &str = "Dig wherever there is no mine. A number counts the mines around it.";
    const KEYS: &[Binding] = &[Binding::new("flag", "f")];

    fn draw(&self, scene: &mut Scene, _: &mut Ui) {
        scene.backdrop(Color::PANEL);
        for (pos, &cell) in self.cells.iter() {
            let ground = scene.shape(pos, Shape::Square, Color::TILE).size(0.92);
            match cell {
                Cell::Open(0) => {}
                Cell::Open(near) => _ = ground.label_as(near, Color::nth(near.into()), 0.6),
                Cell::Blown => _ = ground.tint(Color::RED),
                _ => _ = scene.piece(pos, Shape::Square, COVER).size(0.92),
            }
            if cell == Cell::Flagged {
                scene.piece(pos, Shape::Triangle, Color::ACCENT).size(0.5);
            }
        }
        if self.status() != Status::Playing {
            for mine in self.mines.ones() {
                scene.shape(mine, Shape::Star, Color::WHITE).size(0.6);
            }
        }
        scene.hud.meter("Flags", self.cells.find(Cell::Flagged).count() as u32, self.mine_count);
    }

    fn animate(&self, &opened: &Pos, ui: &mut Ui) {
        ui.vanish(opened).seconds(0.06);
    }

    fn gesture(&self, gesture: Gesture<'_>, ui: &mut Ui) -> Option<Input> {
        match gesture {
            Gesture::Click(pos) => Some(Input::Dig(pos)),
            Gesture::RightClick(pos) => Some(Input::Flag(pos)),
            Gesture::Action("flag") => ui.hover.map(Input::Flag),
            _ => None,
        }
    }
}
