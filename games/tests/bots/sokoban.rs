//! Sokoban's rules, inputs and solver.

use std::collections::{HashSet, VecDeque};

use gridgame::conformance;
use gridgame::prelude::*;
use gridgame_bots::{BotError, Limits, Solution, hint, solve};
use gridgame_games::sokoban::{Options, Plan, Sokoban};

use crate::sokoban_files::read;
use crate::{play, refusal};

pub fn start(level: &str) -> Controller<Sokoban> {
    Controller::new(&Options { level: Plan::from_text(level).unwrap() }, 0).unwrap()
}

/// The solver's count of pushes, after checking that its steps win with that many.
pub fn least_pushes(start: &Controller<Sokoban>) -> Result<u32, &'static str> {
    let solution = solve(start, Limits::default(), |_| {}).unwrap().solution;
    let Solution::Solved { cost, inputs } = solution else { return Err(solution.name()) };
    let mut game = start.clone();
    inputs.iter().for_each(|step| game.play(step).unwrap());
    assert_eq!((game.status(), game.model().pushes), (Status::Won(0), cost));
    Ok(cost)
}

fn rows(game: &Controller<Sokoban>) -> String {
    game.model().board.to_ascii().replace('\n', "|")
}

fn steps(line: &str) -> Result<String, String> {
    let steps = Sokoban::read_inputs(line).map_err(|error| error.to_string())?;
    Ok(steps.iter().map(|step| step.to_text().remove(0)).collect())
}

#[test]
fn a_box_is_pushed_and_goals_stay_where_they_are() {
    let mut game = start("#+$-.*-#|#--$---#");
    play(&mut game, "RR");
    assert_eq!(rows(&game), "#.-@**-#|#--$---#");
    assert_eq!((game.model().moves, game.model().pushes, game.model().score()), (2, 2, 2));
    assert_eq!(refusal(&game, "right"), "the box is blocked");
    assert_eq!(refusal(&game, "down"), "the box is blocked");
    assert_eq!(refusal(&game, "up"), "a wall is in the way");
    play(&mut game, "l");
    assert_eq!(rows(&game), "#.@-**-#|#--$---#");
}

#[test]
fn the_game_ends_when_every_box_is_home_or_the_player_is_shut_in() {
    let mut game = start("#@$.#");
    play(&mut game, "right");
    assert_eq!(game.status(), Status::Won(0));
    assert_eq!(least_pushes(&start("#@*#")), Ok(0));
    assert_eq!(start("#@#$.#").status(), Status::Lost);
}

#[test]
fn a_line_may_hold_words_or_a_lurd_string() {
    let lines =
        [("LEFT", "l"), ("up down", "ud"), ("dlUrrR", "dlurrr"), ("3r2(d2L) u", "rrrdlldllu")];
    for (line, expected) in lines {
        assert_eq!(steps(line).as_deref(), Ok(expected));
    }
    let faults = [
        ("rrx", "LURD"),
        ("lefty", "LURD"),
        ("2(r", "never closed"),
        ("r)", "out of place"),
        ("r3", "to repeat"),
        ("0r", "is 0"),
        ("999(999(999(999r)))", "longer than"),
        ("99999999999999999999999r", "longer than"),
    ];
    for (line, cause) in faults {
        assert!(steps(line).unwrap_err().contains(cause), "{line}");
    }
}

#[test]
fn the_shipped_levels_conform_and_can_be_won_by_following_hints() {
    let levels = read(Sokoban::LEVELS[0].text);
    assert_eq!(levels.len(), 12);
    for (name, level) in levels {
        let level = level.unwrap();
        conformance::check::<Sokoban>(&Options { level: Plan::from_text(&level).unwrap() }, 100)
            .unwrap();
        let mut game = start(&level);
        let least = least_pushes(&game).unwrap();
        while game.status() == Status::Playing && game.model().moves < 500 {
            game.play(&hint(game.model(), 0).unwrap()).unwrap();
        }
        assert_eq!((game.status(), game.model().pushes), (Status::Won(0), least), "{name}");
    }
}

#[test]
fn a_click_walks_to_a_cell_and_pushes_only_a_box_that_is_next_to_the_player() {
    let steps = |level, x, y| {
        let mut ui = Ui::default();
        let first = start(level).model().gesture(Gesture::Click(Pos::new(x, y)), &mut ui);
        first.iter().map(Text::to_text).chain(ui.take_sequel()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(steps("@$.#-|---#-", 2, 0), "down right right up");
    assert_eq!(steps("@$.#-|---#-", 1, 0), "right");
    assert_eq!(steps("@$.#-|---#-", 4, 0), "");
    assert_eq!(steps("@--$.", 3, 0), "right right");
}

#[test]
fn a_hint_tells_of_a_dead_end() {
    let mut game = start("######|#.$@-#|#----#|######");
    play(&mut game, "dl");
    assert!(hint(game.model(), 0).is_ok());
    play(&mut game, "luRR");
    assert_eq!(hint(game.model(), 0), Err(BotError::DeadEnd));
}

/// Breadth-first search by pushes, which knows nothing but the rules.
fn least_pushes_by_brute_force(start: &Controller<Sokoban>) -> Result<u32, &'static str> {
    let (mut queue, mut seen) = (VecDeque::from([start.clone()]), HashSet::new());
    while let Some(game) = queue.pop_front() {
        if game.status() == Status::Won(0) {
            return Ok(game.model().pushes);
        }
        if !seen.insert(gridgame::Checksum::of_position(game.model())) {
            continue;
        }
        for dir in Dir::ALL {
            let mut next = game.clone();
            match next.play(&dir) {
                Ok(()) if next.model().pushes > game.model().pushes => queue.push_back(next),
                Ok(()) => queue.push_front(next),
                Err(_) => {}
            }
        }
    }
    Err("unsolvable")
}

/// A cramped level, with its boxes away from the edge so that many such can be won.
fn random_level(rng: &mut Rng) -> String {
    let (size, boxes) = (Size::new(rng.range(4..=6), rng.range(4..=5)), rng.range(2..=4));
    let mut level = Grid::new(size, '-');
    let mut cells: Vec<_> = size.cells().collect();
    rng.shuffle(&mut cells);
    cells.sort_by_key(|&pos| size.neighbors(pos).count() < 4);
    cells[..boxes].iter().for_each(|&pos| level[pos] = '$');
    rng.shuffle(&mut cells[boxes..]);
    level[cells[boxes]] = '@';
    let floor = cells.len() - rng.range(1..=4_usize);
    cells.drain(floor..).for_each(|pos| level[pos] = '#');
    rng.shuffle(&mut cells);
    for &pos in &cells[..boxes] {
        level[pos] = ['.', '*', '+']["-$@".find(level[pos]).unwrap()];
    }
    level.to_ascii()
}

#[test]
fn bounds_dead_ends_and_corrals_never_change_the_answer() {
    let (mut rng, mut solvable) = (Rng::new(3), 0);
    let count = if crate::is_full_run() { 2000 } else { 300 };
    for _ in 0..count {
        let level = random_level(&mut rng);
        let expected = least_pushes_by_brute_force(&start(&level));
        assert_eq!(least_pushes(&start(&level)), expected, "\n{level}");
        solvable += u32::from(expected.is_ok());
    }
    assert!(solvable > count / 8, "{solvable}");
}

#[test]
fn a_level_with_too_many_goals_to_match_is_solved() {
    assert_eq!(least_pushes(&start("@59-|60$|60.")), Ok(60));
}
