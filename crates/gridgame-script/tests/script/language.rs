use gridgame_core::Checksum;
use gridgame_script::{Fault, Script, Type, Vm};

use crate::{Tape, run};

fn main_with(body: &str) -> String {
    format!("fn main(x: int) -> int {{\n{body}\n}}")
}

fn mistake(source: &str) -> String {
    Script::compile::<Tape>("t.script", source).unwrap_err().message
}

#[test]
fn a_compile_error_shows_the_source_with_a_caret() {
    let error = Script::compile::<Tape>("t.script", &main_with("  wirte(x)")).unwrap_err();
    let expected = "\
`wirte` is not a known function; did you mean `write`?
 --> t.script:2:3
  |
2 |   wirte(x)
  |   ^^^^^";
    assert_eq!((error.to_string().as_str(), error.line), (expected, 2));
}

#[test]
fn the_checker_names_each_mistake() {
    for (body, expected) in [
        ("return true", "expected int, found bool"),
        ("if x { } return 0", "expected bool, found int"),
        ("let y: bool = 1 return 0", "expected bool, found int"),
        ("return x == true", "expected int, found bool"),
        ("return write(1)", "this returns no value"),
        ("write(1, 2)", "`write` takes (value: int), but is given 2"),
        ("if x > 0 { let y = 1 } return y", "`y` is not a known variable"),
        ("return count", "`count` is a function"),
        ("for i in 0..x { i = 0 } return 0", "`i` counts a loop"),
        ("break", "not inside a loop"),
        ("if x > 0 { return 1 }", "without returning its int"),
        ("while true { if x > 0 { break } }", "without returning its int"),
        ("return", "the int is missing"),
        ("return x * 1.5", "numbers are whole"),
        ("return 9223372036854775808", "expected a number up to"),
        ("return 0 } fn count() {", "`count` is already a function of the game"),
        ("return 0 } fn main() {", "`main` is already a function of the script"),
        ("return 0 } fn f(a: int, a: int) {", "`a` is already a parameter"),
        ("return 0 } fn f() { return 1", "returns no value"),
    ] {
        let message = mistake(&main_with(body));
        assert!(message.contains(expected), "{body}: {message}");
    }
}

#[test]
fn a_fault_names_its_line() {
    for (body, x, line, expected) in [
        ("let y = 1\nreturn y\n/ x", 0, 4, "division by zero"),
        ("return 7 % x", 0, 2, "division by zero"),
        ("return x + 1", i64::MAX, 2, "integer overflow"),
        ("return -x", i64::MIN, 2, "integer overflow"),
        ("return x / -1", i64::MIN, 2, "integer overflow"),
        ("\nwhile true {\n}", 0, 3, "out of fuel"),
        ("for i in 0..x { } return 0", i64::MAX, 2, "out of fuel"),
        ("if x < 2 { return x }\nreturn main(x - 1) + main(x - 2)", 90, 3, "out of fuel"),
        ("return main(x)", 0, 2, "out of stack"),
        ("\nreturn read(x)", 0, 3, "read: nothing is there"),
        ("return read(x)", -1, 2, "read: expected a number from 0 to 255, found -1"),
    ] {
        let error = run(&main_with(body), x).0.unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("t.script: line {line}: {expected}")),
            "{body}: {error}"
        );
    }
}

#[test]
fn division_rounds_towards_zero() {
    assert_eq!(run(&main_with("write(x / 2) write(x % 2) return 0"), -7).1, Tape(vec![-3, -1]));
    assert_eq!(run(&main_with("return x % -1"), i64::MIN).0, Ok(0));
}

#[test]
fn division_by_a_constant_is_exact_at_the_edges() {
    for k in [2, 3, 7, 641, 1 << 16, 1_000_003, (1 << 31) - 2] {
        let top = (1_i64 << 32) / k * k;
        for x in [0, k - 1, k, top - 1, top, (1 << 32) - 1, 1 << 32, -1, i64::MAX, i64::MIN] {
            let source = main_with(&format!("write(x / {k}) write(x % {k}) return 0"));
            assert_eq!(run(&source, x).1, Tape(vec![x / k, x % k]), "{x} by {k}");
        }
    }
}

