//! The small id that stands for a type, and tables that it indexes.

use std::fmt::{self, Debug, Formatter};
use std::marker::PhantomData;
use std::ops::Index;

use gridgame_core::state::{Form, Part};
use gridgame_core::{Hasher, State};

/// Which of the [`Types<T>`](crate::Types) something is, in two bytes. Give an instance another
/// one, and it has changed type.
pub struct Kind<T>(u16, PhantomData<fn() -> T>);

impl<T> Kind<T> {
    pub(crate) fn at(index: usize) -> Self {
        Self(index as u16, PhantomData)
    }

    /// The type's place in its files, counted from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

// Derives would ask the same of `T`.
impl<T> Copy for Kind<T> {}

impl<T> Clone for Kind<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Eq for Kind<T> {}

impl<T> PartialEq for Kind<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Debug for Kind<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl<T: 'static> State for Kind<T> {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        self.0.hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        format!("{self:?}")
    }
}

/// A `V` for each [`Kind<T>`]: see [`Types::resolve`](crate::Types::resolve).
#[derive(Clone, Debug)]
pub struct Table<T, V>(Vec<V>, PhantomData<fn() -> T>);

impl<T, V> Table<T, V> {
    pub(crate) fn new(values: Vec<V>) -> Self {
        Self(values, PhantomData)
    }

    /// Every value, in the order of the types.
    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.0.iter()
    }
}

impl<T, V> Index<Kind<T>> for Table<T, V> {
    type Output = V;

    #[inline]
    fn index(&self, kind: Kind<T>) -> &V {
        &self.0[kind.index()]
    }
}

impl<T: 'static, V: State + Clone> State for Table<T, V> {
    fn hash_into(&self, hasher: &mut Hasher) {
        self.0.hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        self.0.form()
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        self.0.visit_parts(visit);
    }

    fn label(&self) -> String {
        self.0.label()
    }
}
