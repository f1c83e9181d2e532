//! Actors, spatial indexes and the RTS at scale.

mod actors;
mod scale;
mod spatial;

fn main() {
    harness::run(&[
        ("actor-update", actors::update),
        ("actor-churn", actors::churn),
        ("actor-lookup", actors::lookup),
        ("actor-snapshot", actors::snapshot),
        ("spatial", spatial::pairs),
        ("rts-scale", scale::battles),
    ]);
}
