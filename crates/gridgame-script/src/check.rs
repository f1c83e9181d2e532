//! Names and types. What passes here cannot go wrong in the VM except by a [`Fault`](crate::Fault).

use std::collections::BTreeMap;

use crate::error::{Mistake, Span};
use crate::lex::Token;
use crate::tree::{Block, Comparison, Definition, Expr, Kind, Statement};
use crate::{HostFunction, Type};

/// The most variables in scope at once. The other registers hold the parts of expressions.
const MOST_VARIABLES: usize = 200;

type Checked<T = ()> = Result<T, Mistake>;

/// What a call leads to.
#[derive(Clone, Copy)]
pub enum Callee {
    Host(usize),
    Script(usize),
}

pub struct Signature<'a> {
    pub callee: Callee,
    parameters: Vec<(&'a str, Type)>,
    result: Option<Type>,
}

/// Every function that a script can call, by name.
pub type Functions<'a> = BTreeMap<&'a str, Signature<'a>>;

pub fn check<'a>(definitions: &[Definition<'a>], host: &[HostFunction]) -> Checked<Functions<'a>> {
    let mut functions = Functions::new();
    for (index, &HostFunction { name, parameters, result }) in host.iter().enumerate() {
        let (callee, parameters) = (Callee::Host(index), parameters.to_vec());
        functions.insert(name, Signature { callee, parameters, result });
    }
    for (index, Definition { name, parameters, result, .. }) in definitions.iter().enumerate() {
        let parameters = parameters.iter().map(|(name, kind)| (name.text, *kind)).collect();
        let signature = Signature { callee: Callee::Script(index), parameters, result: *result };
        if let Some(earlier) = functions.insert(name.text, signature) {
            let owner = if matches!(earlier.callee, Callee::Host(_)) { "game" } else { "script" };
            return Err(about(name, &format!("is already a function of the {owner}")));
        }
    }
    for definition in definitions {
        let result = definition.result;
        Checker { functions: &functions, variables: Vec::new(), result, loops: 0 }
            .definition(definition)?;
    }
    Ok(functions)
}

fn about(name: &Token<'_>, complaint: &str) -> Mistake {
    Mistake::new(&name.span, format!("`{:.40}` {complaint}", name.text))
}

fn unknown<'a>(kind: &str, name: &Token<'_>, known: impl Iterator<Item = &'a str>) -> Mistake {
    let short = |name: &str| format!("{name:.40}").to_lowercase();
    let distance = |known: &str| strsim::osa_distance(&short(known), &short(name.text));
    let nearest = known.min_by_key(|known| distance(known));
    let hint = nearest.filter(|known| distance(known) <= 1 + short(known).len() / 4);
    let hint = hint.map_or(String::new(), |known| format!("; did you mean `{known:.40}`?"));
    about(name, &format!("is not a known {kind}{hint}"))
}

struct Variable<'a> {
    name: &'a str,
    kind: Type,
    counts_loop: bool,
}

struct Checker<'f, 'a> {
    functions: &'f Functions<'a>,
    variables: Vec<Variable<'a>>,
    result: Option<Type>,
    loops: u32,
}

