//! Collections as people save them.

use gridgame::prelude::*;
use gridgame_games::sokoban::{Plan, Sokoban};

const ONE: &str = "#####\n#@$.#\n#####";
const TWO: &str = "  ####\n###  #\n#.$ @#\n######";
const READ: [&str; 2] = ["#####|#@$.#|#####", "--####|###--#|#.$-@#|######"];

/// Each level's name, and its rows or what is wrong with it.
pub fn read(text: &str) -> Vec<(String, Result<String, String>)> {
    let levels = Sokoban::read_levels(LevelFile { name: "set.sok", text }).unwrap().into_iter();
    let named = levels.map(|level| {
        let plan = level.settings.and_then(|settings| Plan::from_text(&settings[0].value));
        (level.name, plan.map(|plan| plan.to_text()).map_err(|error| error.to_string()))
    });
    named.collect()
}

#[track_caller]
fn assert_reads(layout: &str, names: [&str; 2]) {
    let text = layout.replace("{1}", ONE).replace("{2}", TWO);
    let expected = [0, 1].map(|nth| (names[nth].to_owned(), Ok(READ[nth].to_owned())));
    for ending in ["\n", "\r\n", "\r", "  \n"] {
        assert_eq!(read(&text.replace('\n', ending)), expected, "{text}\nwith {ending:?}");
    }
}

#[test]
fn titles_stand_above_or_below() {
    for layout in [
        "; A\n{1}\n\n; B\n{2}",
        "; My set\n; by me\n\n; A\n\n{1}\n\n; B\n\n{2}\n\n",
        "A\n{1}\nB\n{2}\n",
        "'A'\n\n{1}\n\n\n'B'\n\n{2}\n",
        "Title: A\nAuthor: me\n{1}\n\nTitle: B\nAuthor: me\n{2}",
        "{1}\nA\n\n{2}\nB",
        "{1}\n; A\n\n{2}\n; B\n",
        "Title: My set\n\n{1}\nAuthor: me\nTitle: A\n\n{2}\nAuthor: me\nTITLE: B\n",
        ";1\n{1}\nTitle: A\n\n;2\n{2}\nTitle: B\n",
    ] {
        assert_reads(layout, ["A", "B"]);
    }
    assert_reads("{1}\n\n{2}", ["Level 1", "Level 2"]);
    assert_reads("#1\n{1}\n\n#2\n{2}", ["#1", "#2"]);
}

#[test]
fn comments_rulers_and_saved_solutions_are_passed_over() {
    for layout in [
        "A\n{1}\nSolution\nR\n\nB\n{2}\nSolution\nlL\n",
        "; A\n{1}\n\nSolution (1/1):\nrrUUl\nddR3l\n\n; B\n{2}\n\nSolution: lL",
        "{1}\nTitle: A\nComment:\n#####\n#@$.#\n#####\nComment-End:\n\n{2}\nTitle: B",
        "##########\n\n; A\n{1}\n\n##########\n\n; B\n{2}",
        ":: notes ::\nDate: 2001-02-03\n\nA\n{1}\n\nB\n{2}",
    ] {
        assert_reads(layout, ["A", "B"]);
    }
}

#[test]
fn rows_may_be_spelt_in_many_ways() {
    for text in [
        "--####\n###--#\n#.$-@#\n######",
        "__####__\n###__#\n#.$_@#___\n######",
        "  ####\n###  # ; the door\n#.b p#\t\n######",
        "2-4#|3#2-#|#.$-@#|6#",
        "2-2(2#)|3#2-#|\n#.$-@#|6#|",
    ] {
        assert_eq!(read(text), [("Level 1".into(), Ok(READ[1].into()))], "{text}");
    }
    assert_eq!(read("7#|#@2-$.#|7#")[0].1.as_deref(), Ok("#######|#@--$.#|#######"));
    assert_eq!(read("####\n#@$.##\n###")[0].1.as_deref(), Ok("####--|#@$.##|###---"));
}

#[test]
fn a_broken_level_says_why_and_spoils_no_other() {
    let wide = format!("#@$.{}#", "-".repeat(251));
    for (row, cause) in [
        ("#-$.#", "no player"),
        ("#@$.@#", "2 players"),
        ("#@--#", "no box"),
        ("#@$$.#", "2 boxes but 1 goal"),
        ("#@$..#", "1 box but 2 goals"),
        ("#@$?.#", "row 2"),
        (&wide, "256x3"),
        ("#@$.999(999(999-))#", "longer than"),
    ] {
        let levels = read(&format!("{ONE}\n\n; Bad\n#####\n{row}\n#####\n\n{TWO}"));
        let [(_, first), (name, Err(error)), (_, last)] = &levels[..] else { panic!("{levels:?}") };
        assert_eq!([first, last].map(|level| level.as_deref().unwrap()), READ);
        assert!(name == "Bad" && error.contains(cause) && error.contains("line 6"), "{error}");
    }
    assert!(read("Dear diary,\n").is_empty() && read("").is_empty());
}

#[test]
fn no_jumble_of_these_parts_causes_a_panic() {
    let parts = [
        ONE,
        "#",
        "@",
        "$",
        ".",
        "*",
        "-",
        " ",
        "|",
        "(",
        ")",
        "3",
        "99",
        "\n",
        "\r",
        ";",
        "é",
        "\t",
        "\u{a0}",
        "Title:",
        "\nComment:\n",
        "\nComment-End:\n",
    ];
    let (mut rng, mut playable) = (Rng::new(1), 0);
    for _ in 0..3000 {
        let text: String = (0..rng.range(0..14)).map(|_| *rng.pick(&parts).unwrap()).collect();
        for level in read(&text).into_iter().filter_map(|(_, level)| level.ok()) {
            assert_eq!(crate::sokoban::start(&level).model().moves, 0);
            playable += 1;
        }
    }
    assert!(playable > 50);
}
