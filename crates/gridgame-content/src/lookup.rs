//! Finding a name as people type it.

use gridgame_core::Invalid;

/// The most names that an error lists.
const MOST_LISTED: usize = 50;

/// A name without case or word separators: `gem_value`, `Gem value` and `gemValue` are the same.
pub fn plain(name: &str) -> String {
    name.chars().filter(|letter| !"_- ".contains(*letter)).flat_map(char::to_lowercase).collect()
}

/// The place of `name` among the `known` names of some `kind` of thing, whatever its letter case
/// and word separators.
///
/// # Errors
/// If it is not there. The error suggests the nearest name, and lists the others.
pub fn lookup<'a>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Result<usize, Invalid> {
    let known: Vec<&str> = known.into_iter().collect();
    let name: String = name.trim().chars().take(60).collect();
    let wanted = plain(&name);
    if let Some(place) = known.iter().position(|known| plain(known) == wanted) {
        return Ok(place);
    }
    let distance = |known: &&&str| strsim::osa_distance(&plain(&format!("{known:.60}")), &wanted);
    let nearest = known.iter().min_by_key(distance).filter(|n| distance(n) <= 1 + n.len() / 4);
    let hint = nearest.map_or(String::new(), |nearest| format!(" (did you mean {nearest:?}?)"));
    let all = match known.len() {
        0 => "there are none".into(),
        1..=MOST_LISTED => format!("known: {}", known.join(", ")),
        _ => format!("known: {}, ...", known[..MOST_LISTED].join(", ")),
    };
    Err(Invalid::new(format!("unknown {kind} {name:?}{hint}; {all}")))
}
