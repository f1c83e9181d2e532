//! What the compiler tells an author. These tests run Cargo on a crate of their own.

use std::fs;
use std::path::Path;
use std::process::Command;

/// All that Cargo prints for `command` on a crate that depends on the core alone.
fn cargo(command: &str, derive: bool, source: &str) -> String {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (folder, core) = (scratch.join(format!("{command}-{derive}")), env!("CARGO_MANIFEST_DIR"));
    let manifest = format!(
        "[workspace]\n[package]\nname = 'author'\nedition = '2024'\n[dependencies]\n\
         gridgame-core = {{ path = '{core}', default-features = {derive} }}"
    );
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::write(folder.join("src/lib.rs"), source).unwrap();
    fs::copy(format!("{core}/../../Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.args([command, "--offline", "--color=never"]).current_dir(folder).output();
    let output = output.unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
#[ignore = "compiles a crate"]
fn state_that_could_differ_between_machines_is_an_error_that_says_what_to_use() {
    let cases = [
        ("f32", "`f32`", "use an integer of small units, or fixed point"),
        ("Grid<f64>", "`f64`", "use an integer of small units, or fixed point"),
        ("Vec<usize>", "`usize`", "use `u32` or `i32`"),
        ("std::collections::HashMap<u8, u8>", "`HashMap<u8, u8>`", "use `BTreeMap`"),
        ("std::cell::Cell<u8>", "Cell<u8>`", "use a plain field, or `Scratch<T>`"),
    ];
    for (field, named, advice) in cases {
        let model = format!("#[derive(State, Clone)] pub struct Model {{ field: {field} }}");
        let printed = cargo("check", true, &format!("use gridgame_core::prelude::*;\n{model}"));
        let headline = format!("{named} cannot be part of a game's state");
        assert!(printed.contains(&headline) && printed.contains(advice), "{printed}");
    }
}

#[test]
#[ignore = "compiles a crate"]
fn without_default_features_the_core_needs_no_crate_and_no_std() {
    let tree = cargo("tree", false, "");
    assert_eq!(tree.matches("── ").count(), 1, "{tree}");
    // A second panic handler is an error if anything links `std`.
    let source = "#![no_std] pub use gridgame_core::Rng;
        #[panic_handler] fn halt(_: &core::panic::PanicInfo) -> ! { loop {} }";
    let printed = cargo("check", false, source);
    assert!(printed.contains("Finished") && !printed.contains("warning"), "{printed}");
}
