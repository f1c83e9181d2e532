//! Tower defence: its rules, its shipped content, and content of a designer's own.

use gridgame::content::{Content, import_built_in};
use gridgame::prelude::*;
use gridgame::{Log, TurnError, conformance};
use gridgame_games::towers::{Cell, Event, Options, Order, Towers};

type Play = Controller<Towers>;

const LANE: &str = "....... G.....K .......";

/// A rich player on these rows, with files laid over the shipped content.
fn start(rows: &str, files: &[(&str, &str)]) -> Play {
    let files: Vec<_> = files.iter().map(|&(name, text)| LevelFile { name, text }).collect();
    let (map, content) = (Text::from_text(&rows.replace(' ', "\n")), Content::with(&files));
    let options =
        Options { map: map.unwrap(), content: content.unwrap(), gold: 1000, ..Options::default() };
    Play::new(&options, 0).unwrap()
}

/// A game whose only wave is these creeps, close behind one another.
fn against(rows: &str, creeps: &str) -> Play {
    start(rows, &[("waves.toml", &format!("[only]\ncreeps = '{creeps}'\ngap = 3"))])
}

fn play(game: &mut Play, orders: &str) -> Result<Log<Event>, TurnError> {
    let mut log = Log::default();
    for order in orders.split("; ") {
        game.play_watched(&Order::from_text(order).unwrap(), &mut log)?;
    }
    Ok(log)
}

fn refusal(game: &mut Play, order: &str) -> String {
    play(game, order).unwrap_err().to_string()
}

fn wait_until(game: &mut Play, is_done: impl Fn(&Towers) -> bool) {
    while !is_done(game.model()) {
        game.play(&Order::Wait).unwrap();
    }
}

fn finish(game: &mut Play) {
    wait_until(game, |towers| towers.status() != Status::Playing);
}

#[test]
fn creeps_reroute_and_the_last_way_cannot_be_sealed() {
    let mut game = against(LANE, "goblin");
    let length = |game: &Play| game.model().field.ground.cost(Pos::new(0, 1));
    assert_eq!(length(&game), Some(6));
    play(&mut game, "build archer 3,1; build archer 3,0").unwrap();
    assert_eq!(length(&game), Some(7));
    let before = game.checksum();
    assert_eq!(refusal(&mut game, "build archer 3,2"), "that would seal the way to the keep");
    assert_eq!(game.checksum(), before);
    play(&mut game, "sell 3,1; build archer 3,2").unwrap();
    assert_eq!((length(&game), game.model().gold), (Some(6), 1000 - 75 + 17));
}

#[test]
fn a_creep_cannot_be_built_on_or_walled_in() {
    let mut game =
        start("G.......K #.######. #........", &[("waves.toml", "[a]\ncreeps = 'ogre'")]);
    play(&mut game, "next").unwrap();
    wait_until(&mut game, |towers| towers.creeps[0].place.from == Pos::new(4, 0));
    assert_eq!(refusal(&mut game, "build frost 5,0"), "a creep is in the way");
    play(&mut game, "build frost 3,0").unwrap();
    assert_eq!(refusal(&mut game, "build frost 6,0"), "that would seal the way to the keep");
}

