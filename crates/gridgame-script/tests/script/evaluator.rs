//! A plain tree-walking evaluator, as the oracle for the compiler and the VM.

use gridgame_script::Fault;

use crate::programs::{Expr, FUNCTIONS, Program, Statement};

/// Why the evaluation of a block ended early.
pub enum Stop {
    Break,
    Continue,
    Return(i64),
    Fault(Fault),
    /// The program may never end.
    TooLong,
}

type Variables = Vec<(String, i64)>;

pub struct Evaluator<'a> {
    program: &'a Program,
    pub tape: Vec<i64>,
    steps: u32,
    depth: u32,
}

impl<'a> Evaluator<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, tape: Vec::new(), steps: 0, depth: 0 }
    }

    pub fn call(&mut self, name: &str, arguments: &[i64]) -> Result<i64, Stop> {
        if ["write", "pick", "odd"].contains(&name) {
            self.tape.push(arguments[usize::from(name == "pick")]);
        }
        match name {
            "write" => return Ok(0),
            "count" => return Ok(self.tape.len() as i64),
            "pick" => return Ok(arguments[if arguments[0] == 1 { 1 } else { 2 }]),
            "odd" => return Ok(arguments[0].rem_euclid(2)),
            _ => {}
        }
        let body = &self.program.0[FUNCTIONS.iter().position(|&known| known == name).unwrap()];
        let names = ["x", "p"].map(String::from);
        self.depth += 1;
        let stop =
            self.block(body, &mut names.into_iter().zip(arguments.iter().copied()).collect());
        self.depth -= 1;
        match stop.expect_err("a body ends in a return") {
            Stop::Return(value) => Ok(value),
            stop => Err(stop),
        }
    }

    fn block(&mut self, block: &[Statement], variables: &mut Variables) -> Result<(), Stop> {
        self.steps += 1;
        if self.steps > 150 || self.depth > 30 {
            return Err(Stop::TooLong);
        }
        let outer = variables.len();
        let result = block.iter().try_for_each(|statement| self.statement(statement, variables));
        variables.truncate(outer);
        result
    }

    /// Runs a loop's body once, and returns whether the loop goes on.
    fn turn(&mut self, body: &[Statement], variables: &mut Variables) -> Result<bool, Stop> {
        match self.block(body, variables) {
            Ok(()) | Err(Stop::Continue) => Ok(true),
            Err(Stop::Break) => Ok(false),
            Err(stop) => Err(stop),
        }
    }

    fn statement(&mut self, statement: &Statement, variables: &mut Variables) -> Result<(), Stop> {
        match statement {
            Statement::Let(name, value) => {
                let value = self.value(value, variables)?;
                variables.push((name.clone(), value));
            }
            Statement::Assign(name, sign, value) => {
                let value = self.value(value, variables)?;
                let (_, slot) = variables.iter_mut().rfind(|known| known.0 == *name).unwrap();
                *slot = if *sign == "=" { value } else { apply(&sign[..1], *slot, value)? };
            }
            Statement::If(test, then, otherwise) => {
                let holds = self.value(test, variables)? == 1;
                self.block(if holds { then } else { otherwise }, variables)?;
            }
            Statement::While(test, body) => {
                while self.value(test, variables)? == 1 && self.turn(body, variables)? {}
            }
            Statement::For(name, from, to, body) => {
                for count in self.value(from, variables)?..self.value(to, variables)? {
                    variables.push((name.clone(), count));
                    let goes_on = self.turn(body, variables);
                    variables.pop();
                    if !goes_on? {
                        break;
                    }
                }
            }
            Statement::Break => return Err(Stop::Break),
            Statement::Continue => return Err(Stop::Continue),
            Statement::Return(value) => return Err(Stop::Return(self.value(value, variables)?)),
            Statement::Call(call) => _ = self.value(call, variables)?,
        }
        Ok(())
    }

    fn value(&mut self, expr: &Expr, variables: &Variables) -> Result<i64, Stop> {
        match expr {
            &Expr::Int(value) => Ok(value),
            &Expr::Bool(value) => Ok(value.into()),
            Expr::Variable(name) => Ok(variables.iter().rfind(|known| known.0 == *name).unwrap().1),
            Expr::Unary(sign, inner) => {
                apply("-", (*sign == '!').into(), self.value(inner, variables)?)
            }
            Expr::Binary(operator, sides) => match (*operator, self.value(&sides[0], variables)?) {
                ("&&", 0) => Ok(0),
                ("||", 1) => Ok(1),
                ("&&" | "||", _) => self.value(&sides[1], variables),
                (_, left) => apply(operator, left, self.value(&sides[1], variables)?),
            },
            Expr::Call(name, arguments) => {
                let values = arguments.iter().map(|argument| self.value(argument, variables));
                let values = values.collect::<Result<Vec<_>, _>>()?;
                self.call(name, &values)
            }
        }
    }
}

fn apply(operator: &str, left: i64, right: i64) -> Result<i64, Stop> {
    let (a, b) = (i128::from(left), i128::from(right));
    let exact = match operator {
        "/" | "%" if b == 0 => return Err(Stop::Fault(Fault::DivisionByZero)),
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        "%" => a % b,
        "==" => (a == b).into(),
        "!=" => (a != b).into(),
        "<" => (a < b).into(),
        "<=" => (a <= b).into(),
        ">" => (a > b).into(),
        _ => (a >= b).into(),
    };
    exact.try_into().map_err(|_| Stop::Fault(Fault::Overflow))
}
