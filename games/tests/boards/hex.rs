use gridgame::board::Side;
use gridgame::prelude::*;
use gridgame::{Checksum, conformance};
use gridgame_games::hex::{Hex, Options};

use crate::{after, assert_draws_evenly, layer, refusal, setup_error, start};

fn small(size: &str, moves: &str) -> Controller<Hex> {
    after(start(&[("size", size)]), moves)
}

#[test]
fn conforms() {
    for size in [1, 2, 11, 19, 40] {
        conformance::check::<Hex>(&Options { size }, 300).unwrap();
    }
}

#[test]
fn only_the_rising_diagonal_touches() {
    let game = small("3", "2,0 0,0 1,1 1,0 0,2");
    assert_eq!((game.status(), layer(&game, 0).as_str()), (Status::Won(0), "OOX/.X./X.."));
    assert_eq!(small("3", "0,0 1,0 1,1 2,0 2,2").status(), Status::Playing);
    assert_eq!(small("3", "0,0 0,1 1,0 1,1 2,0 2,1").status(), Status::Won(1));
}

/// Whether a side has won, by a flood fill of the whole board.
fn has_crossed(stones: &Grid<Option<Side>>, side: Side) -> bool {
    let progress = |pos: Pos| [pos.y, pos.x][side];
    let mut pending: Vec<Pos> = stones.size().cells().filter(|&pos| progress(pos) == 0).collect();
    let mut reached = BitGrid::new(stones.size());
    while let Some(pos) = pending.pop() {
        if stones.get(pos) == Some(&Some(side)) && reached.insert(pos) {
            pending.extend(stones.size().neighbors(pos).chain([pos + (1, -1), pos + (-1, 1)]));
        }
    }
    reached.ones().any(|pos| progress(pos) == stones.size().width - 1)
}

#[test]
fn random_games_end_when_a_flood_fill_says_so() {
    let (mut rng, mut buffer) = (Rng::new(4), Inputs::default());
    for (size, games) in [("1", 1), ("2", 20), ("5", 100), ("11", 20), ("19", 3), ("64", 1)] {
        for _ in 0..games {
            let mut game = small(size, "");
            while let Some(input) = game.random_input(&mut rng, &mut buffer) {
                game.play(&input).unwrap();
                let winner =
                    Side::BOTH.into_iter().find(|&side| has_crossed(&game.model().stones, side));
                assert_eq!(game.status().winner(), winner.map(Side::seat));
            }
            assert_ne!(game.status(), Status::Playing);
        }
    }
}

#[test]
fn only_free_cells_are_played() {
    let game = small("4", "1,1 2,2 0,3");
    assert_eq!(refusal(&game, "1,1"), "that cell is taken");
    assert_eq!(refusal(&game, "4,0"), "that cell is off the board");
    assert_draws_evenly(&game);
    assert!(setup_error::<Hex>(&[("size", "65")]).contains("1 to 64"));
}

#[test]
fn transpositions_share_a_position_key() {
    let key = |moves| Checksum::of_position(&small("5", moves));
    assert_eq!(key("2,0 0,3 2,1 1,3 2,2"), key("2,2 1,3 2,1 0,3 2,0"));
}

#[test]
fn evaluation_prefers_the_middle_and_bridges() {
    let worth = |moves| small("7", moves).model().evaluate(0);
    assert_eq!(worth(""), 0);
    assert!(worth("3,3") > worth("0,0"));
    assert!(worth("3,3 0,0 4,1") > worth("3,3 0,0 4,3"));
}
