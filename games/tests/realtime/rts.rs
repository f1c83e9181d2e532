use gridgame::board::Side::{self, First, Second};
use gridgame::conformance;
use gridgame::prelude::*;
use gridgame::realtime::{Fixed, Vec2};
use gridgame_games::rts::*;

use crate::{play_and_draw, repeat};

type Play = Controller<Rts>;

const HALL: Pos = Pos::new(176, 335);

fn battle(units: u32, reserves: u32, seed: u64) -> Play {
    Play::new(&Options { units, reserves, ..Options::default() }, seed).unwrap()
}

/// A skirmish against a computer that trains no soldier.
fn peace(seed: u64) -> Play {
    Play::new(&Options { growth: 0, ..Options::default() }, seed).unwrap()
}

/// Gives commands, and then lets so many seconds pass. Returns why any was declined.
fn order(game: &mut Play, commands: &str, seconds: u32) -> Vec<String> {
    let events = repeat(game, commands, 1).into_iter();
    repeat(game, "wait", seconds * SECOND);
    let reason = |event| if let Event::Declined(_, reason) = event { Some(reason) } else { None };
    events.filter_map(reason).map(|reason| reason.to_string()).collect()
}

fn count(game: &Play, side: Side, class: Class) -> usize {
    game.model().pieces.parts::<Body>().filter(|(_, b)| (b.side, b.class) == (side, class)).count()
}

#[test]
fn a_skirmish_and_a_battle_conform_and_draw() {
    for units in [0, 60] {
        let options = Options { units, ..Options::default() };
        conformance::check::<Rts>(&options, 520).unwrap();
        play_and_draw::<Rts>(&options, 200);
    }
}

#[test]
fn a_unit_fills_half_a_cache_line() {
    assert_eq!(size_of::<Unit>(), 32);
}

#[test]
fn the_land_is_the_same_for_both_sides_and_has_every_terrain() {
    let game = peace(1);
    let terrain = &game.model().terrain;
    assert_eq!(terrain.size(), Size::new(512, 512));
    let unlike = terrain.iter().filter(|&(pos, &here)| terrain[Pos::new(511, 511) - pos] != here);
    assert!(unlike.count() < 500);
    for symbol in ".,T:-~n^=".chars() {
        assert!(terrain.find(Terrain::from_text(&symbol.to_string()).unwrap()).next().is_some());
    }
}

#[test]
fn a_battle_has_the_units_asked_for_on_open_ground_at_one_density() {
    for units in [2, 3, 199, 201, 1001, 10_000, 23_456] {
        let game = battle(units, 0, units.into());
        let rts = game.model();
        let open = rts.pieces.iter::<Unit>().filter(|(_, unit)| rts.is_open(unit.body.at.cell()));
        assert_eq!(open.count(), units as usize);
        assert!(rts.terrain.size().area() <= (512 * 512).max(units as usize * 28));
    }
    assert!(Play::new(&Options { units: 1, ..Options::default() }, 0).is_err());
}

#[test]
fn two_equals_strike_each_other_down_in_the_same_turn() {
    let mut game = battle(2, 0, 3);
    repeat(&mut game, "wait", 60 * SECOND);
    assert_eq!(game.status(), Status::Draw);
}

#[test]
fn the_fallen_come_back_until_the_reserves_are_spent() {
    let mut game = battle(80, 1, 5);
    while game.status() == Status::Playing {
        repeat(&mut game, "wait", SECOND);
        for side in Side::BOTH {
            let (rts, player) = (game.model(), &game.model().players[side]);
            assert_eq!(rts.units(side).count() as u32, player.units);
            assert_eq!(player.units + player.reserves + rts.players[!side].kills, 80);
            assert!(player.reserves == 0 || player.units == 40);
        }
        assert!(game.model().turn < 600 * SECOND);
    }
}

#[test]
fn workers_move_gold_from_the_mines_to_the_hall() {
    let mut game = peace(1);
    let in_mines = |game: &Play| game.model().pieces.iter::<Mine>().map(|m| m.1.gold).sum::<u32>();
    let before = in_mines(&game);
    order(&mut game, "wait", 30);
    let earned = game.model().players[First].gold - 200;
    assert!(earned >= 250 && earned <= before - in_mines(&game), "{earned}");
}

#[test]
fn a_barracks_is_built_and_then_trains() {
    let mut game = peace(1);
    assert_eq!(order(&mut game, "train archer", 0), ["that needs a barracks"]);
    assert_eq!(order(&mut game, "build barracks 177,336", 0), ["something is in the way"]);
    assert_eq!(order(&mut game, "build barracks 20,20", 0), ["explore there first"]);
    assert_eq!(order(&mut game, "build hall 184,338", 0), ["there is not enough gold"]);
    assert_eq!(order(&mut game, "build camp 184,338; train hall", 0).len(), 2);
    assert_eq!(game.model().players[First].gold, 200);
    assert!(order(&mut game, "build barracks 184,338", 30).is_empty());
    assert!(order(&mut game, "train archer; train archer", 10).is_empty());
    assert_eq!(count(&game, First, Class::Archer), 2);
    let jobs = game.model().units(First).filter(|(id, _)| game.model().jobs.get(*id).is_some());
    assert_eq!(jobs.count(), 6, "the builder has gone back to the mine");
}

#[test]
fn a_command_off_the_map_is_refused() {
    for text in ["move 512,0", "select -1,0 3,3", "army; build tower 16000000,4"] {
        let error = peace(1).play(&Orders::from_text(text).unwrap()).unwrap_err();
        assert!(error.to_string().contains("off the map"));
    }
}

