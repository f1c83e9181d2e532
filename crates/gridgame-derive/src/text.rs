//! `#[derive(Text)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, LitStr};

use crate::shape::{Variant, attributes, impl_head, variants};

pub fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let variants = variants(input)?;
    let is_enum = matches!(input.data, Data::Enum(_));
    let mut words: Vec<String> = Vec::new();
    for variant in &variants {
        let word = word(variant, is_enum)?;
        if !word.is_empty() && words.contains(&word) {
            return Err(syn::Error::new_spanned(variant.name, "two variants have this text"));
        }
        words.push(word);
    }

    let writes = variants.iter().zip(&words).map(|(variant, word)| {
        let (pattern, names) = (variant.pattern(), variant.fields.iter().map(|field| &field.name));
        quote!(#pattern => join_words(&[#word.into() #(, __gridgame::Text::to_text(#names))*]))
    });
    let readers: Vec<_> = variants.iter().map(reader).collect();
    let indexes = 0..variants.len();
    let unnamed = readers.iter().zip(&words).filter(|(_, word)| word.is_empty()).map(|(r, _)| r);
    let otherwise = if is_enum {
        let expected = describe(&variants, &words);
        quote! {
            #(if let Ok(value) = (#unnamed)(Words(text)) { return Ok(value); })*
            Err(__gridgame::Invalid::expected(#expected, text))
        }
    } else {
        let (read, word) = (&readers[0], &words[0]);
        match word.is_empty() {
            true => quote!((#read)(Words(text))),
            false => quote!(Err(__gridgame::Invalid::expected(#word, text))),
        }
    };

    let head = impl_head(input, quote!(__gridgame::Text), quote!(__gridgame::Text));
    Ok(quote! {
        use __gridgame::derive_support::{Words, join_words};

        #[allow(unused_mut, clippy::redundant_closure_call)]
        #head {
            fn to_text(&self) -> __gridgame::derive_support::String {
                match self { #(#writes),* }
            }

            fn from_text(text: &str) -> ::core::result::Result<Self, __gridgame::Invalid> {
                match Words::after_name(text, &[#(#words),*]) {
                    #(Some((#indexes, words)) => (#readers)(words),)*
                    _ => { #otherwise }
                }
            }
        }
    })
}

/// The word that starts a variant's text: its name in lower case, with hyphens between words.
fn word(variant: &Variant<'_>, is_enum: bool) -> syn::Result<String> {
    if let Some(attr) = attributes(variant.attrs, "text").next() {
        let word: LitStr = attr.parse_args()?;
        if word.value().contains(char::is_whitespace) {
            return Err(syn::Error::new_spanned(word, "expected one word, without spaces"));
        }
        return Ok(word.value());
    }
    let mut word = String::new();
    if is_enum || variant.fields.is_empty() {
        for letter in variant.name.unraw().to_string().chars() {
            if letter.is_uppercase() && !word.is_empty() {
                word.push('-');
            }
            word.extend(letter.to_lowercase());
        }
    }
    Ok(word)
}

/// A closure that reads a variant's fields from `Words`.
fn reader(variant: &Variant<'_>) -> TokenStream {
    let path = &variant.path;
    let fields = variant.fields.iter().enumerate().map(|(index, binding)| {
        let member = &binding.member;
        match index + 1 == variant.fields.len() {
            true => quote!(#member: words.last_field()?),
            false => quote!(#member: words.field()?),
        }
    });
    quote! {
        |mut words: Words<'_>| -> ::core::result::Result<Self, __gridgame::Invalid> {
            let value = #path { #(#fields),* };
            words.end(value)
        }
    }
}

/// What an error lists as expected, such as `<place>, push ... or pass`.
fn describe(variants: &[Variant<'_>], words: &[String]) -> String {
    let describe = |(variant, word): (&Variant<'_>, &String)| match word.as_str() {
        "" => format!("<{}>", variant.name.to_string().to_lowercase()),
        word if variant.fields.is_empty() => word.to_owned(),
        word => format!("{word} ..."),
    };
    let mut forms: Vec<String> = variants.iter().zip(words).map(describe).collect();
    match forms.pop().unwrap_or_default() {
        last if forms.is_empty() => last,
        last => format!("{} or {last}", forms.join(", ")),
    }
}
