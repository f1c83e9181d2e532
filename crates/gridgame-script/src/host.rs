//! The functions that a game lends to its scripts.

use std::fmt::{self, Display, Formatter};

use crate::Fault;

/// The type of a value in a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// A signed 64-bit integer.
    Int,
    /// `true` or `false`, which the VM holds as 1 or 0.
    Bool,
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Int { "int" } else { "bool" })
    }
}

/// All that a script can reach. [`host_functions!`](crate::host_functions) implements it.
pub trait Host {
    /// The functions that scripts may call.
    const FUNCTIONS: &'static [HostFunction];

    /// Runs the function at this place in [`FUNCTIONS`](Self::FUNCTIONS).
    ///
    /// # Errors
    /// If the function refuses its arguments, which stops the script.
    fn call(&mut self, index: usize, arguments: &[i64]) -> Result<i64, Fault>;
}

/// The signature of a host function.
#[derive(Clone, Copy, Debug)]
pub struct HostFunction {
    /// What scripts call it.
    pub name: &'static str,
    /// The name and type of each parameter.
    pub parameters: &'static [(&'static str, Type)],
    /// The type of its result, if it has one.
    pub result: Option<Type>,
}

/// A Rust type that passes between a script and a host function.
pub trait Value: Sized {
    /// What scripts see it as, or `None` for `()`.
    const TYPE: Option<Type>;

    /// Converts a script's value.
    ///
    /// # Errors
    /// If it does not fit.
    fn from_script(value: i64) -> Result<Self, Fault>;

    /// Converts to a script's value.
    fn into_script(self) -> i64;
}

macro_rules! integer_values {
    ($($int:ty)*) => {$(
        impl Value for $int {
            const TYPE: Option<Type> = Some(Type::Int);

            #[inline]
            fn from_script(value: i64) -> Result<Self, Fault> {
                Self::try_from(value).map_err(|_| outside(value, Self::MIN.into(), Self::MAX.into()))
            }

            #[inline]
            fn into_script(self) -> i64 {
                self.into()
            }
        }
    )*};
}

integer_values!(u8 u16 u32 i8 i16 i32 i64);

#[cold]
fn outside(value: i64, least: i64, most: i64) -> Fault {
    format!("expected a number from {least} to {most}, found {value}").into()
}

impl Value for bool {
    const TYPE: Option<Type> = Some(Type::Bool);

    #[inline]
    fn from_script(value: i64) -> Result<Self, Fault> {
        Ok(value != 0)
    }

    #[inline]
    fn into_script(self) -> i64 {
        self.into()
    }
}

impl Value for () {
    const TYPE: Option<Type> = None;

    #[inline]
    fn from_script(_: i64) -> Result<Self, Fault> {
        Ok(())
    }

    #[inline]
    fn into_script(self) -> i64 {
        0
    }
}

/// Makes a type a [`Host`] whose functions are the methods written here.
///
/// Parameters and results are any [`Value`]. In a body, `?` on a `&str`, `String` or [`Fault`]
/// stops the script with an error that names its line. The type may borrow, as in
/// `impl Battle<'_>`. The crate's front page has an example.
#[macro_export]
macro_rules! host_functions {
    (impl $host:ty {$(
        $(#[$attribute:meta])*
        fn $name:ident(&mut $this:ident $(, $parameter:ident: $type:ty)*) $(-> $result:ty)? $body:block
    )*}) => {
        impl $host {$(
            $(#[$attribute])*
            #[inline]
            fn $name(&mut $this $(, $parameter: $type)*)
                -> Result<$crate::host_functions!(@result $($result)?), $crate::Fault>
            {
                let result = $body;
                Ok(result)
            }
        )*}

        impl $crate::Host for $host {
            const FUNCTIONS: &'static [$crate::HostFunction] = &[$($crate::HostFunction {
                name: stringify!($name),
                parameters: &[$((
                    stringify!($parameter),
                    <$type as $crate::Value>::TYPE.expect("a parameter needs a value"),
                )),*],
                result: <$crate::host_functions!(@result $($result)?) as $crate::Value>::TYPE,
            }),*];

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn call(&mut self, index: usize, arguments: &[i64]) -> Result<i64, $crate::Fault> {
                #[allow(non_camel_case_types)]
                enum Index { $($name),* }
                $(if index == Index::$name as usize && let &[$($parameter,)* ..] = arguments {
                    let result = self.$name($($crate::Value::from_script($parameter)?),*);
                    return result.map($crate::Value::into_script);
                })*
                Err("the script was compiled for another host".into())
            }
        }
    };
    (@result) => { () };
    (@result $result:ty) => { $result };
}
