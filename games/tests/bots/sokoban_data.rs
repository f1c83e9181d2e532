//! Published collections, and their known answers.

use gridgame::prelude::*;
use gridgame_games::sokoban::Sokoban;

use crate::sokoban::{least_pushes, start};
use crate::{is_full_run, play, sokoban_files};

const MICROBAN: &str = "Microban_155.xsb";
const BOXOBAN: &str = "boxoban-unfiltered-test-000.txt";

fn data(name: &str) -> String {
    let path = format!("{}/sokoban/{name}", env!("GRIDGAME_DATA"));
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn levels(name: &str) -> Vec<Controller<Sokoban>> {
    sokoban_files::read(&data(name)).into_iter().map(|(_, level)| start(&level.unwrap())).collect()
}

#[test]
#[ignore = "needs the outside data"]
fn every_level_has_its_size_boxes_and_player() {
    let table = data("expected.tsv");
    for name in [MICROBAN, BOXOBAN, "Sasquatch_50.xsb", "Grigr2001_100.xsb"] {
        let row = |(number, game): (u32, Controller<Sokoban>)| {
            let (Size { width, height }, model) = (game.model().board.size(), game.model());
            let (boxes, Pos { x, y }) = (model.boxes().count(), model.player);
            format!("{name}\t{number}\t{width}\t{height}\t{boxes}\t{x}\t{y}")
        };
        let found: Vec<_> = (1..).zip(levels(name)).map(row).collect();
        assert_eq!(found, table.lines().filter(|row| row.starts_with(name)).collect::<Vec<_>>());
    }
}

#[test]
#[ignore = "needs the outside data"]
fn microban_solutions_win_and_the_solver_needs_as_few_pushes() {
    let (levels, table) = (levels(MICROBAN), data("solutions.tsv"));
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 151);
    for row in rows {
        let [number, pushes, moves] = [1, 2, 3].map(|column| row[column].parse::<u32>().unwrap());
        let mut game = levels[number as usize - 1].clone();
        if is_full_run() || number <= 90 {
            assert_eq!(least_pushes(&game), Ok(pushes), "level {number}");
        }
        play(&mut game, row[4]);
        let end = (game.status(), game.model().pushes, game.model().moves);
        assert_eq!(end, (Status::Won(0), pushes, moves), "level {number}");
    }
}

#[test]
#[ignore = "needs the outside data"]
fn every_boxoban_level_is_solved() {
    assert_eq!(levels(BOXOBAN).iter().filter(|game| least_pushes(game).is_ok()).count(), 1000);
}
