//! The crates depend on each other as ARCHITECTURE.md says, and rules alone need nothing heavy.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use serde_json::Value;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn cargo(arguments: &str) -> String {
    let output =
        Command::new(env!("CARGO")).args(arguments.split(' ')).current_dir(ROOT).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn short_name(package: &Value) -> &str {
    package["name"].as_str().unwrap().trim_start_matches("gridgame-")
}

#[test]
fn the_table_of_crates_is_true_and_points_one_way() {
    let page = std::fs::read_to_string(format!("{ROOT}/ARCHITECTURE.md")).unwrap();
    let mut stated = BTreeMap::new();
    for row in page.lines().filter(|line| line.starts_with("| `")) {
        let cells: Vec<_> = row.split('|').collect();
        let uses: BTreeSet<_> = cells[2].split([' ', '`']).filter(|it| !it.is_empty()).collect();
        assert!(uses.iter().all(|used| stated.contains_key(used)), "{row}");
        stated.insert(cells[1].trim_matches([' ', '`']), uses);
    }

    let metadata: Value = cargo("metadata --no-deps --format-version 1").parse().unwrap();
    let packages = metadata["packages"].as_array().unwrap().iter();
    let actual = packages.filter(|package| package["publish"].is_null()).map(|package| {
        let dependencies = package["dependencies"].as_array().unwrap().iter();
        let own = dependencies.filter(|used| used["path"].is_string() && used["kind"].is_null());
        (short_name(package), own.map(short_name).collect())
    });
    assert_eq!(stated, actual.collect());
}

/// The crates that are linked into `package` with its default features off.
fn linked_into(package: &str) -> BTreeSet<String> {
    let options = "--locked --no-default-features --edges normal,no-proc-macro --prefix none";
    let tree = cargo(&format!("tree --package {package} {options}"));
    tree.lines().filter_map(|line| line.split(' ').next()).map(String::from).collect()
}

#[test]
fn rules_alone_link_nobody_elses_crate() {
    assert_eq!(Vec::from_iter(linked_into("gridgame-core")), ["gridgame-core"]);
    assert_eq!(
        Vec::from_iter(linked_into("gridgame")),
        ["gridgame", "gridgame-core", "gridgame-view"]
    );
}
