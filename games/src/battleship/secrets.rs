//! Only its owner knows where a ship is, until it sinks or the game ends.

use gridgame::board::Side;
use gridgame::prelude::*;

use super::ship::owner;
use super::{Battleship, Cell, Event, Order, Ship, sea};

pub const SECRETS: Secrets<Battleship> = Secrets {
    hide,
    guess,
    event: |_, event, seat| match event {
        Event::Placed(ship) if owner(ship.stern).map(Side::seat) != seat => None,
        _ => Some(event),
    },
    input: |game, order, seat| {
        (matches!(order, Order::Fire(_)) || seat == Some(game.player())).then_some(order)
    },
};

/// The sides whose ships `seat` cannot see.
fn strangers(game: &Battleship, seat: Option<Seat>) -> impl Iterator<Item = Side> + use<> {
    let is_playing = game.status() == Status::Playing;
    Side::BOTH.into_iter().filter(move |side| is_playing && Some(side.seat()) != seat)
}

fn hide(game: &mut Battleship, seat: Option<Seat>) {
    for side in strangers(game, seat) {
        for ship in game.ships(side) {
            if game.ocean[ship.stern] != Cell::Wreck {
                game.fleets[side][usize::from(ship.kind)] = None;
                repaint(game, ship, Cell::Ship, Cell::Water);
            }
        }
    }
}

fn guess(game: &mut Battleship, seat: Option<Seat>, rng: &mut Rng) {
    hide(game, seat);
    for side in strangers(game, seat) {
        let found = complete_fleet(game, side, rng);
        assert!(found, "the true fleet is one that fits");
        game.ships(side).for_each(|ship| repaint(game, ship, Cell::Water, Cell::Ship));
    }
}

fn repaint(game: &mut Battleship, ship: Ship, old: Cell, new: Cell) {
    for pos in ship.cells() {
        if game.ocean[pos] == old {
            game.ocean[pos] = new;
        }
    }
}

/// Adds the missing ships at random, first those that explain hits, and backs out of dead ends.
fn complete_fleet(game: &mut Battleship, side: Side, rng: &mut Rng) -> bool {
    let fleet = game.fleets[side];
    let is_taken = |pos| fleet.iter().flatten().any(|ship| ship.covers(pos));
    let mut missing = (0..game.placed[side]).filter(|&kind| fleet[usize::from(kind)].is_none());
    let unexplained = sea(side).find(|&pos| game.ocean[pos] == Cell::Hit && !is_taken(pos));
    // One ship over two hits is far likelier than a ship for each.
    let hits = |ship: Ship| ship.cells().filter(|&pos| game.ocean.get(pos) == Some(&Cell::Hit));
    let mut options: Vec<(Ship, u32)> = match unexplained {
        Some(hit) => {
            let sterns = sea(side).filter(|pos| pos.x == hit.x || pos.y == hit.y);
            let ships = missing.flat_map(|kind| Ship::all(kind, sterns.clone()));
            let weighed = |ship| (ship, 8_u32.pow(hits(ship).count() as u32));
            ships.filter(|ship| ship.covers(hit)).map(weighed).collect()
        }
        None => match missing.next() {
            Some(kind) => Ship::all(kind, sea(side)).map(|ship| (ship, 1)).collect(),
            None => return true,
        },
    };
    while let Some(&(ship, _)) = rng.pick_weighted(&options, |&(_, weight)| weight) {
        options.retain(|&(other, _)| other != ship);
        let could_hide = |pos| matches!(game.ocean.get(pos), Some(Cell::Water | Cell::Hit));
        if ship.cells().all(|pos| could_hide(pos) && !is_taken(pos)) && !game.is_riddled(ship) {
            game.fleets[side][usize::from(ship.kind)] = Some(ship);
            if complete_fleet(game, side, rng) {
                return true;
            }
            game.fleets[side] = fleet;
        }
    }
    false
}
