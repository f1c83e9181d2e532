//! The mouse, the keys and the buttons.

use gridgame::board::Side;
use gridgame::prelude::*;
use gridgame::realtime::{Fixed, Vec2};

use super::pieces::draw_building;
use super::watcher;
use crate::rts::economy::MOST_UNITS;
use crate::rts::{Body, Building, Class, Command, Orders, Player, Rts, nearest};

pub const KEYS: &[Binding] = &[
    Binding::new("army", "e"),
    Binding::new("attack here", "f"),
    Binding::new("flee here", "v"),
    Binding::new("charge", "c"),
    Binding::new("stop", "x"),
    Binding::new("home", "b"),
    Binding::new("north", "w"),
    Binding::new("west", "a"),
    Binding::new("south", "s"),
    Binding::new("east", "d"),
];

/// How many rows the camera starts with, in a window and in a terminal.
const ROWS: [f32; 2] = [34.0, 24.0];

#[derive(Default, Clone, Copy)]
struct Hand {
    /// The building that the next click starts.
    placing: Option<Class>,
    /// Where the last order pointed, and when.
    ordered: Option<(Pos, f32)>,
    wants_home: bool,
}

impl Rts {
    pub(super) fn aim_camera(&self, scene: &mut Scene, ui: &mut Ui) {
        let side = watcher(ui).unwrap_or(Side::First);
        let camps: Vec<_> = self.buildings(side).take(25).map(|(_, b)| b.body).collect();
        let home = match camps[..] {
            [Body { class: Class::Camp, .. }, ..] => {
                let camp = camps[camps.len() / 2].at;
                let foe = nearest(camp, self.buildings(!side).map(|(_, b)| ((), b.body.at)));
                (camp + foe.map_or(camp, |foe| foe.1)) / 2
            }
            _ => camps.first().map_or(Vec2::ZERO, |hall| hall.at),
        };
        let is_battle = self.is_battle() && !scene.is_terminal();
        scene.look_at(
            home,
            ROWS[usize::from(scene.is_terminal())] * if is_battle { 1.6 } else { 1.0 },
        );
        if std::mem::take(&mut ui.local::<Hand>().wants_home) {
            scene.camera.center_on(home.into());
        }
        let axis = |less, more| f32::from(i8::from(ui.held(more)) - i8::from(ui.held(less)));
        let way = Point::new(axis("west", "east"), axis("north", "south"));
        scene.camera.pan(way * (scene.camera.viewport().y * 1.3 * ui.elapsed));
    }

    fn is_battle(&self) -> bool {
        self.pieces.iter::<Building>().any(|(_, b)| b.body.class == Class::Camp)
    }

    pub(super) fn orders_of(&self, gesture: Gesture<'_>, ui: &mut Ui) -> Option<Orders> {
        let (side, hover, now) = (watcher(ui)?, ui.hover, ui.time);
        let hand = ui.local::<Hand>();
        let Size { width, height } = self.terrain.size();
        let on_map = |cell: Pos| Pos::new(cell.x.clamp(0, width - 1), cell.y.clamp(0, height - 1));
        let command = match gesture {
            Gesture::Click(cell) if let Some(class) = hand.placing.take() => {
                Command::Build(class, cell)
            }
            Gesture::RightClick(_) if hand.placing.take().is_some() => return None,
            Gesture::Click(cell) => {
                let near =
                    nearest(Vec2::center_of(cell), self.units(side).map(|(_, u)| ((), u.body.at)));
                let near =
                    near.filter(|near| (near.1 - Vec2::center_of(cell)).is_within(Fixed::lit("2")));
                let cell = near.map_or(cell, |near| near.1.cell());
                Command::Select(cell, cell)
            }
            Gesture::Drag(from, to) => Command::Select(on_map(from), on_map(to)),
            Gesture::RightClick(cell) => self.errand(side, cell),
            Gesture::Action("attack here") => self.errand(side, hover?),
            Gesture::Action("flee here") => Command::Move(hover?),
            Gesture::Action("home") => {
                hand.wants_home = true;
                return None;
            }
            Gesture::Action(name) if let Ok(class) = Class::from_text(name) => {
                hand.placing = Some(class).filter(|_| hand.placing != Some(class));
                return None;
            }
            Gesture::Action(name) => Command::from_text(name).ok()?,
            Gesture::Dir(_) => return None,
        };
        if let Command::Move(cell) | Command::Attack(cell) | Command::Work(cell) = command {
            hand.ordered = Some((cell, now));
        }
        Some(Orders::from_iter([command.by(side)]))
    }

    /// Workers who are sent to a mine or a building work there, and anyone else attacks.
    fn errand(&self, side: Side, cell: Pos) -> Command {
        let at = Vec2::center_of(cell);
        let is_workplace =
            self.obstacles().any(|(place, radius)| (place - at).is_within(radius * 3 / 2));
        match self.selection(side).any(|(_, unit)| unit.body.class == Class::Worker) {
            true if is_workplace => Command::Work(cell),
            true => Command::Move(cell),
            false => Command::Attack(cell),
        }
    }

    /// What to do next.
    fn advice(&self, side: Side, placing: Option<Class>) -> String {
        let has_barracks = self.buildings(side).any(|(_, b)| b.body.class == Class::Barracks);
        match (placing, self.selection(side).count()) {
            (Some(_), _) => "Click where to build it.".into(),
            _ if !has_barracks && !self.is_battle() => "Build a barracks first.".into(),
            (None, 0) => "Drag a box to select units.".into(),
            (None, count) => format!("Right-click to send {count}."),
        }
    }

    pub(super) fn draw_controls(&self, scene: &mut Scene, ui: &mut Ui) {
        let side = watcher(ui).unwrap_or(Side::First);
        let (Hand { placing, ordered, .. }, line) =
            (*ui.local::<Hand>(), 1.5 / scene.camera.scale());
        if let (Some(from), Some(to)) = (ui.drag_start, ui.pointer) {
            let frame = scene.shape(from.toward(to, 0.5), Shape::Rect, Color::WHITE.faded(0.12));
            frame.stretch((to.x - from.x).abs(), (to.y - from.y).abs()).outline(Color::WHITE, line);
        }
        if let Some((cell, left)) =
            ordered.map(|(cell, when)| (cell, when + 0.5 - ui.time)).filter(|mark| mark.1 > 0.0)
        {
            scene.shape(cell, Shape::Ring, Color::ACCENT).size(0.5 + 3.0 * left);
        }
        if let (Some(class), Some(cell)) = (placing, ui.hover) {
            let color = self.check_site(side, class, cell).map_or(Color::RED, |()| Color::WHITE);
            scene.shape(cell, Shape::Square, color.faded(0.35)).size(5.0);
            draw_building(scene, Body::new(class, side, Vec2::center_of(cell)), 0.7);
        }
        scene.hud.line(self.advice(side, placing));
        let (Player { gold, units, reserves, kills, .. }, hud) =
            (&self.players[side], &mut scene.hud);
        hud.stat("Time", self.clock());
        if self.is_battle() {
            hud.stat("Units", units);
            hud.stat("Reserves", reserves);
            hud.stat("Kills", kills);
        } else {
            hud.stat("Gold", gold);
            hud.meter("Units", *units, MOST_UNITS);
            for class in Class::UNITS.into_iter().chain(Class::BUILDINGS) {
                let (name, label) = (class.to_text(), format!("{class:?} {}", class.stats().cost));
                match class.school() {
                    Some(_) => hud.button(label, &Command::Train(class).by(side)),
                    None => hud.action(label, name).chosen(placing == Some(class)),
                };
            }
        }
    }
}
