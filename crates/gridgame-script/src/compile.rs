//! A checked syntax tree to instructions.
//!
//! Variables take the lowest registers, in the order in which they are declared. The parts of an
//! expression take those above, as a stack.

use crate::check::{Callee, Functions};
use crate::error::{Mistake, Span};
use crate::op::{Address, Divisor, Op, Register};
use crate::tree::{Arithmetic, Block, Comparison, Definition, Expr, Kind, Statement};

type Compiled<T = ()> = Result<T, Mistake>;

/// Jumps whose target is not known yet.
type Jumps = Vec<Address>;

#[derive(Default)]
pub struct Code {
    pub ops: Vec<Op>,
    /// For each instruction, the byte of the source that it came from.
    pub offsets: Vec<usize>,
    pub wide: Vec<i64>,
    pub divisors: Vec<Divisor>,
    /// Where each function starts, and how long it is.
    pub extents: Vec<(Address, u16)>,
}

pub fn compile<'a>(
    source: &'a str,
    definitions: &[Definition<'a>],
    functions: &Functions<'a>,
) -> Compiled<Code> {
    let mut code = Code::default();
    for definition in definitions {
        let (variables, loops) = (Vec::new(), Vec::new());
        Compiler { source, functions, code: &mut code, variables, free: 1, loops }
            .function(definition)?;
    }
    // Until here a call has held its function's index.
    for op in &mut code.ops {
        if let Op::Call(_, start, length) = op {
            (*start, *length) = code.extents[usize::from(*start)];
        }
    }
    Ok(code)
}

#[derive(Default)]
struct Loop {
    breaks: Jumps,
    continues: Jumps,
}

struct Compiler<'c, 'a> {
    source: &'a str,
    functions: &'c Functions<'a>,
    code: &'c mut Code,
    variables: Vec<(&'a str, Register)>,
    /// The lowest register that holds nothing.
    free: Register,
    loops: Vec<Loop>,
}

impl<'a> Compiler<'_, 'a> {
    fn here(&self) -> Address {
        self.code.ops.len() as Address
    }

    fn emit(&mut self, span: &Span, op: Op) -> Compiled {
        if self.here() == Address::MAX {
            let message = format!("a script has at most {} instructions", Address::MAX);
            return Err(Mistake::new(span, message));
        }
        self.code.ops.push(op);
        self.code.offsets.push(span.start);
        Ok(())
    }

    fn emit_jump(&mut self, span: &Span, jump: Op) -> Compiled<Jumps> {
        self.emit(span, jump).map(|()| vec![self.here() - 1])
    }

    /// Makes the jumps lead to the next instruction.
    fn land(&mut self, jumps: Jumps) {
        for jump in jumps {
            *self.code.ops[usize::from(jump)].target().expect("a jump") = self.here();
        }
    }

    fn reserve(&mut self, span: &Span) -> Compiled<Register> {
        let full = || Mistake::new(span, "the function holds over 254 values at once here");
        self.free = self.free.checked_add(1).ok_or_else(full)?;
        Ok(self.free - 1)
    }

    /// Runs `compile`, and then forgets the variables and registers that it took.
    fn scope<T>(&mut self, compile: impl FnOnce(&mut Self) -> Compiled<T>) -> Compiled<T> {
        let (variables, free) = (self.variables.len(), self.free);
        let compiled = compile(self);
        self.variables.truncate(variables);
        self.free = free;
        compiled
    }

    fn variable(&self, name: &str) -> Register {
        self.variables.iter().rfind(|variable| variable.0 == name).expect("a checked name").1
    }

    fn function(&mut self, definition: &Definition<'a>) -> Compiled {
        let start = self.here();
        for (name, _) in &definition.parameters {
            let register = self.reserve(&name.span)?;
            self.variables.push((name.text, register));
        }
        self.block(&definition.body)?;
        if !matches!(definition.body.last(), Some(Statement::Return(..))) {
            self.emit(&definition.end, Op::End)?;
        }
        self.code.extents.push((start, self.here() - start));
        Ok(())
    }

    fn block(&mut self, block: &Block<'a>) -> Compiled {
        self.scope(|this| block.iter().try_for_each(|statement| this.statement(statement)))
    }

