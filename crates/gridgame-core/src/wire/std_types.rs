//! Numbers, text and collections on the wire.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;

use super::{Reader, Wire};
use crate::state::{Scratch, Shared};
use crate::{Checksum, State};

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Wire for $int {
            #[inline]
            fn encode(&self, out: &mut Vec<u8>) {
                out.extend(self.to_le_bytes());
            }

            #[inline]
            fn decode(reader: &mut Reader<'_>) -> Option<Self> {
                Some(Self::from_le_bytes(reader.take(size_of::<Self>())?.try_into().ok()?))
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 i8 i16 i32 i64 i128);

/// Sends a type as a simpler one, given a way there and a way back that may fail.
macro_rules! sent_as {
    ([$($generics:tt)*] $type:ty as $plain:ty, $there:expr, $back:expr) => {
        impl<$($generics)*> Wire for $type {
            fn encode(&self, out: &mut Vec<u8>) {
                let there: fn(&Self) -> $plain = $there;
                there(self).encode(out);
            }

            fn decode(reader: &mut Reader<'_>) -> Option<Self> {
                <$plain>::decode(reader).and_then($back)
            }
        }
    };
}

pub(super) use sent_as;

sent_as!([]() as u8, |()| 0, |byte| (byte == 0).then_some(()));
sent_as!([] bool as u8, |&flag| flag.into(), |byte| (byte < 2).then_some(byte == 1));
sent_as!([] char as u32, |&letter| letter.into(), char::from_u32);
sent_as!([] Checksum as u64, |checksum| checksum.0, |bits| Some(Checksum(bits)));
sent_as!([T: Default] Scratch<T> as (), |_| (), |()| Some(Self::default()));

fn encode_len(len: usize, out: &mut Vec<u8>) {
    u32::try_from(len).expect("a list on the wire is shorter than four billion").encode(out);
}

fn decode_list<T: Wire, C: FromIterator<T>>(reader: &mut Reader<'_>) -> Option<C> {
    let len = u32::decode(reader)?;
    reader.items(len as usize)
}

impl Wire for String {
    fn encode(&self, out: &mut Vec<u8>) {
        encode_len(self.len(), out);
        out.extend(self.as_bytes());
    }

    fn decode(reader: &mut Reader<'_>) -> Option<Self> {
        Self::from_utf8(Vec::decode(reader)?).ok()
    }
}

macro_rules! lists {
    ($($list:ident $(+ $bound:ident)?),*) => {$(
        impl<T: Wire $(+ $bound)?> Wire for $list<T> {
            fn encode(&self, out: &mut Vec<u8>) {
                encode_len(self.len(), out);
                self.iter().for_each(|item| item.encode(out));
            }

            fn decode(reader: &mut Reader<'_>) -> Option<Self> {
                decode_list::<T, _>(reader)
            }
        }
    )*};
}

lists!(Vec, VecDeque, BTreeSet + Ord);

impl<K: Wire + Ord, V: Wire> Wire for BTreeMap<K, V> {
    fn encode(&self, out: &mut Vec<u8>) {
        encode_len(self.len(), out);
        for (key, value) in self {
            key.encode(out);
            value.encode(out);
        }
    }

    fn decode(reader: &mut Reader<'_>) -> Option<Self> {
        decode_list::<(K, V), _>(reader)
    }
}

impl<T: Wire, const N: usize> Wire for [T; N] {
    fn encode(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.encode(out));
    }

    fn decode(reader: &mut Reader<'_>) -> Option<Self> {
        reader.items::<T, Vec<T>>(N)?.try_into().ok()
    }
}

impl<T: Wire> Wire for Option<T> {
    fn encode(&self, out: &mut Vec<u8>) {
        self.is_some().encode(out);
        self.iter().for_each(|value| value.encode(out));
    }

    fn decode(reader: &mut Reader<'_>) -> Option<Self> {
        if bool::decode(reader)? { T::decode(reader).map(Some) } else { Some(None) }
    }
}

impl<T: Wire> Wire for Box<T> {
    fn encode(&self, out: &mut Vec<u8>) {
        T::encode(self, out);
    }

    fn decode(reader: &mut Reader<'_>) -> Option<Self> {
        reader.nested(T::decode).map(Self::new)
    }
}

impl<T: Wire + State> Wire for Shared<T> {
    fn encode(&self, out: &mut Vec<u8>) {
        T::encode(self, out);
    }

    fn decode(reader: &mut Reader<'_>) -> Option<Self> {
        reader.nested(T::decode).map(Self::new)
    }
}

macro_rules! tuples {
    ($(($($item:ident $index:tt),*))*) => {$(
        impl<$($item: Wire),*> Wire for ($($item,)*) {
            fn encode(&self, out: &mut Vec<u8>) {
                $(self.$index.encode(out);)*
            }

            fn decode(reader: &mut Reader<'_>) -> Option<Self> {
                Some(($($item::decode(reader)?,)*))
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));
