use gridgame::board::Side;
use gridgame::prelude::*;

use super::ship::owner;
use super::{Battleship, Cell, Event, FLEET, Order, Ship, sea};

const WATER: [Color; 2] = [Color::rgb(0x17466e), Color::rgb(0x14545f)];
const STEEL: Color = Color::rgb(0xaab6c8);
const WRECK: Color = Color::rgb(0x6b3039);

/// Whether the next ship will be laid downward.
#[derive(Default)]
struct Upright(bool);

impl View for Battleship {
    const TITLE: &str = "Battleship";
    const ABOUT: &str = "Hide your fleet, then click the other sea to fire. Sink all five ships.";
    const SEATS: &[&str] = &["West", "East"];
    const KEYS: &[Binding] = &[Binding::new("rotate", "e"), Binding::new("scatter", "x")];

    fn draw(&self, scene: &mut Scene, ui: &mut Ui) {
        scene.frame([Pos::new(0, -1), Pos::new(20, 9)], 0.25);
        for side in Side::BOTH {
            self.draw_sea(scene, side, ui.seat);
            let afloat = FLEET.len() as u8 - self.sunk[side];
            let name = Self::seat_name(side.seat());
            scene.hud.meter(format!("{name} afloat"), afloat, FLEET.len() as u8);
        }
        if ui.may_play(self) {
            self.draw_choice(scene, ui);
        }
    }

    fn animate(&self, event: &Event, ui: &mut Ui) {
        match *event {
            Event::Placed(_) => {
                ui.wait(0.08);
                ui.sound(Sound::KNOCK);
            }
            Event::Missed(pos) => {
                ui.appear(pos).seconds(0.25);
                ui.sound(Sound::SPLASH);
            }
            Event::Hit(pos) => {
                ui.appear(pos).seconds(0.25);
                ui.float(pos, "Hit!", Color::YELLOW);
                ui.sound(Sound::BOOM);
            }
            Event::Sank(ship) => {
                ship.cells().for_each(|pos| ui.pop(pos));
                ui.announce(format!("{} sunk", ship.name()));
                ui.sound_after(Sound::BOOM.pitch(-9));
            }
        }
    }

    fn gesture(&self, gesture: Gesture<'_>, ui: &mut Ui) -> Option<Order> {
        match gesture {
            Gesture::Click(pos) => Some(match self.ship_at(pos, ui) {
                Some(ship) => Order::Place(ship.stern, ship.heading),
                None => Order::Fire(pos),
            }),
            Gesture::Action("scatter") => Some(Order::Scatter),
            Gesture::Action("rotate") | Gesture::RightClick(_) => {
                ui.local::<Upright>().0 ^= true;
                None
            }
            _ => None,
        }
    }

    fn cells(&self, &order: &Order) -> Vec<Pos> {
        match (order, self.next_kind()) {
            (Order::Place(stern, heading), Some(kind)) => {
                Ship { kind, stern, heading }.cells().collect()
            }
            (Order::Fire(pos), _) => vec![pos],
            _ => Vec::new(),
        }
    }

    fn ending(&self) -> Option<String> {
        Some(format!("{}'s fleet is sunk.", Self::seat_name(self.player())))
    }
}

impl Battleship {
    fn draw_sea(&self, scene: &mut Scene, side: Side, watcher: Option<Seat>) {
        let name = Self::seat_name(side.seat());
        let yours = if watcher == Some(side.seat()) { " (you)" } else { "" };
        let middle = 5.0 + 11.0 * f32::from(side.seat());
        scene.text((middle, -0.5), format!("{name}{yours}"), Color::TEXT, 0.55);
        for pos in sea(side) {
            let swell = if (pos.x + pos.y) % 2 == 0 { 0.0 } else { 0.12 };
            scene.tile(pos, WATER[side].mix(Color::BLACK, swell)).size(0.96);
        }
        for ship in self.ships(side) {
            let is_sunk = self.ocean[ship.stern] == Cell::Wreck;
            draw_ship(scene, ship, if is_sunk { WRECK } else { STEEL });
        }
        for pos in sea(side) {
            match self.ocean[pos] {
                Cell::Miss => _ = scene.piece(pos, Shape::Ring, Color::CYAN).size(0.38),
                Cell::Wreck => _ = scene.piece(pos, Shape::Cross, Color::RED).size(0.46),
                Cell::Hit => {
                    scene.piece(pos, Shape::Star, Color::RED).size(0.92);
                    scene.piece(pos, Shape::Star, Color::YELLOW).size(0.55).rotate(0.6).detail();
                }
                Cell::Water | Cell::Shore | Cell::Ship => {}
            }
        }
    }

    /// What the player to move is asked, and what a click would do.
    fn draw_choice(&self, scene: &mut Scene, ui: &mut Ui) {
        let Some(kind) = self.next_kind() else {
            if let Some(pos) = ui.hover.filter(|&pos| self.begin(&Order::Fire(pos)).is_ok()) {
                scene.shape(pos, Shape::Ring, Color::ACCENT).size(0.7).glyph('+');
            }
            let is_afloat = |&kind: &usize| self.fleets[!self.turn][kind].is_none();
            let afloat = (0..FLEET.len()).filter(is_afloat).map(|kind| FLEET[kind]);
            scene.hud.line("Still to find:");
            return afloat.for_each(|(name, length)| scene.hud.line(format!("{name} ({length})")));
        };
        let (name, length) = FLEET[usize::from(kind)];
        scene.hud.line(format!("Place your {name} ({length})."));
        scene.hud.action("Rotate", "rotate");
        scene.hud.button("Scatter the rest", &Order::Scatter);
        let hover = ui.hover.filter(|&pos| owner(pos) == Some(self.turn));
        if let Some(ship) = hover.and_then(|pos| self.ship_at(pos, ui)) {
            let color = if self.has_room(ship) { Color::GREEN } else { Color::RED };
            draw_ship(scene, ship, color.faded(0.6));
        }
    }

    /// The next ship, laid from `pos` and drawn back so that it ends inside that sea.
    fn ship_at(&self, pos: Pos, ui: &mut Ui) -> Option<Ship> {
        let heading = if ui.local::<Upright>().0 { Dir::Down } else { Dir::Right };
        let ship = Ship { kind: self.next_kind()?, stern: pos, heading };
        let aground = ship.cells().skip_while(|&cell| owner(cell) == owner(pos)).count();
        Some(Ship { stern: pos - heading.offset() * aground as i32, ..ship })
    }
}

fn draw_ship(scene: &mut Scene, ship: Ship, color: Color) {
    const HULL: &[(f32, f32)] = &[
        (-0.5, -0.28),
        (-0.42, -0.5),
        (0.24, -0.5),
        (0.4, -0.3),
        (0.5, 0.0),
        (0.4, 0.3),
        (0.24, 0.5),
        (-0.42, 0.5),
        (-0.5, 0.28),
    ];
    let bow = ship.stern + ship.heading.offset() * (ship.length() - 1);
    let middle = Point::from(ship.stern).toward(bow.into(), 0.5);
    let angle = if ship.heading == Dir::Down { std::f32::consts::FRAC_PI_2 } else { 0.0 };
    let dark = color.mix(Color::BLACK, 0.4);
    let hull = scene.shape(middle, Shape::Polygon(HULL), color).outline(dark, 0.04);
    hull.stretch(ship.length() as f32 - 0.1, 0.74).rotate(angle);
    for pos in ship.cells() {
        if scene.is_terminal() {
            scene.tile(pos, color);
        }
        scene.shape(pos, Shape::Circle, dark).size(0.3).glyph('▪');
    }
}
