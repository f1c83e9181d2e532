use gridgame::prelude::*;
use gridgame::{Log, Silent, conformance};
use gridgame_games::match3::{Event, Gem, Match3, Options, Phase};

use crate::match3_reference::Reference;

pub fn reference(model: &Match3, colors: u8) -> Reference {
    let (Size { width, height }, colors) = (model.gems.size(), colors.into());
    let gems = model.gems.values().map(|&gem| gem as u8).collect();
    Reference { width: width as usize, height: height as usize, colors, gems, cleared: 0 }
}

fn endless(width: i32, height: i32, colors: u8) -> Options {
    Options { width, height, colors, moves: 1000, target: i64::MAX, ..Options::default() }
}

/// A game on the drawn board, whose dots are gems that match nothing. It may start with matches.
fn drawn(drawing: &str) -> Match3 {
    let drawing = Grid::<Gem>::from_ascii(&drawing.replace(' ', "\n")).unwrap();
    let size = drawing.size();
    let mut model = Match3::new(&endless(size.width, size.height, 8), &mut Rng::new(0)).unwrap();
    let filler = |pos: Pos| [Gem::E, Gem::F, Gem::G, Gem::H][((pos.x + 2 * pos.y) % 4) as usize];
    let gem = |pos| if drawing[pos] == Gem::Hole { filler(pos) } else { drawing[pos] };
    model.gems = Grid::from_fn(size, gem);
    model
}

/// Runs phases on a model that no legal game would reach.
struct Bench(Rng);

impl Context<Match3> for Bench {
    fn rng(&mut self) -> &mut Rng {
        &mut self.0
    }

    fn emit(&mut self, _: Event) {}

    fn note(&mut self, _: Pos, _: impl std::fmt::Display) {}

    fn keeps_notes(&self) -> bool {
        false
    }

    fn fail(&mut self, reason: impl std::fmt::Display) {
        panic!("{reason}");
    }
}

fn tick(model: &mut Match3, phase: Phase) -> Option<Phase> {
    model.tick(phase, &mut Bench(Rng::new(0)))
}

#[test]
fn every_shape_clears_whole() {
    for (drawing, groups) in [
        ("AAAAA. ......", "111110 000000"),
        ("AAAAAA ......", "111111 000000"),
        ("A... A... AAA.", "1000 1000 1110"),
        ("AAA. .A.. .A..", "1110 0100 0100"),
        (".A.. AAA. .A..", "0100 1110 0100"),
        ("AA.. AAA. ....", "1100 1110 0000"),
        ("AAA. BBB. ..AA", "1110 2220 0000"),
        ("AAA. A... ..AA", "1110 0000 0000"),
        ("......AAA. .......BB. .......BB.", "0000001110 0000000220 0000000220"),
    ] {
        let mut model = drawn(drawing);
        let clear = tick(&mut model, Phase::Match { round: 1 }).unwrap();
        assert_eq!(model.matches.to_ascii().replace('\n', " "), groups);
        let matched = model.matches.map(|&id| id != 0);
        tick(&mut model, clear);
        assert_eq!(model.gems.map(|&gem| gem == Gem::Hole), matched, "{drawing}");
        assert_eq!(model.score, 10 * matched.find(true).count() as i64);
    }
}

#[test]
fn a_line_that_exists_only_while_gems_fall_does_not_score() {
    let mut model = drawn(".B. BAB .A. .A.");
    let mut phase = Phase::Match { round: 1 };
    let mut second_rows = Vec::new();
    while !matches!(phase, Phase::Match { round: 2 }) {
        phase = tick(&mut model, phase).unwrap();
        second_rows.push(model.gems.to_ascii()[4..7].to_owned());
    }
    assert_eq!(second_rows[..3], ["BAB", "B.B", "BBB"]);
    assert_eq!(second_rows.len(), 5, "match, clear, and a tick for each row");
    assert_eq!((model.gems[Pos::new(1, 3)], model.score), (Gem::B, 30));
}

#[test]
fn the_gap_shape_is_a_move_and_other_swaps_are_refused() {
    let mut model = drawn("A.A. .A..");
    tick(&mut model, Phase::FindSwaps);
    let answer = |swap| model.begin(&Text::from_text(swap).unwrap()).err().map(|r| r.to_string());
    assert_eq!([answer("1,0 1,1"), answer("1,1 1,0")], [None, None]);
    assert_eq!(answer("0,0 1,0").unwrap(), "that swap makes no match");
    assert_eq!(answer("0,0 1,1").unwrap(), "only neighbours can swap");
    assert_eq!(answer("1,1 1,1").unwrap(), "only neighbours can swap");
    assert_eq!(answer("3,0 4,0").unwrap(), "that is off the board");
}

