//! The instructions of the register machine, and how they are written out.

use crate::Script;

/// A slot in the current call's window of the stack. Slot 0 holds where to return to.
pub type Register = u8;

/// The place of an instruction in its script.
pub type Address = u16;

/// One instruction. A result's register comes first, and a jump's target last. Those that end in
/// `K` take a constant as their right side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Load(Register, i32),
    /// Loads one of the script's constants that are too wide for an instruction.
    LoadWide(Register, u32),
    Move(Register, Register),
    Add(Register, Register, Register),
    Subtract(Register, Register, Register),
    Multiply(Register, Register, Register),
    Divide(Register, Register, Register),
    Remainder(Register, Register, Register),
    AddK(Register, Register, i32),
    MultiplyK(Register, Register, i32),
    /// Adds a multiple of the third register to the second.
    AddTimesK(Register, Register, Register, i32),
    /// These two name their constant by its place among the script's divisors.
    DivideK(Register, Register, u32),
    RemainderK(Register, Register, u32),
    Jump(Address),
    IfEqual(Register, Register, Address),
    IfUnequal(Register, Register, Address),
    IfLess(Register, Register, Address),
    IfAtLeast(Register, Register, Address),
    IfEqualK(Register, i32, Address),
    IfUnequalK(Register, i32, Address),
    IfLessK(Register, i32, Address),
    IfAtLeastK(Register, i32, Address),
    /// Jumps back, and pays fuel for the instructions in between.
    Loop(Address),
    /// Adds 1 to a counter and, if it is still below the second register, does as `Loop`.
    Next(Register, Register, Address),
    /// Starts a window at the register, which gets the result; the arguments follow it. The last
    /// field is the function's length, which is paid in fuel.
    Call(Register, Address, u16),
    /// Calls the host function of this index with the arguments from the second register on.
    Host(Register, Register, u16),
    Return(Register),
    /// Returns no value.
    End,
}

/// A constant divisor of at least 2, by which a division cannot fail.
#[derive(Clone, Copy, Debug)]
pub struct Divisor {
    pub value: i64,
    /// 2^64 / `value`, rounded up.
    reciprocal: u64,
}

impl Divisor {
    pub fn new(value: i32) -> Self {
        Self { value: value.into(), reciprocal: u64::MAX / value as u64 + 1 }
    }

    /// Multiplying is quicker than dividing, and exact while both sides fit in 32 bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn quotient(self, dividend: i64) -> i64 {
        match u32::try_from(dividend) {
            Ok(small) => ((u128::from(small) * u128::from(self.reciprocal)) >> 64) as i64,
            Err(_) => dividend / self.value,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn remainder(self, dividend: i64) -> i64 {
        match u32::try_from(dividend) {
            Ok(small) => {
                let fraction = self.reciprocal.wrapping_mul(small.into());
                ((u128::from(fraction) * u128::from(self.value as u64)) >> 64) as i64
            }
            Err(_) => dividend % self.value,
        }
    }
}

const _: () = assert!(size_of::<Op>() == 8);

impl Op {
    /// Where a forward jump leads, for filling in once that is known.
    pub fn target(&mut self) -> Option<&mut Address> {
        match self {
            Self::Jump(to)
            | Self::IfEqual(.., to)
            | Self::IfUnequal(.., to)
            | Self::IfLess(.., to)
            | Self::IfAtLeast(.., to)
            | Self::IfEqualK(.., to)
            | Self::IfUnequalK(.., to)
            | Self::IfLessK(.., to)
            | Self::IfAtLeastK(.., to) => Some(to),
            _ => None,
        }
    }

    /// The instruction in words. `r` writes a register that it reads, by its name or its value.
    pub fn describe(self, script: &Script, r: impl Fn(Register) -> String) -> String {
        let divisor = |index: u32| script.divisors[index as usize].value;
        let arguments = |first: usize, count: usize| {
            (first..first + count).map(|at| r(at as Register)).collect::<Vec<_>>().join(", ")
        };
        match self {
            Self::Load(to, k) => format!("r{to} = {k}"),
            Self::LoadWide(to, index) => format!("r{to} = {}", script.wide[index as usize]),
            Self::Move(to, a) => format!("r{to} = {}", r(a)),
            Self::Add(to, a, b) => format!("r{to} = {} + {}", r(a), r(b)),
            Self::Subtract(to, a, b) => format!("r{to} = {} - {}", r(a), r(b)),
            Self::Multiply(to, a, b) => format!("r{to} = {} * {}", r(a), r(b)),
            Self::Divide(to, a, b) => format!("r{to} = {} / {}", r(a), r(b)),
            Self::Remainder(to, a, b) => format!("r{to} = {} % {}", r(a), r(b)),
            Self::AddK(to, a, k @ ..0) => format!("r{to} = {} - {}", r(a), k.unsigned_abs()),
            Self::AddK(to, a, k) => format!("r{to} = {} + {k}", r(a)),
            Self::MultiplyK(to, a, k) => format!("r{to} = {} * {k}", r(a)),
            Self::AddTimesK(to, a, b, k) => format!("r{to} = {} + {} * {k}", r(a), r(b)),
            Self::DivideK(to, a, k) => format!("r{to} = {} / {}", r(a), divisor(k)),
            Self::RemainderK(to, a, k) => format!("r{to} = {} % {}", r(a), divisor(k)),
            Self::Jump(to) => format!("jump {to}"),
            Self::IfEqual(a, b, to) => format!("if {} == {} jump {to}", r(a), r(b)),
            Self::IfUnequal(a, b, to) => format!("if {} != {} jump {to}", r(a), r(b)),
            Self::IfLess(a, b, to) => format!("if {} < {} jump {to}", r(a), r(b)),
            Self::IfAtLeast(a, b, to) => format!("if {} >= {} jump {to}", r(a), r(b)),
            Self::IfEqualK(a, k, to) => format!("if {} == {k} jump {to}", r(a)),
            Self::IfUnequalK(a, k, to) => format!("if {} != {k} jump {to}", r(a)),
            Self::IfLessK(a, k, to) => format!("if {} < {k} jump {to}", r(a)),
            Self::IfAtLeastK(a, k, to) => format!("if {} >= {k} jump {to}", r(a)),
            Self::Loop(to) => format!("loop {to}"),
            Self::Next(a, b, to) => format!("r{a} = {} + 1, if < {} loop {to}", r(a), r(b)),
            Self::Call(window, start, _) => {
                let callee = script.routine_at(start.into());
                let arguments = arguments(usize::from(window) + 1, callee.parameters.len());
                let call = format!("call {}({arguments})", callee.name);
                if callee.result.is_some() { format!("r{window} = {call}") } else { call }
            }
            Self::Host(to, first, index) => {
                let callee = script.host[usize::from(index)];
                let arguments = arguments(first.into(), callee.parameters.len());
                let call = format!("host {}({arguments})", callee.name);
                if callee.result.is_some() { format!("r{to} = {call}") } else { call }
            }
            Self::Return(a) => format!("return {}", r(a)),
            Self::End => "return".into(),
        }
    }
}
