//! [`State`] for the standard types that are the same on every machine.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{Form, Part, State, buffer_bytes, owned_bytes, summarize};
use crate::Hasher;

macro_rules! plain_value {
    ($type:ty, $bytes:expr $(, $extra:item)?) => {
        impl State for $type {
            #[inline]
            fn hash_into(&self, hasher: &mut Hasher) {
                hasher.write(&$bytes(*self));
            }

            #[inline]
            fn hash_all(items: &[Self], hasher: &mut Hasher) {
                hasher.write_each(items, |&item| $bytes(item));
            }

            fn form(&self) -> Form<'_> {
                Form::Value
            }

            fn label(&self) -> String {
                self.to_string()
            }

            $($extra)?
        }
    };
}

macro_rules! integers {
    ($($int:ty)*) => {$(plain_value!($int, <$int>::to_le_bytes);)*};
}

integers!(u8 u16 u32 u64 u128 i8 i16 i32 i64 i128);
plain_value!(char, |letter| u32::from(letter).to_le_bytes());
plain_value!(
    bool,
    |flag| [u8::from(flag)],
    fn symbol(&self) -> String {
        if *self { "#" } else { "." }.into()
    }
);

impl State for String {
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write_len(self.len());
        hasher.write(self.as_bytes());
    }

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        self.clone()
    }

    fn heap_bytes(&self, _: Option<&Self>) -> usize {
        self.len()
    }
}

impl<T: State + Clone> State for Option<T> {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        self.is_some().hash_into(hasher);
        if let Some(value) = self {
            value.hash_into(hasher);
        }
    }

    fn form(&self) -> Form<'_> {
        self.as_ref().map_or(Form::Value, T::form)
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        if let Some(value) = self {
            value.visit_parts(visit);
        }
    }

    fn label(&self) -> String {
        self.as_ref().map_or_else(|| "none".into(), T::label)
    }

    fn symbol(&self) -> String {
        self.as_ref().map_or_else(|| ".".into(), T::symbol)
    }

    #[inline]
    fn copy_from(&mut self, source: &Self) {
        match (self, source) {
            (Some(value), Some(source)) => value.copy_from(source),
            (this, _) => this.clone_from(source),
        }
    }

    #[inline]
    fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        self.as_ref().map_or(0, |value| value.heap_bytes(earlier.and_then(Self::as_ref)))
    }
}

impl<T: State + Clone> State for Box<T> {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        T::hash_into(self, hasher);
    }

    fn form(&self) -> Form<'_> {
        T::form(self)
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        T::visit_parts(self, visit);
    }

    fn label(&self) -> String {
        T::label(self)
    }

    #[inline]
    fn copy_from(&mut self, source: &Self) {
        T::copy_from(self, source);
    }

    fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        size_of::<T>() + T::heap_bytes(self, earlier.map(AsRef::as_ref))
    }
}

/// The methods that show a collection as a list.
macro_rules! shown_as_list {
    () => {
        fn form(&self) -> Form<'_> {
            Form::List(self.len())
        }

        fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
            self.iter().enumerate().for_each(|(index, item)| visit(Part::item(index, item)));
        }

        fn label(&self) -> String {
            summarize(self)
        }
    };
}

#[inline]
fn copy_items<T: State + Clone>(items: &mut [T], source: &[T]) {
    if core::mem::needs_drop::<T>() {
        items.iter_mut().zip(source).for_each(|(item, source)| item.copy_from(source));
    } else {
        items.clone_from_slice(source);
    }
}

impl<T: State + Clone, const N: usize> State for [T; N] {
    shown_as_list!();

    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        T::hash_all(self, hasher);
    }

    #[inline]
    fn copy_from(&mut self, source: &Self) {
        copy_items(self, source);
    }

    #[inline]
    fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        owned_bytes(self, earlier.map(Self::as_slice))
    }
}

impl<T: State + Clone> State for Vec<T> {
    shown_as_list!();

    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write_len(self.len());
        T::hash_all(self, hasher);
    }

    #[inline]
    fn copy_from(&mut self, source: &Self) {
        self.truncate(source.len());
        let (common, extra) = source.split_at(self.len());
        copy_items(self, common);
        self.extend_from_slice(extra);
    }

    fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        buffer_bytes(self, earlier.map(Self::as_slice))
    }
}

macro_rules! ordered_collections {
    ($($collection:ident)*) => {$(
        impl<T: State + Clone> State for $collection<T> {
            shown_as_list!();

            fn hash_into(&self, hasher: &mut Hasher) {
                hasher.write_len(self.len());
                self.iter().for_each(|item| item.hash_into(hasher));
            }

            fn heap_bytes(&self, _: Option<&Self>) -> usize {
                self.iter().map(|item| size_of::<T>() + item.heap_bytes(None)).sum()
            }
        }
    )*};
}

ordered_collections!(VecDeque BTreeSet);

/// Its parts are each key followed by its value.
impl<K: State + Clone, V: State + Clone> State for BTreeMap<K, V> {
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write_len(self.len());
        self.visit_parts(&mut |part| part.value.hash_into(hasher));
    }

    fn form(&self) -> Form<'_> {
        Form::List(2 * self.len())
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        for (index, (key, value)) in self.iter().enumerate() {
            visit(Part::item(2 * index, key));
            visit(Part::item(2 * index + 1, value));
        }
    }

    fn label(&self) -> String {
        alloc::format!("{} entries", self.len())
    }

    fn heap_bytes(&self, _: Option<&Self>) -> usize {
        let owned = self.iter().map(|(key, value)| key.heap_bytes(None) + value.heap_bytes(None));
        self.len() * size_of::<(K, V)>() + owned.sum::<usize>()
    }
}

impl State for () {
    #[inline]
    fn hash_into(&self, _: &mut Hasher) {}

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        "step".into()
    }
}

macro_rules! tuple {
    ($($item:ident $index:tt),*) => {
        impl<$($item: State + Clone),*> State for ($($item,)*) {
            #[inline]
            fn hash_into(&self, hasher: &mut Hasher) {
                $(self.$index.hash_into(hasher);)*
            }

            fn form(&self) -> Form<'_> {
                Form::Record("")
            }

            fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
                $(visit(Part::item($index, &self.$index));)*
            }

            fn label(&self) -> String {
                summarize(self)
            }

            #[inline]
            fn copy_from(&mut self, source: &Self) {
                $(self.$index.copy_from(&source.$index);)*
            }

            #[inline]
            fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
                0 $(+ self.$index.heap_bytes(earlier.map(|earlier| &earlier.$index)))*
            }
        }
    };
}

tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
