//! Visits every decision on every board, from the top down, and lets a function rewrite its strategy.
//!
//! CFR's traversal knows only the opponent's reach. This knows both players', so it can say how often each hand is
//! at a decision. A change takes effect at once: the decisions below see the reach that it leaves.

use std::array::from_fn;
use std::cell::OnceCell;

use rayon::prelude::*;

use super::board::Board;
use super::runout::Runout;
use super::spot::MIN_FACED_SHARE;
use crate::cfr::{self, LEAST_REACH, Mode, Pass};
use crate::range::board::{self, Hit};
use crate::tree::Kind;
use crate::{Card, CardSet, Game};

/// By player and by hand.
pub(super) type Reach = [Vec<f32>; 2];

/// What a walk does. Boards are shared among threads, each with findings of its own.
pub(super) trait Editor: Sync {
    type Findings: Default + Send;

    /// `shares` goes hand by hand. It returns whether it has changed them.
    fn edit(&self, at: &Visit<'_>, shares: &mut [f32], findings: &mut Self::Findings) -> bool;

    fn merge(_findings: &mut Self::Findings, _more: Self::Findings) {}
}

/// A board's hands, as cards.
pub(super) struct Cards<'a> {
    game: Game,
    pub runout: &'a Runout,
    /// Those dealt since the start.
    pub dealt: &'a [Card],
    hits: [OnceCell<Vec<Hit>>; 2],
    combos: [OnceCell<Vec<(CardSet, usize)>>; 2],
}

impl<'a> Cards<'a> {
    pub fn new(game: Game, runout: &'a Runout, dealt: &'a [Card]) -> Self {
        Self { game, runout, dealt, hits: Default::default(), combos: Default::default() }
    }

    /// How each of a player's hands hits the board.
    pub fn hits(&self, seat: usize) -> &[Hit] {
        self.hits[seat].get_or_init(|| {
            let hit = |combo| board::Board::new(self.game, self.runout.board)?.classify(combo);
            self.runout.hands[seat]
                .combos()
                .map(|it| hit(it).expect("the spot was checked"))
                .collect()
        })
    }

    /// Each of a player's combos, and the hand that it belongs to.
    pub fn combos(&self, seat: usize) -> &[(CardSet, usize)] {
        self.combos[seat].get_or_init(|| self.runout.index(seat).combos().collect())
    }
}

/// One decision on one board.
pub(super) struct Visit<'a> {
    board: Board<'a>,
    pub cards: &'a Cards<'a>,
    pub node: usize,
    pub seat: usize,
    reach: &'a Reach,
    /// How often this board comes, or one that it stands for.
    chance: f64,
}

/// One hand of the player to act.
pub(super) struct HandValues {
    /// The weight of all the deals in which it gets here.
    pub frequency: f64,
    /// The EV of each action with the best play afterwards, plus a constant. They are all 0 if it blocks the
    /// opponent's whole range.
    pub evs: Vec<f64>,
}

impl Visit<'_> {
    pub fn values(&self) -> Vec<HandValues> {
        let (&Self { board, cards, seat, .. }, opponent) = (self, 1 - self.seat);
        let largest = self.reach[opponent].iter().copied().fold(LEAST_REACH, f32::max);
        let reach: Reach =
            self.reach.each_ref().map(|it| it.iter().map(|it| it / largest).collect());
        let pass = Pass { traverser: seat, mode: Mode::BestResponse, backend: board.model.backend };
        let actions = board.model.tree.nodes[self.node].children.clone();
        let rows = cfr::values(&board, &mut board.strategies.storage(), pass, actions, &reach);

        let (mut total, mut by_card) = (0.0, [0.0; Card::ALL.len()]);
        for &(combo, hand) in cards.combos(opponent) {
            let weight = f64::from(reach[opponent][hand]);
            total += weight;
            combo.unordered().for_each(|card| by_card[usize::from(card.index())] += weight);
        }
        let mut copies = vec![0.0; self.reach[seat].len()];
        cards.combos(seat).iter().for_each(|it| copies[it.1] += 1.0);
        let opposing = cards.runout.index(opponent);
        let values = |(hand, combo): (usize, CardSet)| {
            let blocked: f64 =
                combo.unordered().map(|card| by_card[usize::from(card.index())]).sum();
            let faced =
                total - blocked + opposing.of(combo).map_or(0.0, |it| reach[opponent][it].into());
            let unit = if faced > MIN_FACED_SHARE * total {
                1.0 / (faced * board.model.scale)
            } else {
                0.0
            };
            let own = copies[hand] * f64::from(self.reach[seat][hand]);
            HandValues {
                frequency: self.chance * own * faced.max(0.0) * f64::from(largest),
                evs: rows.iter().map(|row| f64::from(row[hand]) * unit).collect(),
            }
        };
        cards.runout.hands[seat].combos().enumerate().map(values).collect()
    }
}

/// Walks a whole spot, whose players start with this `reach`.
pub(super) fn walk<E: Editor>(board: Board<'_>, reach: Reach, editor: &E) -> E::Findings {
    walk_board(board, &[], 1.0, vec![(0, reach)], editor)
}

fn walk_board<E: Editor>(
    board: Board<'_>,
    dealt: &[Card],
    chance: f64,
    mut pending: Vec<(usize, Reach)>,
    editor: &E,
) -> E::Findings {
    let (Board { model, runout, strategies, .. }, mut findings) = (board, E::Findings::default());
    let (cards, mut next_street) = (Cards::new(model.spot.game, runout, dealt), Vec::new());
    while let Some((node, reach)) = pending.pop() {
        let (children, Some((seat, rows))) =
            (model.tree.nodes[node].children.clone(), model.tree.nodes[node].rows())
        else {
            next_street.extend(
                model
                    .tree
                    .has_betting_after(node)
                    .then(|| (model.tree.nodes[node].children.start, reach)),
            );
            continue;
        };
        let mut shares = strategies.storage()[seat].shares(&rows, None);
        let visit = Visit { board, cards: &cards, node, seat, reach: &reach, chance };
        if editor.edit(&visit, &mut shares, &mut findings) {
            strategies.storage()[seat]
                .set_strategy(&rows, |hand, action| shares[hand * children.len() + action]);
        }
        let go_on = |(_, child): &(usize, usize)| {
            !matches!(model.tree.nodes[*child].kind, Kind::Fold | Kind::Showdown)
        };
        for (action, child) in children.clone().enumerate().filter(go_on) {
            let mut after = reach.clone();
            let taken = after[seat].iter_mut().zip(shares.chunks(children.len()));
            taken.for_each(|(reach, shares)| *reach = (*reach * shares[action]).max(LEAST_REACH));
            pending.push((child, after));
        }
    }
    drop(cards);
    let next_board = |(next, strategies): (&Runout, _)| {
        let carry = |(node, reach): &(usize, Reach)| {
            (*node, from_fn(|it| next.hands[it].inherit(&reach[it])))
        };
        let dealt: Vec<Card> = dealt.iter().copied().chain(next.board - runout.board).collect();
        // Whichever two hands are held, their four cards cannot come.
        let chance = chance * runout.cards_like(next) as f64 / (runout.deck.len() - 4) as f64;
        let board = Board { runout: next, strategies, ..board };
        walk_board(board, &dealt, chance, next_street.iter().map(carry).collect(), editor)
    };
    let later: Vec<_> = runout.next.par_iter().zip(&strategies.next).map(next_board).collect();
    later.into_iter().for_each(|more| E::merge(&mut findings, more));
    findings
}
