use gridgame::conformance;
use gridgame::content::import_built_in;
use gridgame::prelude::*;
use gridgame_games::platformer::kinds::*;
use gridgame_games::platformer::parts::Moving;
use gridgame_games::platformer::{Event, Options, Pads, Platformer, Tile};

use crate::{play_and_draw, repeat};

pub fn options(rows: &str) -> Options {
    Options { map: Text::from_text(rows).unwrap(), players: 1 }
}

pub fn shipped() -> Vec<Options> {
    let maps = Platformer::LEVELS.iter().map(|&file| import_built_in(file, Platformer::LEVELS));
    maps.flatten().flatten().map(|map| Options { map, players: 1 }).collect()
}

/// A level of these rows, with the hero come to rest.
fn start(rows: &str) -> Controller<Platformer> {
    let mut game = Controller::new(&options(&rows.replace(' ', "\n")), 0).unwrap();
    repeat(&mut game, "wait", 2);
    game
}

fn legs(game: &Controller<Platformer>) -> String {
    game.model().hero(0).states.legs.label()
}

#[test]
fn every_level_conforms_and_draws() {
    for options in shipped() {
        conformance::check::<Platformer>(&options, 200).unwrap();
        play_and_draw::<Platformer>(&options, 300);
    }
}

#[test]
fn the_hero_stands_runs_ducks_jumps_and_dives() {
    let mut game = start("........ ........ ........ ........ @......F ########");
    for (input, state) in [
        ("wait", "Grounded(Standing)"),
        ("right", "Grounded(Running)"),
        ("down", "Grounded(Ducking)"),
        ("jump", "Jumping"),
        ("down", "Diving"),
    ] {
        repeat(&mut game, input, if input == "jump" { 12 } else { 2 });
        assert_eq!(legs(&game), state);
    }
}

#[test]
fn a_dive_breaks_crates_and_a_plain_landing_does_not() {
    for (input, left) in [("wait", 2), ("down", 0)] {
        let mut game = start("@.F .## .## x## x## ###");
        repeat(&mut game, input, 60);
        assert_eq!(game.model().tiles.find(Tile::Crate).count(), left);
    }
}

#[test]
fn ducking_dodges_a_shell() {
    for (input, hearts) in [("wait", 2), ("down", 3)] {
        let mut game = start("........ .@....TF ########");
        repeat(&mut game, input, 240);
        assert_eq!(game.model().bag.hearts, hearts);
    }
}

#[test]
fn a_storm_pushes_whatever_moves_and_a_bomb_hurts_but_stays() {
    let mut game = start("........ ..B..@VF ########");
    let bomb = game.model().things.iter::<Bomb>().map(|(id, bomb)| (id, bomb.0)).next().unwrap();
    repeat(&mut game, "wait", 330);
    assert_eq!(game.model().bag.hearts, 2, "the gust blew the hero onto the bomb");
    assert_eq!(game.model().things.part(bomb.0), Some(&bomb.1));
    assert!(game.model().things.part::<Moving>(bomb.0).is_none());
}

#[test]
fn a_missile_keeps_chasing_a_walker_that_starts_to_swim() {
    let mut game = start(
        ".............. @r.........w.F ####~~~~~~~### ####~~~~~~~### ####~~~~~~~### ##############",
    );
    let walker = game.model().things.iter::<Walker>().next().unwrap().0;
    repeat(&mut game, "right", 12);
    repeat(&mut game, "wait", 10);
    repeat(&mut game, "fire", 2);
    let mut chased = Vec::new();
    while let Some((_, missile)) = { game.model().things.iter::<Missile>().next() } {
        if missile.chases.target == Some(walker) {
            chased.push(game.model().things.get::<Swimmer>(walker).is_some());
        }
        repeat(&mut game, "wait", 1);
    }
    chased.dedup();
    assert_eq!(chased, [false, true]);
    assert!(!game.model().things.contains(walker));
}

#[test]
fn a_door_needs_a_key() {
    for (row, status) in [("@.|.F", Status::Playing), ("@k|.F", Status::Won(0))] {
        let mut game = start(&format!("##### ..|.. {row} #####"));
        repeat(&mut game, "right", 200);
        assert_eq!(game.status(), status);
    }
}

#[test]
fn a_fall_costs_a_heart_and_a_potion_mends_it() {
    let mut game = start("......... @p......F ####....#");
    while game.model().bag.hearts == 3 {
        repeat(&mut game, "right", 1);
    }
    repeat(&mut game, "wait", 90);
    assert_eq!((game.model().bag.hearts, legs(&game).as_str()), (2, "Grounded(Standing)"));
    repeat(&mut game, "drink", 1);
    assert_eq!((game.model().bag.hearts, game.model().bag.potions), (3, 0));
    repeat(&mut game, "right", 900);
    assert_eq!(game.status(), Status::Lost);
}

#[test]
fn three_stomps_without_landing_earn_the_achievement_once() {
    let game = start("@wwwF #####");
    let walkers: Vec<_> = game.model().things.iter::<Walker>().map(|(id, _)| id).collect();
    let mut ui = Ui::default();
    let mut announced = |events: &[Option<usize>]| {
        for event in events {
            let landed = Event::Landed(Default::default());
            game.model().animate(&event.map_or(landed, |n| Event::Stomped(walkers[n])), &mut ui);
        }
        ui.take_announcements().len()
    };
    assert_eq!(announced(&[Some(0), Some(1), None, Some(2), Some(2), Some(2)]), 0);
    assert_eq!(announced(&[Some(0), Some(1)]), 1);
    assert_eq!(announced(&[None, Some(0), Some(1), Some(2)]), 0);
}

#[test]
fn rewinding_past_a_stomp_brings_back_the_same_actors() {
    let mut timeline = Timeline::new(start(".@.. .... .w.F ####"));
    let before = timeline.controller().checksum();
    (0..40).for_each(|_| timeline.play(Pads::default()).unwrap());
    assert_eq!(timeline.model().things.iter::<Walker>().count(), 0);
    while timeline.undo() {}
    assert_eq!(timeline.controller().checksum(), before);
}

#[test]
fn a_bad_level_names_its_fault() {
    let fault = |map: &str| {
        let game = Controller::<Platformer>::new(&options(map), 0);
        game.err().unwrap().to_string()
    };
    assert!(fault("@.F\n#%#").starts_with(r#"cell 1,1: unknown class "%"; known: ground, "#));
    assert_eq!(fault("@@F"), "a level needs exactly one hero");
    assert_eq!(fault("@.."), "a level needs a flag");
}

#[test]
fn two_heroes_have_a_pad_each_and_share_their_hearts() {
    let two = |rows: &str| Options { players: 2, ..options(&rows.replace(' ', "\n")) };
    let mut game = Controller::<Platformer>::new(&two("........ ...@...F ########"), 0).unwrap();
    repeat(&mut game, "left | right", 200);
    assert_eq!((game.status(), game.model().hero(0).body.center.cell().x), (Status::Won(1), 0));

    let mut game = Controller::<Platformer>::new(&two("......... @.......F ####....#"), 0).unwrap();
    repeat(&mut game, "right | right", 900);
    assert_eq!((game.status(), game.model().bag.hearts), (Status::Lost, 0));

    assert!(start("@.F ###").play(&Pads::from_text("wait | jump").unwrap()).is_err());
    let meadow = Options { players: 2, ..Options::default() };
    conformance::check::<Platformer>(&meadow, 200).unwrap();
    play_and_draw::<Platformer>(&meadow, 100);
}
