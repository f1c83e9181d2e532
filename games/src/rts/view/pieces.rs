//! Mines, buildings, units and shots.

use std::f32::consts::PI;

use gridgame::prelude::*;
use gridgame::realtime::Id;

use super::art::{BUILDINGS, SCENERY, TEAMS, UNITS};
use super::watcher;
use crate::rts::{Body, Building, Class, Fog, Job, Mine, Rts, Shot, Task, Unit};

/// The pixels to a cell from which a unit is a dot, and from which it is a sprite.
pub const DOTS: f32 = 1.2;
const SPRITES: f32 = 6.0;

const NAMES: [&str; 9] =
    ["worker", "spearman", "archer", "knight", "catapult", "barracks", "tower", "hall", "camp"];

pub fn draw_building(scene: &mut Scene, body: Body, opacity: f32) {
    let size = body.class.stats().radius.to_num::<f32>().max(1.7) * 2.4;
    if scene.is_terminal() {
        let block = scene.shape(body.at, Shape::Rect, TEAMS[body.side].faded(opacity));
        block.size(size.round() - 1.0).label(NAMES[body.class as usize]);
    } else {
        let sprite = BUILDINGS[body.side].draw(scene, NAMES[body.class as usize], body.at);
        sprite.size(size).offset(0.0, -0.15 * size).tint(Color::WHITE.faded(opacity));
    }
}

fn bar(scene: &mut Scene, at: Point, width: f32, share: f32, color: Color) {
    scene.shape(at, Shape::Rect, Color::BLACK.faded(0.7)).stretch(width + 0.1, 0.22).detail();
    let filled = scene.shape(at, Shape::Rect, color).stretch(width * share, 0.13);
    filled.offset(width * (share - 1.0) / 2.0, 0.0).detail();
}

fn health_bar(scene: &mut Scene, body: Body, at: Point, width: f32) {
    let share = f32::from(body.health) / f32::from(body.class.stats().health);
    if share < 1.0 {
        bar(scene, at, width, share, Color::ORANGE.mix(Color::GREEN, share));
    }
}

impl Rts {
    pub(super) fn draw_pieces(&self, scene: &mut Scene, ui: &Ui) {
        let (watcher, scale) = (watcher(ui), scene.camera.scale());
        if scale < DOTS {
            return;
        }
        let is_known = |body: &Body| watcher.is_none_or(|side| self.knows(side, body));
        for (id, mine) in self.pieces.iter::<Mine>() {
            if scene.shows(mine.at) {
                let at = scene.actor(id.number().into(), mine.at);
                if scene.is_terminal() {
                    scene.shape(at, Shape::Rect, Color::YELLOW).size(3.0).label("gold");
                } else {
                    SCENERY.draw(scene, "mine", at).size(3.6).offset(0.0, -0.3);
                }
            }
        }
        for (id, building) in self.pieces.iter::<Building>() {
            if is_known(&building.body) && scene.shows(building.body.at) {
                scene.actor(id.number().into(), building.body.at);
                draw_works(scene, building);
            }
        }
        let units = self.pieces.iter::<Unit>();
        let mut shown: Vec<_> =
            units.filter(|(_, u)| scene.shows(u.body.at) && is_known(&u.body)).collect();
        if scale < SPRITES && !scene.is_terminal() {
            for (id, unit) in shown {
                let (at, lit) = (scene.actor(id.number().into(), unit.body.at), is_lit(unit, ui));
                let color = if lit { Color::WHITE } else { TEAMS[unit.body.side] };
                scene.shape(at, Shape::Rect, color).size(0.9f32.max(2.0 / scale));
            }
            return;
        }
        shown.sort_unstable_by_key(|(_, unit)| unit.body.at.y);
        let places: Vec<_> =
            shown.iter().map(|(id, u)| scene.actor(id.number().into(), u.body.at)).collect();
        for (_, &at) in shown.iter().zip(&places).filter(|((_, unit), _)| is_lit(unit, ui)) {
            SCENERY.draw(scene, "ring", at).size(1.5).offset(0.0, -0.1);
        }
        for (&(id, unit), &at) in shown.iter().zip(&places) {
            self.draw_unit(scene, id, unit, at, ui);
        }
        for ((_, unit), &at) in shown.iter().zip(&places) {
            health_bar(scene, unit.body, at - Point::new(0.0, 1.15), 0.8);
        }
        for shot in
            self.shots.iter().filter(|shot| self.fog_at(watcher, shot.aim.cell()) == Fog::Clear)
        {
            draw_shot(scene, shot);
        }
    }

