use std::fs::File;
use std::io::BufReader;

use crate::Folder;

/// The red, green and blue of each pixel of the picture that these arguments give.
fn png(folder: &Folder, arguments: &str) -> Vec<u8> {
    folder.run(&format!("render game.jsonl --out a.png --size 240x160 {arguments}")).succeeds();
    let file = BufReader::new(File::open(folder.path().join("a.png")).unwrap());
    let mut pixels = vec![0; 240 * 160 * 3];
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut pixels).unwrap();
    pixels
}

/// How many frames the animation has, its seconds, and what it shows at its end.
fn gif(folder: &Folder, arguments: &str) -> (u32, f32, Vec<u8>) {
    folder.run(&format!("render game.jsonl --out a.gif --size 240x160 {arguments}")).succeeds();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(File::open(folder.path().join("a.gif")).unwrap()).unwrap();
    let (mut frames, mut seconds, mut screen) = (0, 0.0, vec![[0; 3]; 240 * 160]);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        (frames, seconds) = (frames + 1, seconds + f32::from(frame.delay) / 100.0);
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (place, &[red, green, blue, alpha]) in frame.buffer.as_chunks().0.iter().enumerate() {
            if alpha > 0 {
                screen[(top + place / width) * 240 + left + place % width] = [red, green, blue];
            }
        }
    }
    (frames, seconds, screen.concat())
}

fn recorded(game: &str, turns: u32) -> Folder {
    let folder = Folder::default();
    folder.run(&format!("run {game} --bot random --turns {turns} --record game.jsonl")).succeeds();
    folder
}

fn distance(a: &[u8], b: &[u8]) -> f32 {
    a.iter().zip(b).map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>() / a.len() as f32
}

#[test]
fn every_game_has_a_picture() {
    for line in Folder::default().run("list").out.lines() {
        let pixels = png(&recorded(line.split_whitespace().next().unwrap(), 5), "--bare");
        let colors = std::collections::HashSet::<_>::from_iter(pixels.chunks(3));
        assert!(colors.len() > 8, "{line}");
    }
}

#[test]
fn the_moment_and_the_layer_are_those_asked_for() {
    let folder = recorded("match3", 3);
    let picture = |arguments: &str| png(&folder, &format!("--bare {arguments}"));
    assert!(picture("") == picture("--at 3"));
    for arguments in ["--at 0", "--at 3.1", "--layer swaps_right"] {
        assert!(picture("") != picture(arguments), "{arguments}");
    }
}

#[test]
fn a_seat_sees_no_secrets() {
    let [a, b] = ["place 11,0 right", "place 12,3 down"].map(|order| {
        let folder = Folder::default();
        let inputs = format!("scatter\n{order}");
        folder.feed("run battleship --inputs - --record game.jsonl", &inputs).succeeds();
        ["--seat 0", "--seat 1", ""].map(|seat| png(&folder, seat))
    });
    assert_eq!([0, 1, 2].map(|seat| a[seat] == b[seat]), [true, false, false]);
}

#[test]
fn an_animation_ends_on_the_last_picture_in_the_time_allowed() {
    for (game, turns) in [("2048", 4), ("2048", 100), ("platformer", 60)] {
        let folder = recorded(game, turns);
        let (frames, seconds, last) = gif(&folder, "--seconds 2");
        assert!(frames > 10 && (2.0..5.0).contains(&seconds), "{game}: {frames}, {seconds}");
        assert!(distance(&last, &png(&folder, "")) < 1.0, "{game}");
    }
}

#[test]
fn an_animation_can_step_backward() {
    let folder = recorded("match3", 2);
    let (frames, _, last) = gif(&folder, "--from 2 --at 1");
    assert!(frames > 4 && distance(&last, &png(&folder, "--at 1")) < 1.0, "{frames}");
}

#[test]
fn a_bad_call_writes_nothing() {
    let folder = recorded("2048", 3);
    for (arguments, cause) in [
        ("a.jpg", ".png or .gif"),
        ("a.png --layer fog", "known: tiles"),
        ("a.png --at 4", "only as far as"),
        ("a.png --from 1", "--from"),
        ("a.png --size 99999x9", "4096"),
        ("a.png --seat 1", "1 seat"),
        ("nowhere/a.png", "cannot write"),
    ] {
        folder.run(&format!("render game.jsonl --out {arguments}")).fails(2, &[cause]);
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}
