//! Entering moves with the mouse, and what is drawn.

use gridgame::board::Square;
use gridgame::prelude::*;
use gridgame::view::{Press, erase};
use gridgame_games::checkers::{Checkers, number};
use gridgame_games::{chess::Chess, go::Go, hex::Hex};

use crate::checkers::position;
use crate::{after, start};

/// The inputs made by gestures such as `e2` for a click and `e2-e4` for a drag.
fn enter<G: View>(game: &Controller<G>, ui: &mut Ui, gestures: &str) -> Vec<String> {
    let pos = |name| Square::from_text(name).unwrap().pos();
    let gestures = gestures.split(' ').map(|text| match text.split_once('-') {
        Some((from, to)) => Gesture::Drag(pos(from), pos(to)),
        None => Gesture::Click(pos(text)),
    });
    gestures.filter_map(|gesture| Some(game.model().gesture(gesture, ui)?.to_text())).collect()
}

fn entered<G: View>(game: &Controller<G>, gestures: &str) -> String {
    enter(game, &mut Ui::default(), gestures).join(" ")
}

/// A window's picture, or that of the part of an 80x24 terminal that is left for the board.
fn picture<G: View>(game: &Controller<G>, ui: &mut Ui, terminal: bool) -> Scene {
    let viewport = if terminal { Point::new(50.0, 40.0) } else { Point::new(800.0, 700.0) };
    let mut scene = Scene::new(terminal);
    erase::<G>().draw(game.model(), viewport, &mut scene, ui);
    scene
}

fn cells_showing(scene: &Scene, glyph: char) -> Vec<String> {
    let items = scene.items().iter().filter(|item| item.character == Some(glyph));
    let cells = items.map(|item| scene.cell_at(scene.camera.to_pixels(item.at)));
    cells.map(|pos| Square::at(pos).unwrap().to_text()).collect()
}

fn stat(scene: &Scene, name: &str) -> String {
    scene.hud.stats.iter().find(|stat| stat.name == name).unwrap().value.clone()
}

#[test]
fn a_chess_move_is_two_clicks_or_a_drag() {
    let game = start::<Chess>(&[]);
    for gestures in ["e2 e4", "e2-e4", "g1 e2 e4", "g1 e2-e4", "e7 e2 e4", "e4-e2 e2 e4"] {
        assert_eq!(entered(&game, gestures), "e2e4", "{gestures}");
    }
    for gestures in ["e2", "e2 e2 e4", "e7-e5", "e2 a1 e4"] {
        assert_eq!(entered(&game, gestures), "", "{gestures}");
    }
}

#[test]
fn a_picked_piece_shows_its_moves_until_time_jumps() {
    let (game, mut ui) = (start::<Chess>(&[]), Ui::default());
    enter(&game, &mut ui, "g1");
    assert_eq!(cells_showing(&picture(&game, &mut ui, true), '•'), ["f3", "h3"]);
    ui.settle();
    assert!(cells_showing(&picture(&game, &mut ui, true), '•').is_empty());
    assert!(enter(&game, &mut ui, "f3").is_empty());
}

#[test]
fn a_promotion_waits_for_its_piece() {
    let (game, mut ui) = (start::<Chess>(&[("fen", "1n5k/P7/8/8/8/8/8/K7 w - -")]), Ui::default());
    assert!(enter(&game, &mut ui, "a7-b8").is_empty());
    assert_eq!(cells_showing(&picture(&game, &mut ui, true), '♖'), ["b7"]);
    assert_eq!(enter(&game, &mut ui, "b7"), ["a7b8r"]);
    assert_eq!(entered(&game, "a7 a8 a8"), "a7a8q");
    assert_eq!(entered(&game, "a7 a8 a5"), "a7a8n");
    assert_eq!(entered(&game, "a7 a8 h4 a1 a2"), "a1a2");
}

#[test]
fn a_promoted_pawn_is_not_lost() {
    let game = start::<Chess>(&[("fen", "r3k3/pppppppp/8/8/8/8/PPPPPP2/RNBQKQ2 w - -")]);
    let scene = picture(&game, &mut Ui::default(), false);
    assert_eq!([stat(&scene, "White lost"), stat(&scene, "Black lost")], ["R B N P", "Q R 2B 2N"]);
}

