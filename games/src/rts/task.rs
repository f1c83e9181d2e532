//! What a unit does in a turn: a pushdown machine, in which a fight interrupts an order.

use gridgame::prelude::*;
use gridgame::query::Flow;
use gridgame::realtime::Transition::{Pop, Push, Stay, To};
use gridgame::realtime::{Fixed, Id, Mode, Transition, Vec2};

use super::combat::Battlefield;
use super::{Blocks, Body};

#[derive(State, Clone, Copy, PartialEq, Debug)]
pub enum Task {
    Idle,
    /// Follows a route, to within `spread` cells of its goal.
    March {
        route: u16,
        spread: u8,
        fights: bool,
    },
    /// Makes for the nearest enemy building, and fights whatever is in the way.
    Charge,
    Fight {
        foe: Id,
    },
}

/// How far a unit looks for a foe.
const NOTICE: Fixed = Fixed::lit("11");
/// It looks once in so many turns, and each at its own time, which spreads the cost.
const GLANCE: u32 = 8;
/// So near its goal a unit walks straight there.
const HOME_STRETCH: Fixed = Fixed::lit("5");

/// One unit's turn: what it sees, and what it decides.
pub struct Mind<'a> {
    pub field: &'a Battlefield<'a>,
    pub id: Id,
    pub body: Body,
    /// Which way it walks, or faces if it has a `target`.
    pub heading: Vec2,
    pub target: Option<(Id, Vec2)>,
}

impl Mode<Mind<'_>> for Task {
    #[inline]
    fn update(&mut self, mind: &mut Mind) -> Transition<Self> {
        let (field, Body { at, side, class, .. }) = (mind.field, mind.body);
        let glances = field.turn.wrapping_add(mind.id.number()).is_multiple_of(GLANCE);
        let on_guard = match *self {
            Self::Idle => class.is_soldier(),
            Self::March { fights, .. } => fights,
            Self::Charge => true,
            Self::Fight { .. } => false,
        };
        if glances
            && on_guard
            && let Some(foe) = field.nearest_foe(mind.body, NOTICE)
        {
            return Push(Self::Fight { foe });
        }
        match self {
            Self::Idle => {}
            Self::Charge => mind.follow(&field.players[side].front),
            Self::March { route, spread, .. } => {
                let route = &field.routes[usize::from(*route)];
                mind.heading = route.goal - at;
                if mind.heading.is_within((*spread).into()) {
                    mind.heading = Vec2::ZERO;
                    return To(Self::Idle);
                } else if !mind.heading.is_within(HOME_STRETCH) {
                    mind.follow(&route.flows);
                }
            }
            Self::Fight { foe } => {
                if glances || !field.before.contains(*foe) {
                    let Some(next) = field.nearest_foe(mind.body, NOTICE) else { return Pop };
                    *foe = next;
                }
                return if mind.close_with(*foe).is_some() { Stay } else { Pop };
            }
        }
        Stay
    }
}

impl Mind<'_> {
    #[inline]
    fn follow(&mut self, flows: &Blocks<Flow>) {
        self.heading = flows[self.body.at.cell()].get().into();
    }

    /// Strikes at a foe, or walks toward it. `None` if water or rock is in the way.
    #[inline]
    fn close_with(&mut self, foe: Id) -> Option<()> {
        let other = self.field.before.part::<Body>(foe)?;
        let toward = other.at - self.body.at;
        if toward.is_within(self.body.class.stats().range + other.class.stats().radius) {
            self.target = Some((foe, other.at));
        } else if self.field.pace(self.body.at + toward.with_rough_length(Fixed::ONE)) == 0 {
            return None;
        }
        self.heading = toward;
        Some(())
    }
}
