use gridgame::prelude::*;
use gridgame::{Log, Moment, Silent, conformance};
use gridgame_games::twenty48::{Event, Options, Phase, Tile, Twenty48};

/// A game with these tiles, in reading order from the top left.
fn game(tiles: &str) -> Controller<Twenty48> {
    let mut model = Twenty48::default();
    for (cell, word) in model.tiles.as_mut_slice().iter_mut().zip(tiles.split_whitespace()) {
        *cell = Tile(word.parse().map_or(0, u32::ilog2) as u8);
    }
    Controller::from_model(model, Rng::new(0))
}

/// The model when the tiles have stopped, before the spawn.
fn slid(mut game: Controller<Twenty48>, dir: Dir) -> Option<Twenty48> {
    game.submit(&dir).ok()?;
    while let Some(Phase::Slide(..)) = game.phase() {
        game.tick(&mut Silent).unwrap();
    }
    Some(game.model().clone())
}

#[test]
fn a_tile_merges_once_a_move() {
    for (before, after, score) in [
        ("2 2 4 8", "4 4 8", 4),
        ("2 2 4 4", "4 8", 12),
        ("2 2 2 2", "4 4", 8),
        ("2 2 2 .", "4 2", 4),
        ("4 . 2 2", "4 4", 4),
    ] {
        let model = slid(game(before), Dir::Left).unwrap();
        assert_eq!((model.tiles, model.score), (game(after).model().tiles, score), "{before}");
    }
}

/// The usual way to slide: close up each lane, then merge pairs from its front.
fn slide_plainly(model: &Twenty48, dir: Dir) -> Twenty48 {
    let mut after = Twenty48::default();
    for lane in model.tiles.size().lanes(dir) {
        let mut tiles = lane.clone().map(|pos| model.tiles[pos]).filter(|t| t.0 > 0).peekable();
        for pos in lane {
            after.tiles[pos] = tiles.next().unwrap_or_default();
            if tiles.next_if_eq(&after.tiles[pos]).is_some() {
                after.tiles[pos].0 += 1;
                after.score += after.tiles[pos].value();
            }
        }
    }
    after
}

#[test]
fn slides_and_legal_moves_equal_the_plain_way() {
    let (mut rng, mut buffer) = (Rng::new(1), Inputs::default());
    for round in 0..20_000 {
        let powers = [0..=2, 0..=4, 1..=8][round % 3].clone();
        let tiles = InlineGrid::from_fn(|_| Tile(rng.range(powers.clone())));
        let game = Controller::from_model(Twenty48 { tiles, ..Default::default() }, Rng::new(0));
        let mut legal = Vec::new();
        for dir in Dir::ALL {
            let outcome = |model: Twenty48| (model.tiles, model.score);
            let plain = Some(outcome(slide_plainly(game.model(), dir))).filter(|o| o.0 != tiles);
            assert_eq!(slid(game.clone(), dir).map(outcome), plain, "{dir}\n{}", tiles.to_ascii());
            legal.extend(plain.map(|_| dir));
        }
        assert_eq!(game.legal(&mut buffer), Some(&legal[..]));
        assert_eq!(game.status() == Status::Lost, legal.is_empty());
    }
}

#[test]
fn a_slide_takes_a_tick_a_cell_and_shows_what_moves_and_has_merged() {
    let (mut game, mut log) = (game("2 2 . 4"), Log::default());
    let top_row =
        |game: &Controller<Twenty48>| game.model().motion.as_slice()[..4].to_vec().to_text();
    game.submit(&Dir::Left).unwrap();
    game.tick(&mut log).unwrap();
    assert_eq!(top_row(&game), "merged . moving .");
    game.tick(&mut log).unwrap();
    assert_eq!(top_row(&game), "merged . . .");
    game.tick(&mut log).unwrap();
    assert_eq!(top_row(&game), ". . . .");
    assert!(game.phase().is_none());
    use Event::{Merged, Slid, Spawned};
    assert!(matches!(log.events[..], [Slid(..), Merged(Pos::ZERO), Slid(..), Spawned(_)]));
}

#[test]
fn a_slide_that_moves_nothing_spawns_nothing_and_adds_no_undo_step() {
    let mut timeline = Timeline::new(game("2 4 8"));
    assert_eq!(timeline.play(Dir::Left).unwrap_err().to_string(), "nothing can slide that way");
    assert_eq!(timeline.controller().checksum(), game("2 4 8").checksum());
    assert!(!timeline.undo());
}

#[test]
fn tiles_that_have_just_merged_can_merge_on_the_next_move() {
    assert_eq!(slid(game(". . 4 4"), Dir::Right).unwrap().score, 8);
    let mut game = game("2 2 2 2");
    game.play(&Dir::Right).unwrap();
    game.play(&Dir::Right).unwrap();
    assert_eq!(game.model().tiles[Pos::new(3, 0)].value(), 8);
}

#[test]
fn undo_and_the_same_move_give_the_same_spawn() {
    let mut timeline = Timeline::new(game("2 2"));
    timeline.play(Dir::Right).unwrap();
    let first = timeline.model().tiles;
    timeline.undo();
    assert_eq!(timeline.model().score, 0);
    timeline.play(Dir::Right).unwrap();
    assert_eq!((timeline.model().tiles, timeline.end()), (first, Moment::after(1)));
}

#[test]
fn a_game_starts_with_two_tiles_anywhere_and_one_in_ten_is_a_four() {
    let (mut fours, mut places) = (0, [0; 16]);
    for seed in 0..8000 {
        let tiles = Twenty48::new(&Options::default(), &mut Rng::new(seed)).unwrap().tiles;
        let (twos, more) = (tiles.find(Tile(1)).count(), tiles.find(Tile(2)).count());
        assert_eq!((twos + more, tiles.find(Tile(0)).count()), (2, 14));
        fours += more;
        places.iter_mut().zip(tiles.values()).for_each(|(n, tile)| *n += u32::from(tile.0 > 0));
    }
    assert!((1480..1720).contains(&fours), "{fours}");
    assert!(places.iter().all(|count| (880..1120).contains(count)), "{places:?}");
}

#[test]
fn a_game_can_start_from_a_written_board() {
    let (mut options, board) = (Options::default(), "2 . . 1024\n. . . .\n. 16 . .\n. . . 4");
    options.set("board", board).unwrap();
    let tiles = Twenty48::new(&options, &mut Rng::new(0)).unwrap().tiles;
    assert!(tiles.to_ascii().split_whitespace().eq(board.split_whitespace()));
    assert_eq!(InlineGrid::from_text(&options.values()[0]), Ok(tiles));
    for (board, cause) in [
        ("2 3", "row 1, column 2: expected a dot, or a power of two"),
        ("4096 .", "from 2 to 2048"),
        ("22\n44", "the board is 2x2, not 4x4"),
    ] {
        let error = options.set("board", board).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn making_2048_wins() {
    let mut game = game("1024 1024");
    assert_eq!(game.status(), Status::Playing);
    game.play(&Dir::Left).unwrap();
    assert_eq!((game.status(), game.model().score), (Status::Won(0), 2048));
}

#[test]
fn conforms() {
    conformance::check::<Twenty48>(&Options::default(), 2000).unwrap();
}