#[test]
fn an_upgrade_changes_a_tower_into_one_of_its_heirs() {
    let mut game = against("..^.... G.....K", "goblin");
    assert_eq!(refusal(&mut game, "build longbow 2,0"), "that tower is an upgrade");
    assert!(refusal(&mut game, "build archr 2,0").contains(r#"did you mean "archer"?"#));
    assert_eq!(
        refusal(&mut game, "build archer 2,0; upgrade marksman 2,0"),
        "the tower cannot become that"
    );
    play(&mut game, "upgrade longbow 2,0; upgrade marksman 2,0").unwrap();
    let towers = game.model();
    assert_eq!((towers.catalog.towers[towers.towers[0].kind].range, towers.gold), (430, 810));
    play(&mut game, "sell 2,0").unwrap();
    assert_eq!(game.model().field.cells[Pos::new(2, 0)], Cell::Hill);
}

#[test]
fn a_beaten_creep_becomes_its_heir_and_keeps_its_id() {
    let mut game = against(LANE, "slime");
    play(&mut game, "build spark 1,0; build spark 2,0; next").unwrap();
    wait_until(&mut game, |towers| towers.creeps.len() > 1);
    let Towers { creeps, catalog, .. } = game.model();
    let found: Vec<_> =
        creeps.iter().map(|c| format!("{} {}", c.id, catalog.creeps.name(c.kind))).collect();
    assert_eq!(found, ["1 droplet", "2 droplet", "3 droplet"]);
}

#[test]
fn bats_fly_over_cannons_but_not_past_archers() {
    for (tower, lives) in [("cannon", 19), ("archer", 20)] {
        let mut game = against(LANE, "bat");
        play(&mut game, &format!("build {tower} 2,1; build {tower} 3,1; next")).unwrap();
        finish(&mut game);
        assert_eq!((game.status(), game.model().lives), (Status::Won(0), lives));
    }
}

#[test]
fn a_spell_needs_mana_and_a_blizzard_stops_creeps() {
    let mut game = against(LANE, "wolf");
    assert_eq!(refusal(&mut game, "cast blizzard 0,1"), "there is not enough mana");
    wait_until(&mut game, |towers| !towers.creeps.is_empty());
    assert_eq!(refusal(&mut game, "cast blizzard 6,1"), "no creep is near");
    play(&mut game, &format!("cast blizzard 0,1{}", "; wait".repeat(28))).unwrap();
    let place = game.model().creeps[0].place;
    assert_eq!((place.from, place.progress), (Pos::new(0, 1), 0));
}

const MINT: (&str, &str) =
    ("towers/mint.toml", "[mint]\nprototype = 'archer'\neffect = 'tax'\nupgrades = []");

#[test]
fn data_and_a_script_alone_make_a_new_tower_whose_shots_are_traced() {
    let script = "fn hit(target: int) {\n    earn(health(target) / 4)\n}";
    let mut game = start(LANE, &[MINT, ("tax.script", script)]);
    play(&mut game, "build mint 1,0").unwrap();
    let log = play(&mut game, "next").unwrap();
    assert!(log.events.contains(&Event::Earned(Pos::new(1, 0).into(), 7)));
    let trace = &log.notes[0].text;
    assert!(trace.contains("2 | earn(health(target) / 4)") && trace.contains("= 28"), "{trace}");
}

#[test]
fn a_faulty_script_fails_its_turn_and_loses_nothing() {
    for (body, fault) in [
        ("hurt(target, 1 / target)", "division by zero"),
        ("while true {}", "out of fuel"),
        ("hurt(99, 1)", "hurt: there is no creep 99"),
        ("hurt(target, -1)", "hurt: expected a number from 0"),
    ] {
        let script = format!("fn hit(target: int) {{\n{body}\n}}");
        let mut timeline = Timeline::new(start(LANE, &[MINT, ("tax.script", &script)]));
        timeline.play(Order::from_text("build mint 1,0").unwrap()).unwrap();
        let Err(TurnError::Failed(reason)) = timeline.play(Order::Next) else { panic!("{body}") };
        assert!(reason.starts_with(&format!("tax.script: line 2: {fault}")), "{reason}");
        assert_eq!(timeline.controller().checksum(), timeline.checksums()[1]);
    }
}

#[test]
fn every_shipped_tower_hurts_something() {
    let catalog = Options::default().content;
    assert!(catalog.buildable.len() >= 5 && catalog.creeps.kinds().len() >= 6);
    for kind in catalog.towers.kinds() {
        let name = catalog.towers.name(kind);
        let copy = format!("[copy]\nprototype = '{name}'");
        let mut game = start(LANE, &[("towers/copy.toml", &copy)]);
        play(&mut game, &format!("build copy 1,0; next{}", "; wait".repeat(11))).unwrap();
        let first = game.model().creeps.iter().find(|creep| creep.id == 1);
        assert!(first.is_none_or(|creep| creep.health < creep.full_health), "{name}");
    }
}

#[test]
fn every_level_conforms_draws_and_is_lost_without_towers() {
    let maps = Towers::LEVELS.iter().flat_map(|&file| import_built_in(file, Towers::LEVELS));
    let levels: Vec<_> = maps.flatten().map(|map| Options { map, ..Options::default() }).collect();
    assert_eq!(levels.len(), 3);
    for options in levels {
        conformance::check::<Towers>(&options, 500).unwrap();
        let (mut game, mut ui) = (Play::new(&options, 1).unwrap(), Ui::default());
        finish(&mut game);
        assert_eq!(game.status(), Status::Lost);
        ui.hover = Some(Pos::new(4, 4));
        for mut scene in [false, true].map(Scene::new) {
            gridgame::view::erase::<Towers>().draw(
                game.model(),
                Point::new(400.0, 300.0),
                &mut scene,
                &mut ui,
            );
            assert_eq!(scene.actors().count(), game.model().creeps.len());
        }
    }
}

#[test]
fn clicks_build_select_and_upgrade() {
    let (mut game, mut ui) = (against(LANE, "goblin"), Ui::default());
    let click = Gesture::Click(Pos::new(2, 0));
    let mut orders = Vec::new();
    for gesture in [
        Gesture::Action("tower frost"),
        click,
        click,
        Gesture::Action("upgrade"),
        Gesture::Action("sell"),
    ] {
        if let Some(order) = game.model().gesture(gesture, &mut ui) {
            game.play(&order).unwrap();
            orders.push(order.to_text());
        }
    }
    assert_eq!(orders, ["build frost 2,0", "upgrade glacier 2,0", "sell 2,0"]);
}