impl<'a> Checker<'_, 'a> {
    fn definition(&mut self, definition: &Definition<'a>) -> Checked {
        for (name, kind) in &definition.parameters {
            if self.variables.iter().any(|earlier| earlier.name == name.text) {
                return Err(about(name, "is already a parameter"));
            }
            self.declare(name, *kind, false)?;
        }
        self.block(&definition.body)?;
        match definition.result {
            Some(kind) if !returns(&definition.body) => {
                let message = format!("the function can get here without returning its {kind}");
                Err(Mistake::new(&definition.end, message))
            }
            _ => Ok(()),
        }
    }

    fn declare(&mut self, name: &Token<'a>, kind: Type, counts_loop: bool) -> Checked {
        if self.variables.len() == MOST_VARIABLES {
            return Err(about(name, &format!("is over the limit of {MOST_VARIABLES} variables")));
        }
        self.variables.push(Variable { name: name.text, kind, counts_loop });
        Ok(())
    }

    fn variable(&self, name: &Token<'_>) -> Checked<&Variable<'a>> {
        let found = self.variables.iter().rfind(|variable| variable.name == name.text);
        found.ok_or_else(|| match self.functions.contains_key(name.text) {
            true => about(name, "is a function: call it with `()`"),
            false => unknown("variable", name, self.variables.iter().map(|known| known.name)),
        })
    }

    fn block(&mut self, block: &Block<'a>) -> Checked {
        let outer = self.variables.len();
        block.iter().try_for_each(|statement| self.statement(statement))?;
        self.variables.truncate(outer);
        Ok(())
    }

    fn loop_body(&mut self, body: &Block<'a>) -> Checked {
        self.loops += 1;
        self.block(body)?;
        self.loops -= 1;
        Ok(())
    }

    fn statement(&mut self, statement: &Statement<'a>) -> Checked {
        match statement {
            Statement::Let(name, declared, value) => {
                let kind = self.value(value)?;
                agree(&value.span, declared.unwrap_or(kind), kind)?;
                self.declare(name, kind, false)
            }
            Statement::Assign(name, value) => match self.variable(name)? {
                Variable { counts_loop: true, .. } => {
                    Err(about(name, "counts a loop, and cannot be changed"))
                }
                variable => self.expect(variable.kind, value),
            },
            Statement::If(arms, otherwise) => {
                for (condition, body) in arms {
                    self.expect(Type::Bool, condition)?;
                    self.block(body)?;
                }
                self.block(otherwise)
            }
            Statement::While(condition, body) => {
                self.expect(Type::Bool, condition)?;
                self.loop_body(body)
            }
            Statement::For(name, range, body) => {
                self.both(Type::Int, range)?;
                self.declare(name, Type::Int, true)?;
                self.loop_body(body)?;
                self.variables.pop();
                Ok(())
            }
            Statement::Break(span) | Statement::Continue(span) if self.loops == 0 => {
                Err(Mistake::new(span, "this is not inside a loop"))
            }
            Statement::Break(_) | Statement::Continue(_) => Ok(()),
            Statement::Return(span, value) => match (self.result, value) {
                (None, None) => Ok(()),
                (Some(kind), Some(value)) => self.expect(kind, value),
                (Some(kind), None) => Err(Mistake::new(span, format!("the {kind} is missing"))),
                (None, Some(value)) => {
                    Err(Mistake::new(&value.span, "the function has no `->`, so returns no value"))
                }
            },
            Statement::Call(call) => self.expression(call).map(drop),
        }
    }

    fn expect(&self, expected: Type, expr: &Expr<'_>) -> Checked {
        agree(&expr.span, expected, self.value(expr)?)
    }

    fn both(&self, expected: Type, sides: &[Expr<'_>; 2]) -> Checked {
        sides.iter().try_for_each(|side| self.expect(expected, side))
    }

    fn value(&self, expr: &Expr<'_>) -> Checked<Type> {
        self.expression(expr)?.ok_or_else(|| Mistake::new(&expr.span, "this returns no value"))
    }

    fn expression(&self, expr: &Expr<'_>) -> Checked<Option<Type>> {
        let (checked, kind) = match &expr.kind {
            Kind::Int(_) => (Ok(()), Type::Int),
            Kind::Bool(_) => (Ok(()), Type::Bool),
            Kind::Variable(text) => {
                (Ok(()), self.variable(&Token { text, span: expr.span.clone() })?.kind)
            }
            Kind::Not(inner) => (self.expect(Type::Bool, inner), Type::Bool),
            Kind::Arithmetic(_, _, sides) => (self.both(Type::Int, sides), Type::Int),
            Kind::Compare(Comparison::Equal | Comparison::Unequal, sides) => {
                (self.expect(self.value(&sides[0])?, &sides[1]), Type::Bool)
            }
            Kind::Compare(_, sides) => (self.both(Type::Int, sides), Type::Bool),
            Kind::And(sides) | Kind::Or(sides) => (self.both(Type::Bool, sides), Type::Bool),
            Kind::Call(name, arguments) => return self.call(name, arguments),
        };
        checked.map(|()| Some(kind))
    }

    fn call(&self, name: &Token<'_>, arguments: &[Expr<'_>]) -> Checked<Option<Type>> {
        let Some(Signature { parameters, result, .. }) = self.functions.get(name.text) else {
            return Err(unknown("function", name, self.functions.keys().copied()));
        };
        if arguments.len() != parameters.len() {
            let wanted = parameters.iter().map(|(name, kind)| format!("{name}: {kind}"));
            let wanted = wanted.collect::<Vec<_>>().join(", ");
            return Err(about(
                name,
                &format!("takes ({wanted}), but is given {}", arguments.len()),
            ));
        }
        let mut pairs = parameters.iter().zip(arguments);
        pairs.try_for_each(|(&(_, kind), argument)| self.expect(kind, argument))?;
        Ok(*result)
    }
}

fn agree(span: &Span, expected: Type, found: Type) -> Checked {
    if expected == found {
        return Ok(());
    }
    Err(Mistake::new(span, format!("expected {expected}, found {found}")))
}

/// Whether no way through the block reaches its end.
fn returns(block: &Block<'_>) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Return(..) => true,
        Statement::If(arms, otherwise) => {
            arms.iter().all(|(_, body)| returns(body)) && returns(otherwise)
        }
        Statement::While(Expr { kind: Kind::Bool(true), .. }, body) => !breaks(body),
        _ => false,
    })
}

/// Whether the block can leave the loop that it is in by a `break`.
fn breaks(block: &Block<'_>) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Break(_) => true,
        Statement::If(arms, otherwise) => {
            arms.iter().any(|(_, body)| breaks(body)) || breaks(otherwise)
        }
        _ => false,
    })
}
