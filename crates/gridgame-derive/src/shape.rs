//! Structs and enums seen alike, as a list of variants.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Attribute, Data, DeriveInput, Field, Fields, Generics, Ident, Member, parse_quote};

/// An enum's variant, or the whole of a struct.
pub struct Variant<'a> {
    pub name: &'a Ident,
    pub path: TokenStream,
    pub attrs: &'a [Attribute],
    pub fields: Vec<Binding<'a>>,
}

/// A field, and the name that [`Variant::pattern`] binds it to.
pub struct Binding<'a> {
    pub field: &'a Field,
    pub member: Member,
    pub name: Ident,
}

impl<'a> Variant<'a> {
    fn new(name: &'a Ident, path: TokenStream, attrs: &'a [Attribute], fields: &'a Fields) -> Self {
        let bind = |(index, (field, member))| Binding {
            field,
            member,
            name: format_ident!("__field{}", index),
        };
        let fields = fields.iter().zip(fields.members()).enumerate().map(bind).collect();
        Self { name, path, attrs, fields }
    }

    pub fn pattern(&self) -> TokenStream {
        let path = &self.path;
        let fields = self.fields.iter().map(|Binding { member, name, .. }| quote!(#member: #name));
        quote!(#path { #(#fields),* })
    }
}

pub fn variants(input: &DeriveInput) -> syn::Result<Vec<Variant<'_>>> {
    match &input.data {
        Data::Struct(data) => {
            Ok(vec![Variant::new(&input.ident, quote!(Self), &input.attrs, &data.fields)])
        }
        Data::Enum(data) if !data.variants.is_empty() => {
            let variants = data.variants.iter().map(|variant| {
                let name = &variant.ident;
                Variant::new(name, quote!(Self::#name), &variant.attrs, &variant.fields)
            });
            Ok(variants.collect())
        }
        _ => {
            Err(syn::Error::new_spanned(&input.ident, "expected a struct or an enum with variants"))
        }
    }
}

/// The head of an `impl` of `name`, with `bound` on each type parameter.
pub fn impl_head(input: &DeriveInput, name: TokenStream, bound: TokenStream) -> TokenStream {
    let mut generics: Generics = input.generics.clone();
    for parameter in input.generics.type_params().map(|parameter| &parameter.ident) {
        generics.make_where_clause().predicates.push(parse_quote!(#parameter: #bound));
    }
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let ty = &input.ident;
    quote!(#[automatically_derived] impl #parameters #name for #ty #arguments #bounds)
}

pub fn attributes<'a>(attrs: &'a [Attribute], name: &str) -> impl Iterator<Item = &'a Attribute> {
    attrs.iter().filter(move |attr| attr.path().is_ident(name))
}
