use std::ops::ControlFlow;

use gridgame_core::Checksum;
use gridgame_core::prelude::*;
use gridgame_core::state::{diff, layers, parts};

#[derive(State, Clone)]
struct World {
    board: Board,
    units: Vec<Unit>,
    order: Option<Order>,
    names: Shared<Vec<String>>,
    cache: Scratch<Vec<u8>>,
}

#[derive(State, Clone)]
struct Board {
    ground: Grid<Ground>,
    #[state(label = |&lit| if lit { "*" } else { "." })]
    lit: BitGrid,
}

#[derive(State, Text, Clone, Copy, PartialEq)]
enum Ground {
    #[text(".")]
    Grass,
    #[text("~")]
    Water,
}

#[derive(State, Clone)]
struct Unit {
    at: Pos,
    health: u8,
}

#[derive(State, Clone)]
enum Order {
    Wait { turns: u8 },
    Go(Pos),
}

fn world() -> World {
    let (ground, lit) = (Grid::from_ascii("..~\n.~~"), BitGrid::from_ascii("#..\n..."));
    World {
        board: Board { ground: ground.unwrap(), lit: lit.unwrap() },
        units: vec![Unit { at: Pos::ZERO, health: 9 }],
        order: Some(Order::Wait { turns: 2 }),
        names: Shared::new(vec!["a name".repeat(100)]),
        cache: Scratch::default(),
    }
}

fn changes(edit: impl FnOnce(&mut World)) -> Vec<String> {
    let (mut edited, mut changes) = (world(), Vec::new());
    edit(&mut edited);
    diff(&world(), &edited, |change| {
        changes.push(change.to_string());
        ControlFlow::Continue(())
    });
    assert_eq!(changes.is_empty(), Checksum::of(&world()) == Checksum::of(&edited));
    changes
}

#[test]
fn a_diff_names_each_field_and_cell() {
    let found = changes(|world| {
        world.board.ground[Pos::new(1, 1)] = Ground::Grass;
        world.board.lit.insert(Pos::new(2, 0));
        world.units[0].health = 4;
        world.order = Some(Order::Wait { turns: 1 });
    });
    let expected = [
        "board.ground at 1,1: ~ -> .",
        "board.lit at 2,0: . -> #",
        "units.0.health: 9 -> 4",
        "order.turns: 2 -> 1",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_diff_shows_changes_of_shape_whole() {
    let go = Some(Order::Go(Pos::new(1, 2)));
    assert_eq!(changes(|world| world.order = go), ["order: Wait(turns: 2) -> Go(1,2)"]);
    assert_eq!(changes(|world| world.order = None), ["order: Wait(turns: 2) -> none"]);
    assert_eq!(changes(|w| w.units.clear()), ["units.0: Unit(at: 0,0, health: 9) -> (absent)"]);
    let grown = changes(|world| world.units.push(Unit { at: Pos::ZERO, health: 1 }));
    assert_eq!(grown, ["units.1: (absent) -> Unit(at: 0,0, health: 1)"]);
    let resized = changes(|world| world.board.lit.reset(Size::new(9, 9)));
    assert_eq!(resized, ["board.lit: 3x2 layer -> 9x9 layer"]);
}

#[test]
fn a_diff_stops_when_told_to() {
    let mut visits = 0;
    diff(&[1_u8, 2, 3], &[4_u8, 5, 6], |_| {
        visits += 1;
        ControlFlow::Break(())
    });
    assert_eq!(visits, 1);
}

#[test]
fn inspection_finds_fields_and_labelled_layers() {
    let world = world();
    let keys: Vec<_> = parts(&world).iter().map(|part| part.key.to_string()).collect();
    assert_eq!(keys, ["board", "units", "order", "names", "cache"]);
    let shown: Vec<_> = layers(&world)
        .iter()
        .map(|l| format!("{} {}", l.name, l.rows().concat().concat()))
        .collect();
    assert_eq!(shown, ["board.ground ..~.~~", "board.lit *....."]);
}

#[test]
fn scratch_is_no_part_of_the_state() {
    assert_eq!(changes(|world| world.cache.get_mut().push(1)), [""; 0]);
    let mut used = world();
    used.cache.get_mut().push(1);
    assert!(used.clone().cache.get_mut().is_empty());
}

#[test]
fn a_copy_keeps_its_buffers() {
    let (mut copy, mut source) = (world(), world());
    source.board.ground.fill(Ground::Water);
    source.units[0].health = 1;
    let buffers = |world: &World| (world.board.ground.as_slice().as_ptr(), world.units.as_ptr());
    let before = buffers(&copy);
    copy.copy_from(&source);
    assert_eq!((Checksum::of(&copy), buffers(&copy)), (Checksum::of(&source), before));
}

#[test]
fn shared_content_is_counted_once() {
    let first = world();
    assert!(first.heap_bytes(None) > 600);
    assert!(first.clone().heap_bytes(Some(&first)) < 50);
}
