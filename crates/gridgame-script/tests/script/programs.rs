//! Random well-typed programs, in a tree that shares nothing with the compiler's.

use gridgame_core::Rng;

pub enum Expr {
    Int(i64),
    Bool(bool),
    Variable(String),
    Unary(char, Box<Expr>),
    Binary(&'static str, Box<[Expr; 2]>),
    Call(&'static str, Vec<Expr>),
}

pub enum Statement {
    Let(String, Expr),
    /// With `=` or an operator such as `+=`.
    Assign(String, &'static str, Expr),
    If(Expr, Vec<Statement>, Vec<Statement>),
    While(Expr, Vec<Statement>),
    For(String, Expr, Expr, Vec<Statement>),
    Break,
    Continue,
    Return(Expr),
    Call(Expr),
}

/// Each takes `x: int` and returns an `int`, but for `mix`, which also takes `p: bool`.
pub const FUNCTIONS: [&str; 3] = ["main", "mix", "leaf"];

pub struct Program(pub [Vec<Statement>; 3]);

impl Program {
    pub fn random(rng: &mut Rng) -> Self {
        Self([0, 1, 2].map(|function| {
            let names = ["x", "p"][..if function == 1 { 2 } else { 1 }].iter();
            let names = names.map(|&name| name.to_owned()).collect();
            let mut maker = Maker { rng, function, names };
            let mut body = maker.statements(3, false);
            body.push(Statement::Return(maker.int(3)));
            body
        }))
    }

    pub fn source(&self) -> String {
        let functions = FUNCTIONS.iter().zip(&self.0).map(|(&name, body)| {
            let more = if name == "mix" { ", p: bool" } else { "" };
            format!("fn {name}(x: int{more}) -> int {}\n", block(body))
        });
        functions.collect()
    }
}

/// A name tells its type: `p` and `q` are booleans, and `i` and `j` count loops.
struct Maker<'a> {
    rng: &'a mut Rng,
    function: usize,
    names: Vec<String>,
}

impl Maker<'_> {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        *self.rng.pick(items).unwrap()
    }

    fn name(&mut self, letters: &str) -> Option<String> {
        let names: Vec<_> = self.names.iter().filter(|name| letters.contains(*name)).collect();
        self.rng.pick(&names).map(|&name| name.clone())
    }

    fn int(&mut self, depth: u32) -> Expr {
        const EDGES: [i64; 6] = [i64::MAX, -i64::MAX, (1 << 31) - 1, -(1 << 31), 1 << 31, 1 << 32];
        let inner = depth.saturating_sub(1);
        match self.rng.range(0..if depth == 0 { 40 } else { 100 }) {
            0 => Expr::Int(self.pick(&EDGES) / self.pick(&[1, 1, 2])),
            1..16 => Expr::Int(self.rng.range(-4..12)),
            16..40 => Expr::Variable(self.name("xyzij").unwrap()),
            40..44 => Expr::Unary('-', Box::new(self.int(inner))),
            44..47 => Expr::Call("count", vec![]),
            47..51 => Expr::Call("pick", vec![self.bool(inner), self.int(inner), self.int(inner)]),
            51..55 if self.function == 0 => {
                Expr::Call("mix", vec![self.int(inner), self.bool(inner)])
            }
            55..59 if self.function < 2 || self.rng.chance(1, 8) => {
                Expr::Call("leaf", vec![self.int(inner)])
            }
            _ => {
                let operator = self.pick(&["+", "+", "+", "-", "-", "-", "*", "*", "/", "%"]);
                Expr::Binary(operator, Box::new([self.int(inner), self.int(inner)]))
            }
        }
    }

    fn bool(&mut self, depth: u32) -> Expr {
        let inner = depth.saturating_sub(1);
        match self.rng.range(0..if depth == 0 { 2 } else { 12 }) {
            0 => Expr::Bool(self.rng.chance(1, 2)),
            1 => self.name("pq").map_or(Expr::Bool(false), Expr::Variable),
            2 => Expr::Unary('!', Box::new(self.bool(inner))),
            3 => Expr::Call("odd", vec![self.int(inner)]),
            4..8 => {
                let operator = self.pick(&["&&", "||", "&&", "||", "==", "!="]);
                Expr::Binary(operator, Box::new([self.bool(inner), self.bool(inner)]))
            }
            _ => {
                let operator = self.pick(&["==", "!=", "<", "<=", ">", ">="]);
                Expr::Binary(operator, Box::new([self.int(inner), self.int(inner)]))
            }
        }
    }

