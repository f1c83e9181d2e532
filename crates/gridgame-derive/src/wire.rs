//! `#[derive(Wire)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::shape::{Variant, impl_head, variants};

pub fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let variants = variants(input)?;
    if variants.len() > 256 {
        return Err(syn::Error::new_spanned(&input.ident, "expected at most 256 variants"));
    }
    let head = impl_head(input, quote!(__gridgame::Wire), quote!(__gridgame::Wire));
    // A struct has a tag too, so that one without fields still takes a byte.
    let tags: Vec<_> = (0..=u8::MAX).take(variants.len()).collect();
    let patterns = variants.iter().map(Variant::pattern);
    let writes = variants.iter().map(|variant| {
        let types = variant.fields.iter().map(|binding| &binding.field.ty);
        let names = variant.fields.iter().map(|binding| &binding.name);
        quote!(#(<#types as __gridgame::Wire>::encode(#names, out);)*)
    });
    let reads = variants.iter().map(|Variant { path, fields, .. }| {
        let types = fields.iter().map(|binding| &binding.field.ty);
        let members = fields.iter().map(|binding| &binding.member);
        quote!(#path { #(#members: <#types as __gridgame::Wire>::decode(reader)?),* })
    });
    Ok(quote! {
        #head {
            fn encode(&self, out: &mut __gridgame::derive_support::Vec<u8>) {
                match self { #(#patterns => { out.push(#tags); #writes })* }
            }

            fn decode(reader: &mut __gridgame::wire::Reader<'_>) -> Option<Self> {
                match <u8 as __gridgame::Wire>::decode(reader)? {
                    #(#tags => Some(#reads),)*
                    _ => None,
                }
            }
        }
    })
}
