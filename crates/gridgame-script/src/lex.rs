//! Source text to tokens.

use crate::error::{Mistake, Span};

/// Longer symbols come before those that they start with.
const SYMBOLS: [&str; 29] = [
    "->", "..", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "+", "-", "*",
    "/", "%", "<", ">", "=", "!", "(", ")", "{", "}", ",", ":", ";",
];

/// A word, a number or a symbol. The last token of a script is empty.
#[derive(Clone)]
pub struct Token<'a> {
    pub text: &'a str,
    pub span: Span,
}

pub fn tokens(source: &str) -> Result<Vec<Token<'_>>, Mistake> {
    let is_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let mut tokens: Vec<Token<'_>> = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = source.len() - rest.len();
        let is_comment = rest.starts_with("//");
        let length = if is_comment {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        } else if is_word(first) {
            rest.find(|letter| !is_word(letter)).unwrap_or(rest.len())
        } else if let Some(symbol) = SYMBOLS.iter().find(|&symbol| rest.starts_with(symbol)) {
            symbol.len()
        } else {
            return Err(Mistake::new(&(start..start + first.len_utf8()), stray(first)));
        };
        if !is_comment {
            tokens.push(Token { text: &rest[..length], span: start..start + length });
        }
        rest = rest[length..].trim_start();
    }
    let end = tokens.last().map_or(0, |token| token.span.end);
    tokens.push(Token { text: "", span: end..end });
    Ok(tokens)
}

fn stray(letter: char) -> String {
    let hint = match letter {
        '.' => ": numbers are whole, so write 1.5 times x as `x * 3 / 2`",
        '#' => ": a comment starts with `//`",
        '"' | '\'' => ": scripts have no texts",
        '&' | '|' => ": write `&&` or `||`",
        _ => "",
    };
    format!("unexpected {letter:?}{hint}")
}