#[test]
fn the_board_faces_the_first_watcher_and_can_be_flipped() {
    let (game, mut ui) = (start::<Chess>(&[]), Ui::default());
    let near_left = |ui: &mut Ui| picture(&game, ui, false).cell_at(Point::new(120.0, 620.0));
    ui.seat = Some(1);
    assert_eq!(near_left(&mut ui), Pos::new(7, 0));
    assert!(enter(&game, &mut ui, "e2 e4").is_empty(), "it is not Black's turn");
    ui.seat = Some(0);
    assert_eq!(near_left(&mut ui), Pos::new(7, 0));
    game.model().gesture(Gesture::Action("flip"), &mut ui);
    assert_eq!(near_left(&mut ui), Pos::new(0, 7));
}

#[test]
fn a_jump_needs_only_the_clicks_that_tell_it_from_others() {
    let forks = position("b2 w6 w7 w14 w15 w16 w23");
    for gestures in ["d8 b6", "d8-b6", "d8 f2"] {
        assert_eq!(entered(&position("b2 w6 w14 w23"), gestures), "2x9x18x27", "{gestures}");
    }
    assert_eq!(entered(&forks, "d8 f6"), "");
    assert_eq!(entered(&forks, "d8 f2"), "", "two jumps end there");
    assert_eq!(entered(&forks, "d8 f6 h4"), "2x11x20");
    assert_eq!(entered(&forks, "d8-f6 f6-d4"), "2x11x18x27");
    assert_eq!(entered(&position("B10 w14 w15 w22 w23"), "d6 f4"), "10x19x26x17x10");
}

#[test]
fn a_terminal_writes_each_number_within_its_square() {
    let scene = picture(&start::<Checkers>(&[]), &mut Ui::default(), true);
    let labels = scene.items().iter().filter_map(|item| Some((item.at, &item.text.as_ref()?.text)));
    assert_eq!(labels.clone().count(), 8);
    for (at, text) in labels {
        let reach = Point::new(text.len() as f32 / 2.0 - 0.5, 0.0);
        let middle = scene.camera.to_pixels(at);
        for letter in [middle - reach, middle + reach] {
            assert_eq!(&number(Square::at(scene.cell_at(letter)).unwrap()).to_string(), text);
        }
    }
}

#[test]
fn a_piece_that_may_not_move_says_why() {
    let mut ui = Ui::default();
    assert!(enter(&position("b9 b4 w14"), &mut ui, "h8 g7").is_empty());
    assert_eq!(ui.take_announcements(), ["You must capture"]);
}

#[test]
fn go_offers_a_pass_marks_a_ko_and_tells_the_count() {
    let ko = after(start::<Go>(&[("size", "4")]), "1,0 2,0 0,1 3,1 1,2 2,2 pass 1,1 2,1");
    let mut ui = Ui::default();
    ui.seat = Some(1);
    let scene = picture(&ko, &mut ui, true);
    assert_eq!(cells_showing(&scene, '×'), ["b7"]);
    assert_eq!(scene.hud.buttons[0].press, Press::Input("pass".into()));
    assert_eq!(stat(&scene, "Black took"), "1");
    let ending = after(ko, "pass pass").model().ending().unwrap();
    assert_eq!(ending, "Black has 6 points and White 4, plus 7.5 komi: White by 5.5.");
}

/// Draws a whole random game with the mouse roaming, and checks that the board always fits.
fn fits_throughout<G: View>(settings: &[(&str, &str)]) {
    let (mut game, mut ui) = (start::<G>(settings), Ui::default());
    let (mut rng, mut buffer) = (Rng::new(6), Inputs::default());
    while let Some(input) = game.random_input(&mut rng, &mut buffer) {
        game.play(&input).unwrap();
        ui.seat = Some(game.model().player());
        ui.hover = Some(Pos::new(rng.range(-1..9), rng.range(-1..9)));
        for terminal in [false, true] {
            assert!(picture(&game, &mut ui, terminal).camera.shows_all(), "{settings:?}");
        }
    }
    assert!(game.model().ending().is_some());
}

#[test]
fn every_board_fits_a_window_and_a_small_terminal() {
    fits_throughout::<Chess>(&[]);
    fits_throughout::<Checkers>(&[]);
    ["1", "2", "9", "19"].into_iter().for_each(|size| fits_throughout::<Go>(&[("size", size)]));
    ["1", "11", "13"].into_iter().for_each(|size| fits_throughout::<Hex>(&[("size", size)]));
}
