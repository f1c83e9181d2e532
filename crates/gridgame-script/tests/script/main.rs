//! The language, its errors and limits, and random programs against a plain evaluator.

mod evaluator;
mod fuzz;
mod language;
mod programs;

use gridgame_script::{RunError, Script, Type, Vm, host_functions};

/// A host that remembers all that scripts do to it.
#[derive(Debug, Default, PartialEq)]
struct Tape(Vec<i64>);

host_functions! {
    impl Tape {
        fn write(&mut self, value: i64) { self.0.push(value) }
        fn count(&mut self) -> i64 { self.0.len() as i64 }
        fn pick(&mut self, first: bool, a: i64, b: i64) -> i64 { self.0.push(a); if first { a } else { b } }
        fn odd(&mut self, value: i64) -> bool { self.0.push(value); value & 1 == 1 }
        fn read(&mut self, index: u8) -> i64 { *self.0.get(usize::from(index)).ok_or("nothing is there")? }
    }
}

/// Calls `fn main(x: int) -> int`.
fn run(source: &str, x: i64) -> (Result<i64, RunError>, Tape) {
    let script = Script::compile::<Tape>("t.script", source).unwrap_or_else(|e| panic!("{e}"));
    let main = script.function("main", &[Type::Int], Some(Type::Int)).unwrap();
    let mut tape = Tape::default();
    (Vm::default().call(&main, &[x], &mut tape), tape)
}
