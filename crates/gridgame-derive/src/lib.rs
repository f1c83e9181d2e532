//! Derive macros for GridGame. Use them through `gridgame` or `gridgame-core`, where each is
//! documented with the trait of the same name.

mod actor;
mod setup;
mod shape;
mod state;
mod text;
mod wire;

use proc_macro::TokenStream;
use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::TokenStream as Tokens;
use quote::{format_ident, quote};
use syn::DeriveInput;

/// Implements `State`: checksum, diff and inspection.
#[proc_macro_derive(State, attributes(state))]
pub fn derive_state(input: TokenStream) -> TokenStream {
    expand(input, state::expand)
}

/// Implements `Text`: a short text form that reads back.
#[proc_macro_derive(Text, attributes(text))]
pub fn derive_text(input: TokenStream) -> TokenStream {
    expand(input, text::expand)
}

/// Implements `Setup` and `Default`: a key for each field.
#[proc_macro_derive(Setup, attributes(setup))]
pub fn derive_setup(input: TokenStream) -> TokenStream {
    expand(input, setup::expand)
}

/// Implements `Wire`: bytes to send over a network.
#[proc_macro_derive(Wire)]
pub fn derive_wire(input: TokenStream) -> TokenStream {
    expand(input, wire::expand)
}

/// Makes a struct of parts a kind of actor, or an enum of such kinds a set of them.
#[proc_macro_derive(Actor)]
pub fn derive_actor(input: TokenStream) -> TokenStream {
    expand(input, actor::expand)
}

/// Implements `Mixin` with an empty hook, for a part that is only data.
#[proc_macro_derive(Mixin)]
pub fn derive_mixin(input: TokenStream) -> TokenStream {
    expand(input, actor::expand_mixin)
}

/// Runs a derive, whose output knows the framework as `__gridgame`.
fn expand(input: TokenStream, derive: fn(&DeriveInput) -> syn::Result<Tokens>) -> TokenStream {
    let items = syn::parse(input).and_then(|input| derive(&input));
    let items = items.unwrap_or_else(syn::Error::into_compile_error);
    let framework = ["gridgame-core", "gridgame"].into_iter().find_map(|package| {
        Some(match crate_name(package).ok()? {
            FoundCrate::Itself => package.replace('-', "_"),
            FoundCrate::Name(name) => name,
        })
    });
    let framework = format_ident!("{}", framework.as_deref().unwrap_or("gridgame"));
    quote! {
        const _: () = {
            use ::#framework as __gridgame;
            #items
        };
    }
    .into()
}
