//! The register machine.

use crate::op::Op;
use crate::{Fault, Function, Host, RunError, Script, Trace};

/// The values that all calls under way can hold together.
const STACK: usize = 4096;

/// The registers of one call. A byte cannot point past it, so there is no bounds check.
pub(crate) type Window = [i64; 256];

/// Runs scripts. It keeps nothing from one call to the next, so it belongs in a game's `Scratch`.
#[derive(Clone, Debug)]
pub struct Vm {
    /// The most instructions that one call may run: 100,000 by default. A call pays for its
    /// function's whole length, and each turn of a loop for the loop's.
    pub fuel: u32,
    stack: Vec<i64>,
}

impl Default for Vm {
    fn default() -> Self {
        Self { fuel: 100_000, stack: Vec::new() }
    }
}

/// Sees each instruction before it runs.
pub(crate) trait Watcher {
    fn step(&mut self, script: &Script, at: usize, registers: &Window);
}

impl Watcher for () {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, _: &Script, _: usize, _: &Window) {}
}

impl Vm {
    /// Runs a function, and returns its result: 1 or 0 for a `bool`, and 0 if it has none.
    ///
    /// # Errors
    /// At the first [`Fault`]. What the script has done to `host` by then stays done.
    ///
    /// # Panics
    /// If the function takes another number of arguments.
    #[inline]
    pub fn call(
        &mut self,
        function: &Function,
        arguments: &[i64],
        host: &mut impl Host,
    ) -> Result<i64, RunError> {
        self.start(function, arguments, host, &mut ())
    }

    /// Does as [`call`](Self::call), and also returns what happened, for the debugger.
    pub fn trace(
        &mut self,
        function: &Function,
        arguments: &[i64],
        host: &mut impl Host,
    ) -> (Result<i64, RunError>, Trace) {
        let mut trace = Trace::new(function, arguments);
        let result = self.start(function, arguments, host, &mut trace);
        trace.finish(&result);
        (result, trace)
    }