    fn statement(&mut self, statement: &Statement<'a>) -> Compiled {
        match statement {
            Statement::Let(name, _, value) => {
                let register = self.push(value)?;
                self.variables.push((name.text, register));
                Ok(())
            }
            Statement::Assign(name, value) => self.store(self.variable(name.text), value),
            Statement::If(arms, otherwise) => self.branches(arms, otherwise),
            Statement::While(condition, body) => {
                let again = Op::Loop(self.here());
                let skip = self.jump_if(false, condition)?;
                self.repeat(skip, body, &condition.span, again)
            }
            Statement::For(name, [from, to], body) => self.scope(|this| {
                let (counter, end) = (this.push(from)?, this.push(to)?);
                this.variables.push((name.text, counter));
                let skip = this.emit_jump(&name.span, Op::IfAtLeast(counter, end, 0))?;
                this.repeat(skip, body, &name.span, Op::Next(counter, end, this.here()))
            }),
            Statement::Break(span) | Statement::Continue(span) => {
                let jump = self.emit_jump(span, Op::Jump(0))?;
                let Loop { breaks, continues } = self.loops.last_mut().expect("a checked loop");
                if let Statement::Break(_) = statement { breaks } else { continues }.extend(jump);
                Ok(())
            }
            Statement::Return(span, None) => self.emit(span, Op::End),
            Statement::Return(span, Some(value)) => {
                let register = self.scope(|this| this.operand(value))?;
                self.emit(span, Op::Return(register))
            }
            Statement::Call(call) => self.store(self.free, call),
        }
    }

    fn branches(&mut self, arms: &[(Expr<'a>, Block<'a>)], otherwise: &Block<'a>) -> Compiled {
        let mut done = Jumps::new();
        for (index, (condition, body)) in arms.iter().enumerate() {
            let skip = self.jump_if(false, condition)?;
            self.block(body)?;
            if index + 1 < arms.len() || !otherwise.is_empty() {
                let last = self.code.offsets.last().map_or(0, |&offset| offset);
                done.extend(self.emit_jump(&(last..last), Op::Jump(0))?);
            }
            self.land(skip);
        }
        self.block(otherwise)?;
        self.land(done);
        Ok(())
    }

    fn repeat(&mut self, skip: Jumps, body: &Block<'a>, span: &Span, again: Op) -> Compiled {
        self.loops.push(Loop { breaks: skip, continues: Jumps::new() });
        self.block(body)?;
        let Loop { breaks, continues } = self.loops.pop().unwrap_or_default();
        self.land(continues);
        self.emit(span, again)?;
        self.land(breaks);
        Ok(())
    }

    /// Computes a value into a new register.
    fn push(&mut self, expr: &Expr<'a>) -> Compiled<Register> {
        self.store(self.free, expr)?;
        self.reserve(&expr.span)
    }

    /// A register that holds a value. No expression changes a variable, so it can stay in its own.
    fn operand(&mut self, expr: &Expr<'a>) -> Compiled<Register> {
        match expr.kind {
            Kind::Variable(name) => Ok(self.variable(name)),
            _ => self.push(expr),
        }
    }

    /// Computes a value into `to`, which is written last, so the expression may also read it.
    fn store(&mut self, to: Register, expr: &Expr<'a>) -> Compiled {
        let span = &expr.span;
        self.scope(|this| match &expr.kind {
            &Kind::Int(value) => {
                let op =
                    i32::try_from(value).map(|value| Op::Load(to, value)).unwrap_or_else(|_| {
                        this.code.wide.push(value);
                        Op::LoadWide(to, this.code.wide.len() as u32 - 1)
                    });
                this.emit(span, op)
            }
            &Kind::Bool(value) => this.emit(span, Op::Load(to, value.into())),
            Kind::Variable(name) => this.emit(span, Op::Move(to, this.variable(name))),
            Kind::Arithmetic(operator, span, sides) => {
                let op = this.arithmetic(to, *operator, sides)?;
                this.emit(span, op)
            }
            Kind::Call(name, arguments) => this.call(to, name.text, arguments, span),
            Kind::Not(_) | Kind::Compare(..) | Kind::And(_) | Kind::Or(_) => {
                let if_false = this.jump_if(false, expr)?;
                this.emit(span, Op::Load(to, 1))?;
                let done = this.emit_jump(span, Op::Jump(0))?;
                this.land(if_false);
                this.emit(span, Op::Load(to, 0))?;
                this.land(done);
                Ok(())
            }
        })
    }