#[test]
fn games_of_any_size_equal_the_scanning_reference() {
    let (mut rng, mut buffer, mut shuffles) = (Rng::new(1), Inputs::default(), 0);
    for seed in 0..120 {
        let (width, height) = (rng.range(1..=18), rng.range(4..=11));
        let (width, height) = if seed % 2 == 0 { (width, height) } else { (height, width) };
        let colors = rng.range(4..=8);
        let mut game = Controller::<Match3>::new(&endless(width, height, colors), seed).unwrap();
        for _ in 0..12 {
            let mut plain = reference(game.model(), colors);
            assert!(!plain.matched().contains(&true), "seed {seed}");
            let swaps = plain.swaps();
            assert_eq!(game.legal(&mut buffer), Some(&swaps[..]), "seed {seed}");

            let (swap, mut log) = (*rng.pick(&swaps).expect("a move"), Log::default());
            let score = game.model().score;
            plain.play(swap, &mut game.rng().clone());
            game.play_watched(&swap, &mut log).unwrap();
            assert_eq!(game.model().score - score, plain.cleared * 10);
            let shuffled = log.events.contains(&Event::Shuffled);
            assert_eq!(shuffled, plain.swaps().is_empty());
            assert!(shuffled || reference(game.model(), colors).gems == plain.gems, "seed {seed}");
            shuffles += u32::from(shuffled);
        }
    }
    assert!(shuffles > 20, "{shuffles}");
}

#[test]
fn a_shuffle_keeps_the_gems_if_it_can_and_always_leaves_a_move() {
    let sorted = |model: &Match3| {
        let mut gems = reference(model, 8).gems;
        gems.sort_unstable();
        gems
    };
    for (drawing, keeps) in [("..... ..... .....", true), ("ABCD EFGH", false), ("AAA AAA", false)]
    {
        let mut model = drawn(drawing);
        let before = sorted(&model);
        assert!(tick(&mut model, Phase::Shuffle).is_none());
        let mut plain = reference(&model, 8);
        assert!(!plain.matched().contains(&true) && !plain.swaps().is_empty(), "{drawing}");
        assert_eq!(sorted(&model) == before, keeps, "{drawing}");
    }
}

#[test]
fn the_largest_board_of_fewest_colours_starts_and_ends_its_turns() {
    let mut game = Controller::<Match3>::new(&endless(64, 64, 3), 1).unwrap();
    for _ in 0..2 {
        assert!(!reference(game.model(), 3).matched().contains(&true));
        assert_eq!(crate::play_randomly(&mut game, 1, &mut Inputs::default()), 1);
    }
}

#[test]
fn colours_are_equally_likely_at_the_start_and_in_refills() {
    let mut counts = [[0; 5]; 2];
    for seed in 0..500 {
        let mut game = Controller::<Match3>::new(&endless(7, 7, 5), seed).unwrap();
        for counts in &mut counts {
            game.model().gems.values().for_each(|&gem| counts[gem as usize] += 1);
            crate::play_randomly(&mut game, 30, &mut Inputs::default());
        }
    }
    assert!(counts.as_flattened().iter().all(|n| (4700..5100).contains(n)), "{counts:?}");
}

#[test]
fn a_win_waits_for_the_cascade_and_counts_on_the_last_move() {
    let options = Options { moves: 1, target: 10, ..Options::default() };
    let mut cascades = 0;
    for seed in 0..20 {
        let mut game = Controller::<Match3>::new(&options, seed).unwrap();
        let swap = game.random_input(&mut Rng::new(0), &mut Inputs::default()).unwrap();
        let mut headless = game.clone();
        headless.play(&swap).unwrap();
        game.submit(&swap).unwrap();
        while let Some(phase) = game.phase() {
            cascades += u32::from(matches!(phase, Phase::Clear { round: 2 }));
            assert_eq!(game.status(), Status::Playing);
            game.tick(&mut Silent).unwrap();
        }
        assert_eq!((game.status(), game.model().score), (Status::Won(0), headless.model().score));
    }
    assert!(cascades > 0);
}

#[test]
fn running_out_of_moves_loses() {
    let mut game = Controller::<Match3>::new(&Options { moves: 3, ..endless(7, 7, 5) }, 0).unwrap();
    assert_eq!(crate::play_randomly(&mut game, 10, &mut Inputs::default()), 3);
    assert_eq!(game.status(), Status::Lost);
}

#[test]
fn conforms() {
    for options in [Options::default(), endless(3, 4, 6), endless(10, 9, 4)] {
        conformance::check::<Match3>(&options, 200).unwrap();
    }
}
