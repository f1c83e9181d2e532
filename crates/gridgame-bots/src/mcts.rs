//! Monte Carlo tree search (UCT). The tree holds inputs and no positions, so each simulation can
//! play it with new rolls and a new guess at the secrets.
//!
//! Its floats meet only `+`, `*`, `/` and `sqrt`, which give the same bits on every platform.

use std::ops::Range;

use gridgame_core::{Controller, Game, Seat, Status};

use crate::BotError;
use crate::error::play;
use crate::outlook::{Outlook, worth};

/// The weight of the unknown, as a share of the range of results seen.
const EXPLORATION: f32 = 0.35;
/// Past this many nodes the tree stops growing, and simulations refine what is there.
const MOST_NODES: usize = 1 << 22;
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
        rollout: if rivals { LONG_ROLLOUT } else { SHORT_ROLLOUT },
        nodes: vec![Node::default()],
        inputs: vec![None],
        listed: Vec::new(),
        path: Vec::new(),
        results: (f32::MAX, f32::MIN),
    };
    tree.expand(0, game.model());
    let choices = tree.nodes[0].children();
    for _ in 0..if choices.len() > 1 { simulations } else { 0 } {
        tree.outlook.reimagine(&mut game);
        tree.descend(&mut game)?;
        tree.roll_out(&mut game)?;
        tree.credit(&game);
    }
    let best = choices.max_by(|&a, &b| {
        let (a, b) = (&tree.nodes[a], &tree.nodes[b]);
        a.visits.cmp(&b.visits).then(a.mean.total_cmp(&b.mean))
    });
    best.and_then(|best| tree.inputs.swap_remove(best)).ok_or(BotError::NoInput)
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// The mean result for the seat that gave the input.
    mean: f32,
    /// One over the root of `visits`, kept because it is read far more often than it changes.
    doubt: f32,
    visits: u32,
    first_child: u32,
    child_count: u32,
    /// The children before this one have been visited.
    tried: u32,
}

impl Node {
    fn children(&self) -> Range<usize> {
        self.first_child as usize..(self.first_child + self.child_count) as usize
    }
}

struct Tree<'a, G: Game> {
    outlook: Outlook<'a, G>,
    rollout: u32,
    nodes: Vec<Node>,
    /// The input that leads to each node.
    inputs: Vec<Option<G::Input>>,
    listed: Vec<G::Input>,
    /// The nodes of this simulation, each with the seat that chose it.
    path: Vec<(usize, Seat)>,
    /// The worst and the best so far.
    results: (f32, f32),
}

impl<G: Game> Tree<'_, G> {
    fn expand(&mut self, node: usize, model: &G) {
        self.outlook.candidates(model, SAMPLES, &mut self.listed);
        self.nodes[node].first_child = self.nodes.len() as u32;
        self.nodes[node].child_count = self.listed.len() as u32;
        self.inputs.extend(self.listed.drain(..).map(Some));
        self.nodes.resize(self.inputs.len(), Node::default());
    }

    /// Plays down the tree, as far as a node that is new.
    fn descend(&mut self, game: &mut Controller<G>) -> Result<(), BotError> {
        self.path.clear();
        let (mut node, rolls) = (0, game.rng().clone());
        while game.status() == Status::Playing {
            if self.nodes[node].child_count == 0 && self.nodes.len() < MOST_NODES {
                self.expand(node, game.model());
            }
            // Under other rolls or secrets, a child's input may not be legal this time.
            let uncertain = node != 0 && (G::HAS_SECRETS || *game.rng() != rolls);
            let legal = |input: &G::Input| !uncertain || game.model().begin(input).is_ok();
            let Some(child) = self.select(node, legal) else { break };
            self.path.push((child, game.model().player()));
            play(game, self.inputs[child].as_ref().expect("only the root has no input"))?;
            if self.nodes[child].visits == 0 {
                break;
            }
            node = child;
        }
        Ok(())
    }

    /// A child that has not been tried, or else the one with the best upper bound.
    fn select(&mut self, node: usize, legal: impl Fn(&G::Input) -> bool) -> Option<usize> {
        let parent = self.nodes[node];
        let children = parent.children();
        let untried = children.start + parent.tried as usize;
        if untried < children.end {
            self.inputs.swap(untried, self.outlook.rng.range(untried..children.end));
            if self.inputs[untried].as_ref().is_some_and(&legal) {
                self.nodes[node].tried += 1;
                return Some(untried);
            }
        }
        let range = (self.results.1 - self.results.0).max(1.0);
        let weight = EXPLORATION * range * ((parent.visits + 1).ilog2() as f32).sqrt();
        let (mut best, mut highest) = (None, f32::MIN);
        for (index, child) in (children.start..untried).zip(&self.nodes[children]) {
            let bound = child.mean + weight * child.doubt;
            if bound > highest && self.inputs[index].as_ref().is_some_and(&legal) {
                (best, highest) = (Some(index), bound);
            }
        }
        best
    }

    fn roll_out(&mut self, game: &mut Controller<G>) -> Result<(), BotError> {
        let Outlook { rng, buffer, .. } = &mut self.outlook;
        for _ in 0..self.rollout {
            let Some(input) = game.random_input(rng, buffer) else { break };
            play(game, &input)?;
        }
        Ok(())
    }

    fn credit(&mut self, game: &Controller<G>) {
        self.nodes[0].visits += 1;
        for &(node, seat) in &self.path {
            let result = worth(game, seat, self.path.len()) as f32;
            self.results = (self.results.0.min(result), self.results.1.max(result));
            let node = &mut self.nodes[node];
            node.visits += 1;
            node.mean += (result - node.mean) / node.visits as f32;
            node.doubt = (node.visits as f32).sqrt().recip();
        }
    }
}
