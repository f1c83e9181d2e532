use std::iter::successors;

use gridgame::prelude::*;
use gridgame::query::{DistanceField, Flood};

use super::bound::Reckoner;
use super::{Cell, Event, Sokoban};

const BRICK: Color = Color::rgb(0x5a6689);
const MORTAR: Color = Color::rgb(0x3a4360);
const WOOD: Color = Color::rgb(0xdba159);
const STEP_SECONDS: f32 = 0.09;

/// The way that the player last went.
#[derive(Default)]
struct Facing(Option<Dir>);

impl View for Sokoban {
    const TITLE: &str = "Sokoban";
    const ABOUT: &str =
        "Push every box onto a goal. A box cannot be pulled, but a step can be undone.";

    fn draw(&self, scene: &mut Scene, ui: &mut Ui) {
        let mut indoors = Flood::default();
        indoors.fill(self.board.size(), [self.player], |pos| self.board[pos] != Cell::Wall);
        for pos in scene.visible_cells() {
            if self.board[pos] == Cell::Wall {
                draw_wall(scene, pos);
            } else if indoors.has(pos) || self.board[pos] != Cell::Floor {
                let shade = if (pos.x + pos.y) % 2 == 0 { 0.25 } else { 0.45 };
                scene.tile(pos, Color::TILE.mix(Color::PANEL, shade));
            }
            if self.board[pos].is_goal() {
                scene.shape(pos, Shape::Ring, Color::GREEN).size(0.42);
            }
        }
        let stuck: Vec<_> = Reckoner::default().stuck_boxes(self).collect();
        for pos in self.boxes() {
            match self.board[pos] {
                Cell::BoxOnGoal => draw_box(scene, pos, Color::GREEN, Shape::Star),
                _ if stuck.binary_search(&pos).is_ok() => {
                    draw_box(scene, pos, Color::RED, Shape::Triangle)
                }
                _ => draw_box(scene, pos, WOOD, Shape::Cross),
            }
        }
        draw_player(scene, self.player, ui.local::<Facing>().0.unwrap_or(Dir::Down));

        scene.hud.meter("Boxes in place", self.score(), self.score() + i64::from(self.loose));
        scene.hud.stat("Moves", self.moves);
        scene.hud.stat("Pushes", self.pushes);
        if !stuck.is_empty() {
            scene.hud.line("A box is stuck. Undo or restart.");
        }
    }

    fn animate(&self, event: &Event, ui: &mut Ui) {
        let (Event::Walked(from, dir) | Event::Pushed(from, dir)) = *event;
        ui.slide(from, from + dir).seconds(STEP_SECONDS);
        ui.local::<Facing>().0 = Some(dir);
        ui.sound(if matches!(event, Event::Pushed(..)) {
            Sound::SWISH.pitch(-14)
        } else {
            Sound::TAP
        });
        if self.board[from + dir] == Cell::BoxOnGoal {
            ui.pop(from + dir);
            ui.sound_after(Sound::CHIME);
        }
    }

    fn animate_refusal(&self, &dir: &Dir, ui: &mut Ui) {
        ui.local::<Facing>().0 = Some(dir);
        ui.nudge(self.player, self.player + dir).seconds(STEP_SECONDS);
    }

    /// A click walks to the cell. On a box it walks up to it, and a second click pushes.
    fn gesture(&self, gesture: Gesture<'_>, ui: &mut Ui) -> Option<Dir> {
        let Gesture::Click(target) = gesture else { return gesture.swipe() };
        let ways = self.ways_to(target);
        let path: Vec<_> = successors(Some(self.player), |&pos| ways.next(pos)).collect();
        let mut steps = path.array_windows().filter_map(|&[from, to]| {
            from.dir_to(to).filter(|_| from == self.player || self.board[to].is_open())
        });
        let first = steps.next();
        steps.for_each(|step| ui.then_play(&step));
        first
    }

    fn cells(&self, &dir: &Dir) -> Vec<Pos> {
        vec![self.player + dir]
    }

    fn debug_layers(&self, layers: &mut DebugLayers) {
        layers.add("steps from the player", self.ways_to(self.player).costs().clone());
    }

    fn ending(&self) -> Option<String> {
        Some(match self.loose {
            0 => format!("Solved. Moves: {}, pushes: {}.", self.moves, self.pushes),
            _ => "There is no room to move.".into(),
        })
    }
}

impl Sokoban {
    fn ways_to(&self, target: Pos) -> DistanceField {
        let mut ways = DistanceField::default();
        ways.spread(self.board.size(), [target], |pos| self.board[pos].is_open());
        ways
    }
}

fn draw_wall(scene: &mut Scene, pos: Pos) {
    scene.tile(pos, if scene.is_terminal() { BRICK } else { MORTAR });
    for (width, right, down) in [(0.94, 0.0, -0.25), (0.44, -0.25, 0.25), (0.44, 0.25, 0.25)] {
        scene.shape(pos, Shape::Rect, BRICK).stretch(width, 0.44).offset(right, down).detail();
    }
}

/// The mark tells the kinds of box apart without colour.
fn draw_box(scene: &mut Scene, pos: Pos, color: Color, mark: Shape) {
    let dark = color.mix(Color::BLACK, 0.45);
    scene.piece(pos, Shape::Square, color).size(0.86).outline(dark, 0.04);
    scene.piece(pos, Shape::Rect, color.mix(dark, 0.25)).size(0.6).outline(dark, 0.03).detail();
    scene.piece(pos, mark, dark).size(0.48);
}

fn draw_player(scene: &mut Scene, pos: Pos, facing: Dir) {
    let rim = Color::BLUE.mix(Color::BLACK, 0.35);
    scene.piece(pos, Shape::Circle, Color::BLUE).size(0.76).outline(rim, 0.04).glyph('@');
    let look = Point::new(facing.offset().x as f32, facing.offset().y as f32);
    for side in [-0.13, 0.13] {
        for (color, size, reach) in [(Color::WHITE, 0.22, 0.1), (Color::BACKGROUND, 0.11, 0.15)] {
            let eye = Point::new(side, -0.04) + look * reach;
            scene.piece(pos, Shape::Circle, color).size(size).offset(eye.x, eye.y).detail();
        }
    }
}
