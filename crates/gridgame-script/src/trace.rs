//! What one call did, for the debugger.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use crate::op::{Op, Register};
use crate::vm::{Watcher, Window};
use crate::{Function, RunError, Script};

/// The most instructions that a trace keeps.
const LONGEST: usize = 200;

/// The record of a call. It displays as each source line that ran, over its instructions with the
/// values that they read and produced. Leave it as a note, and the debugger shows it.
#[derive(Clone, Debug)]
pub struct Trace {
    script: Arc<Script>,
    call: String,
    steps: Vec<(usize, String)>,
    left_out: u64,
    /// The register that the last step writes, whose value shows at the next.
    awaited: Option<Register>,
    failure: Option<String>,
}

impl Trace {
    pub(crate) fn new(function: &Function, arguments: &[i64]) -> Self {
        let arguments: Vec<String> = arguments.iter().map(i64::to_string).collect();
        let call = format!("{}({})", function.name(), arguments.join(", "));
        let script = function.script.clone();
        Self { script, call, steps: Vec::new(), left_out: 0, awaited: None, failure: None }
    }

    pub(crate) fn finish(&mut self, result: &Result<i64, RunError>) {
        self.failure = result.as_ref().err().map(RunError::to_string);
    }
}

impl Watcher for Trace {
    fn step(&mut self, script: &Script, at: usize, registers: &Window) {
        let value = |register: Register| registers[usize::from(register)].to_string();
        if let (Some(register), Some((_, text))) = (self.awaited.take(), self.steps.last_mut()) {
            *text += &format!(" = {}", value(register));
        }
        if self.steps.len() == LONGEST {
            self.left_out += 1;
            return;
        }
        let op = script.ops[at];
        self.steps.push((at, op.describe(script, value)));
        self.awaited = match op {
            Op::Host(to, _, index) => script.host[usize::from(index)].result.and(Some(to)),
            Op::Add(to, ..)
            | Op::Subtract(to, ..)
            | Op::Multiply(to, ..)
            | Op::Divide(to, ..)
            | Op::Remainder(to, ..)
            | Op::AddK(to, ..)
            | Op::MultiplyK(to, ..)
            | Op::AddTimesK(to, ..)
            | Op::DivideK(to, ..)
            | Op::RemainderK(to, ..) => Some(to),
            _ => None,
        };
    }
}

impl Display for Trace {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.script.file, self.call)?;
        for line in self.script.under_source_lines(self.steps.iter().cloned()) {
            write!(f, "\n{line}")?;
        }
        if self.left_out > 0 {
            write!(f, "\nand {} more instructions", self.left_out)?;
        }
        self.failure.iter().try_for_each(|failure| write!(f, "\n{failure}"))
    }
}
