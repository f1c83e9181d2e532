use std::collections::BTreeSet;

use gridgame::prelude::*;
use gridgame::topology::{Diagonals, SquareMap, Wrap};
use gridgame::{Moment, conformance};

use crate::rules::{Input, Life, Options};
use crate::{answers, data, whole_sets};

fn options(text: &str, size: i32) -> Result<Options, Invalid> {
    let mut options = Options { size, ..Options::default() };
    for setting in
        Life::read_levels(LevelFile { name: "a.rle", text }).unwrap().remove(0).settings?
    {
        options.set(&setting.key, &setting.value)?;
    }
    Ok(options)
}

fn living(life: &Life) -> BTreeSet<Pos> {
    life.cells.find(true).collect()
}

#[test]
fn a_soup_on_a_torus_follows_the_rule_cell_by_cell() {
    for (rule, born, size) in [("B3/S23", &[3][..], 32), ("23/36", &[3, 6], 96)] {
        let options =
            Options { wrap: true, ..options(&format!("x=0,y=0,rule={rule}\n!"), size).unwrap() };
        let (mut game, mut rng) = (Controller::<Life>::new(&options, 0).unwrap(), Rng::new(8));
        let torus =
            SquareMap::new(Size::new(size, size), Diagonals::Always).wrapped(Wrap::Both).unwrap();
        let mut expected =
            Grid::from_fn(torus.size(), |pos| pos.x.min(pos.y) < 20 && rng.chance(1, 3));
        expected.find(true).for_each(|pos| game.play(&Input::Flip(pos)).unwrap());
        for _ in 0..80 {
            game.play(&Input::Step).unwrap();
            expected = Grid::from_fn(torus.size(), |pos| {
                let count = torus.neighbors(pos).filter(|&near| expected[near]).count();
                if expected[pos] { count == 2 || count == 3 } else { born.contains(&count) }
            });
            assert!(game.model().cells.values().eq(expected.values()));
            assert_eq!(game.model().score(), expected.find(true).count() as i64);
        }
    }
}

#[test]
fn life_conforms_and_stops_at_an_edge_that_does_not_wrap() {
    conformance::check::<Life>(&Options { size: 128, ..Options::default() }, 100).unwrap();
    let mut game = Controller::<Life>::new(&options("bo$2bo$3o!", 32).unwrap(), 0).unwrap();
    assert!((0..100).any(|_| game.play(&Input::Step).is_err()));
    assert_eq!((game.status(), game.model().score()), (Status::Draw, 5));
}

#[test]
fn the_history_of_a_huge_board_grows_with_its_changes_and_keeps_its_budget() {
    let recorded = |budget| {
        let mut timeline = Timeline::new(Controller::<Life>::new(&Options::default(), 0).unwrap())
            .with_budget(budget);
        (0..1000).for_each(|_| timeline.play(Input::Step).unwrap());
        timeline
    };
    let (mut roomy, mut tight) = (recorded(usize::MAX), recorded(660_000));
    assert!((660_000..1_000_000).contains(&roomy.bytes()), "{}", roomy.bytes());
    for turn in [700, 699, 3, 1000] {
        for timeline in [&mut roomy, &mut tight] {
            timeline.seek(Moment::after(turn));
            assert_eq!(timeline.controller().checksum(), timeline.checksums()[turn as usize]);
        }
        assert!(tight.bytes() <= 660_000, "{}", tight.bytes());
    }
}

#[test]
fn a_pattern_reads_the_same_however_it_is_saved() {
    let read = |text: &str| {
        let options = options(text, 64)?;
        Ok::<_, Invalid>((options.rule.to_text(), options.pattern.runs))
    };
    let clean = read("x = 12, y = 3, rule = B36/S23\n12o2$bo!").unwrap();
    assert_eq!(clean, ("B36/S23".into(), vec![(Pos::ZERO, 12), (Pos::new(1, 2), 1)]));
    for text in [
        "A title\r\n#C x = 1\r\n\r\nX=12,Y=3,RULE=s23/b36\r\n1\r\n2O2$\r\n#C remark\r\nBO! thanks",
        "#r 23/36\nx = 12, y = 3\n12A 2$ .A !",
    ] {
        assert_eq!(read(text).unwrap(), clean);
    }
    let error = |text| read(text).unwrap_err().to_string();
    assert_eq!(error("x = 1, y = 1\n\n2o?!"), "line 3: expected b, o, $ or !, found '?'");
    assert_eq!(error("x = 1, y = 1\n2o$"), "the pattern has no closing !");
    assert!(error("99999999999999o!").contains("at most 16384 cells"));
    assert!(error("x = 1, y = 1, rule = WireWorld\no!").contains("a rule such as B3/S23"));
    assert!(error("x = 1, y = 1, rule = B03/S23\no!").contains("B0"));
    assert!(Controller::<Life>::new(&options("65o!", 64).unwrap(), 0).is_err());
}

#[test]
#[ignore = "needs third-party data"]
fn every_pattern_has_its_published_population_and_displacement() {
    for row in answers("life") {
        let [start, generations, population] =
            [2, 3, 4].map(|column| row[column].parse::<i64>().unwrap());
        if generations > 2000 && !whole_sets() {
            continue;
        }
        // Gliders fly a quarter of a cell each generation.
        let size = (generations as i32 / 2 + 256) / 32 * 32;
        let options = options(&data(&format!("life/{}", row[0])), size).unwrap();
        let mut game = Controller::<Life>::new(&options, 0).unwrap();
        let first = game.model().clone();
        (0..generations).for_each(|_| game.play(&Input::Step).unwrap());
        assert_eq!(
            (&first.rule.to_text(), first.score(), game.model().score()),
            (&row[1], start, population)
        );
        if let (Ok(x), Ok(y)) = (row[5].parse(), row[6].parse()) {
            assert_eq!(
                living(game.model()),
                living(&first).iter().map(|&pos| pos + (x, y)).collect()
            );
        }
    }
}
