//! Tokens to a syntax tree.

use crate::Type;
use crate::error::{Mistake, Span};
use crate::lex::Token;
use crate::tree::{Arithmetic, Block, Comparison, Definition, Expr, Kind, Statement};

/// How deep blocks, brackets and chains of operators go. Every later pass recurses this far.
const DEEPEST: u32 = 100;

const KEYWORDS: [&str; 12] = [
    "fn", "let", "if", "else", "while", "for", "in", "break", "continue", "return", "true", "false",
];

/// The binary operators, from the loosest to the tightest.
const PRECEDENCE: [&[&str]; 5] =
    [&["||"], &["&&"], &["==", "!=", "<", "<=", ">", ">="], &["+", "-"], &["*", "/", "%"]];

type Parsed<T> = Result<T, Mistake>;

pub fn definitions<'a>(tokens: &[Token<'a>]) -> Parsed<Vec<Definition<'a>>> {
    let mut parser = Parser { tokens, next: 0, depth: 0, deepest: 0 };
    let mut definitions = Vec::new();
    while !parser.peek().text.is_empty() {
        definitions.push(parser.definition()?);
    }
    Ok(definitions)
}

struct Parser<'t, 'a> {
    tokens: &'t [Token<'a>],
    next: usize,
    depth: u32,
    /// The depth of the deepest node of the expression being built.
    deepest: u32,
}

