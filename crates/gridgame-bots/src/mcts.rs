//! Monte Carlo tree search (UCT). The tree holds inputs and no positions, so each simulation can
//! play it with new rolls and a new guess at the secrets.
//!
//! Between rivals, an input that is good later is often good now, so a simulation also tells a
//! little about every input that it played further on (RAVE).
//!
//! Its floats meet only `+`, `*`, `/` and `sqrt`, which give the same bits on every platform.

use std::ops::Range;

use gridgame_core::{Checksum, Controller, Game, Seat, State, Status};

use crate::BotError;
use crate::error::play;
use crate::outlook::{Outlook, worth};

/// The weight of the unknown, as a share of the range of results seen.
const EXPLORATION: f64 = 0.25;
/// An input's later results count for at most this many visits for each of its siblings. In a
/// narrow game, such as checkers, visits are cheap and the order of inputs matters more.
const HEARSAY_PER_SIBLING: f64 = 4.0;
/// A node gets children once it has had a visit for this many of its siblings.
const SIBLINGS_PER_VISIT: usize = 8;
/// Past this many nodes the tree stops growing, and simulations refine what is there.
const MOST_NODES: usize = 1 << 21;
/// How many inputs a node samples if they cannot be listed.
const SAMPLES: u32 = 6;
/// How far a rollout goes between rivals who take turns.
const LONG_ROLLOUT: u32 = 1000;
/// Alone or in real time, random play says less about the end than an early evaluation does.
const SHORT_ROLLOUT: u32 = 8;

/// The input that was tried most in `simulations` games.
pub(crate) fn choose<G: Game>(
    mut outlook: Outlook<G>,
    simulations: u32,
) -> Result<G::Input, BotError> {
    let mut game = outlook.imagine();
    let rivals = game.model().seats() > 1 && outlook.lists_inputs();
    let mut tree = Tree {
        outlook,
        nodes: vec![Node::default()],
        inputs: vec![None],
        listed: Vec::new(),
        path: Vec::new(),
        sequel: rivals.then(Sequel::default),
        results: (f64::MAX, f64::MIN),
    };
    tree.expand(0, game.model());
    let choices = tree.nodes[0].children();
    for _ in 0..if choices.len() > 1 { simulations } else { 0 } {
        tree.outlook.reimagine(&mut game);
        tree.descend(&mut game)?;
        tree.roll_out(&mut game)?;
        tree.credit(&game);
    }
    let (nodes, siblings) = (&tree.nodes, choices.len() as u32);
    let rank = |choice: usize| (nodes[choice].own.count, nodes[choice].estimate(siblings).0);
    let best = choices.reduce(|best, other| if rank(other) > rank(best) { other } else { best });
    best.and_then(|best| tree.inputs.swap_remove(best)).ok_or(BotError::NoInput)
}

/// What some simulations were worth to one seat.
#[derive(Clone, Copy, Default)]
struct Results {
    count: f64,
    sum: f64,
}

impl Results {
    #[inline]
    fn add(&mut self, result: f64, counts: bool) {
        let weight = f64::from(u8::from(counts));
        (self.count, self.sum) = (self.count + weight, self.sum + weight * result);
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// For the seat that gave the input, of the simulations that came through here.
    own: Results,
    /// Of those that came through the parent, and in which that seat gave the input further on.
    later: Results,
    first_child: u32,
    child_count: u32,
    /// The children before this one have been visited.
    tried: u32,
    tag: Tag,
    /// Whether the input ends the game, which leaves nothing to learn from other simulations.
    is_last: bool,
}

impl Node {
    #[inline]
    fn children(&self) -> Range<usize> {
        self.first_child as usize..(self.first_child + self.child_count) as usize
    }

    /// The expected result, and the variance of that in units of one simulation's.
    #[inline]
    fn estimate(&self, siblings: u32) -> (f64, f64) {
        let Self { own, later, .. } = self;
        let hearsay = HEARSAY_PER_SIBLING * f64::from(siblings);
        let trust = if self.is_last { 0.0 } else { hearsay / (hearsay + later.count) };
        let variance = (own.count + trust * later.count).max(1.0).recip();
        ((own.sum + trust * later.sum) * variance, variance)
    }
}

/// An input's hash. The few that collide only blur each other's later results.
type Tag = u16;

#[inline]
fn tag_of(input: &impl State) -> Tag {
    Checksum::of(input).0 as Tag
}

/// The inputs of a simulation, from some turn on.
struct Sequel {
    tags: Vec<Tag>,
    /// Who gave each of them first.
    seats: Box<[Option<Seat>; 1 << Tag::BITS]>,
}

impl Default for Sequel {
    fn default() -> Self {
        let seats = vec![None; 1 << Tag::BITS].try_into().expect("one for each tag");
        Self { tags: Vec::new(), seats }
    }
}

impl Sequel {
    #[inline]
    fn append(&mut self, tag: Tag, seat: Seat) {
        self.tags.push(tag);
        self.seats[usize::from(tag)].get_or_insert(seat);
    }

