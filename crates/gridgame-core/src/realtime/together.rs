//! Several seats that all act in every turn.

use crate::{Game, Seat};

/// How the seats of a real-time game share its turns, which network play needs to know.
///
/// Each seat makes an ordinary input of its own, and the turn's input is merged from them.
pub struct Together<G: Game> {
    /// The input of the next turn, given what each seat asks for. A seat may ask for anything, so
    /// take from it only what it may command. The rules must accept the merge of nothing.
    pub merge: Merge<G>,
    /// Makes this seat the [`player`](Game::player) of a copy of the model, for a bot to play it.
    pub sit: fn(&mut G, Seat),
    /// Whether a peer guesses the other seats' inputs and rolls back when it was wrong, as action
    /// needs. If not, the peers wait for each other, and an input takes effect a little later.
    pub rollback: bool,
}

type Merge<G> = fn(&G, &[Option<<G as Game>::Input>]) -> <G as Game>::Input;