impl<'a> Parser<'_, 'a> {
    fn peek(&self) -> &Token<'a> {
        &self.tokens[self.next]
    }

    fn take(&mut self) -> Token<'a> {
        self.next += 1;
        self.tokens[self.next - 1].clone()
    }

    fn taken(&self) -> Span {
        self.tokens[self.next - 1].span.clone()
    }

    fn accept(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.next += usize::from(found);
        found
    }

    fn expected(&self, what: &str) -> Mistake {
        let found = match self.peek().text {
            "" => "the end of the file".into(),
            text => format!("`{text:.40}`"),
        };
        Mistake::new(&self.peek().span, format!("expected {what}, found {found}"))
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.accept(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    fn name(&mut self, what: &str) -> Parsed<Token<'a>> {
        let text = self.peek().text;
        let is_word = text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
        if is_word && !KEYWORDS.contains(&text) {
            Ok(self.take())
        } else {
            Err(self.expected(what))
        }
    }

    fn reach(&mut self, depth: u32) -> Parsed<()> {
        self.deepest = self.deepest.max(depth);
        if depth <= DEEPEST {
            return Ok(());
        }
        Err(Mistake::new(&self.taken(), format!("this is nested more than {DEEPEST} deep")))
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        self.reach(self.depth)?;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Items between commas, up to the closing bracket.
    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.accept(")") {
            items.push(self.nested(&item)?);
            if !self.accept(",") && self.peek().text != ")" {
                return Err(self.expected("`,` or `)`"));
            }
        }
        Ok(items)
    }

    fn type_after(&mut self, symbol: &str) -> Parsed<Option<Type>> {
        match self.accept(symbol) {
            false => Ok(None),
            true if self.accept("int") => Ok(Some(Type::Int)),
            true if self.accept("bool") => Ok(Some(Type::Bool)),
            true => Err(self.expected("`int` or `bool`")),
        }
    }

    fn definition(&mut self) -> Parsed<Definition<'a>> {
        self.expect("fn")?;
        let name = self.name("the function's name")?;
        self.expect("(")?;
        let parameters = self.list(|parser| {
            let name = parser.name("a parameter")?;
            Ok((
                name,
                parser.type_after(":")?.ok_or_else(|| parser.expected("`: int` or `: bool`"))?,
            ))
        })?;
        let (result, body) = (self.type_after("->")?, self.block()?);
        Ok(Definition { name, parameters, result, body, end: self.taken() })
    }

    fn block(&mut self) -> Parsed<Block<'a>> {
        self.expect("{")?;
        let mut block = Vec::new();
        while !self.accept("}") {
            if !self.accept(";") {
                block.push(self.nested(Self::statement)?);
            }
        }
        Ok(block)
    }

    fn statement(&mut self) -> Parsed<Statement<'a>> {
        Ok(if self.accept("let") {
            let (name, declared) = (self.name("a variable's name")?, self.type_after(":")?);
            self.expect("=")?;
            Statement::Let(name, declared, self.expression()?)
        } else if self.accept("if") {
            self.branches()?
        } else if self.accept("while") {
            Statement::While(self.expression()?, self.block()?)
        } else if self.accept("for") {
            let name = self.name("a variable's name")?;
            self.expect("in")?;
            let from = self.expression()?;
            self.expect("..")?;
            Statement::For(name, [from, self.expression()?], self.block()?)
        } else if self.accept("break") {
            Statement::Break(self.taken())
        } else if self.accept("continue") {
            Statement::Continue(self.taken())
        } else if self.accept("return") {
            let (span, is_bare) = (self.taken(), ["}", ";"].contains(&self.peek().text));
            Statement::Return(span, if is_bare { None } else { Some(self.expression()?) })
        } else {
            self.assignment_or_call()?
        })
    }

    fn branches(&mut self) -> Parsed<Statement<'a>> {
        let mut arms = Vec::new();
        loop {
            arms.push((self.expression()?, self.block()?));
            if !self.accept("else") {
                return Ok(Statement::If(arms, Vec::new()));
            } else if !self.accept("if") {
                return Ok(Statement::If(arms, self.block()?));
            }
        }
    }

    fn assignment_or_call(&mut self) -> Parsed<Statement<'a>> {
        let name = self.name("a statement or `}`")?;
        match self.peek().text {
            "(" => Ok(Statement::Call(self.call_or_variable(name)?)),
            "=" => {
                self.take();
                Ok(Statement::Assign(name, self.expression()?))
            }
            "+=" | "-=" | "*=" | "/=" | "%=" => {
                let Token { text, span } = self.take();
                let old = Expr { kind: Kind::Variable(name.text), span: name.span.clone() };
                let operator = Token { text: &text[..1], span };
                Ok(Statement::Assign(name, binary(operator, old, self.expression()?)))
            }
            _ => Err(self.expected("`=` or `(`")),
        }
    }

    fn expression(&mut self) -> Parsed<Expr<'a>> {
        self.operators(0)
    }

    fn operators(&mut self, level: usize) -> Parsed<Expr<'a>> {
        let Some(operators) = PRECEDENCE.get(level) else { return self.operand() };
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let mut left = self.operators(level + 1)?;
        while operators.contains(&self.peek().text) {
            left = binary(self.take(), left, self.operators(level + 1)?);
            // All that came before now hangs one level lower.
            self.reach(self.deepest + 1)?;
        }
        self.deepest = self.deepest.max(outer);
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Expr<'a>> {
        let Token { text, span } = self.peek().clone();
        let kind = if self.accept("(") {
            let inner = self.nested(Self::expression)?;
            self.expect(")")?;
            inner.kind
        } else if self.accept("!") {
            Kind::Not(Box::new(self.nested(Self::operand)?))
        } else if self.accept("-") {
            let zero = Expr { kind: Kind::Int(0), span: span.clone() };
            match self.nested(Self::operand)? {
                Expr { kind: Kind::Int(value), .. } => Kind::Int(-value),
                operand => binary(Token { text, span: span.clone() }, zero, operand).kind,
            }
        } else if self.accept("true") || self.accept("false") {
            Kind::Bool(text == "true")
        } else if text.starts_with(|first: char| first.is_ascii_digit()) {
            let value = self.take().text.replace('_', "").parse();
            let wrong = |_| Mistake::new(&span, format!("expected a number up to {}", i64::MAX));
            Kind::Int(value.map_err(wrong)?)
        } else {
            let name = self.name("a value")?;
            return self.call_or_variable(name);
        };
        Ok(Expr { kind, span: span.start..self.taken().end })
    }

    fn call_or_variable(&mut self, name: Token<'a>) -> Parsed<Expr<'a>> {
        let start = name.span.start;
        let kind = match self.accept("(") {
            true => Kind::Call(name, self.list(Self::expression)?),
            false => Kind::Variable(name.text),
        };
        Ok(Expr { kind, span: start..self.taken().end })
    }
}

fn binary<'a>(operator: Token<'_>, left: Expr<'a>, right: Expr<'a>) -> Expr<'a> {
    let span = left.span.start..right.span.end;
    let sides = Box::new([left, right]);
    let kind = match operator.text {
        "||" => Kind::Or(sides),
        "&&" => Kind::And(sides),
        "==" => Kind::Compare(Comparison::Equal, sides),
        "!=" => Kind::Compare(Comparison::Unequal, sides),
        "<" => Kind::Compare(Comparison::Less, sides),
        "<=" => Kind::Compare(Comparison::AtMost, sides),
        ">" => Kind::Compare(Comparison::Greater, sides),
        ">=" => Kind::Compare(Comparison::AtLeast, sides),
        "+" => Kind::Arithmetic(Arithmetic::Add, operator.span, sides),
        "-" => Kind::Arithmetic(Arithmetic::Subtract, operator.span, sides),
        "*" => Kind::Arithmetic(Arithmetic::Multiply, operator.span, sides),
        "/" => Kind::Arithmetic(Arithmetic::Divide, operator.span, sides),
        _ => Kind::Arithmetic(Arithmetic::Remainder, operator.span, sides),
    };
    Expr { kind, span }
}
