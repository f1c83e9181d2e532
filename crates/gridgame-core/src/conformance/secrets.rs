//! Whether a seat can tell apart two games that differ only in what is hidden from it.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::promise::first_change;
use super::{Breach, Promise};
use crate::{Checksum, Controller, Game, Inputs, Log, Rng, Seat, Text};

/// Compares the turn about to be played with a look-alike, for one seat chosen at random.
pub fn check<G: Game>(
    game: &Controller<G>,
    input: &G::Input,
    rng: &mut Rng,
    buffer: &mut Inputs<G::Input>,
    shield: fn(&mut dyn FnMut()),
) -> Result<(), Breach> {
    let model = game.model();
    let seat = Some(rng.range(0..=model.seats())).filter(|&seat| seat < model.seats());
    let leak = |what: String| {
        let who = seat.map_or("a spectator".into(), |seat| format!("seat {seat}"));
        Promise::SecretsAreKept.broken(format_args!("{who} {what}"))
    };
    // The look-alike has other secrets, another input or other rolls.
    let (mut twin, mut twin_input) = (game.clone(), input.clone());
    match rng.range(0..3) {
        0 => twin.restart(&guess(model, seat, rng, buffer).map_err(leak)?, game.rng().clone()),
        1 => twin_input = game.random_input(rng, buffer).unwrap_or(twin_input),
        _ => twin.reroll(Rng::new(rng.next_u64())),
    }
    let mut imagined = None;
    shield(&mut || imagined = watch(twin.clone(), &twin_input, seat));
    let Some((real, twin)) = watch(game.clone(), input, seat).zip(imagined) else { return Ok(()) };
    if real.view != twin.view || real.truth == twin.truth || real.news == twin.news {
        return Ok(());
    }
    let (real, twin) = (real.news.join(", "), twin.news.join(", "));
    Err(leak(format!("is told [{real}], but [{twin}] in a game that looks the same to it")))
}

/// A model with the secrets drawn afresh, or else how `seat` can tell it from the real one.
fn guess<G: Game>(
    model: &G,
    seat: Option<Seat>,
    rng: &mut Rng,
    buffer: &mut Inputs<G::Input>,
) -> Result<G, String> {
    let view = model.seen_by(seat);
    let mut guess = view.clone();
    G::SECRETS.iter().for_each(|secrets| (secrets.guess)(&mut guess, seat, rng));
    let guess_view = guess.seen_by(seat);
    if Checksum::of(&view) != Checksum::of(&guess_view) {
        let change = first_change(&view, &guess_view);
        return Err(format!("sees what `guess` draws afresh but `hide` leaves: {change}"));
    }
    if seat == Some(model.player()) && buffer.list(model) != Inputs::default().list(&guess) {
        return Err("can tell the secrets from its legal inputs".into());
    }
    Ok(guess)
}

/// A turn as one seat experiences it.
struct Experience {
    truth: Checksum,
    view: Checksum,
    /// The input and the events that reach it.
    news: Vec<String>,
}

fn watch<G: Game>(
    mut game: Controller<G>,
    input: &G::Input,
    seat: Option<Seat>,
) -> Option<Experience> {
    let seen_input = game.model().input_seen_by(input, seat).map(|input| input.to_text());
    let mut log = Log::default();
    game.play_watched(input, &mut log).ok()?;
    let model = game.model();
    let events = log.events.into_iter().filter_map(|event| model.event_seen_by(event, seat));
    let news = seen_input.into_iter().chain(events.map(|event| format!("{event:?}"))).collect();
    Some(Experience { truth: Checksum::of(model), view: Checksum::of(&model.seen_by(seat)), news })
}
