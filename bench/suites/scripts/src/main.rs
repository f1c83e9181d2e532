//! The script VM, with its fuel and overflow checks on, against Lua 5.4.

use std::cell::Cell;
use std::hint::black_box;
use std::rc::Rc;

use gridgame_script::{Function, Script, Type, Vm, host_functions};
use harness::{Options, Row, Unit, race};
use mlua::Lua;

const PEER: &str = "Lua 5.4 through mlua 0.12";
const ROUNDS: u32 = 15;

fn main() {
    harness::run(&[
        ("script-loop", arithmetic),
        ("script-fib", fib),
        ("script-call", call),
        ("script-branches", branches),
    ]);
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Fight {
    health: i64,
    attack: i64,
    armor: i64,
}

host_functions! {
    impl Fight {
        fn health(&mut self) -> i64 { self.health }
        fn attack(&mut self) -> i64 { self.attack }
        fn armor(&mut self) -> i64 { self.armor }
        fn set_health(&mut self, health: i64) { self.health = health }
    }
}

fn compile(source: &str, parameters: &[Type], result: Option<Type>) -> Function {
    let script = Script::compile::<Fight>("bench.script", source).unwrap();
    script.function("run", parameters, result).unwrap()
}

/// Races two functions from one integer to another, each of which does `units` of work.
fn compute(ours: &str, peer: &str, argument: i64, units: u64, unit: Unit) -> Row {
    let (function, mut vm) = (compile(ours, &[Type::Int], Some(Type::Int)), Vm::default());
    vm.fuel = u32::MAX;
    let lua = Lua::new();
    let peer: mlua::Function = lua.load(peer).eval().unwrap();
    let mut ours = || vm.call(&function, &[black_box(argument)], &mut Fight::default()).unwrap();
    let peer = || peer.call::<i64>(argument).unwrap();
    assert_eq!(ours(), peer());
    let done = |answer: i64| black_box((answer, units)).1;
    Row::new(PEER, unit, race(ROUNDS, || done(ours()), || done(peer())))
}

fn arithmetic(options: &Options) -> Row {
    let ours = "fn run(n: int) -> int {
        let s = 0
        for i in 0..n { s = (s + i * 3) % 1000003 }
        return s
    }";
    let peer = "return function(n)
        local s = 0
        for i = 0, n - 1 do s = (s + i * 3) % 1000003 end
        return s
    end";
    let turns = 3_000_000 + options.seed % 1000;
    compute(ours, peer, turns as i64, turns, Unit::Nanoseconds)
}

fn fib(_: &Options) -> Row {
    let ours = "fn run(n: int) -> int {
        if n < 2 { return n }
        return run(n - 1) + run(n - 2)
    }";
    let peer = "local function run(n)
        if n < 2 then return n end
        return run(n - 1) + run(n - 2)
    end
    return run";
    compute(ours, peer, 27, 1, Unit::Milliseconds)
}

/// The steps of every Collatz sequence below `n`, whose branches no processor can guess.
fn branches(options: &Options) -> Row {
    let ours = "fn run(n: int) -> int {
        let steps = 0
        for start in 1..n {
            let x = start
            while x != 1 {
                if x % 2 == 0 { x /= 2 } else { x = 3 * x + 1 }
                steps += 1
            }
        }
        return steps
    }";
    let peer = "return function(n)
        local steps = 0
        for start = 1, n - 1 do
            local x = start
            while x ~= 1 do
                if x % 2 == 0 then x = x // 2 else x = 3 * x + 1 end
                steps = steps + 1
            end
        end
        return steps
    end";
    compute(ours, peer, 10_000 + (options.seed % 100) as i64, 1, Unit::Milliseconds)
}

fn call(options: &Options) -> Row {
    const CALLS: u64 = 200_000;
    const LINE: &str = "set_health(health() - attack() + armor())";
    let mut fight = Fight { health: 0, attack: 9 + (options.seed % 50) as i64, armor: 4 };
    let (function, mut vm) = (compile(&format!("fn run() {{ {LINE} }}"), &[], None), Vm::default());

    let (lua, shared) = (Lua::new(), Rc::new(Cell::new(fight)));
    let reader = |name: &str, read: fn(Fight) -> i64| {
        let fight = shared.clone();
        let read = lua.create_function(move |_, ()| Ok(read(fight.get())));
        lua.globals().set(name, read.unwrap()).unwrap();
    };
    reader("health", |fight| fight.health);
    reader("attack", |fight| fight.attack);
    reader("armor", |fight| fight.armor);
    let written = shared.clone();
    let write = lua.create_function(move |_, health| {
        written.set(Fight { health, ..written.get() });
        Ok(())
    });
    lua.globals().set("set_health", write.unwrap()).unwrap();
    let peer = lua.load(LINE).into_function().unwrap();

    let mut ours = || {
        (0..CALLS).for_each(|_| _ = vm.call(black_box(&function), &[], &mut fight).unwrap());
        fight
    };
    let peer = || {
        (0..CALLS).for_each(|_| peer.call::<()>(()).unwrap());
        shared.get()
    };
    assert_eq!(ours(), peer());
    let done = |fight: Fight| black_box((fight, CALLS)).1;
    Row::new(PEER, Unit::Nanoseconds, race(ROUNDS, || done(ours()), || done(peer())))
}
