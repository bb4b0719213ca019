//! Finds the made class and the draws of two hole cards.
//!
//! The evaluator gives the category, and sets of ranks give the rest. A set of ranks is a word with
//! bit 0 for the deuce, up to bit 12 for the ace.

use super::class::{Draw, Draws, Hit, MadeClass, category_order};
use crate::eval::hand_key::KeyedCards;
use crate::{CardSet, Category, Game, Rank, Suit};

const FLOP_CARDS: usize = 3;
const RIVER_CARDS: usize = 5;

/// `hole` must be two cards of the game's deck, and `board` three to five others.
pub(super) fn hit(game: Game, hole: CardSet, board: CardSet) -> Hit {
    let tables = game.tables();
    let strength = tables.strength(KeyedCards::of(hole | board));
    let category = tables.category(strength);
    let is_river = board.len() == RIVER_CARDS;
    let plays_the_board = is_river && tables.strength(KeyedCards::of(board)) == strength;
    let made = match category {
        _ if plays_the_board => class_by_pairs(hole, board),
        Category::StraightFlush => MadeClass::StraightFlush,
        Category::FourOfAKind if !has_four_of_a_kind(board) => MadeClass::FourOfAKind,
        Category::FullHouse => MadeClass::FullHouse,
        Category::Flush => MadeClass::Flush,
        Category::Straight => MadeClass::Straight,
        _ => class_by_pairs(hole, board),
    };
    let draws = if is_river { Draws::default() } else { draws(game, hole, board, category, made) };
    Hit { made, draws }
}

fn has_four_of_a_kind(cards: CardSet) -> bool {
    Suit::ALL.into_iter().fold(u16::MAX, |ranks, suit| ranks & cards.ranks_in(suit)) != 0
}

/// The class of a hand with no straight or better of its own.
pub(super) fn class_by_pairs(hole: CardSet, board: CardSet) -> MadeClass {
    let (hole_ranks, board_ranks) = (hole.ranks(), board.ranks());
    let matched = hole_ranks & board_ranks;
    let top = highest(board_ranks);
    let second = highest(board_ranks ^ top);
    let is_pocket_pair = hole_ranks.is_power_of_two();
    if is_pocket_pair {
        return match hole_ranks {
            _ if matched != 0 => MadeClass::Set,
            pair if pair > top => MadeClass::Overpair,
            pair if pair > second && second != 0 => MadeClass::Underpair,
            _ => MadeClass::WeakPair,
        };
    }
    match matched {
        0 if hole.of_rank(Rank::Ace).is_empty() => MadeClass::Nothing,
        0 => MadeClass::AceHigh,
        _ if hole.iter().any(|card| board.of_rank(card.rank()).len() >= 2) => MadeClass::Trips,
        _ if matched == hole_ranks => MadeClass::TwoPair,
        _ if matched == top => MadeClass::TopPair,
        _ if matched == second => MadeClass::SecondPair,
        _ => MadeClass::WeakPair,
    }
}

fn draws(game: Game, hole: CardSet, board: CardSet, category: Category, made: MadeClass) -> Draws {
    // Six cards with four of a suit are too varied for a full house, so a flush draw is always an
    // improvement.
    let is_flush_draw =
        |&suit: &Suit| hole.ranks_in(suit) != 0 && (hole | board).of_suit(suit).len() == 4;
    let flush_suit = Suit::ALL.into_iter().find(is_flush_draw);
    let holds_the_nut_card = |suit| hole.ranks_in(suit) & highest((!board).ranks_in(suit)) != 0;
    let is_backdoor = |suit| hole.of_suit(suit) == hole && board.of_suit(suit).len() == 1;

    let is_below_straight =
        category_order(game, category) < category_order(game, Category::Straight);
    let straight_ranks = if is_below_straight { completing_ranks(game, hole, board) } else { 0 };

    let is_unpaired = matches!(made, MadeClass::AceHigh | MadeClass::Nothing);
    let is_above_board = hole.ranks().trailing_zeros() > board.ranks().ilog2();
    Draws::those([
        (Draw::FlushDraw, flush_suit.is_some()),
        (Draw::NutFlushDraw, flush_suit.is_some_and(holds_the_nut_card)),
        (Draw::OpenEnded, straight_ranks >= 2),
        (Draw::Gutshot, straight_ranks == 1),
        (Draw::ComboDraw, flush_suit.is_some() && straight_ranks >= 1),
        (Draw::Overcards, is_unpaired && is_above_board),
        (
            Draw::BackdoorFlushDraw,
            board.len() == FLOP_CARDS && Suit::ALL.into_iter().any(is_backdoor),
        ),
    ])
}

/// How many ranks would give the hand a higher straight than they give the board alone.
fn completing_ranks(game: Game, hole: CardSet, board: CardSet) -> usize {
    let lowest_rank = game.tables().rules.lowest_rank;
    let completes = |&rank: &u8| {
        let next_board = board.ranks() | 1 << rank;
        best_straight(next_board | hole.ranks(), lowest_rank)
            > best_straight(next_board, lowest_rank)
    };
    (lowest_rank..=Rank::Ace.index()).filter(completes).count()
}

/// A number that is greater for a higher straight among `ranks`, and 0 for none.
fn best_straight(ranks: u16, lowest_rank: u8) -> u16 {
    // Shifting up makes room for the ace, which also plays just below the deck's lowest rank.
    let ace = ranks >> Rank::Ace.index();
    let ranks = ranks << 1 | ace << lowest_rank;
    highest(ranks & ranks >> 1 & ranks >> 2 & ranks >> 3 & ranks >> 4)
}

/// The highest bit alone, or 0 if there is none.
pub(super) fn highest(ranks: u16) -> u16 {
    ranks.checked_ilog2().map_or(0, |rank| 1 << rank)
}
