use gridgame::huge::CHUNK_SIDE;
use gridgame::prelude::*;

use super::rules::{Input, Life};

impl View for Life {
    const TITLE: &str = "Life";
    const ABOUT: &str = "Click a cell to flip it. Zoom out to follow the gliders.";
    const TURNS_PER_SECOND: u32 = 30;

    fn draw(&self, scene: &mut Scene, _: &mut Ui) {
        let middle = self.cells.size().width / 2;
        scene.look_at(Pos::new(middle, middle), if scene.is_terminal() { 40.0 } else { 140.0 });
        scene.backdrop(Color::PANEL);
        // The chunks that are being worked on stay visible when single cells no longer are.
        for &chunk in self.census.awake.iter().take(2000) {
            let side = CHUNK_SIDE as f32;
            let middle = Point::new(chunk.x as f32 + 0.5, chunk.y as f32 + 0.5) * side;
            let glow = if scene.camera.scale() < 1.0 { 0.35 } else { 0.06 };
            scene.shape(middle, Shape::Rect, Color::PANEL.mix(Color::GREEN, glow)).size(side);
        }
        scene.map("cells", &*self.cells, |&alive| if alive { Color::GREEN } else { Color::CLEAR });
        scene.hud.stat("Generation", self.generation);
        scene.hud.stat("Population", self.census.population);
        scene.hud.stat("Awake chunks", self.census.awake.len());
        scene.hud.stat("Rule", self.rule.to_text());
    }

    fn gesture(&self, gesture: Gesture<'_>, _: &mut Ui) -> Option<Input> {
        if let Gesture::Click(pos) = gesture { Some(Input::Flip(pos)) } else { None }
    }

    fn ending(&self) -> Option<String> {
        Some("Life has reached the edge. Set a larger size, or wrap, to go on.".into())
    }
}
