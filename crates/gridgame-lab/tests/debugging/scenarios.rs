use std::fs;

use gridgame_lab::{Error, Fault, Scenario, assert_verifies, catch};
use tempfile::TempDir;

use crate::{RULES, assert_says};

pub const SAMPLE: &str = "\
# A press flips a cross.
game: lamps
seed: 3
board:
    #..
    ...
inputs:
    1,0
    # The same lamp twice.
    2,1
    2,1
refused: 5,5
expect:
    . # #
    ? # .
expect count: 3
expect status: playing
";

fn verify(text: &str) -> Result<u32, Error> {
    Ok(Scenario::parse(text, "s")?.verify(&[RULES])?.now().turns)
}

#[test]
fn a_scenario_passes_as_people_type_it() {
    let loose = SAMPLE.replace("    ", "\t").replace("game: lamps", "Game :  LAMPS  \n");
    for text in [SAMPLE, &SAMPLE.replace('\n', "\r\n"), &loose, &SAMPLE.replace("game: lamps", "")]
    {
        assert_eq!(verify(text), Ok(3));
    }
}

#[test]
fn a_wrong_board_is_drawn_beside_the_real_one() {
    let error = verify(&SAMPLE.replace("? # .", "? # #")).unwrap_err();
    let expected = "\
s: line 13: after turn 3: lit at 2,1 is ., not # as expected
expected       found
   0  1  2        0  1  2
0  .  #  #     0  .  #  #
1  ?  # [#]    1  .  # [.]";
    assert_eq!((error.fault, error.message.as_str()), (Fault::Wrong, expected));
}

#[test]
fn each_mistake_names_its_line_and_cause() {
    use Fault::{Unusable, Wrong};
    for (old, new, fault, cause) in [
        ("count: 3", "count: 4", Wrong, "line 16: after turn 3: count is 3, not 4"),
        ("    ? # .\n", "", Wrong, "lit is 3x2, not 3x1"),
        ("5,5", "0,0", Wrong, "line 12: turn 4: \"0,0\" is accepted"),
        ("    1,0", "    7,0", Wrong, "line 8: turn 1: \"7,0\" is refused"),
        ("    1,0", "    one", Unusable, "line 8"),
        ("? # .", "? #", Unusable, "row 2 has 2 cells"),
        ("count", "cuont", Unusable, "did you mean \"count\""),
        ("inputs", "input", Unusable, "line 7: unknown key \"input\" (did you mean \"inputs\"?)"),
        ("lamps", "lumps", Unusable, "line 2: unknown game"),
        ("seed: 3", "seed: x", Unusable, "line 3: seed"),
        ("seed: 3", "seed: 3\nseed: 4", Unusable, "line 4: seed is given twice"),
        ("seed: 3", "format: 2", Unusable, "format 2"),
        ("seed: 3", "index: 1", Unusable, "no levels"),
        ("expect status", "bug", Unusable, "line 17: bug must come first"),
        ("    #..\n    ...", "#..\n#..", Unusable, "line 4: board has no value"),
        ("    ...", "...", Unusable, "line 6: expected KEY: VALUE"),
        ("    ...", "    .x.", Unusable, "board: row 2, column 2"),
        (&SAMPLE[SAMPLE.find("refused").unwrap()..], "", Unusable, "checks nothing"),
    ] {
        let error = verify(&SAMPLE.replace(old, new)).expect_err(new);
        assert_eq!(error.fault, fault, "{error}");
        assert_says(error, &["s: ", cause]);
    }
}

#[test]
fn a_test_runs_a_folder_and_reports_every_failure() {
    let folder = TempDir::new().unwrap();
    let run = || catch(|| assert_verifies(&[RULES], folder.path()));
    assert_says(run().unwrap_err(), &["no .jsonl or .scenario file"]);
    fs::write(folder.path().join("good.scenario"), SAMPLE).unwrap();
    assert_eq!(run(), Ok(1));
    fs::write(folder.path().join("bad.SCENARIO"), SAMPLE.replace("playing", "won")).unwrap();
    assert_says(run().unwrap_err(), &["1 of 2", "bad.SCENARIO", "status is playing"]);
}
