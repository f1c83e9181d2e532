//! What can be wrong with a script, before it runs and while it does.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use gridgame_core::Invalid;

/// Bytes of the source.
pub(crate) type Span = Range<usize>;

/// A mistake in the source, not yet rendered.
pub(crate) struct Mistake {
    span: Span,
    message: String,
}

impl Mistake {
    pub fn new(span: &Span, message: impl Into<String>) -> Self {
        Self { span: span.clone(), message: message.into() }
    }

    pub fn render(self, file: &str, source: &str) -> CompileError {
        let caret = AnnotationKind::Primary.span(self.span.clone());
        let snippet = Snippet::source(source).path(file).annotation(caret);
        let report = Level::ERROR.no_name().primary_title(&self.message).element(snippet);
        let report = Renderer::plain().render(&[report]);
        let line = 1 + source[..self.span.start].matches('\n').count() as u32;
        CompileError { line, message: self.message, report }
    }
}

/// Why a script does not compile. It displays as the message over the source, with a caret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{report}")]
pub struct CompileError {
    /// The line, counted from 1.
    pub line: u32,
    /// What is wrong, without the source.
    pub message: String,
    report: String,
}

impl From<CompileError> for Invalid {
    fn from(error: CompileError) -> Self {
        Self::new(error.report)
    }
}

/// Why a running script was stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// A result does not fit in 64 bits.
    #[error("integer overflow")]
    Overflow,
    /// The right side of `/` or `%` is 0.
    #[error("division by zero")]
    DivisionByZero,
    /// The call has used up [`Vm::fuel`](crate::Vm::fuel).
    #[error("out of fuel: a loop or a recursion runs too long")]
    OutOfFuel,
    /// Calls are nested deeper than the stack holds.
    #[error("out of stack: calls are nested too deeply")]
    OutOfStack,
    /// A host function refused its arguments.
    #[error("{0}")]
    Host(String),
}

impl From<&str> for Fault {
    fn from(reason: &str) -> Self {
        Self::Host(reason.into())
    }
}

impl From<String> for Fault {
    fn from(reason: String) -> Self {
        Self::Host(reason)
    }
}

/// A [`Fault`], and where it happened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: line {line}: {fault}")]
pub struct RunError {
    /// The script's name.
    pub file: String,
    /// The line, counted from 1.
    pub line: u32,
    /// What happened.
    pub fault: Fault,
}
