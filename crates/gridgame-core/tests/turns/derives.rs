use gridgame_core::prelude::*;
use gridgame_core::{Checksum, Moment};

#[derive(Text, PartialEq, Debug)]
enum Order {
    #[text("")]
    Place(Pos),
    Push {
        from: Pos,
        toward: Dir,
    },
    GiveUp,
    Route(Vec<Pos>),
    #[text("k")]
    BlackKing,
    #[text("K")]
    WhiteKing,
}

#[derive(Text, PartialEq, Debug)]
struct Bid<T>(T, Option<u8>);

fn reads_back<T: Text + PartialEq + std::fmt::Debug>(value: T, text: &str) {
    assert_eq!(value.to_text(), text);
    assert_eq!(T::from_text(text), Ok(value));
}

#[test]
fn text_forms_read_back() {
    let cell = Pos::new(3, -4);
    reads_back(Order::Place(cell), "3,-4");
    reads_back(Order::Push { from: cell, toward: Dir::Left }, "push 3,-4 left");
    reads_back(Order::GiveUp, "give-up");
    reads_back(Order::Route(vec![cell, Pos::ZERO]), "route 3,-4 0,0");
    reads_back(Order::Route(vec![]), "route");
    reads_back(Order::BlackKing, "k");
    reads_back(Order::WhiteKing, "K");
    reads_back(Bid(true, None), "on .");
    reads_back((cell, cell), "3,-4 3,-4");
    reads_back(Checksum(0xab), "00000000000000ab");
    reads_back(Moment::after(5), "5");
    reads_back(Moment { turns: 4, ticks: 3 }, "5.3");
}

#[test]
fn case_and_spacing_do_not_matter() {
    let push = Order::Push { from: Pos::new(3, 4), toward: Dir::Up };
    assert_eq!(Order::from_text("PUSH  3 , 4\tUp"), Ok(push));
}

#[test]
fn a_malformed_text_says_what_was_expected() {
    let error = |text| Order::from_text(text).unwrap_err().to_string();
    let forms = "<place>, push ..., give-up, route ..., k or K";
    assert_eq!(error("jump"), format!(r#"expected {forms}, found "jump""#));
    assert_eq!(error("push 1,1"), r#"expected up, down, left or right, found """#);
    assert_eq!(error("give-up now"), r#"expected nothing more, found "now""#);
    assert!(error("push 2147483647,0 up").starts_with("expected a cell"));
    assert!(error(&"é".repeat(10_000)).len() < 200);
    assert!(["0.1", "-1", "1.2.3", ""].iter().all(|text| Moment::from_text(text).is_err()));
}

#[derive(Setup, PartialEq, Debug)]
struct Options {
    /// Cells in
    /// a row.
    #[setup(default = 7, range = 3..=64)]
    width: i32,
    #[setup(default = "1,2")]
    start: Pos,
    r#loop: bool,
    board: Option<Grid<u8>>,
}

#[test]
fn a_setup_has_a_key_for_each_field() {
    let names: Vec<_> = Options::KEYS.iter().map(|key| key.name).collect();
    assert_eq!(names, ["width", "start", "loop", "board"]);
    assert_eq!(Options::KEYS[0].help, "Cells in a row.");
    assert_eq!(Options::default().values(), ["7", "1,2", "off", "."]);

    let (mut options, values) = (Options::default(), ["64", "0,0", "on", "12\n34"]);
    names.iter().zip(values).for_each(|(key, value)| options.set(key, value).unwrap());
    assert_eq!(options.values(), values);
}

#[test]
fn a_bad_setting_changes_nothing() {
    let mut options = Options::default();
    for (key, value) in [("width", "2"), ("width", "1e9"), ("depth", "3"), ("board", "12\n3")] {
        assert!(options.set(key, value).is_err(), "{key}={value}");
    }
    assert_eq!(options, Options::default());
}
