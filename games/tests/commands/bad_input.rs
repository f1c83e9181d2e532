use crate::Folder;

#[test]
fn unknown_names_are_errors_that_list_the_known_ones() {
    let folder = Folder::default();
    folder.run("run macth3").fails(2, &["unknown game", "did you mean \"match3\"", "2048"]);
    folder.run("run match3 --set colour=4").fails(2, &["colour", "width", "target"]);
    folder.run("run match3 --bot clever").fails(2, &["clever", "random", "mcts"]);
    folder.run("run chess --bot 2=random").fails(2, &["unknown seat", "White"]);
    folder.run("run 2048 --bot random --bot mcts").fails(2, &["more bots"]);
    folder.run("run match3 --index 0").fails(2, &["no level 0", "1 to 5"]);
    folder.run("run 2048 --index 1").fails(2, &["no levels"]);
}

#[test]
fn a_refused_input_names_its_line_and_turn_and_keeps_what_went_before() {
    let folder = Folder::default();
    let outcome =
        folder.feed("run tictactoe --inputs - --json --record game.jsonl", "1,1\n\n1,1\n0,0\n");
    let outcome = outcome.fails(1, &["line 3", "turn 2", "taken"]);
    assert_eq!(outcome.json()[0]["turn"], 1);
    folder.run("verify game.jsonl").succeeds();
    folder.feed("run 2048 --inputs -", "sideways").fails(1, &["line 1", "sideways"]);
}

#[test]
fn a_damaged_level_names_its_file_and_line() {
    let folder = Folder::default();
    folder.write("typo.toml", "moves = 3\ntraget = 5\n");
    folder.run("run match3 --level typo.toml").fails(2, &["typo.toml", "line 2", "\"target\""]);
    folder.write("cut.json", "{\n\"moves\": ");
    folder.run("run match3 --level cut.json").fails(2, &["cut.json", "line 2"]);
    folder.run("run match3 --level absent.json").fails(2, &["absent.json"]);
    folder.run("run match3 --set width=2000000000").fails(2, &["2000000000"]);
}

#[test]
fn a_file_past_its_limit_is_refused_unread() {
    let folder = Folder::default();
    std::fs::File::create(folder.path().join("huge.json")).unwrap().set_len(300 << 20).unwrap();
    folder.run("run match3 --level huge.json").fails(2, &["limit of 32 MiB"]);
    folder.run("verify huge.json").fails(2, &["limit of"]);
    folder.run("run 2048 --inputs huge.json").fails(2, &["line 1", "limit of 4 MiB"]);
}

#[test]
fn a_file_cannot_send_commands_to_the_terminal() {
    let folder = Folder::default();
    folder.write(
        "a.xsb",
        "Title: \u{1b}]0;owned\u{7}\u{9b}2J\n####\n#$.#\n####\n\n#####\n#@$.#\n#####\n",
    );
    let outcome = folder.run("run sokoban --level a.xsb").fails(2, &["a.xsb"]);
    assert!(!outcome.err.contains(|letter: char| letter.is_control() && letter != '\n'));
}

#[test]
fn an_empty_level_is_not_taken_for_the_defaults() {
    let folder = Folder::default();
    folder.write("empty.toml", "\n");
    folder.run("run match3 --level empty.toml").fails(2, &["empty.toml", "is empty"]);
}
