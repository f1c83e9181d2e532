//! `#[derive(Setup)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Expr, ExprLit, Field, Lit};

use crate::shape::{attributes, impl_head};

pub fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let unfit = || syn::Error::new_spanned(&input.ident, "expected a struct with named fields");
    let Data::Struct(data) = &input.data else { return Err(unfit()) };
    let fields = data.fields.iter().map(|field| field.ident.as_ref().ok_or_else(unfit));
    let fields = fields.collect::<syn::Result<Vec<_>>>()?;
    let keys: Vec<_> = fields.iter().map(|field| field.unraw().to_string()).collect();
    let helps = data.fields.iter().map(help);
    let (defaults, reads): (Vec<_>, Vec<_>) =
        data.fields.iter().map(default_and_reader).collect::<syn::Result<_>>()?;

    let default_head = impl_head(input, quote!(Default), quote!(Default));
    let head = impl_head(input, quote!(__gridgame::Setup), quote!(__gridgame::Text + Default));
    Ok(quote! {
        #default_head {
            fn default() -> Self {
                Self { #(#fields: #defaults),* }
            }
        }

        #head {
            const KEYS: &'static [__gridgame::SetupKey] =
                &[#(__gridgame::SetupKey { name: #keys, help: #helps }),*];

            fn set(&mut self, key: &str, text: &str) -> ::core::result::Result<(), __gridgame::Invalid> {
                match key {
                    #(#keys => #reads.map(|value| self.#fields = value),)*
                    _ => Err(__gridgame::Invalid::expected("a setup key", key)),
                }
            }

            fn values(&self) -> __gridgame::derive_support::Vec<__gridgame::derive_support::String> {
                __gridgame::derive_support::vec![#(__gridgame::Text::to_text(&self.#fields)),*]
            }
        }
    })
}

fn help(field: &Field) -> String {
    let lines = attributes(&field.attrs, "doc").filter_map(|attr| {
        match &attr.meta.require_name_value().ok()?.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        }
    });
    lines.collect::<Vec<_>>().join(" ")
}

fn default_and_reader(field: &Field) -> syn::Result<(TokenStream, TokenStream)> {
    let ty = &field.ty;
    let mut default = quote!(Default::default());
    let mut read = quote!(<#ty as __gridgame::Text>::from_text(text));
    for attr in attributes(&field.attrs, "setup") {
        attr.parse_nested_meta(|meta| {
            let value: Expr = meta.value()?.parse()?;
            if meta.path.is_ident("default") {
                default = match value {
                    Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => quote! {
                        __gridgame::Text::from_text(#text).expect("a malformed default")
                    },
                    value => quote!(#value),
                };
            } else if meta.path.is_ident("range") {
                read = quote!(__gridgame::derive_support::read_in_range::<#ty>(text, #value));
            } else {
                return Err(meta.error("expected `default = value` or `range = low..=high`"));
            }
            Ok(())
        })?;
    }
    Ok((default, read))
}
