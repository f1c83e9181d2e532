use gridgame::prelude::*;
use gridgame::query::{PathFinder, PreparedFinder};

use crate::paths::walked;
use crate::{answers, data, map, scenario, whole_sets};

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@G\nT..\n";

#[test]
fn a_map_reads_the_same_however_it_is_saved() {
    let variants = [
        MAP.replace('\n', "\r\n"),
        MAP.replace('\n', " \n\n"),
        MAP.to_uppercase(),
        ".#.\n#..".into(),
    ];
    for text in variants {
        assert_eq!(map::read(&text).unwrap().to_ascii(), ".#.\n#..");
    }
}

#[test]
fn a_broken_file_is_refused_with_its_place() {
    let error = |from, to| map::read(&MAP.replace(from, to)).unwrap_err().to_string();
    assert_eq!(error("T..", "T."), "line 6: the row has 2 cells, not 3");
    assert_eq!(error("T..", "T?."), "line 6: '?' in column 2 is no terrain");
    assert_eq!(error("T..\n", ""), "the height is 2, but there are 1 rows");
    assert!(error("width 3", "width 99999").contains("1 to 16384 cells a side"));
    let error = |row| {
        scenario::read(&format!("version 1\n{row}"), Size::new(3, 2)).err().unwrap().to_string()
    };
    assert_eq!(error("0 a.map 3 2 0 0 3 1 4"), "line 2: 3,1 is off the 3x2 map");
    assert_eq!(error("0 a.map 9 9 0 0 1 1 4"), "line 2: it is for a 9x9 map, not a 3x2 one");
    assert!(error("0 a.map 3 2 0 0").starts_with("line 2: expected nine columns"));
    assert!(scenario::read("\n", Size::new(3, 2)).is_err());
}

#[test]
#[ignore = "needs third-party data"]
fn every_problem_has_its_published_length() {
    let (mut prepared, mut plain) = (PreparedFinder::default(), PathFinder::default());
    for row in answers("movingai") {
        let walls = map::read(&data(&format!("movingai/{}", row[0]))).unwrap();
        let (board, text) =
            (scenario::octile(walls.size()), data(&format!("movingai/{}.scen", row[0])));
        let problems = scenario::read(&text, walls.size()).unwrap();
        assert_eq!(
            [walls.find(false).count(), problems.len()].map(|count| count.to_string()),
            row[3..5]
        );
        let published = text.lines().filter_map(|line| line.split('\t').nth(8));
        let stride = if whole_sets() { 1 } else { 20 };
        for (index, (it, optimal)) in problems.iter().zip(published).step_by(stride).enumerate() {
            let path = prepared.find(board, &walls, it.start, it.goal).unwrap();
            let error = scenario::length(path.cells) - optimal.trim().parse::<f64>().unwrap();
            assert!(error.abs() < 0.001, "{} from {} to {}: {error}", row[0], it.start, it.goal);
            assert_eq!(
                walked(board, path.cells, |pos| (!walls[pos]).then_some(1)),
                Some(path.cost)
            );
            if index % 20 == 0 {
                assert_eq!(
                    plain.find(board, it.start, it.goal, |pos| !walls[pos]).unwrap().cost,
                    path.cost
                );
            }
        }
    }
}
