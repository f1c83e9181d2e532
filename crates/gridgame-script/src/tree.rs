//! The syntax tree.

use crate::Type;
use crate::error::Span;
use crate::lex::Token;

pub struct Definition<'a> {
    pub name: Token<'a>,
    pub parameters: Vec<(Token<'a>, Type)>,
    pub result: Option<Type>,
    pub body: Block<'a>,
    /// The closing brace.
    pub end: Span,
}

pub type Block<'a> = Vec<Statement<'a>>;

pub enum Statement<'a> {
    Let(Token<'a>, Option<Type>, Expr<'a>),
    Assign(Token<'a>, Expr<'a>),
    /// Each `if` and `else if`, and then the `else`.
    If(Vec<(Expr<'a>, Block<'a>)>, Block<'a>),
    While(Expr<'a>, Block<'a>),
    For(Token<'a>, [Expr<'a>; 2], Block<'a>),
    Break(Span),
    Continue(Span),
    Return(Span, Option<Expr<'a>>),
    Call(Expr<'a>),
}

pub struct Expr<'a> {
    pub kind: Kind<'a>,
    pub span: Span,
}

pub enum Kind<'a> {
    Int(i64),
    Bool(bool),
    Variable(&'a str),
    Not(Box<Expr<'a>>),
    /// The span is the operator's, which is where a fault is reported.
    Arithmetic(Arithmetic, Span, Box<[Expr<'a>; 2]>),
    Compare(Comparison, Box<[Expr<'a>; 2]>),
    And(Box<[Expr<'a>; 2]>),
    Or(Box<[Expr<'a>; 2]>),
    Call(Token<'a>, Vec<Expr<'a>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
        }
    }
}
