use gridgame::prelude::*;
use gridgame::query::{Flood, PathFinder};
use gridgame::view::Layout;

use super::rules::{Event, Hexes, Island, Scout, Squares, Terrain};

/// How an island lies on the screen.
pub trait Drawn: Island {
    const TITLE: &str;

    fn lay_out(self, scene: &mut Scene);
}

impl Drawn for Hexes {
    const TITLE: &str = "Hex Scout";

    fn lay_out(self, scene: &mut Scene) {
        scene.hex_board(self);
    }
}

impl Drawn for Squares {
    const TITLE: &str = "Isometric Scout";

    fn lay_out(self, scene: &mut Scene) {
        scene.board(self.size(), Layout::Isometric);
    }
}

impl<M: Drawn> View for Scout<M> {
    const TITLE: &str = M::TITLE;
    const ABOUT: &str = "Light every beacon. Wolves run to where they last saw you.";

    fn draw(&self, scene: &mut Scene, ui: &mut Ui) {
        self.map.lay_out(scene);
        self.map.cells().for_each(|pos| self.draw_cell(pos, scene, ui));
        let route: Vec<_> =
            ui.hover.into_iter().flat_map(|goal| self.range.descent(goal)).collect();
        for &[from, to] in route.array_windows().filter(|_| !ui.is_moving()) {
            scene.line(from, to, Color::WHITE, 0.09);
        }
        for &beacon in &self.beacons {
            scene.shape(beacon, Shape::Star, Color::ACCENT).size(0.62);
        }
        scene
            .piece(self.scout, Shape::Circle, Color::WHITE)
            .size(0.56)
            .outline(Color::BLACK, 0.05)
            .glyph('@');
        for &wolf in self.wolves.iter().filter(|&&wolf| self.sight.sees(wolf)) {
            scene
                .piece(wolf, Shape::Diamond, Color::RED)
                .size(0.68)
                .outline(Color::BLACK, 0.05)
                .glyph('w');
        }
        scene.hud.stat("Beacons left", self.beacons.len());
        scene.hud.line("Click a dotted cell to walk there. Woods are slow, and block sight.");
    }

    fn animate(&self, event: &Event, ui: &mut Ui) {
        match *event {
            Event::Moved(from, to) if from != to => _ = ui.slide(from, to).seconds(0.1),
            Event::Moved(..) => {}
            Event::Lit(at) => ui.float(at, "Lit!", Color::ACCENT),
            Event::Spotted(wolf) => ui.float(wolf, "!", Color::RED),
        }
    }

    /// The model's own queries are layers already. These two are computed only for the debugger.
    fn debug_layers(&self, layers: &mut DebugLayers) {
        let (mut flood, mut finder) = (Flood::default(), PathFinder::default());
        flood.fill(self.map, [self.scout], |pos| self.terrain[pos].toll().is_some());
        layers.add("walkable", flood.filled().clone());
        if let Some(&beacon) = self.beacons.first() {
            finder.find(self.map, self.scout, beacon, |pos| self.terrain[pos].toll());
            layers.add("search for a beacon", finder.explored().costs().clone());
        }
    }

    fn ending(&self) -> Option<String> {
        Some(
            if self.beacons.is_empty() { "Every beacon burns." } else { "A wolf caught you." }
                .into(),
        )
    }
}

impl<M: Island> Scout<M> {
    fn draw_cell(&self, pos: Pos, scene: &mut Scene, ui: &Ui) {
        if !self.charted[pos] {
            scene.tile(pos, Color::PANEL).size(0.95);
            return;
        }
        let shade =
            |hex| Color::rgb(hex).mix(Color::PANEL, if self.sight.sees(pos) { 0.0 } else { 0.6 });
        let (ground, feature) = match self.terrain[pos] {
            Terrain::Water => (0x3a78c2, None),
            Terrain::Grass => (0x69a85c, None),
            Terrain::Forest => (0x478349, Some((Shape::Triangle, 0x1d4f30))),
            Terrain::Rock => (0x6f7482, Some((Shape::Hexagon, 0xa9aebb))),
        };
        scene.tile(pos, shade(ground)).size(0.95);
        if let Some((shape, color)) = feature {
            scene.shape(pos, shape, shade(color)).size(0.6).offset(0.0, -0.06);
        }
        if self.range.cost(pos).is_some() && !ui.is_moving() {
            scene.shape(pos, Shape::Circle, Color::WHITE.faded(0.7)).size(0.15).glyph('·');
        }
    }
}
