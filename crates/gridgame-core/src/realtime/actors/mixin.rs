//! Kinds, and the parts that they are built from.

use core::any::Any;

use super::support::{Has, Lend};
use crate::State;

/// A struct whose fields are parts. `#[derive(Actor)]` on the struct implements it.
pub trait Kind: State + Clone {
    /// The first field of type `P`. Whether there is one is settled at compile time.
    fn part<P: Any>(&self) -> Option<&P>;

    /// The first field of type `P`.
    fn part_mut<P: Any>(&mut self) -> Option<&mut P>;
}

/// A reusable part with a hook, which [`Actors::update`](super::Actors::update) runs once for each
/// actor, in the order of the kind's fields. Nothing is boxed or dispatched.
///
/// `C` is the hook's [`Scope`](super::Scope), its only way to the world. `#[derive(Mixin)]` gives
/// an empty hook to a part that is only data.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_core::realtime::*;
///
/// #[derive(State, Clone, Mixin)]
/// struct Height(i32);
///
/// #[derive(State, Clone)]
/// struct Falls {
///     speed: i32,
/// }
///
/// impl Mixin<Scope<Stone, ()>> for Falls {
///     type Needs<'a> = &'a mut Height;
///
///     fn update(&mut self, height: Self::Needs<'_>, cx: &mut Scope<Stone, ()>) {
///         height.0 -= self.speed;
///         if height.0 < 0 {
///             cx.remove(cx.id());
///         }
///     }
/// }
///
/// #[derive(State, Clone, Actor)]
/// struct Stone {
///     height: Height,
///     falls: Falls,
/// }
///
/// let mut stones = Actors::<Stone>::default();
/// let stone = stones.spawn(Stone { height: Height(3), falls: Falls { speed: 2 } });
/// stones.update(());
/// assert_eq!(stones.part::<Height>(stone).unwrap().0, 1);
/// stones.update(());
/// assert!(!stones.contains(stone));
/// ```
///
/// Updating a kind that lacks a part which a hook needs does not compile:
///
/// ```compile_fail,E0277
/// # use gridgame_core::{prelude::*, realtime::*};
/// # #[derive(State, Clone)]
/// # struct Falls;
/// # impl<C> Mixin<C> for Falls {
/// #     type Needs<'a> = &'a mut Pos;
/// #     fn update(&mut self, _: Self::Needs<'_>, _: &mut C) {}
/// # }
/// #[derive(State, Clone, Actor)]
/// struct Ghost {
///     falls: Falls,
/// }
///
/// Actors::<Ghost>::default().update(());
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no hook for `{C}`",
    note = "implement `Mixin` for it, or add `#[derive(Mixin)]` if it is only data"
)]
pub trait Mixin<C> {
    /// The [`Siblings`] that the hook uses.
    type Needs<'a>;

    /// The hook.
    fn update(&mut self, needs: Self::Needs<'_>, cx: &mut C);
}

/// A part that can be added, swapped and removed at run time. Its hook runs while it is there.
impl<C, P: Mixin<C>> Mixin<C> for Option<P> {
    type Needs<'a> = P::Needs<'a>;

    #[inline]
    fn update(&mut self, needs: Self::Needs<'_>, cx: &mut C) {
        if let Some(part) = self {
            part.update(needs, cx);
        }
    }
}

/// Other parts of a kind `K`, as a hook asks for them: `&P`, `&mut P`, `Option<&mut P>` for one
/// that not every kind has, or a tuple of up to six of those. Asking twice for a part panics.
pub trait Siblings<'a, K> {
    #[doc(hidden)]
    fn borrow(parts: &mut impl Lend<'a>) -> Self;
}

impl<'a, K, P: Any> Siblings<'a, K> for Option<&'a mut P> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn borrow(parts: &mut impl Lend<'a>) -> Self {
        parts.lend()
    }
}

impl<'a, K: Has<P>, P: Any> Siblings<'a, K> for &'a mut P {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn borrow(parts: &mut impl Lend<'a>) -> Self {
        parts.lend().expect("a hook needs the same part twice, or its own part")
    }
}

impl<'a, K: Has<P>, P: Any> Siblings<'a, K> for &'a P {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn borrow(parts: &mut impl Lend<'a>) -> Self {
        <&mut P as Siblings<K>>::borrow(parts)
    }
}

impl<'a, K> Siblings<'a, K> for () {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn borrow(_: &mut impl Lend<'a>) {}
}

macro_rules! tuples {
    ($(($($item:ident)*))*) => {$(
        impl<'a, K, $($item: Siblings<'a, K>),*> Siblings<'a, K> for ($($item),*) {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn borrow(parts: &mut impl Lend<'a>) -> Self {
                ($($item::borrow(parts)),*)
            }
        }
    )*};
}

tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F));
