//! Finding a name as people type it.

use gridgame_core::Invalid;

/// `gem_value`, `Gem value` and `gemValue` are all the same name.
pub(crate) fn plain(name: &str) -> String {
    name.chars().filter(|letter| !"_- ".contains(*letter)).flat_map(char::to_lowercase).collect()
}

/// The place of `name` among the `known` names of some `kind` of thing, whatever its letter case
/// and word separators.
///
/// # Errors
/// If it is not there. The error suggests the nearest name, and lists them all.
pub fn lookup<'a>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Result<usize, Invalid> {
    let known: Vec<&str> = known.into_iter().collect();
    let name: String = name.trim().chars().take(60).collect();
    let distance = |known: &&&str| strsim::damerau_levenshtein(&plain(known), &plain(&name));
    if let Some(place) = known.iter().position(|known| distance(&known) == 0) {
        return Ok(place);
    }
    let nearest = known.iter().min_by_key(distance).filter(|n| distance(n) <= 1 + n.len() / 4);
    let hint = nearest.map_or(String::new(), |nearest| format!(" (did you mean {nearest:?}?)"));
    let all = if known.is_empty() {
        "there are none".into()
    } else {
        format!("known: {}", known.join(", "))
    };
    Err(Invalid::new(format!("unknown {kind} {name:?}{hint}; {all}")))
}
