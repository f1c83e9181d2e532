//! What one tick did.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use gridgame_core::Note;
use gridgame_core::grid::Pos;
use gridgame_core::state::{Change, LayerRef, Path, diff, layers};
use gridgame_lab::Audience;

use crate::shell::table::Watched;

/// How many changes are put in words, and how many are looked at.
const MOST_LISTED: usize = 12;
const MOST_COUNTED: usize = 50_000;

#[derive(Default)]
pub struct Inspection {
    /// The input of the tick's turn, unless it is secret.
    pub input: Option<String>,
    pub phase: Option<String>,
    pub events: Vec<String>,
    pub notes: Vec<Note>,
    pub changes: Vec<String>,
    pub change_count: usize,
    /// Every field that changed, and all that hold one.
    pub changed_paths: BTreeSet<Path>,
    /// The cells that changed in each layer.
    pub changed_cells: BTreeMap<String, Vec<Pos>>,
}

impl Inspection {
    /// Runs the last tick again, watched. It is empty at the start of a game.
    pub fn of_last_tick(session: &mut Watched) -> Self {
        let (audience, mut found) = (session.audience(), Self::default());
        let before = session.change(|session| {
            session.travel(|timeline| {
                let now = timeline.now();
                timeline.step_back().then_some(())?;
                let last = timeline.now();
                found.phase = timeline.next_phase().filter(|_| audience == Audience::Author);
                let before = timeline.model_for(audience);
                timeline.seek(gridgame_core::Moment::after(last.turns));
                found.input = timeline.next_input_for(audience);
                timeline.seek(last);
                let log = timeline.step(audience)?;
                debug_assert_eq!(timeline.now(), now);
                found.events = log.events.iter().map(|event| format!("{event:?}")).collect();
                found.notes = log.notes;
                Some(before)
            })
        });
        if let Ok(Some(before)) = before {
            let labelled = [layers(&*before), layers(session.seen())];
            diff(&*before, session.seen(), |change| {
                if found.changes.len() < MOST_LISTED {
                    found.changes.push(describe(change, &labelled));
                }
                if !found.changed_paths.contains(change.path) {
                    let keys = &change.path.0;
                    found
                        .changed_paths
                        .extend((1..=keys.len()).map(|depth| Path(keys[..depth].to_vec())));
                }
                if let Some(cell) = change.cell {
                    found.changed_cells.entry(change.path.to_string()).or_default().push(cell);
                }
                found.change_count += 1;
                if found.change_count < MOST_COUNTED {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
        }
        found
    }
}

/// A change in words, with a cell labelled as its layer was before and is after.
fn describe(change: Change<'_>, labelled: &[Vec<LayerRef<'_>>; 2]) -> String {
    let name = change.path.to_string();
    let labels = labelled
        .each_ref()
        .map(|layers| Some(layers.iter().find(|layer| layer.name == name)?.label(change.cell?)));
    match (change.cell, labels) {
        (Some(cell), [Some(old), Some(new)]) if old != new => {
            format!("{name} at {cell}: {old} -> {new}")
        }
        _ => change.to_string(),
    }
}
