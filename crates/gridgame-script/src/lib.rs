//! A small, statically checked language for a game's effects, and the sandbox that runs it.
//!
//! A script has integers, booleans, variables, `if`, loops and functions. It reaches only the
//! functions that its [`Host`] lists, cannot outrun its fuel or its stack, and gives the same
//! result on every machine. `docs/scripts.md` describes the whole language.
//!
//! ```
//! use gridgame_script::{Script, Type, Vm, host_functions};
//!
//! struct Troll {
//!     health: i32,
//! }
//!
//! host_functions! {
//!     impl Troll {
//!         fn health(&mut self) -> i32 { self.health }
//!         fn set_health(&mut self, health: i32) { self.health = health }
//!     }
//! }
//!
//! let source = "fn curse(share: int) { set_health(health() / share) }";
//! let script = Script::compile::<Troll>("curse.script", source)?;
//! let curse = script.function("curse", &[Type::Int], None)?;
//!
//! let (mut vm, mut troll) = (Vm::default(), Troll { health: 90 });
//! vm.call(&curse, &[3], &mut troll)?;
//! assert_eq!(troll.health, 30);
//!
//! let error = vm.call(&curse, &[0], &mut troll).unwrap_err();
//! assert_eq!(error.to_string(), "curse.script: line 1: division by zero");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod compile;
mod error;
mod host;
mod lex;
mod op;
mod parse;
mod script;
mod trace;
mod tree;
mod vm;

pub use error::{CompileError, Fault, RunError};
pub use host::{Host, HostFunction, Type, Value};
pub use script::{Function, Script};
pub use trace::Trace;
pub use vm::Vm;