#[test]
fn a_box_selects_soldiers_before_workers() {
    let mut game = peace(1);
    for (corners, selected) in [("190,350 160,320", 3), ("160,332 177,350", 6), ("0,0 9,9", 0)] {
        order(&mut game, &format!("select {corners}"), 0);
        assert_eq!(game.model().selection(First).count(), selected);
    }
}

#[test]
fn soldiers_find_their_way_round_water_and_rock_and_lift_the_fog() {
    for seed in 0..4 {
        let mut game = peace(seed);
        let rts = game.model();
        // The first open place to the west that has an obstacle before it.
        let rows = (0..30).map(|turn| rts.terrain.size().ray(HALL + (0, turn * 4), Dir::Left));
        let beyond = |row: gridgame::grid::Lane| {
            row.skip_while(|&cell| rts.is_open(cell)).find(|&cell| rts.is_open(cell))
        };
        let goal = rows.filter_map(beyond).next().unwrap();
        assert_eq!(rts.players[First].fog[goal], Fog::Unknown);
        order(&mut game, &format!("army; move {goal}"), 0);
        while game.model().selection(First).any(|(_, unit)| !unit.is_idle()) {
            order(&mut game, "wait", 1);
            assert!(game.model().turn < 300 * SECOND, "seed {seed}");
        }
        let is_there =
            |unit: &Unit| (unit.body.at - Vec2::center_of(goal)).is_within(Fixed::lit("3"));
        assert_eq!(game.model().selection(First).filter(|(_, unit)| is_there(unit)).count(), 3);
        assert_eq!(game.model().players[First].fog[goal], Fog::Clear);
        order(&mut game, &format!("move {HALL}"), 60);
        assert_eq!(game.model().players[First].fog[goal], Fog::Remembered);
    }
}

#[test]
fn a_fight_interrupts_an_order_which_then_goes_on() {
    let mut game = battle(3, 1, 2);
    let (id, _) = game.model().units(First).next().unwrap();
    let mut seen = Vec::new();
    for _ in 0..18 * SECOND {
        seen.extend(game.model().pieces.get::<Unit>(id).map(|unit| unit.tasks.label()));
        repeat(&mut game, "wait", 1);
    }
    seen.dedup();
    assert_eq!([&seen[0], &seen[1][..14], &seen[2]], ["Charge", "Charge > Fight", "Charge"]);
}

#[test]
fn a_second_player_gives_orders_in_place_of_the_computer() {
    let orders = Orders::from_text("army; RED  train worker").unwrap();
    assert_eq!(orders.to_text(), "army; red train worker");
    assert!(peace(1).play(&orders).is_err());
    let mut game = Play::new(&Options { players: 2, ..Options::default() }, 1).unwrap();
    order(&mut game, &orders.to_text(), 20);
    assert_eq!(Side::BOTH.map(|side| count(&game, side, Class::Worker)), [6, 7]);
    assert_eq!(Side::BOTH.map(|side| game.model().selection(side).count()), [3, 0]);
}

#[test]
fn old_routes_are_replaced_but_never_one_in_use() {
    let mut game = peace(1);
    order(&mut game, "select 180,330 180,330; move 300,211", 0);
    let (scout, _) = game.model().selection(First).next().unwrap();
    let goal = |game: &Play| match *game.model().pieces.get::<Unit>(scout).unwrap().tasks.current()
    {
        Task::March { route, .. } => game.model().routes[usize::from(route)].goal,
        task => panic!("{task:?}"),
    };
    let before = goal(&game);
    order(&mut game, "idlers", 0);
    (0..40).for_each(|x| _ = order(&mut game, &format!("move {},330", 160 + x), 0));
    assert_eq!(goal(&game), before);
    assert!(game.model().routes.len() <= 12);
}

#[test]
fn the_computer_builds_an_army_and_beats_a_player_who_does_nothing() {
    let mut game = Play::new(&Options::default(), 7).unwrap();
    order(&mut game, "wait", 120);
    assert_eq!((count(&game, Second, Class::Worker), count(&game, First, Class::Worker)), (12, 6));
    order(&mut game, "wait", 480);
    assert_eq!(game.status(), Status::Lost);
}

#[test]
fn with_a_larger_army_the_computers_own_play_beats_it_more_often_than_not() {
    let ending = |seed| {
        let mut rts = Rts::new(&Options::default(), &mut Rng::new(seed)).unwrap();
        rts.players[First].computer = Some(30);
        let mut game = Play::from_model(rts, Rng::new(seed));
        order(&mut game, "wait", 900);
        game.status()
    };
    let endings: Vec<_> = (0..10).map(ending).collect();
    let count = |status| endings.iter().filter(|&&ending| ending == status).count();
    assert!(count(Status::Won(0)) > count(Status::Lost), "{endings:?}");
}

#[test]
fn a_battle_scrubs_to_the_same_checksums_within_its_budget() {
    let mut timeline = Timeline::new(battle(400, 5, 1)).with_budget(1 << 20);
    let (mut rng, mut buffer) = (Rng::new(1), Inputs::default());
    for _ in 0..600 {
        timeline.play(timeline.controller().random_input(&mut rng, &mut buffer).unwrap()).unwrap();
    }
    for turns in [300, 299, 17, 599] {
        timeline.seek(gridgame::Moment::after(turns));
        assert_eq!(timeline.controller().checksum(), timeline.checksums()[turns as usize]);
    }
    assert!(timeline.bytes() <= 1 << 20);
}
