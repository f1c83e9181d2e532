//! `#[derive(State)]`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Expr, Field, Member};

use crate::shape::{Binding, Variant, attributes, impl_head, variants};

#[derive(Default)]
struct Options {
    history: bool,
    label: Option<Expr>,
}

fn options(field: &Field) -> syn::Result<Options> {
    let mut options = Options::default();
    for attr in attributes(&field.attrs, "state") {
        attr.parse_nested_meta(|meta| {
            if meta.path.is_ident("history") {
                options.history = true;
            } else if meta.path.is_ident("label") {
                options.label = Some(meta.value()?.parse()?);
            } else {
                return Err(meta.error("expected `history` or `label = function`"));
            }
            Ok(())
        })?;
    }
    Ok(options)
}

/// Naming the field's type makes every error about it point there, and so be shown only once.
fn as_state(binding: &Binding<'_>) -> TokenStream {
    let ty = &binding.field.ty;
    quote!(<#ty as __gridgame::State>)
}

pub fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let variants = variants(input)?;
    let is_enum = matches!(input.data, Data::Enum(_));
    let head = impl_head(input, quote!(__gridgame::State), quote!(__gridgame::State + Clone));
    let patterns: Vec<_> = variants.iter().map(Variant::pattern).collect();
    let hashes = variants.iter().map(hash_fields).collect::<syn::Result<Vec<_>>>()?;
    let visits = variants.iter().map(visit_fields).collect::<syn::Result<Vec<_>>>()?;
    let names = variants.iter().map(|variant| variant.name.unraw().to_string());
    let tag = is_enum.then(|| tag_bytes(&variants, quote!(self)));
    let tag = tag.map(|bytes| quote!(hasher.write(&#bytes);));

    let form = match &variants[0].fields[..] {
        // A wrapper such as `Tile(u8)` is shown as what it wraps.
        [only @ Binding { member: Member::Unnamed(_), .. }] if !is_enum => wrapper_methods(only),
        _ => quote! {
            fn form(&self) -> __gridgame::state::Form<'_> {
                __gridgame::state::Form::Record(match self { #(#patterns => #names),* })
            }

            fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(__gridgame::state::Part<'a>)) {
                match self { #(#patterns => { #visits })* }
            }

            fn label(&self) -> __gridgame::derive_support::String {
                use __gridgame::derive_support::{ByParts, ByText, Labelled};
                (&Labelled(self)).derived_label(__gridgame::state::summarize)
            }
        },
    };
    let memory = if is_enum { enum_methods(&variants) } else { struct_methods(&variants[0]) };
    Ok(quote! {
        #[allow(unused_variables, unused_imports)]
        #head {
            #[inline]
            fn hash_into(&self, hasher: &mut __gridgame::Hasher) {
                #tag
                match self { #(#patterns => { #hashes })* }
            }

            #form
            #memory
        }
    })
}

/// The variant's place in its enum, as the bytes that are hashed.
fn tag_bytes(variants: &[Variant<'_>], value: TokenStream) -> TokenStream {
    let arms = variants.iter().enumerate().map(|(index, Variant { path, .. })| {
        let tag = match variants.len() {
            ..=256 => Literal::u8_suffixed(index as u8),
            _ => Literal::u32_suffixed(index as u32),
        };
        quote!(#path { .. } => #tag)
    });
    quote!((match #value { #(#arms),* }).to_le_bytes())
}

fn hash_fields(variant: &Variant<'_>) -> syn::Result<TokenStream> {
    let hash = |binding: &Binding<'_>| {
        let (state, name) = (as_state(binding), &binding.name);
        let call = quote!(#state::hash_into(#name, hasher););
        Ok(if options(binding.field)?.history {
            quote!(if hasher.covers_history() { #call })
        } else {
            call
        })
    };
    variant.fields.iter().map(hash).collect()
}

fn visit_fields(variant: &Variant<'_>) -> syn::Result<TokenStream> {
    let visit = |Binding { field, member, name }: &Binding<'_>| {
        let ty = &field.ty;
        let value = quote!(__gridgame::derive_support::erase::<#ty>(#name));
        let part = match member {
            Member::Named(ident) => {
                let key = ident.unraw().to_string();
                quote!(__gridgame::state::Part::field(#key, #value))
            }
            Member::Unnamed(index) => quote!(__gridgame::state::Part::item(#index, #value)),
        };
        Ok(match options(field)?.label {
            None => quote!(visit(#part);),
            Some(label) => quote! {
                visit(__gridgame::state::Part {
                    cell_label: Some(|cell| {
                        __gridgame::derive_support::label_cell::<#ty, _>(cell, #label)
                    }),
                    ..#part
                });
            },
        })
    };
    variant.fields.iter().map(visit).collect()
}

fn wrapper_methods(inner: &Binding<'_>) -> TokenStream {
    let state = as_state(inner);
    quote! {
        fn form(&self) -> __gridgame::state::Form<'_> {
            #state::form(&self.0)
        }

        fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(__gridgame::state::Part<'a>)) {
            #state::visit_parts(&self.0, visit);
        }

        fn label(&self) -> __gridgame::derive_support::String {
            use __gridgame::derive_support::{ByParts, ByText, Labelled};
            (&Labelled(self)).derived_label(|_| #state::label(&self.0))
        }

        #[inline]
        fn hash_all(items: &[Self], hasher: &mut __gridgame::Hasher) {
            __gridgame::derive_support::hash_wrapped(items, |item| &item.0, hasher);
        }
    }
}

fn struct_methods(variant: &Variant<'_>) -> TokenStream {
    let states: Vec<_> = variant.fields.iter().map(as_state).collect();
    let members: Vec<_> = variant.fields.iter().map(|binding| &binding.member).collect();
    quote! {
        #[inline]
        fn copy_from(&mut self, source: &Self) {
            #(#states::copy_from(&mut self.#members, &source.#members);)*
        }

        #[inline]
        fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
            0 #(+ #states::heap_bytes(&self.#members, earlier.map(|earlier| &earlier.#members)))*
        }
    }
}

fn enum_methods(variants: &[Variant<'_>]) -> TokenStream {
    if variants.iter().all(|variant| variant.fields.is_empty()) {
        let bytes = tag_bytes(variants, quote!(item));
        return quote! {
            #[inline]
            fn hash_all(items: &[Self], hasher: &mut __gridgame::Hasher) {
                hasher.write_each(items, |item| #bytes);
            }
        };
    }
    let arms = variants.iter().map(|variant| {
        let (pattern, states) = (variant.pattern(), variant.fields.iter().map(as_state));
        let names = variant.fields.iter().map(|binding| &binding.name);
        quote!(#pattern => 0 #(+ #states::heap_bytes(#names, None))*)
    });
    quote! {
        #[inline]
        fn heap_bytes(&self, _: Option<&Self>) -> usize {
            match self { #(#arms),* }
        }
    }
}
