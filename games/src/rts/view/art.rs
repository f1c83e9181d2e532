//! The sprites, in each side's colours.

use std::sync::LazyLock;

use gridgame::prelude::*;
use gridgame::view::realtime::Atlas;

pub const TEAMS: [Color; 2] = [Color::BLUE, Color::RED];

pub static SCENERY: LazyLock<Atlas> =
    LazyLock::new(|| atlas(include_str!("scenery.txt"), Color::DIM));
pub static BUILDINGS: LazyLock<[Atlas; 2]> =
    LazyLock::new(|| TEAMS.map(|team| atlas(include_str!("buildings.txt"), team)));
pub static UNITS: LazyLock<[Atlas; 2]> =
    LazyLock::new(|| TEAMS.map(|team| atlas(include_str!("units.txt"), team)));

/// The letters `t` and `T` are the side's colour and its shadow.
fn atlas(text: &str, team: Color) -> Atlas {
    let colors = [
        0x1b1a2e, 0xf4f1e8, 0xffd84d, 0xd9962b, 0x57a84f, 0x2f7a45, 0x1f5a3c, 0xa8713f, 0x6b4029,
        0xc3c9d8, 0x7b8399, 0xffcfa3, 0x8fc7f2,
    ];
    let shared = "kwyYgGdnNsSfb".chars().zip(colors.map(Color::rgb));
    let own = [('t', team), ('T', team.mix(Color::BLACK, 0.35))];
    Atlas::from_ascii(text, &shared.chain(own).collect::<Vec<_>>())
}