    #[inline]
    fn prepend(&mut self, tag: Tag, seat: Seat) {
        self.tags.push(tag);
        self.seats[usize::from(tag)] = Some(seat);
    }

    #[inline]
    fn clear(&mut self) {
        self.tags.drain(..).for_each(|tag| self.seats[usize::from(tag)] = None);
    }
}

/// A turn of a simulation within the tree.
#[derive(Clone, Copy)]
struct Step {
    parent: usize,
    child: usize,
    seat: Seat,
}

struct Tree<'a, G: Game> {
    outlook: Outlook<'a, G>,
    nodes: Vec<Node>,
    /// The input that leads to each node.
    inputs: Vec<Option<G::Input>>,
    listed: Vec<G::Input>,
    path: Vec<Step>,
    /// Kept only between rivals.
    sequel: Option<Sequel>,
    /// The worst and the best so far.
    results: (f64, f64),
}

impl<G: Game> Tree<'_, G> {
    fn expand(&mut self, node: usize, model: &G) {
        self.outlook.candidates(model, SAMPLES, &mut self.listed);
        self.nodes[node].first_child = self.nodes.len() as u32;
        self.nodes[node].child_count = self.listed.len() as u32;
        let child = |input| Node { tag: tag_of(input), ..Node::default() };
        self.nodes.extend(self.listed.iter().map(child));
        self.inputs.extend(self.listed.drain(..).map(Some));
    }

    /// Plays down the tree, as far as a node that has had few visits.
    fn descend(&mut self, game: &mut Controller<G>) -> Result<(), BotError> {
        self.path.clear();
        let (mut parent, rolls) = (0, game.rng().clone());
        while game.status() == Status::Playing {
            if self.nodes[parent].child_count == 0 && self.nodes.len() < MOST_NODES {
                self.expand(parent, game.model());
            }
            // Under other rolls or secrets, a child's input may not be legal this time.
            let uncertain = parent != 0 && (G::HAS_SECRETS || *game.rng() != rolls);
            let legal = |input: &G::Input| !uncertain || game.model().begin(input).is_ok();
            let Some(child) = self.select(parent, legal) else { break };
            self.path.push(Step { parent, child, seat: game.model().player() });
            play(game, self.inputs[child].as_ref().expect("only the root has no input"))?;
            self.nodes[child].is_last = game.status() != Status::Playing;
            let siblings = self.nodes[parent].children().len();
            if self.nodes[child].own.count as usize <= siblings / SIBLINGS_PER_VISIT {
                break;
            }
            parent = child;
        }
        Ok(())
    }

    /// A child that has not been tried, or else the one with the best upper bound.
    fn select(&mut self, node: usize, legal: impl Fn(&G::Input) -> bool) -> Option<usize> {
        let parent = self.nodes[node];
        let children = parent.children();
        let untried = children.start + parent.tried as usize;
        if untried < children.end {
            let drawn = self.outlook.rng.range(untried..children.end);
            self.inputs.swap(untried, drawn);
            self.nodes.swap(untried, drawn);
            if self.inputs[untried].as_ref().is_some_and(&legal) {
                self.nodes[node].tried += 1;
                return Some(untried);
            }
        }
        let range = (self.results.1 - self.results.0).max(1.0);
        let weight = EXPLORATION * range * f64::from((parent.own.count as u32 + 1).ilog2()).sqrt();
        let (mut best, mut highest) = (None, f64::MIN);
        for (index, child) in (children.start..untried).zip(&self.nodes[children]) {
            let (mean, variance) = child.estimate(parent.child_count);
            let bound = mean + weight * variance.sqrt();
            if bound > highest && self.inputs[index].as_ref().is_some_and(&legal) {
                (best, highest) = (Some(index), bound);
            }
        }
        best
    }

    fn roll_out(&mut self, game: &mut Controller<G>) -> Result<(), BotError> {
        let Outlook { rng, buffer, .. } = &mut self.outlook;
        for _ in 0..if self.sequel.is_some() { LONG_ROLLOUT } else { SHORT_ROLLOUT } {
            let Some(input) = game.random_input(rng, buffer) else { break };
            if let Some(sequel) = &mut self.sequel {
                sequel.append(tag_of(&input), game.model().player());
            }
            play(game, &input)?;
        }
        Ok(())
    }

    fn credit(&mut self, game: &Controller<G>) {
        self.nodes[0].own.count += 1.0;
        for &Step { parent, child, seat } in self.path.iter().rev() {
            let result = worth(game, seat, self.path.len()) as f64;
            self.results = (self.results.0.min(result), self.results.1.max(result));
            self.nodes[child].own.add(result, true);
            let Some(sequel) = &mut self.sequel else { continue };
            sequel.prepend(self.nodes[child].tag, seat);
            let siblings = self.nodes[parent].children();
            for sibling in &mut self.nodes[siblings] {
                sibling.later.add(result, sequel.seats[usize::from(sibling.tag)] == Some(seat));
            }
        }
        self.sequel.iter_mut().for_each(Sequel::clear);
    }
}
