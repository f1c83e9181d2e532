//! `#[derive(Actor)]` and `#[derive(Mixin)]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Data, DeriveInput, Type, parse_quote};

use crate::shape::{Binding, Variant, variants};

pub fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    if !input.generics.params.is_empty() {
        return Err(syn::Error::new_spanned(&input.generics, "an actor cannot be generic"));
    }
    let (name, variants) = (&input.ident, variants(input)?);
    let items = match input.data {
        Data::Enum(_) => enum_of_kinds(input, &variants)?,
        _ => {
            let alone = set_of_kinds(
                input,
                &[&parse_quote!(#name)],
                quote!(__support::store(actors, id, self)),
            );
            let kind = kind(input, &variants[0].fields);
            quote!(#alone #kind)
        }
    };
    Ok(quote! {
        use __gridgame::realtime::support as __support;
        #items
    })
}

pub fn expand_mixin(input: &DeriveInput) -> syn::Result<TokenStream> {
    let (name, mut generics) = (&input.ident, input.generics.clone());
    generics.params.push(parse_quote!(__C));
    let (parameters, (_, arguments, bounds)) =
        (generics.split_for_impl().0, input.generics.split_for_impl());
    Ok(quote! {
        impl #parameters __gridgame::realtime::Mixin<__C> for #name #arguments #bounds {
            type Needs<'a> = ();

            #[inline]
            fn update(&mut self, _: Self::Needs<'_>, _: &mut __C) {}
        }
    })
}

/// `(a, (b, ()))`, as a type or a value.
fn nested(items: impl DoubleEndedIterator<Item = TokenStream>) -> TokenStream {
    items.rfold(quote!(()), |rest, item| quote!((#item, #rest)))
}

fn enum_of_kinds(input: &DeriveInput, variants: &[Variant<'_>]) -> syn::Result<TokenStream> {
    let name = &input.ident;
    if variants.len() > 255 {
        return Err(syn::Error::new_spanned(name, "there can be at most 255 kinds"));
    }
    let kinds = variants.iter().map(|variant| match &variant.fields[..] {
        [only] => Ok(&only.field.ty),
        _ => Err(syn::Error::new_spanned(variant.name, "expected one kind, as in `Bat(Bat)`")),
    });
    let kinds = kinds.collect::<syn::Result<Vec<_>>>()?;
    let patterns: Vec<_> = variants.iter().map(Variant::pattern).collect();
    let bound: Vec<_> = variants.iter().map(|variant| &variant.fields[0].name).collect();
    let store = quote!(match self { #(#patterns => __support::store(actors, id, #bound)),* });
    let set = set_of_kinds(input, &kinds, store);
    Ok(quote! {
        #set
        #(impl From<#kinds> for #name {
            #[inline]
            fn from(#bound: #kinds) -> Self {
                #patterns
            }
        })*
    })
}

fn set_of_kinds(input: &DeriveInput, kinds: &[&Type], store: TokenStream) -> TokenStream {
    let name = &input.ident;
    let columns = nested(kinds.iter().map(|kind| quote!(__support::Column<#kind>)));
    let holds = kinds.iter().zip(0u8..).map(|(kind, number)| {
        let column = (0..number).fold(quote!(columns), |list, _| quote!(#list.1));
        quote! {
            impl __support::Holds<#kind> for #name {
                const KIND: u8 = #number;

                #[inline]
                fn column(columns: &Self::Columns) -> &__support::Column<#kind> {
                    &#column.0
                }

                #[inline]
                fn column_mut(columns: &mut Self::Columns) -> &mut __support::Column<#kind> {
                    &mut #column.0
                }
            }
        }
    });
    quote! {
        impl __gridgame::realtime::Actor for #name {
            type Columns = #columns;

            #[inline]
            fn store(self, actors: &mut __gridgame::realtime::Actors<Self>, id: __gridgame::realtime::Id) {
                #store
            }
        }

        #(#holds)*
    }
}

fn kind(input: &DeriveInput, fields: &[Binding<'_>]) -> TokenStream {
    let name = &input.ident;
    let members: Vec<_> = fields.iter().map(|binding| &binding.member).collect();
    let mut types: Vec<_> = fields.iter().map(|binding| &binding.field.ty).collect();
    let hooks = fields.iter().map(|Binding { member, .. }| {
        let others = members.iter().filter(|other| **other != member);
        let siblings = nested(others.map(|other| quote!(Some(&mut self.#other))));
        quote!(__support::run_hook::<Self, _, _>(&mut self.#member, #siblings, cx);)
    });
    types.sort_by_key(|ty| ty.to_token_stream().to_string());
    types.dedup_by_key(|ty| ty.to_token_stream().to_string());
    quote! {
        impl __gridgame::realtime::Kind for #name {
            #[inline]
            fn part<__P: ::core::any::Any>(&self) -> Option<&__P> {
                None #(.or(__support::cast(&self.#members)))*
            }

            #[inline]
            fn part_mut<__P: ::core::any::Any>(&mut self) -> Option<&mut __P> {
                None #(.or(__support::cast_mut(&mut self.#members)))*
            }
        }

        #(impl __support::Has<#types> for #name {})*

        #[allow(unused_variables)]
        impl<__C> __support::Hooks<__C> for #name
        where
            #(#types: __gridgame::realtime::Mixin<__C>,)*
            #(for<'a> <#types as __gridgame::realtime::Mixin<__C>>::Needs<'a>:
                __gridgame::realtime::Siblings<'a, Self>,)*
        {
            #[inline]
            fn run_hooks(&mut self, cx: &mut __C) {
                #(#hooks)*
            }
        }
    }
}
