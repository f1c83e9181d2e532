//! Moving pieces from the picture before a tick to the picture after it.

use std::collections::{HashMap, HashSet};
use std::f32::consts::PI;

use gridgame_core::grid::Pos;

use crate::{Color, Item, Point, Scene};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Slide(Pos),
    Nudge(Pos),
    Appear,
    Vanish,
    Wait,
}

/// Something that happens to a cell's pieces. The next tick waits until it is over.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub(crate) cell: Pos,
    pub(crate) kind: Kind,
    pub(crate) duration: f32,
}

impl Motion {
    /// Sets how long it takes.
    pub fn seconds(&mut self, seconds: f32) -> &mut Self {
        self.duration = seconds;
        self
    }

    fn progress(&self, elapsed: f32) -> f32 {
        let share = (elapsed / self.duration).min(1.0);
        // A quick motion is usually one step of several, which easing would make jerky.
        if self.duration <= 0.1 { share } else { share * share * (3.0 - 2.0 * share) }
    }
}

/// A decoration that starts when its tick's motions end, and holds nothing up.
#[derive(Clone, Debug)]
pub(crate) enum Flourish {
    Pop(Pos),
    Float(Point, String, Color),
}

impl Flourish {
    fn duration(&self) -> f32 {
        match self {
            Self::Pop(_) => 0.18,
            Self::Float(..) => 0.9,
        }
    }
}

#[derive(Default)]
pub(crate) struct Animation {
    pub motions: Vec<Motion>,
    pub waiting: Vec<Flourish>,
    /// The pieces as they were before the tick.
    before: Vec<Item>,
    elapsed: f32,
    /// Flourishes under way, with their age.
    running: Vec<(Flourish, f32)>,
}

impl Animation {
    pub fn remember(&mut self, scene: &Scene) {
        self.before = scene.items.iter().filter(|item| item.cell.is_some()).cloned().collect();
    }

    pub fn is_moving(&self) -> bool {
        !self.motions.is_empty()
    }

    pub fn is_active(&self) -> bool {
        self.is_moving() || !self.waiting.is_empty() || !self.running.is_empty()
    }

    /// Lets time pass for the flourishes alone.
    pub fn age(&mut self, seconds: f32) {
        self.running.retain_mut(|(flourish, age)| {
            *age += seconds;
            *age < flourish.duration()
        });
    }

    /// Spends up to `seconds` on the motions, and returns what is left once they are over.
    pub fn spend(&mut self, seconds: f32) -> Option<f32> {
        let duration = self.motions.iter().map(|motion| motion.duration).fold(0.0, f32::max);
        self.elapsed += seconds;
        let left = self.elapsed - duration;
        (left >= 0.0).then(|| {
            self.motions.clear();
            self.elapsed = 0.0;
            self.running.extend(self.waiting.drain(..).map(|flourish| (flourish, 0.0)));
            left
        })
    }

    pub fn apply(&self, scene: &mut Scene) {
        if self.is_moving() {
            self.apply_motions(scene);
        }
        for (flourish, age) in &self.running {
            let share = age / flourish.duration();
            match flourish {
                Flourish::Pop(cell) => {
                    let center = scene.projection.to_plane((*cell).into());
                    for item in scene.items.iter_mut().filter(|item| item.cell == Some(*cell)) {
                        item.scale_about(center, 1.0 + 0.16 * (share * PI).sin());
                    }
                }
                Flourish::Float(at, text, color) => {
                    let (opacity, rise) = ((3.0 - 3.0 * share).min(1.0), -0.7 * share.sqrt());
                    let size = 0.42f32.max(18.0 / scene.camera.scale());
                    let (shadow, drop) = (Color::BLACK.faded(0.8 * opacity), size * 0.06);
                    scene.text(*at, text, shadow, size).offset(drop, rise + drop).detail();
                    scene.text(*at, text, color.faded(opacity), size).offset(0.0, rise);
                }
            }
        }
    }

    /// A slide carries the old piece, if there was one, and hides the new piece until it arrives.
    /// Whatever stood at its end stays in place meanwhile, to be merged with or captured.
    fn apply_motions(&self, scene: &mut Scene) {
        let plane = |pos: Pos| scene.projection.to_plane(pos.into());
        let old = by_cell(&self.before);
        let new = by_cell(&scene.items);
        let pieces = |of: &HashMap<Pos, Vec<&Item>>, cell: Pos| -> Vec<Item> {
            of.get(&cell).into_iter().flatten().map(|&item| item.clone()).collect()
        };
        let leaves = |motion: &&Motion| matches!(motion.kind, Kind::Slide(_) | Kind::Vanish);
        let leaving: HashSet<Pos> = self.motions.iter().filter(leaves).map(|m| m.cell).collect();
        let (mut hidden, mut beneath, mut moving) = (HashSet::new(), Vec::new(), Vec::new());
        for motion in &self.motions {
            let (cell, progress) = (motion.cell, motion.progress(self.elapsed));
            let (mut items, at, size) = match motion.kind {
                Kind::Slide(to) => {
                    if hidden.insert(to) && !leaving.contains(&to) {
                        beneath.extend(pieces(&old, to));
                    }
                    let at = plane(cell).toward(plane(to), progress);
                    match old.contains_key(&cell) {
                        true => (pieces(&old, cell), at - plane(cell), 1.0),
                        false => (pieces(&new, to), at - plane(to), progress),
                    }
                }
                Kind::Nudge(to) => {
                    hidden.insert(cell);
                    let reach = (plane(to) - plane(cell)) * 0.42;
                    (pieces(&new, cell), reach * (progress * PI).sin(), 1.0)
                }
                Kind::Appear => {
                    hidden.insert(cell);
                    (pieces(&new, cell), Point::default(), progress)
                }
                Kind::Vanish => {
                    let size = (1.0 - progress) * (1.0 + 1.6 * progress);
                    (pieces(&old, cell), Point::default(), size)
                }
                Kind::Wait => continue,
            };
            for item in &mut items {
                item.scale_about(item.cell.map_or(item.at, plane), size);
                item.at = item.at + at;
            }
            let is_vanishing = matches!(motion.kind, Kind::Vanish);
            if is_vanishing { &mut beneath } else { &mut moving }.append(&mut items);
        }
        scene.items.retain(|item| item.cell.is_none_or(|cell| !hidden.contains(&cell)));
        scene.items.extend(beneath.into_iter().chain(moving));
    }
}

fn by_cell(items: &[Item]) -> HashMap<Pos, Vec<&Item>> {
    let mut pieces: HashMap<Pos, Vec<&Item>> = HashMap::new();
    for item in items {
        if let Some(cell) = item.cell {
            pieces.entry(cell).or_default().push(item);
        }
    }
    pieces
}