    fn value_for(&mut self, name: &str) -> Expr {
        if "pq".contains(name) { self.bool(3) } else { self.int(2) }
    }

    fn statements(&mut self, depth: u32, in_loop: bool) -> Vec<Statement> {
        (0..self.rng.range(0..5)).map(|_| self.statement(depth, in_loop)).collect()
    }

    fn block(&mut self, depth: u32, in_loop: bool) -> Vec<Statement> {
        let outer = self.names.len();
        let block = self.statements(depth - 1, in_loop);
        self.names.truncate(outer);
        block
    }

    fn statement(&mut self, depth: u32, in_loop: bool) -> Statement {
        match self.rng.range(0..if depth == 0 { 20 } else { 32 }) {
            0..5 => {
                let name = self.pick(&["x", "y", "z", "p", "q"]).to_owned();
                let value = self.value_for(&name);
                self.names.push(name.clone());
                Statement::Let(name, value)
            }
            5..12 => {
                let name = self.name("xyzpq").unwrap();
                let signs = ["=", "=", "=", "+=", "+=", "-=", "*=", "/=", "%="];
                let sign = if "pq".contains(&name) { "=" } else { self.pick(&signs) };
                let value = self.value_for(&name);
                Statement::Assign(name, sign, value)
            }
            12 if in_loop => Statement::Break,
            13 if in_loop => Statement::Continue,
            14 if depth < 2 => Statement::Return(self.int(2)),
            12..20 => Statement::Call(Expr::Call("write", vec![self.int(2)])),
            20..27 => {
                Statement::If(self.bool(3), self.block(depth, in_loop), self.block(depth, in_loop))
            }
            27 => Statement::While(self.bool(2), self.block(depth, true)),
            _ => {
                let (name, from, to) =
                    (self.pick(&["i", "j"]).to_owned(), self.int(0), self.int(1));
                self.names.push(name.clone());
                let body = self.block(depth, true);
                self.names.pop();
                Statement::For(name, from, to, body)
            }
        }
    }
}

fn block(statements: &[Statement]) -> String {
    format!("{{\n{}}}", statements.iter().map(|s| statement(s) + "\n").collect::<String>())
}

fn statement(statement: &Statement) -> String {
    let e = |expr| expression(expr, 0);
    match statement {
        Statement::Let(name, value) => format!("let {name} = {}", e(value)),
        Statement::Assign(name, sign, value) => format!("{name} {sign} {};", e(value)),
        Statement::If(test, then, otherwise) => match otherwise.as_slice() {
            [] => format!("if {} {}", e(test), block(then)),
            [inner @ Statement::If(..)] => {
                format!("if {} {} else {}", e(test), block(then), self::statement(inner))
            }
            _ => format!("if {} {} else {}", e(test), block(then), block(otherwise)),
        },
        Statement::While(test, body) => format!("while {} {}", e(test), block(body)),
        Statement::For(name, a, b, body) => {
            format!("for {name} in {}..{} {}", e(a), e(b), block(body))
        }
        Statement::Break => "break".into(),
        Statement::Continue => "continue".into(),
        Statement::Return(value) => format!("return {}", e(value)),
        Statement::Call(call) => e(call),
    }
}

/// Writes only the brackets that are needed, which puts precedence to the test.
fn expression(expr: &Expr, least: u8) -> String {
    match expr {
        Expr::Int(value) => value.to_string(),
        Expr::Bool(value) => value.to_string(),
        Expr::Variable(name) => name.clone(),
        Expr::Unary(sign, inner) => format!("{sign}{}", expression(inner, 5)),
        Expr::Call(name, arguments) => {
            let arguments: Vec<_> = arguments.iter().map(|a| expression(a, 0)).collect();
            format!("{name}({})", arguments.join(", "))
        }
        Expr::Binary(operator, sides) => {
            let level = match *operator {
                "||" => 0,
                "&&" => 1,
                "+" | "-" => 3,
                "*" | "/" | "%" => 4,
                _ => 2,
            };
            let (left, right) = (expression(&sides[0], level), expression(&sides[1], level + 1));
            let text = format!("{left} {operator} {right}");
            if level < least { format!("({text})") } else { text }
        }
    }
}
