use crate::Folder;

#[test]
fn with_no_display_and_no_terminal_play_says_so() {
    for line in ["", "play 2048", "play match3 --terminal"] {
        Folder::default().run(line).fails(2, &["terminal"]);
    }
}

#[test]
fn a_bad_setup_is_refused_before_anything_opens() {
    Folder::default().run("play match3 --set width=0").fails(2, &["0"]);
    Folder::default().run("play 2048 --continue").fails(2, &["no unfinished game"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_mistake_in_the_key_file_names_its_line() {
    let cases = [
        ("undo = \"b\"\nrdo = \"c\"", ["line 2", "did you mean \"redo\""]),
        ("\n[chess]\nflip = [\"ctrl+f\"]", ["line 3", "no key"]),
        ("[ches]", ["line 1", "unknown game"]),
        ("undo = 5", ["line 1", "in quotes"]),
        ("format_version = 2", ["line 1", "version"]),
    ];
    for (text, mentions) in cases {
        let folder = Folder::default();
        folder.write("gridgame/keys.toml", text);
        folder.run("play 2048").fails(2, &mentions).fails(2, &["keys.toml"]);
    }
}