    fn draw_unit(&self, scene: &mut Scene, id: Id, unit: &Unit, at: Point, ui: &Ui) {
        let (Body { class, side, .. }, job) = (unit.body, self.jobs.get(id));
        let name =
            if matches!(job, Some(Job::Carry { .. })) { "porter" } else { NAMES[class as usize] };
        let beat = (ui.time * 11.0 + id.number() as f32 % 64.0).sin();
        let has_struck = unit.reload > 0 && class.stats().reload - unit.reload < 4;
        let (lean, hop) = match unit.tasks.current() {
            _ if has_struck => (0.3, 0.0),
            Task::Idle if job.is_some() => (0.25 * beat.max(0.0), 0.0),
            Task::Idle | Task::Fight { .. } => (0.0, 0.0),
            Task::March { .. } | Task::Charge => (0.06 * beat, 0.1 * beat.abs()),
        };
        if scene.is_terminal() {
            let plate = if is_lit(unit, ui) { Color::WHITE } else { TEAMS[side] };
            scene.shape(unit.body.at.cell(), Shape::Rect, plate).size(1.0);
            UNITS[side].draw(scene, name, unit.body.at.cell()).tint(Color::BLACK);
        } else {
            let size = if matches!(class, Class::Knight | Class::Catapult) { 1.8 } else { 1.4 };
            let lean = if unit.faces_left { -lean } else { lean };
            UNITS[side]
                .draw(scene, name, at)
                .size(size)
                .flip(unit.faces_left)
                .rotate(lean)
                .offset(lean / 2.0, 0.4 - size / 2.0 - hop);
        }
    }
}

fn is_lit(unit: &Unit, ui: &Ui) -> bool {
    unit.selected && Some(unit.body.side) == watcher(ui)
}

/// A building, with its health and what it is working on.
fn draw_works(scene: &mut Scene, building: &Building) {
    let Building { body, unbuilt, ref queue, training, .. } = *building;
    let built = 1.0 - f32::from(unbuilt) / f32::from(body.class.stats().work);
    draw_building(scene, body, if unbuilt > 0 { 0.3 + 0.5 * built } else { 1.0 });
    let below =
        Point::from(body.at) + Point::new(0.0, body.class.stats().radius.to_num::<f32>() + 0.2);
    health_bar(scene, body, below, 3.0);
    let trained = queue.first().map(|class| f32::from(training) / f32::from(class.stats().work));
    if let Some(share) = trained.or((unbuilt > 0).then_some(built)) {
        bar(scene, below + Point::new(0.0, 0.3), 3.0, share, Color::YELLOW);
    }
    for (place, &class) in queue.iter().enumerate() {
        let at = below + Point::new(place as f32 * 0.7 - 1.2, 0.9);
        UNITS[body.side].draw(scene, NAMES[class as usize], at).size(0.75).detail();
    }
}

fn draw_shot(scene: &mut Scene, shot: &Shot) {
    let (from, to) = (Point::from(shot.by.at), Point::from(shot.aim));
    let flown = 1.0 - f32::from(shot.turns_left) / f32::from(shot.by.class.stats().flight.max(1));
    let is_stone = shot.by.class == Class::Catapult;
    let height = if is_stone { 3.0 } else { 0.9 };
    let at = from.toward(to, flown) - Point::new(0.0, 0.4 + height * (flown * PI).sin());
    if scene.shows(at) {
        let way = to - from - Point::new(0.0, height * PI * (flown * PI).cos());
        let name = if is_stone { "boulder" } else { "arrow" };
        UNITS[shot.by.side].draw(scene, name, at).rotate(way.y.atan2(way.x));
    }
}
