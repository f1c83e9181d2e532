use std::fs;
use std::time::Duration;

use gridgame_content::{Content, Files, Kind, Load, Map, Name, Table, Types};
use gridgame_core::prelude::*;
use gridgame_lab::{Replay, Sources};
use gridgame_script::{Function, Vm, host_functions};
use gridgame_view::{Scene, Ui, View};

use super::driver::Driver;
use crate::Entry;
use crate::shell::Plan;

/// Each input is a card, whose script changes the total.
#[derive(State, Clone)]
pub struct Cards {
    total: i32,
    deck: Shared<Deck>,
}

#[derive(Setup, State, Clone)]
pub struct Card {
    effect: Name,
}

#[derive(State, Clone)]
pub struct Deck {
    cards: Types<Card>,
    effects: Table<Card, Function>,
}

#[derive(Setup)]
pub struct Options {
    /// The total starts as its width.
    map: Map,
    content: Content<Deck>,
}

host_functions! {
    impl Cards {
        fn add(&mut self, points: i32) { self.total += points }
    }
}

impl Load for Deck {
    const SHIPPED: &[LevelFile<'static>] = &[
        LevelFile { name: "cards.toml", text: "[a]\neffect = 'gain'" },
        LevelFile { name: "gain.script", text: "fn play() { add(1) }" },
    ];

    fn load(files: &mut Files) -> Result<Self, Invalid> {
        let cards: Types<Card> = files.types("cards")?;
        let effect = |card: &Card| files.script::<Cards>(card.effect)?.function("play", &[], None);
        Ok(Self { effects: cards.resolve("effect", effect)?, cards })
    }
}

impl Game for Cards {
    const NAME: &str = "cards";
    type Setup = Options;
    type Input = Name;
    type Phase = Kind<Card>;
    type Event = ();

    fn new(options: &Options, _: &mut Rng) -> Result<Self, Invalid> {
        Ok(Self { total: options.map.width as i32, deck: options.content.clone() })
    }

    fn begin(&self, &name: &Name) -> Result<Kind<Card>, Refusal> {
        self.deck.cards.named(name)
    }

    fn tick(&mut self, card: Kind<Card>, cx: &mut impl Context<Self>) -> Option<Kind<Card>> {
        let (result, trace) = Vm::default().trace(&self.deck.clone().effects[card], &[], self);
        cx.note(Pos::ZERO, trace);
        result.err().into_iter().for_each(|error| cx.fail(error));
        None
    }

    fn status(&self) -> Status {
        Status::Playing
    }
}

impl View for Cards {
    fn draw(&self, scene: &mut Scene, _: &mut Ui) {
        scene.hud.stat("Total", self.total);
    }
}

static CARDS: Entry = Entry::of::<Cards>();

fn playing(files: &[(&str, &str)]) -> Driver {
    let mut app = Driver::new();
    let folder = app.folder.path().join("mine");
    fs::create_dir_all(&folder).unwrap();
    files.iter().for_each(|(name, text)| write(&app, name, text));
    let sources = Sources { level: None, folder: Some(folder) };
    let plan = Plan { levels: sources.levels(&CARDS.rules).unwrap(), sources, ..Plan::of(&CARDS) };
    let session = plan.session((!plan.levels.0.is_empty()).then_some(0), 0).unwrap();
    app.shell.choose(plan);
    app.shell.play(session, None).unwrap();
    app
}

fn write(app: &Driver, name: &str, text: &str) {
    let path = app.folder.path().join("mine").join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn save(app: &mut Driver, name: &str, text: &str) {
    write(app, name, text);
    (0..3).for_each(|_| _ = app.frame(Duration::from_millis(200)));
}

#[test]
fn a_saved_script_replays_the_game_and_a_broken_one_leaves_it_running() {
    let mut app = playing(&[]);
    app.play("a a a");
    save(&mut app, "gain.script", "fn play() { add(10) }");
    app.shows(&["Total: 30", "Reloaded, at turn 3"]);
    save(&mut app, "gain.script", "fn play() {\n add(ten) }");
    app.shows(&["Not reloaded", "gain.script:2:6", "^^^"]);
    app.play("a");
    app.shows(&["Total: 40"]);
    save(&mut app, "gain.script", "fn play() { add(10) }");
    assert!(!app.text().contains("^^^"));
    app.shell.close().unwrap();
    let verified = app
        .recordings()
        .into_iter()
        .map(|path| Replay::read(&path).unwrap().verify(&CARDS.rules, || {}).unwrap().end().turns);
    assert_eq!(verified.collect::<Vec<_>>(), [3, 4]);
}

#[test]
fn a_new_type_with_a_new_script_is_played_and_traced_without_a_restart() {
    let mut app = playing(&[]);
    app.play("a");
    save(&mut app, "big.script", "fn play() {\n  for n in 5..7 { add(n * n) }\n}");
    save(&mut app, "cards/more.toml", "[b]\neffect = 'big'");
    app.play("b");
    app.keys("tab");
    app.shows(&["Total: 62", "big.script: play()", "2 | for n in 5..7", "add(36)"]);
}

#[test]
fn a_reload_stops_at_the_first_illegal_turn_and_the_next_one_goes_on_from_there() {
    let both = "[a]\neffect = 'gain'\n[b]\nprototype = 'a'";
    let mut app = playing(&[("cards.toml", both)]);
    app.play("a a b a");
    save(&mut app, "cards.toml", "[a]\neffect = 'gain'");
    app.shows(&["Total: 2", "only up to turn 2. Turn 3: \"b\" is refused"]);
    save(&mut app, "cards.toml", both);
    app.shows(&["Total: 4", "Reloaded, at turn 4"]);
}

#[test]
fn a_saved_level_is_reloaded() {
    let mut app = playing(&[("levels/one.toml", "map = '..'")]);
    app.play("a");
    save(&mut app, "levels/one.toml", "map = '.....'");
    app.shows(&["Total: 6"]);
    save(&mut app, "levels/first.toml", "map = '.'");
    app.shows(&["Total: 6"]);
}

#[test]
fn the_level_picker_opens_at_the_level_being_played() {
    let mut app = playing(&[("levels/a.toml", "map = '.'"), ("levels/b.toml", "map = '..'")]);
    app.keys("esc");
    app.press("Levels");
    app.keys("down enter esc");
    app.press("Levels");
    app.keys("enter");
    app.play("a");
    app.shows(&["Total: 3"]);
}
