//! What a terminal pays, for each order of the hands that are in.
//!
//! The pots are nested: whoever can win one can win all those below it. So go through the players from
//! the deepest to the shortest, and note whether each beats, ties or loses to the best hand so far.
//! Those notes decide every pot, and with two bits a seat they are the key to a table of payoffs.

use std::sync::OnceLock;

use super::SEATS;
use crate::betting::{Pot, Table};
use crate::tree::{Payoff, Tree, settle};

pub(super) struct Outcomes {
    payoff: Box<dyn Payoff>,
    /// By node, for the terminals.
    terminals: Vec<Option<Terminal>>,
    /// By key, once it has come up.
    payoffs: Vec<OnceLock<Box<[f64]>>>,
}

struct Terminal {
    table: Table,
    pots: Vec<Pot>,
    /// Those who have not folded, the deepest first.
    in_hand: Vec<usize>,
}

impl Outcomes {
    pub fn new(tree: &Tree, seats: usize, payoff: Box<dyn Payoff>) -> Self {
        let mut terminals: Vec<_> = tree.nodes.iter().map(|_| None).collect();
        tree.replay(|node, _, table| {
            if tree.nodes[node].rows().is_none() {
                let (pots, mut in_hand) = (table.pots(), table.in_hand().collect::<Vec<_>>());
                in_hand.sort_by_key(|it| pots.iter().filter(|pot| !pot.seats.contains(it)).count());
                terminals[node] = Some(Terminal { table: table.clone(), pots, in_hand });
            }
        });
        Self { payoff, terminals, payoffs: vec![OnceLock::new(); 1 << (2 * seats)] }
    }

    /// The seats that have not folded, the deepest first, or none if this is not a terminal.
    #[inline]
    pub fn in_hand(&self, node: usize) -> &[usize] {
        self.terminals[node].as_ref().map_or(&[], |terminal| &terminal.in_hand)
    }

    /// What each seat ends with at a terminal, if their hands have these strengths.
    #[inline]
    pub fn payoffs(&self, node: usize, strengths: &[u16; SEATS]) -> &[f64] {
        let Terminal { table, pots, in_hand } = self.terminals[node].as_ref().expect("a terminal");
        let (mut key, mut best) = (0, 0);
        for &seat in in_hand {
            let note =
                1 + usize::from(strengths[seat] >= best) + usize::from(strengths[seat] > best);
            (key, best) = (key | note << (2 * seat), best.max(strengths[seat]));
        }
        self.payoffs[key]
            .get_or_init(|| settle(table, pots, &*self.payoff, |it| strengths[it]).into())
    }

    /// The payoffs if this seat has the best hand, and the others tie.
    pub fn if_won_by(&self, node: usize, winner: usize) -> &[f64] {
        self.payoffs(node, &std::array::from_fn(|seat| u16::from(seat == winner)))
    }
}
