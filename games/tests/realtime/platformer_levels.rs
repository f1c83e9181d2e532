//! Each shipped level can be finished, as a search that plays by the rules shows.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use gridgame::prelude::*;
use gridgame::query::DistanceField;
use gridgame_games::platformer::kinds::Pickup;
use gridgame_games::platformer::parts::{Gift, Purpose};
use gridgame_games::platformer::{HEARTS, Options, Platformer, Tile};

use crate::platformer::{options, shipped};
use crate::repeat;

type Play = Controller<Platformer>;

/// Holds buttons for eight turns at a time, without ever being hurt, until `arrived`.
fn search(start: Play, goal: Pos, arrived: impl Fn(&Platformer) -> bool) -> Option<Play> {
    let tiles = start.model().tiles.clone();
    let mut field = DistanceField::default();
    field.spread(tiles.size(), [goal], |pos| !matches!(tiles[pos], Tile::Ground | Tile::Brick));
    let (mut plays, mut seen) = (vec![start], HashSet::new());
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((_, index))) = open.pop().filter(|_| plays.len() < 20_000) {
        for input in ["right", "right; jump", "left", "left; jump", "jump", "down"] {
            let mut play = plays[index].clone();
            repeat(&mut play, input, 8);
            let (game, hero) = (play.model(), play.model().hero(0));
            let (at, velocity) = (hero.body.center, hero.moving.velocity);
            let key = ((at + at).cell(), velocity.y.signum(), hero.controls.pad.jump);
            let cost = field.cost(at.cell()).filter(|_| game.bag.hearts == HEARTS);
            if cost.is_some() && arrived(game) {
                return Some(play);
            } else if let Some(cost) = cost.filter(|_| seen.insert(key)) {
                open.push(Reverse((cost, plays.len())));
                plays.push(play);
            }
        }
    }
    None
}

fn finish(options: &Options) -> Option<Play> {
    let mut play = Play::new(options, 0).unwrap();
    let things = play.model().things.clone();
    let place = |id| things.part::<gridgame::realtime::Hitbox>(id).unwrap().center.cell();
    for (id, _) in things.iter::<Pickup>().filter(|(_, pickup)| pickup.gift == Gift::Key) {
        play = search(play, place(id), |game| !game.things.contains(id))?;
    }
    let (flag, _) = things.parts().find(|(_, purpose)| Purpose::Flag == **purpose)?;
    play = search(play, place(flag), |game| game.hero(0).autopilot.is_some())?;
    repeat(&mut play, "wait", 100);
    Some(play)
}

#[test]
fn every_level_can_be_finished_unhurt() {
    assert_eq!(shipped().len(), 3);
    for level in shipped() {
        let status = finish(&level).map(|play| play.status());
        assert_eq!(status, Some(Status::Won(0)), "{}", level.map.name);
    }
}

#[test]
fn the_search_fails_where_a_pit_is_too_wide() {
    let sky = ".............\n".repeat(5);
    assert!(finish(&options(&format!("{sky}@...........F\n####....#####"))).is_some());
    assert!(finish(&options(&format!("{sky}@...........F\n#...........#"))).is_none());
}