#[test]
fn fuel_bounds_the_instructions_however_long_the_loop() {
    let (result, Tape(tape)) =
        run(&main_with(&format!("while true {{ {} }}", "write(x) ".repeat(9000))), 0);
    assert_eq!(result.unwrap_err().fault, Fault::OutOfFuel);
    assert!((90_000..=100_000).contains(&tape.len()), "{}", tape.len());
}

#[test]
fn size_and_nesting_have_limits() {
    let many = |text: &str| text.repeat(70_000);
    let stairs = (0..60).fold("x".to_owned(), |inner, _| format!("({inner}{})", "+x".repeat(30)));
    let parameters: String = (0..150).map(|n| format!("a{n}: int,")).collect();
    let wide = format!("f({}", "x,".repeat(149));
    for (body, expected) in [
        (format!("return {}x", many("(")), "nested more than 100 deep"),
        (format!("return {}x", many("-")), "nested more than 100 deep"),
        (format!("return {}x", many("main(")), "nested more than 100 deep"),
        (format!("return x{}", many("+x")), "nested more than 100 deep"),
        (format!("return {stairs}"), "nested more than 100 deep"),
        (many("if true {"), "nested more than 100 deep"),
        (many("let y = 0\n"), "limit of 200 variables"),
        (many("x += 1\n") + "return 0", "at most 65535 instructions"),
        (many("// and so on, and so on\n"), "at most 1 MiB"),
        (format!("return {wide}{wide}x)) }} fn f({parameters}) -> int {{ return 0"), "254 values"),
    ] {
        let error = Script::compile::<Tape>("t.script", &main_with(&body)).unwrap_err();
        assert!(error.message.contains(expected), "{expected}: {}", error.message);
        assert!(error.to_string().len() < 1000);
    }
    let arms = "if x == 0 { return 0 } else ".repeat(2000);
    assert_eq!(run(&main_with(&format!("{arms}{{ return 5 }}")), 1).0, Ok(5));
}

#[test]
fn the_game_must_find_the_signature_that_it_calls() {
    let script = Script::compile::<Tape>("t.script", "fn hit(target: bool) { }").unwrap();
    let error = script.function("hit", &[Type::Int], None).unwrap_err().to_string();
    assert_eq!(error, "t.script: the game calls `fn hit(int)`, which is not here");
}

#[test]
fn only_a_change_of_meaning_changes_the_checksum() {
    let checksum = |source| {
        let script = Script::compile::<Tape>("t.script", source).unwrap();
        Checksum::of(&script.function("f", &[], None).unwrap())
    };
    let plain = checksum("fn f() { write(1) }");
    assert_eq!(plain, checksum("\u{feff}// Writes.\r\nfn f()\r\n{\r\n\twrite(1);\r\n}\r\n"));
    assert_ne!(plain, checksum("fn f() { write(2) }"));
}

#[test]
fn listings_show_source_instructions_and_values() {
    let source = "fn hit(x: int) {\n  let y = count() + x\n  if y > 2 { write(10 / (y - 3)) }\n}";
    let script = Script::compile::<Tape>("t.script", source).unwrap();
    let expected = "\
fn hit(int)
  2 | let y = count() + x
        0  r2 = host count()
        1  r2 = r2 + r1
  3 | if y > 2 { write(10 / (y - 3)) }
        2  if r2 < 3 jump 7
        3  r3 = 10
        4  r4 = r2 - 3
        5  r3 = r3 / r4
        6  host write(r3)
  4 | }
        7  return
";
    assert_eq!(script.disassemble(), expected);
    let hit = script.function("hit", &[Type::Int], None).unwrap();
    let expected = "\
t.script: hit(3)
  2 | let y = count() + x
        0  r2 = host count() = 0
        1  r2 = 0 + 3 = 3
  3 | if y > 2 { write(10 / (y - 3)) }
        2  if 3 < 3 jump 7
        3  r3 = 10
        4  r4 = 3 - 3 = 0
        5  r3 = 10 / 0
t.script: line 3: division by zero";
    assert_eq!(Vm::default().trace(&hit, &[3], &mut Tape::default()).1.to_string(), expected);
}
