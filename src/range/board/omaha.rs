//! Finds the made class and the draws of an Omaha hand, which plays two of its cards and three of the board's.
//!
//! Pairs and straights depend on the ranks alone, so they are found once for all the hands that share those.

use super::class::{Draw, Draws, Hit, MadeClass};
use super::classify::{class_by_pairs, highest};
use crate::{Card, CardSet, Rank, Suit};

const WRAP_OUTS: usize = 9;
const BIG_WRAP_OUTS: usize = 13;

/// How a hand would hit the board if there were no flushes.
pub(crate) fn by_ranks(hole: CardSet, board: CardSet) -> Hit {
    let pairs = hole
        .iter()
        .flat_map(|high| hole.iter().filter(move |&low| low < high).map(move |low| [high, low]));
    let mut made = pairs.map(|pair| of_two(pair, board)).fold(MadeClass::Nothing, stronger);
    if best_straight(hole.ranks(), board.ranks()).is_some() {
        made = stronger(made, MadeClass::Straight);
    }
    let is_drawing = board.len() < 5 && stronger(made, MadeClass::Straight) != made;
    Hit { made, draws: if is_drawing { straight_draws(hole, board) } else { Draws::default() } }
}

/// How a hand hits the board, from how its ranks do.
pub(crate) fn with_suits(by_ranks: Hit, hole: CardSet, board: CardSet) -> Hit {
    let (mut hit, is_drawing) =
        (by_ranks, board.len() < 5 && stronger(by_ranks.made, MadeClass::Flush) != by_ranks.made);
    for suit in Suit::ALL.into_iter().filter(|&suit| hole.of_suit(suit).len() >= 2) {
        let (own, shared) = (hole.ranks_in(suit), board.ranks_in(suit));
        let draws = match shared.count_ones() {
            3.. => {
                let flush = best_straight(own, shared)
                    .map_or(MadeClass::Flush, |_| MadeClass::StraightFlush);
                return Hit { made: stronger(by_ranks.made, flush), draws: Draws::default() };
            }
            2 if is_drawing => Draws::those([
                (Draw::FlushDraw, true),
                (Draw::NutFlushDraw, own & highest((!board).ranks_in(suit)) != 0),
                (Draw::ComboDraw, !by_ranks.draws.is_empty()),
            ]),
            1 => Draws::those([(Draw::BackdoorFlushDraw, is_drawing && board.len() == 3)]),
            _ => continue,
        };
        hit.draws = hit.draws.union(draws);
    }
    hit
}

fn stronger(one: MadeClass, other: MadeClass) -> MadeClass {
    if one as u8 <= other as u8 { one } else { other }
}

/// The class of two hole cards, apart from straights and flushes.
fn of_two(cards: [Card; 2], board: CardSet) -> MadeClass {
    let [first, second] = cards.map(|card| board.of_rank(card.rank()).len());
    let others = Rank::ALL.into_iter().filter(|&rank| cards.iter().all(|it| it.rank() != rank));
    let most_of_another = others.map(|rank| board.of_rank(rank).len()).max().unwrap_or(0);
    let is_pocket_pair = cards[0].rank() == cards[1].rank();
    match (is_pocket_pair, first.max(second), first.min(second), most_of_another) {
        (true, 2, ..) | (false, 3, ..) => MadeClass::FourOfAKind,
        (true, 1, _, 2..) | (true, _, _, 3..) | (false, 2, 1.., _) => MadeClass::FullHouse,
        // The board's three of a kind play, and the hole cards are only its kickers.
        (false, _, _, 3..) => {
            class_by_pairs(cards.into_iter().collect(), board.of_rank(most_common(board)))
        }
        _ => class_by_pairs(cards.into_iter().collect(), board),
    }
}

fn most_common(board: CardSet) -> Rank {
    Rank::ALL.into_iter().max_by_key(|&rank| board.of_rank(rank).len()).unwrap_or(Rank::Ace)
}

fn straight_draws(hole: CardSet, board: CardSet) -> Draws {
    let (mut ranks, mut outs, mut are_all_nuts) = (0, 0, true);
    for rank in Rank::ALL {
        let next_board = board.ranks() | 1 << rank.index();
        let left = 4 - (hole | board).of_rank(rank).len();
        if let Some(straight) = best_straight(hole.ranks(), next_board).filter(|_| left > 0) {
            (ranks, outs) = (ranks + 1, outs + left);
            are_all_nuts &= best_straight(CardSet::DECK.ranks(), next_board) == Some(straight);
        }
    }
    let is_wrap = outs >= WRAP_OUTS;
    Draws::those([
        (Draw::Gutshot, ranks == 1),
        (Draw::OpenEnded, ranks >= 2 && !is_wrap),
        (Draw::Wrap, is_wrap),
        (Draw::BigWrap, outs >= BIG_WRAP_OUTS),
        (Draw::NutStraightDraw, ranks > 0 && are_all_nuts),
    ])
}

/// A number that is greater for a higher straight of two of the hole's ranks and three of the board's.
fn best_straight(hole: u16, board: u16) -> Option<u16> {
    // Shifting up makes room for the ace, which also plays below the deuce.
    let [hole, board] = [hole, board].map(|ranks| ranks << 1 | ranks >> Rank::Ace.index());
    (0..10).rev().map(|lowest| 0b11111 << lowest).find(|&five: &u16| {
        (hole | board) & five == five
            && (hole & five).count_ones() >= 2
            && (board & five).count_ones() >= 3
    })
}
