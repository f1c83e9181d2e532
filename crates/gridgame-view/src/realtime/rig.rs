//! Things that move with whatever they are attached to.

use crate::{Item, Point};

/// A place, an angle and a scale, within some parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Where it is.
    pub at: Point,
    /// How far it is turned, clockwise in radians.
    pub angle: f32,
    /// How much larger it is.
    pub scale: f32,
    /// Whether it is mirrored left to right, before it is turned.
    pub flipped: bool,
}

impl Transform {
    /// A plain move to `at`.
    pub fn at(at: impl Into<Point>) -> Self {
        Self { at: at.into(), angle: 0.0, scale: 1.0, flipped: false }
    }

    /// Turns, scales and mirrors an item that was drawn at [`at`](Self#structfield.at).
    pub fn pose(self, item: &mut Item) -> &mut Item {
        item.extent = item.extent * self.scale;
        item.rotate(self.angle).flip(self.flipped)
    }

    fn within(self, parent: Self) -> Self {
        let side = if parent.flipped { -1.0 } else { 1.0 };
        let offset = Point::new(self.at.x * side, self.at.y).rotated(parent.angle);
        Self {
            at: parent.at + offset * parent.scale,
            angle: parent.angle + self.angle * side,
            scale: parent.scale * self.scale,
            flipped: parent.flipped != self.flipped,
        }
    }
}

/// One node of a [`Rig`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Joint(usize);

/// A tree of transforms. A joint's place on the board is worked out only when it is read, and
/// only if it or one of its parents has moved since.
///
/// ```
/// use gridgame_view::Point;
/// use gridgame_view::realtime::{Rig, Transform};
///
/// let mut rig = Rig::default();
/// let ship = rig.add(None, Transform::at((10.0, 4.0)));
/// let parrot = rig.add(Some(ship), Transform::at((1.0, -2.0)));
/// rig.set(ship, Transform { flipped: true, ..Transform::at((20.0, 4.0)) });
/// assert_eq!(rig.world(parrot).at, Point::new(19.0, 2.0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rig {
    nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
struct Node {
    parent: Option<Joint>,
    children: Vec<Joint>,
    local: Transform,
    /// `None` while it is dirty, and then so are all its children.
    world: Option<Transform>,
}

impl Rig {
    /// Adds a joint, at `local` within its parent or on the board.
    pub fn add(&mut self, parent: Option<Joint>, local: Transform) -> Joint {
        let joint = Joint(self.nodes.len());
        if let Some(parent) = parent {
            self.nodes[parent.0].children.push(joint);
        }
        self.nodes.push(Node { parent, children: Vec::new(), local, world: None });
        joint
    }

    /// Moves a joint within its parent, and everything attached with it.
    pub fn set(&mut self, joint: Joint, local: Transform) {
        if std::mem::replace(&mut self.nodes[joint.0].local, local) != local {
            self.mark_dirty(joint);
        }
    }

    /// Where a joint is on the board.
    pub fn world(&mut self, joint: Joint) -> Transform {
        let Node { parent, local, world, .. } = self.nodes[joint.0];
        let fresh = || parent.map_or(local, |parent| local.within(self.world(parent)));
        let world = world.unwrap_or_else(fresh);
        *self.nodes[joint.0].world.insert(world)
    }

    fn mark_dirty(&mut self, joint: Joint) {
        if self.nodes[joint.0].world.take().is_some() {
            for index in 0..self.nodes[joint.0].children.len() {
                self.mark_dirty(self.nodes[joint.0].children[index]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_dirties_only_what_hangs_from_it() {
        let mut rig = Rig::default();
        let step = Transform::at((1.0, 0.0));
        let body = rig.add(None, step);
        let [arm, leg] = [(); 2].map(|()| rig.add(Some(body), step));
        let hand = rig.add(Some(arm), step);
        let dirty = |rig: &Rig| [body, arm, leg, hand].map(|at| rig.nodes[at.0].world.is_none());

        rig.world(hand);
        assert_eq!(dirty(&rig), [false, false, true, false]);
        rig.world(leg);
        rig.set(body, step);
        assert_eq!(dirty(&rig), [false; 4]);
        rig.set(arm, Transform { angle: std::f32::consts::FRAC_PI_2, scale: 3.0, ..step });
        assert_eq!(dirty(&rig), [false, true, false, true]);
        assert!((rig.world(hand).at - Point::new(2.0, 3.0)).length() < 1e-5);
    }
}
