use gridgame::prelude::*;
use gridgame_bots::Bot;
use gridgame_games::match3::{Gem, Match3, Options};
use gridgame_lab::{Levels, Rules};

const RULES: Rules = Rules::of::<Match3>();

fn shipped_levels() -> Vec<Options> {
    let levels = Levels::built_in(&RULES).0;
    levels.iter().map(|level| level.start(0).unwrap().setup::<Match3>().unwrap()).collect()
}

/// The share of games that a bot wins, in percent.
fn win_rate(options: &Options, bot: &str) -> usize {
    let wins = |&seed: &u64| {
        let mut game = Controller::<Match3>::new(options, seed).unwrap();
        let mut bot = Bot::new(bot.parse().unwrap(), seed);
        while game.status() == Status::Playing {
            game.play(&bot.choose(game.model()).unwrap()).unwrap();
        }
        game.status() == Status::Won(0)
    };
    (0..100).filter(wins).count()
}

#[test]
fn the_five_levels_can_be_won_and_grow_harder() {
    let rates: Vec<_> = shipped_levels().iter().map(|level| win_rate(level, "greedy:60")).collect();
    assert_eq!(rates.len(), 5);
    assert!(rates[0] >= 95 && rates[4] >= 10 && rates.is_sorted_by(|a, b| a > b), "{rates:?}");
}

#[test]
fn the_default_game_rewards_thought() {
    let [random, greedy] = ["random", "greedy:60"].map(|bot| win_rate(&Options::default(), bot));
    assert!(random < 35 && greedy > 60, "random {random}%, greedy {greedy}%");
}

/// Starts a game on a level file.
fn open(name: &str, text: &str) -> Result<Match3, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    let start = Levels::read(&RULES, &path).and_then(|levels| levels.0[0].start(0));
    let options = start.and_then(|start| start.setup::<Match3>()).map_err(|e| e.to_string())?;
    Match3::new(&options, &mut Rng::new(0)).map_err(|error| error.to_string())
}

#[test]
fn a_level_gives_board_moves_target_and_gem_value() {
    let toml = "moves = 3\r\ntarget = 70\r\ngem_value = 7\r\nboard = '''\r\naab.\r\nbba.'''";
    let json = r#"{"moves": 3, "target": 70, "gem_value": 7, "board": ["AAB.", "BBA."]}"#;
    for model in [open("level.toml", toml).unwrap(), open("level.json", json).unwrap()] {
        assert_eq!((model.moves_left, model.target, model.gem_value), (3, 70, 7));
        let gems = model.gems.to_ascii();
        assert_eq!((&gems[..3], &gems[5..8]), ("AAB", "BBA"));
        assert_eq!(model.gems.find(Gem::Hole).count(), 0);
    }
}

#[test]
fn a_bad_level_says_what_is_wrong() {
    let too_wide = format!("board = '{}'", ".".repeat(65));
    for (text, cause) in [
        ("width = 2\nheight = 2", "no board like this has a move"),
        ("width = 1\nheight = 3", "no board like this has a move"),
        ("board = ['ABC', 'DEA']", "no board like this has a move"),
        ("colors = 1", "colors: expected a number from 3 to 8"),
        ("moves = 5\nwidth = 4000000000", "line 2: width: expected a number from 1 to 64"),
        ("moves = 0", "moves: expected a number from 1"),
        ("board = ['AAA.', '....']", "starts with a match at 0,0"),
        ("board = ['AAB.', '...']", "row 2 has 3 cells, not 4"),
        ("board = ['AAB.', '..?.']", "row 2, column 3"),
        ("board = ['AAH.', '....']", "more kinds of gem than colors"),
        ("width = 5\nboard = ['AAB.', '....']", "width is not the board's"),
        (&too_wide, "at most 64 cells a side"),
    ] {
        let error = open("level.toml", text).err().expect(text);
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_setup_made_in_code_is_checked_before_anything_is_allocated() {
    let sized = |width, height| Options { width, height, ..Options::default() };
    let colored = |colors| Options { colors, ..Options::default() };
    let huge = [sized(16_000, 16_000), sized(i32::MAX, 7), sized(-1, 7), sized(7, 0)];
    for options in huge.into_iter().chain([0, 1, 9].map(colored)) {
        let refuse = || assert!(Match3::new(&options, &mut Rng::new(0)).is_err());
        assert!(allocation_counter::measure(refuse).bytes_total < 500);
    }
}