    #[inline]
    fn start(
        &mut self,
        function: &Function,
        arguments: &[i64],
        host: &mut impl Host,
        watcher: &mut impl Watcher,
    ) -> Result<i64, RunError> {
        assert!(arguments.len() == function.arity, "a wrong number of arguments for a script");
        if self.stack.is_empty() {
            self.stack = vec![0; STACK];
        }
        let stack: &mut [i64; STACK] = self.stack.as_mut_slice().try_into().expect("a full stack");
        stack[1..=arguments.len()].copy_from_slice(arguments);
        let fuel = i64::from(self.fuel) - i64::from(function.length);
        run(&function.script, function.start.into(), fuel, stack, host, watcher)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn window(stack: &mut [i64; STACK], base: usize) -> Option<&mut Window> {
    stack.get_mut(base..)?.first_chunk_mut()
}

#[expect(unused_assignments, reason = "a return discards the step past it")]
fn run(
    script: &Script,
    mut next: usize,
    mut fuel: i64,
    stack: &mut [i64; STACK],
    host: &mut impl Host,
    watcher: &mut impl Watcher,
) -> Result<i64, RunError> {
    let ops = script.ops.as_slice();
    let mut base = 0;
    let mut registers = window(stack, base).expect("room for one call");

    macro_rules! r {
        ($register:expr) => {
            registers[usize::from($register)]
        };
    }
    macro_rules! or_fail {
        ($option:expr, $fault:expr) => {
            match $option {
                Some(value) => value,
                None => return Err(fail(script, next - 1, $fault)),
            }
        };
    }
    macro_rules! jump_if {
        ($condition:expr, $to:expr) => {
            if $condition {
                // Keeps this a branch, which the processor can guess, and not a conditional move.
                std::hint::cold_path();
                next = $to.into();
            } else {
                if_next!(Op::Return(a) => leave!(r!(a)));
            }
        };
    }
    macro_rules! pay {
        ($cost:expr) => {
            fuel = fuel.wrapping_sub($cost as i64);
            or_fail!((fuel >= 0).then_some(()), Fault::OutOfFuel);
        };
    }
    macro_rules! leave {
        ($value:expr) => {{
            let value = $value;
            if base == 0 {
                return Ok(value);
            }
            let link = std::mem::replace(&mut registers[0], value) as usize;
            (base, next) = (link >> 16, link & 0xffff);
            registers = window(stack, base).expect("the caller's window");
        }};
    }

    macro_rules! count {
        ($counter:expr, $end:expr, $to:expr) => {{
            // The counter is below the end, so it cannot wrap.
            let count = r!($counter).wrapping_add(1);
            r!($counter) = count;
            if count < r!($end) {
                pay!(next.wrapping_sub($to.into()));
                next = $to.into();
            }
        }};
    }
    macro_rules! enter {
        ($first:expr, $start:expr, $length:expr) => {{
            pay!($length);
            let link = base << 16 | next;
            base = base.wrapping_add($first.into());
            registers = or_fail!(window(stack, base), Fault::OutOfStack);
            (registers[0], next) = (link as i64, $start.into());
        }};
    }
    // Runs the next instruction at once if it is a likely one. A test is cheaper than the jump
    // through the table, and a result that is handed on need not come back from memory.
    macro_rules! if_next {
        ($pattern:pat $(if $guard:expr)? => $run:expr) => {
            if let $pattern = ops[next] $(&& $guard)? {
                watcher.step(script, next, registers);
                next = next.wrapping_add(1);
                $run;
                continue;
            }
        };
    }
    macro_rules! statement_end {
        ($to:expr, $value:expr) => {{
            let (to, value) = ($to, $value);
            r!(to) = value;
            if_next!(Op::Next(counter, end, to) => count!(counter, end, to));
        }};
    }
    macro_rules! sum {
        ($to:expr, $value:expr) => {{
            let value = or_fail!($value, Fault::Overflow);
            statement_end!($to, value);
            if_next!(Op::Return(a) if a == $to => leave!(value));
            if_next!(Op::RemainderK(to, a, k) if a == $to => {
                statement_end!(to, script.divisors[k as usize].remainder(value))
            });
        }};
    }

    loop {
        watcher.step(script, next, registers);
        let op = &ops[next];
        next += 1;
        match *op {
            Op::Load(to, k) => r!(to) = k.into(),
            Op::LoadWide(to, index) => r!(to) = script.wide[index as usize],
            Op::Move(to, a) => r!(to) = r!(a),
            Op::Add(to, a, b) => sum!(to, r!(a).checked_add(r!(b))),
            Op::Subtract(to, a, b) => sum!(to, r!(a).checked_sub(r!(b))),
            Op::Multiply(to, a, b) => r!(to) = or_fail!(r!(a).checked_mul(r!(b)), Fault::Overflow),
            Op::Divide(_, _, b) | Op::Remainder(_, _, b) if r!(b) == 0 => {
                return Err(fail(script, next - 1, Fault::DivisionByZero));
            }
            Op::Divide(to, a, b) => r!(to) = or_fail!(r!(a).checked_div(r!(b)), Fault::Overflow),
            Op::Remainder(to, a, b) => r!(to) = r!(a).wrapping_rem(r!(b)),
            Op::AddK(to, a, k) => {
                statement_end!(to, or_fail!(r!(a).checked_add(k.into()), Fault::Overflow));
                if_next!(Op::Call(first, start, length) => enter!(first, start, length));
            }
            Op::MultiplyK(to, a, k) => {
                r!(to) = or_fail!(r!(a).checked_mul(k.into()), Fault::Overflow);
            }
            Op::AddTimesK(to, a, b, k) => {
                let product = or_fail!(r!(b).checked_mul(k.into()), Fault::Overflow);
                sum!(to, r!(a).checked_add(product));
            }
            Op::DivideK(to, a, k) => {
                statement_end!(to, script.divisors[k as usize].quotient(r!(a)))
            }
            Op::RemainderK(to, a, k) => {
                statement_end!(to, script.divisors[k as usize].remainder(r!(a)))
            }
            Op::Jump(to) => next = to.into(),
            Op::IfEqual(a, b, to) => jump_if!(r!(a) == r!(b), to),
            Op::IfUnequal(a, b, to) => jump_if!(r!(a) != r!(b), to),
            Op::IfLess(a, b, to) => jump_if!(r!(a) < r!(b), to),
            Op::IfAtLeast(a, b, to) => jump_if!(r!(a) >= r!(b), to),
            Op::IfEqualK(a, k, to) => jump_if!(r!(a) == i64::from(k), to),
            Op::IfUnequalK(a, k, to) => jump_if!(r!(a) != i64::from(k), to),
            Op::IfLessK(a, k, to) => jump_if!(r!(a) < i64::from(k), to),
            Op::IfAtLeastK(a, k, to) => jump_if!(r!(a) >= i64::from(k), to),
            Op::Loop(to) => {
                pay!(next.wrapping_sub(to.into()));
                next = to.into();
            }
            Op::Next(counter, end, to) => count!(counter, end, to),
            Op::Call(first, start, length) => enter!(first, start, length),
            Op::Host(to, first, index) => match host.call(index.into(), &registers[first.into()..])
            {
                Ok(value) => r!(to) = value,
                Err(fault) => return Err(fail(script, next - 1, fault)),
            },
            Op::Return(a) => leave!(r!(a)),
            Op::End => leave!(0),
        }
    }
}

#[cold]
fn fail(script: &Script, at: usize, fault: Fault) -> RunError {
    let fault = match (fault, script.ops[at]) {
        (Fault::Host(reason), Op::Host(.., index)) => {
            Fault::Host(format!("{}: {reason}", script.host[usize::from(index)].name))
        }
        (fault, _) => fault,
    };
    RunError { file: script.file.clone(), line: script.lines[at], fault }
}
