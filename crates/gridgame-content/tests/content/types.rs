use gridgame_content::{Content, Files, Load, Name, Types};
use gridgame_core::Checksum;
use gridgame_core::prelude::*;

use crate::{assert_mentions, files};

#[derive(Setup, State, Clone, PartialEq, Debug)]
struct Breed {
    #[setup(default = 1, range = 0..=1000)]
    max_health: i32,
    flies: bool,
    prey: Vec<Name>,
}

fn breeds(named: &[(&str, &str)]) -> Result<Types<Breed>, String> {
    Files::of(&files(named)).types("breeds").map_err(|error| error.to_string())
}

fn fault(name: &str, text: &str) -> String {
    breeds(&[(name, text)]).err().expect("it has a mistake")
}

#[test]
fn values_are_copied_down_and_zero_is_a_value() {
    let toml = "[ghost]\nprototype = 'bat'\nmax_health = 0\nflies = false\nprey = []\n\
                [bat]\nprototype = 'beast'\nflies = true\n\
                [beast]\nmax_health = 0x28\nprey = ['bat', 'ghost']";
    let table = breeds(&[("breeds.toml", toml)]).unwrap();
    let [ghost, bat] = ["ghost", "BAT"].map(|name| &table[table.find(name).unwrap()]);
    assert_eq!((bat.max_health, bat.flies, bat.prey.len()), (40, true, 2));
    assert_eq!(ghost, &Breed { max_health: 0, flies: false, prey: Vec::new() });
    let names: Vec<_> = table.kinds().map(|kind| table.name(kind).title()).collect();
    assert_eq!(names, ["Ghost", "Bat", "Beast"]);
}

#[test]
fn every_way_of_writing_them_gives_the_same_table() {
    let forms = [
        ("breeds.toml", "[orc]\nmax_health = 7\n[big_orc]\nprototype = 'orc'"),
        (
            "Breeds.TOML",
            "\u{feff}# Orcs\r\n[Orc]\r\nmax-health = 7.0\r\n\r\n['Big orc']\r\nPrototype='ORC'",
        ),
        (
            "breeds.toml",
            "[[breed]]\nname = 'orc'\nmax_health = 7\n[[breed]]\nname = 'big orc'\nprototype = 'orc'",
        ),
        (
            "breeds.json",
            r#"{"$schema": "x", "orc": {"maxHealth": 7}, "big_orc": {"prototype": "orc"}}"#,
        ),
        (
            "breeds/all.json",
            r#"[{"name": "orc", "max_health": "7", "prototype": null}, {"name": "big-orc", "prototype": "orc"}]"#,
        ),
    ];
    let checksums = forms.map(|form| Checksum::of(&breeds(&[form]).unwrap()));
    assert_eq!(checksums, [checksums[0]; 5]);
    let other = breeds(&[("breeds.toml", &forms[0].1.replace('7', "8"))]).unwrap();
    assert_ne!(Checksum::of(&other), checksums[0]);
}

#[test]
fn a_mistake_names_its_file_and_line_and_suggests_a_cure() {
    for (text, words) in [
        ("[orc]\n\nmax_helth = 3", &["breeds.toml: line 3: orc", r#"mean "max_health"?"#][..]),
        ("[orc]\nprotoype = 'elf'", &["line 2", r#"mean "prototype"?"#]),
        ("[orc]\n[elf]\nprototype = 'ork'", &["line 3: elf: prototype", r#"mean "orc"?"#]),
        (
            "[a]\nprototype = 'b'\n[b]\nprototype = 'c'\n[c]\nprototype = 'b'",
            &["line 4", "b -> c -> b"],
        ),
        ("[orc]\nprototype = 'orc'", &["line 2", "orc -> orc"]),
        ("[orc]\n[elf]\n[orc]", &["breeds.toml: line 3", "duplicate", "orc"]),
        ("[orc]\n[Orc]", &["line 2", "already in breeds.toml on line 1"]),
        ("[orc]\nmax_health = 2000", &["line 2: orc: max_health", "0 to 1000"]),
        ("[orc]\nmax_health = 1.5", &["line 2", "1.5"]),
        ("max_health = 3", &["line 1", "a type with its fields"]),
    ] {
        assert_mentions(&fault("breeds.toml", text), words);
    }
    let json = |text| fault("breeds.json", text);
    assert_mentions(&json("{\"orc\": {},\n\"orc\": {}}"), &["line 2", "already"]);
    assert_mentions(&json("{\"orc\": {\n\"flys\": 1}}"), &["line 2", r#"mean "flies"?"#]);
    assert_mentions(&json("[\n{}]"), &["line 2", "needs a \"name\""]);
    assert_mentions(&json(&("[".repeat(99_999) + &"]".repeat(99_999))), &["nested"]);
}

#[test]
fn a_broken_reference_is_blamed_on_the_line_that_it_is_inherited_from() {
    let named = [
        ("breeds.toml", "[cub]\nprototype = 'wolf'"),
        ("breeds/wild.toml", "[wolf]\n\nprey = ['cab']"),
    ];
    let table = breeds(&named).unwrap();
    let error = table.resolve("prey", |breed| table.find_all(&breed.prey)).unwrap_err();
    assert_mentions(
        &error.to_string(),
        &["breeds/wild.toml: line 3: wolf: prey", r#"mean "cub"?"#],
    );
}

#[test]
fn a_chain_as_long_as_the_limit_loads_and_a_longer_one_is_refused() {
    let chain = |length: u32| {
        let heirs: String =
            (1..length).map(|n| format!("[t{n}]\nprototype='t{}'\n", n + 1)).collect();
        format!("{heirs}[t{length}]\nmax_health = 9")
    };
    let table = breeds(&[("breeds.toml", &chain(10_000))]).unwrap();
    assert!(table.kinds().all(|kind| table[kind].max_health == 9));
    assert_mentions(&fault("breeds.toml", &chain(10_001)), &["over 10000 types"]);
}

#[derive(State, Clone)]
struct Zoo(Types<Breed>);

impl Load for Zoo {
    const SHIPPED: &[LevelFile<'static>] =
        &[LevelFile { name: "content/breeds.toml", text: "[orc]" }];

    fn load(files: &mut Files) -> Result<Self, Invalid> {
        files.types("breeds").map(Self)
    }
}

#[test]
fn files_override_or_add_to_the_shipped_ones_and_the_text_holds_them_all() {
    let with = |name, text| Content::<Zoo>::with(&files(&[(name, text)]));
    let names =
        |zoo: &Zoo| zoo.0.kinds().map(|kind| zoo.0.name(kind).to_text()).collect::<Vec<_>>();
    assert_eq!(names(&with("breeds.json", r#"{"elf": {}}"#).unwrap()), ["elf"]);
    let added = with("breeds/more.toml", "[elf]").unwrap();
    assert_eq!(names(&added), ["orc", "elf"]);
    assert_eq!(Files::from_text(&added.to_text(), &[]).unwrap().iter().count(), 2);
    let unread = with("bread.toml", "[elf]").err().unwrap().to_string();
    assert_mentions(&unread, &["bread.toml", r#"mean "breeds"?"#]);
}