    fn arithmetic(&mut self, to: Register, op: Arithmetic, sides: &[Expr<'a>; 2]) -> Compiled<Op> {
        let (left, right) = match (op, sides) {
            (Arithmetic::Add | Arithmetic::Multiply, [a, b]) if constant(a).is_some() => (b, a),
            (_, [a, b]) => (a, b),
        };
        let a = self.operand(left)?;
        if op == Arithmetic::Add
            && let Kind::Arithmetic(Arithmetic::Multiply, times, factors) = &right.kind
            && let Some(k) = constant(&factors[1])
            // One instruction can blame only one line.
            && self.source.get(left.span.end..times.end).is_some_and(|text| !text.contains('\n'))
        {
            return Ok(Op::AddTimesK(to, a, self.operand(&factors[0])?, k));
        }
        Ok(match (op, constant(right)) {
            (Arithmetic::Add, Some(k)) => Op::AddK(to, a, k),
            (Arithmetic::Subtract, Some(k)) => Op::AddK(to, a, -k),
            (Arithmetic::Multiply, Some(k)) => Op::MultiplyK(to, a, k),
            (Arithmetic::Divide, Some(k @ 2..)) => Op::DivideK(to, a, self.divisor(k)),
            (Arithmetic::Remainder, Some(k @ 2..)) => Op::RemainderK(to, a, self.divisor(k)),
            (Arithmetic::Add, _) => Op::Add(to, a, self.operand(right)?),
            (Arithmetic::Subtract, _) => Op::Subtract(to, a, self.operand(right)?),
            (Arithmetic::Multiply, _) => Op::Multiply(to, a, self.operand(right)?),
            (Arithmetic::Divide, _) => Op::Divide(to, a, self.operand(right)?),
            (Arithmetic::Remainder, _) => Op::Remainder(to, a, self.operand(right)?),
        })
    }

    fn divisor(&mut self, value: i32) -> u32 {
        self.code.divisors.push(Divisor::new(value));
        self.code.divisors.len() as u32 - 1
    }

    fn call(&mut self, to: Register, name: &str, arguments: &[Expr<'a>], span: &Span) -> Compiled {
        let (callee, first) = (self.functions[name].callee, self.free);
        match (callee, arguments) {
            (Callee::Host(index), [only]) => {
                let argument = self.operand(only)?;
                self.emit(span, Op::Host(to, argument, index as u16))
            }
            (Callee::Host(index), _) => {
                arguments.iter().try_for_each(|argument| self.push(argument).map(drop))?;
                self.emit(span, Op::Host(to, first, index as u16))
            }
            (Callee::Script(index), _) => {
                self.reserve(span)?;
                arguments.iter().try_for_each(|argument| self.push(argument).map(drop))?;
                self.emit(span, Op::Call(first, index as Address, 0))?;
                if to == first { Ok(()) } else { self.emit(span, Op::Move(to, first)) }
            }
        }
    }

    /// Code that jumps if the condition comes to `wanted`, and otherwise goes on.
    fn jump_if(&mut self, wanted: bool, condition: &Expr<'a>) -> Compiled<Jumps> {
        let span = &condition.span;
        self.scope(|this| match (&condition.kind, wanted) {
            (&Kind::Bool(value), _) if value == wanted => this.emit_jump(span, Op::Jump(0)),
            (Kind::Bool(_), _) => Ok(Jumps::new()),
            (Kind::Not(inner), _) => this.jump_if(!wanted, inner),
            (Kind::And(sides), false) | (Kind::Or(sides), true) => {
                Ok([this.jump_if(wanted, &sides[0])?, this.jump_if(wanted, &sides[1])?].concat())
            }
            (Kind::And(sides) | Kind::Or(sides), _) => {
                let settled = this.jump_if(!wanted, &sides[0])?;
                let jumps = this.jump_if(wanted, &sides[1])?;
                this.land(settled);
                Ok(jumps)
            }
            (&Kind::Compare(test, ref sides), _) => {
                let jump = this.comparison(if wanted { test } else { test.opposite() }, sides)?;
                this.emit_jump(span, jump)
            }
            _ => {
                let flag = this.operand(condition)?;
                this.emit_jump(span, if wanted { Op::IfUnequalK } else { Op::IfEqualK }(flag, 0, 0))
            }
        })
    }

    fn comparison(&mut self, test: Comparison, [left, right]: &[Expr<'a>; 2]) -> Compiled<Op> {
        let a = self.operand(left)?;
        Ok(match (test, constant(right)) {
            (Comparison::Equal, Some(k)) => Op::IfEqualK(a, k, 0),
            (Comparison::Unequal, Some(k)) => Op::IfUnequalK(a, k, 0),
            (Comparison::Less, Some(k)) => Op::IfLessK(a, k, 0),
            (Comparison::AtMost, Some(k)) => Op::IfLessK(a, k + 1, 0),
            (Comparison::Greater, Some(k)) => Op::IfAtLeastK(a, k + 1, 0),
            (Comparison::AtLeast, Some(k)) => Op::IfAtLeastK(a, k, 0),
            (Comparison::Equal, None) => Op::IfEqual(a, self.operand(right)?, 0),
            (Comparison::Unequal, None) => Op::IfUnequal(a, self.operand(right)?, 0),
            (Comparison::Less, None) => Op::IfLess(a, self.operand(right)?, 0),
            (Comparison::AtMost, None) => Op::IfAtLeast(self.operand(right)?, a, 0),
            (Comparison::Greater, None) => Op::IfLess(self.operand(right)?, a, 0),
            (Comparison::AtLeast, None) => Op::IfAtLeast(a, self.operand(right)?, 0),
        })
    }
}

/// A literal that fits in an instruction, also when negated or raised by one.
fn constant(expr: &Expr<'_>) -> Option<i32> {
    match expr.kind {
        Kind::Int(value) if value.abs() < i64::from(i32::MAX) => Some(value as i32),
        _ => None,
    }
}
