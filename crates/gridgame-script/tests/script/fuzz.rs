//! Seeded fuzzing. With GRIDGAME_FULL set, it runs a hundred times as many cases.

use gridgame_core::Rng;
use gridgame_script::{Fault, Script, Type, Vm};

use crate::evaluator::{Evaluator, Stop};
use crate::programs::Program;
use crate::{Tape, run};

fn cases() -> u64 {
    if std::env::var_os("GRIDGAME_FULL").is_some() { 300_000 } else { 3_000 }
}

/// Whether the VM does with `source` what the evaluator does with `program`, and if that finished.
fn compare(program: &Program, source: &str, x: i64) -> (bool, bool) {
    let mut evaluator = Evaluator::new(program);
    let (expected, (result, Tape(tape))) = (evaluator.call("main", &[x]), run(source, x));
    let result = result.map_err(|error| error.fault);
    match expected {
        Ok(value) => (result == Ok(value) && tape == evaluator.tape, true),
        Err(Stop::Fault(fault)) => (result == Err(fault) && tape == evaluator.tape, false),
        Err(_) => (tape.starts_with(&evaluator.tape), false),
    }
}

#[test]
fn random_programs_agree_with_the_evaluator() {
    let mut finished = 0;
    for seed in 0..cases() {
        let mut rng = Rng::new(seed);
        let program = Program::random(&mut rng);
        let (source, x) = (program.source(), rng.range(-3..20));
        let (agrees, has_finished) = compare(&program, &source, x);
        assert!(agrees, "seed {seed}, main({x}):\n{source}");
        finished += u64::from(has_finished);
    }
    assert!(finished > cases() / 3, "only {finished} programs ran to their end");
}

#[test]
fn the_comparison_notices_a_wrong_operator() {
    let disagrees = |seed: &u64| {
        let program = Program::random(&mut Rng::new(*seed));
        !compare(&program, &program.source().replace(" <= ", " < "), 1).0
    };
    assert!((0..1000).filter(disagrees).count() > 0);
}

#[test]
fn damaged_programs_are_refused_or_run_within_their_limits() {
    let scraps: Vec<&str> =
        "{ } ( ) , ; \n \r \t \0 é 🗼 \u{202e} // - ! = .. -> fn let if else while for return break \
         true int x p main write 0 99999999999999999999"
            .split(' ')
            .collect();
    let (mut refused, mut ran) = (0, 0);
    for seed in 0..cases() {
        let mut rng = Rng::new(seed);
        let source = Program::random(&mut rng).source();
        let mut pieces: Vec<&str> = source.split_inclusive([' ', '\n', '(', ')']).collect();
        for _ in 0..rng.range(1..3) {
            let at = rng.range(0..pieces.len() as u32) as usize;
            match rng.range(0..8) {
                0 => pieces.truncate(at + 1),
                1 | 2 => pieces[at] = "",
                3 | 4 => pieces[at] = rng.pick(&pieces).unwrap(),
                _ => pieces.insert(at, rng.pick(&scraps).unwrap()),
            }
        }
        let source = pieces.concat();
        match Script::compile::<Tape>("t.script", &source) {
            Err(error) => {
                assert!(error.line as usize <= source.lines().count() + 1, "{error}");
                refused += 1;
            }
            Ok(script) => {
                let Ok(main) = script.function("main", &[Type::Int], Some(Type::Int)) else {
                    continue;
                };
                let (plain, _) = run(&source, 2);
                let (traced, trace) = Vm::default().trace(&main, &[2], &mut Tape::default());
                assert_eq!(plain, traced, "{trace}\n{}", script.disassemble());
                assert!(!matches!(plain.map_err(|error| error.fault), Err(Fault::Host(_))));
                ran += 1;
            }
        }
    }
    assert!(refused > cases() / 2 && ran > cases() / 50, "{refused} refused, {ran} ran");
}
