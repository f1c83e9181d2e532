//! A compiled script, its disassembly, and the functions that a game calls in it.

use std::fmt::Write;
use std::sync::Arc;

use gridgame_core::state::{Form, Part};
use gridgame_core::{Checksum, Hasher, Invalid, State};

use crate::error::Mistake;
use crate::op::{Address, Divisor, Op};
use crate::{CompileError, Host, HostFunction, Type, check, compile, lex, parse};

/// The longest source, in bytes.
const LONGEST_SOURCE: usize = 1 << 20;

/// A checked and compiled script.
#[derive(Debug)]
pub struct Script {
    pub(crate) file: String,
    pub(crate) ops: Vec<Op>,
    pub(crate) wide: Vec<i64>,
    pub(crate) divisors: Vec<Divisor>,
    pub(crate) host: &'static [HostFunction],
    /// The source line of each instruction, counted from 1.
    pub(crate) lines: Vec<u32>,
    source: Vec<String>,
    routines: Vec<Routine>,
    /// Of the tokens, so that neither layout nor a better compiler changes a game's checksums.
    checksum: Checksum,
}

/// What is known of a function of the script.
#[derive(Debug)]
pub(crate) struct Routine {
    pub name: String,
    pub parameters: Vec<Type>,
    pub result: Option<Type>,
    start: Address,
    length: u16,
}

impl Script {
    /// Compiles `source` against the functions of `H`. Errors call it `file`.
    ///
    /// # Errors
    /// At the first mistake, or past a limit on size or nesting.
    pub fn compile<H: Host>(file: &str, source: &str) -> Result<Arc<Self>, CompileError> {
        let source = source.trim_start_matches('\u{feff}');
        if source.len() > LONGEST_SOURCE {
            return Err(Mistake::new(&(0..0), "a script has at most 1 MiB").render(file, ""));
        }
        let script = Self::build(file, source, H::FUNCTIONS);
        script.map(Arc::new).map_err(|mistake| mistake.render(file, source))
    }

    fn build(file: &str, source: &str, host: &'static [HostFunction]) -> Result<Self, Mistake> {
        let tokens = lex::tokens(source)?;
        let definitions = parse::definitions(&tokens)?;
        let code = compile::compile(source, &definitions, &check::check(&definitions, host)?)?;
        let routines = definitions.iter().zip(code.extents).map(|(function, (start, length))| {
            let parameters = function.parameters.iter().map(|parameter| parameter.1).collect();
            let (name, result) = (function.name.text.into(), function.result);
            Routine { name, parameters, result, start, length }
        });
        let line_ends: Vec<usize> = source.match_indices('\n').map(|(at, _)| at).collect();
        let line = |&offset: &usize| 1 + line_ends.partition_point(|&end| end < offset) as u32;
        let words = tokens.iter().map(|token| token.text).filter(|&text| text != ";");
        Ok(Self {
            file: file.into(),
            lines: code.offsets.iter().map(line).collect(),
            ops: code.ops,
            wide: code.wide,
            divisors: code.divisors,
            host,
            source: source.lines().map(printable).collect(),
            routines: routines.collect(),
            checksum: Checksum::of(&words.collect::<Vec<_>>().join(" ")),
        })
    }

    /// The function that the game will call, which must have exactly this signature.
    ///
    /// # Errors
    /// If the script has no such function.
    pub fn function(
        self: &Arc<Self>,
        name: &str,
        parameters: &[Type],
        result: Option<Type>,
    ) -> Result<Function, Invalid> {
        let found = self.routines.iter().find(|routine| routine.name == name);
        match found.filter(|found| found.parameters == parameters && found.result == result) {
            Some(&Routine { start, length, .. }) => {
                let listing = self.listing(start);
                Ok(Function {
                    script: self.clone(),
                    start,
                    length,
                    arity: parameters.len(),
                    listing,
                })
            }
            None => {
                let wanted = signature(name, parameters, result);
                let error = Invalid::new(format!("the game calls `{wanted}`, which is not here"));
                Err(error.within(&self.file))
            }
        }
    }

    /// The name that it was compiled under.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Every function's instructions, each group under the source line that it came from.
    pub fn disassemble(&self) -> String {
        let mut text = String::new();
        for Routine { name, parameters, result, start, .. } in &self.routines {
            let listing = self.listing(*start).join("\n");
            _ = writeln!(text, "{}\n{listing}", signature(name, parameters, *result));
        }
        text
    }

    fn listing(&self, start: Address) -> Vec<String> {
        let (start, length) = (usize::from(start), self.routine_at(start.into()).length);
        let describe = |at: usize| (at, self.ops[at].describe(self, |r| format!("r{r}")));
        self.under_source_lines((start..start + usize::from(length)).map(describe))
    }

    /// Lines about instructions, with a source line wherever that changes.
    pub(crate) fn under_source_lines(
        &self,
        instructions: impl Iterator<Item = (usize, String)>,
    ) -> Vec<String> {
        let (mut listing, mut shown) = (Vec::new(), 0);
        for (at, text) in instructions {
            let line = self.lines[at];
            if std::mem::replace(&mut shown, line) != line {
                listing.push(format!("{line:>3} | {}", self.source[line as usize - 1]));
            }
            listing.push(format!("{at:>9}  {text}"));
        }
        listing
    }

    /// The function that an instruction is part of.
    pub(crate) fn routine_at(&self, at: usize) -> &Routine {
        &self.routines[self.routines.partition_point(|r| usize::from(r.start) <= at) - 1]
    }
}

/// The start of a line, without the control characters that a comment could hold.
fn printable(line: &str) -> String {
    line.trim().chars().take(120).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

fn signature(name: &str, parameters: &[Type], result: Option<Type>) -> String {
    let parameters: Vec<String> = parameters.iter().map(Type::to_string).collect();
    let result = result.map_or(String::new(), |result| format!(" -> {result}"));
    format!("fn {name}({}){result}", parameters.join(", "))
}

/// A function of a script, ready for [`Vm::call`](crate::Vm::call).
///
/// It can be part of a game's shared content, where the inspector shows its disassembly.
#[derive(Clone, Debug)]
pub struct Function {
    pub(crate) script: Arc<Script>,
    pub(crate) start: Address,
    pub(crate) length: u16,
    pub(crate) arity: usize,
    listing: Vec<String>,
}

impl Function {
    /// The script that it is part of.
    pub fn script(&self) -> &Script {
        &self.script
    }

    pub(crate) fn name(&self) -> &str {
        &self.script.routine_at(self.start.into()).name
    }
}

impl State for Function {
    fn hash_into(&self, hasher: &mut Hasher) {
        (self.script.checksum.0, self.name().to_owned()).hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        self.listing.form()
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        self.listing.visit_parts(visit);
    }

    fn label(&self) -> String {
        format!("{} in {}", self.name(), self.script.file)
    }
}
