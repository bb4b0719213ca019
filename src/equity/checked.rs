//! A spot once it has been checked: each seat's possible hands, and the cards left.

use super::dealable::{Dealable, MAX_DEAD_ENDS, search_for_deal};
use super::seat::{Combo, Seat};
use super::{EquityError, Holding, MAX_PLAYERS, Spot};
use crate::eval::tables::Tables;
use crate::game::HandRule;
use crate::range::omaha::{OmahaRange, as_hand};
use crate::range::{HandClass, Range};
use crate::{Card, CardError, CardSet, Game, HandError};

/// A breakdown has up to 218 parts, so the search for a deal in each must give up much sooner.
const MAX_DEAD_ENDS_IN_PART: usize = MAX_DEAD_ENDS / 200;

#[derive(Clone)]
pub(super) struct CheckedSpot {
    pub game: Game,
    pub tables: &'static Tables,
    pub seats: Vec<Seat>,
    pub board: CardSet,
    /// The cards that are neither on the board nor dead.
    pub deck: CardSet,
    /// Whether any range gave a weight other than 0 and 1.
    pub weighted: bool,
    /// Whether to count how often each player ends with each category.
    pub categories: bool,
    /// Whether a deal is known to exist. If not, the search for one gave up.
    pub has_deal: bool,
}

impl CheckedSpot {
    pub fn new(spot: &Spot) -> Result<Self, EquityError> {
        if !(2..=MAX_PLAYERS).contains(&spot.players.len()) {
            return Err(EquityError::Players(spot.players.len()));
        }
        if !spot.game.has_board() && !spot.board.is_empty() {
            return Err(HandError::NoBoard.into());
        }
        if spot.categories && spot.game.tables().playing(1) < 5 {
            return Err(EquityError::NoCategories);
        }
        if !matches!(spot.board.len(), 0 | 3..=5) {
            return Err(EquityError::BoardSize(spot.board.len()));
        }
        let mut seen = CardSet::distinct(spot.board.iter().chain(spot.dead.iter()))?;
        spot.game.check_deck(seen)?;
        let deck = spot.game.deck() - seen;
        let hole_cards = hole_cards(spot)?;
        let mut seats: Vec<Seat> = (1..)
            .zip(&spot.players)
            .map(|(player, holding)| seat(spot, hole_cards, player, holding))
            .collect::<Result<_, _>>()?;
        check_sizes(spot, &seats, hole_cards)?;

        let board = if spot.game.has_board() { 5 } else { 0 };
        let (needed, available) = (
            board + seats.iter().map(Seat::hand_size).sum::<usize>(),
            deck.len() + spot.board.len(),
        );
        if needed > available {
            return Err(EquityError::DeckTooSmall { needed, available });
        }
        let weighted = seats.iter().any(Seat::is_weighted);
        for (player, seat) in (1..).zip(&mut seats) {
            let (known, _) = seat.kept_and_missing();
            if let Some(card) = (known & seen).iter().next() {
                return Err(EquityError::Hand(player, CardError::Repeated(card).into()));
            }
            seen |= known;
            if !(seat.keep_within(deck) && seat.keep_omaha_within(deck)) {
                return Err(EquityError::Blocked(player));
            }
        }
        let dealable = search_for_deal(&seats, deck, MAX_DEAD_ENDS);
        if dealable == Dealable::No {
            let first_conflict = (1..seats.len()).find(|&count| {
                search_for_deal(&seats[..count], deck, MAX_DEAD_ENDS) == Dealable::No
            });
            return Err(EquityError::Conflict(first_conflict.unwrap_or(seats.len())));
        }
        Ok(Self {
            game: spot.game,
            tables: spot.game.tables(),
            seats,
            board: spot.board,
            deck,
            weighted,
            categories: spot.categories,
            has_deal: dealable == Dealable::Yes,
        })
    }

    /// The number of board cards still to come.
    pub fn to_come(&self) -> usize {
        if self.game.has_board() { 5 - self.board.len() } else { 0 }
    }

    /// The part of a breakdown in which `card` comes next, unless it cannot be dealt.
    pub fn with_board_card(&self, card: Card) -> Option<Self> {
        Self { board: self.board | card.into(), deck: self.deck - card.into(), ..self.clone() }
            .into_part()
    }

    /// The part of a breakdown in which the first player holds `class`, unless it cannot be dealt.
    pub fn with_first_hand(&self, class: HandClass) -> Option<Self> {
        let in_range = |cards| Some(Combo { cards, weight: self.seats[0].weight(cards)? });
        let mut part = self.clone();
        part.seats[0] = Seat::Combos(class.combos().filter_map(in_range).collect());
        part.into_part()
    }

    fn into_part(mut self) -> Option<Self> {
        if !self.seats.iter_mut().all(|seat| seat.keep_within(self.deck)) {
            return None;
        }
        let dealable = search_for_deal(&self.seats, self.deck, MAX_DEAD_ENDS_IN_PART);
        let has_deal = dealable == Dealable::Yes;
        (dealable != Dealable::No).then_some(Self { categories: false, has_deal, ..self })
    }
}

/// The cards in a random hand or a range, as [`Spot::hole_cards`] describes.
fn hole_cards(spot: &Spot) -> Result<usize, EquityError> {
    let size = |holding: &Holding| match holding {
        Holding::Hand(hand) => Some(hand.len()),
        Holding::Text(text) if !spot.game.has_combos() => as_hand(text).map(CardSet::len),
        Holding::OmahaRange(range) => Some(range.hole_cards()),
        _ => None,
    };
    let sizes = spot.game.hole_cards();
    let given = || spot.players.iter().filter_map(size).find(|size| sizes.contains(size));
    let size = spot.hole_cards.or_else(given).unwrap_or(*sizes.start());
    if spot.game.has_board() || !sizes.contains(&size) {
        spot.game.check_hole_size(size)?;
    }
    Ok(size)
}

fn seat(
    spot: &Spot,
    hole_cards: usize,
    player: usize,
    holding: &Holding,
) -> Result<Seat, EquityError> {
    let game = spot.game;
    let is_random =
        |text: &str| ["random", "any"].iter().any(|word| text.trim().eq_ignore_ascii_case(word));
    let of_hand = |cards: CardSet| vec![Combo { cards, weight: 1.0 }];
    let of_range =
        |range: &Range| range.combos().map(|(cards, weight)| Combo { cards, weight }).collect();
    let bad_hand = |error| EquityError::Hand(player, error);
    let combos = match (holding, game.rules().hand_rule) {
        (Holding::Random, _) => return Ok(Seat::Random(hole_cards)),
        (Holding::Text(text), _) if is_random(text) => return Ok(Seat::Random(hole_cards)),
        (_, HandRule::OwnCards(..)) => {
            let kept = match holding {
                Holding::Hand(hand) => *hand,
                Holding::Text(text) => {
                    text.parse().map_err(|error| EquityError::NoRanges(player, Some(error)))?
                }
                _ => return Err(EquityError::NoRanges(player, None)),
            };
            let wrong = HandError::Count { found: kept.len(), fewest: 1, most: hole_cards };
            let missing = hole_cards.checked_sub(kept.len()).filter(|_| !kept.is_empty());
            return Ok(Seat::Drawing(kept, missing.ok_or(bad_hand(wrong))?));
        }
        (Holding::Hand(hand), _) => of_hand(*hand),
        (Holding::Range(range), HandRule::AnyFive) => of_range(range),
        (Holding::Text(text), HandRule::AnyFive) => match plain_combo(text, game) {
            Some(hand) => of_hand(hand),
            None => of_range(
                &Range::parse_in(text, game.deck())
                    .map_err(|error| EquityError::Range(player, error))?,
            ),
        },
        (Holding::Range(range), HandRule::TwoPlusThree) => {
            return Err(EquityError::NotOmaha(player, range.to_string()));
        }
        (Holding::Text(text), HandRule::TwoPlusThree) => {
            // Three cards after two players are more likely a misplaced flop than a range.
            if player > 2
                && spot.board.is_empty()
                && !text.contains(',')
                && let Ok(cards) = text.parse::<CardSet>()
                && cards.len() == 3
            {
                game.check_hole_size(cards.len()).map_err(bad_hand)?;
            }
            // Where the size is set, fewer cards are a range whose other cards are wild.
            let is_whole = |hand: &CardSet| spot.hole_cards.is_none_or(|size| size == hand.len());
            let holding = match as_hand(text).filter(is_whole) {
                Some(hand) => Holding::Hand(hand),
                None => omaha_range(player, text, hole_cards)?.into(),
            };
            return seat(spot, hole_cards, player, &holding);
        }
        (Holding::OmahaRange(range), _) => {
            game.check_hole_size(range.hole_cards()).map_err(bad_hand)?;
            let seat = (!range.is_empty()).then(|| Seat::Omaha(range.clone()));
            return seat.ok_or(EquityError::Empty(player));
        }
    };
    let first = combos.first().ok_or(EquityError::Empty(player))?;
    game.check_hole_size(first.cards.len()).map_err(bad_hand)?;
    combos.iter().try_for_each(|combo| game.check_deck(combo.cards)).map_err(bad_hand)?;
    Ok(Seat::Combos(combos))
}

/// Text such as `AsKd`, which is far quicker to read as two cards than as a range.
fn plain_combo(text: &str, game: Game) -> Option<CardSet> {
    let [_, b'a'..=b'z', _, b'a'..=b'z'] = text.as_bytes() else { return None };
    text.parse().ok().filter(|hand: &CardSet| hand.len() == 2 && hand.is_subset(game.deck()))
}

/// Text that is only cards, but no valid hand, gets a hand's error.
fn omaha_range(player: usize, text: &str, hole_cards: usize) -> Result<OmahaRange, EquityError> {
    OmahaRange::parse(text, hole_cards).map_err(|error| {
        let hand_error = match text.parse::<CardSet>() {
            _ if text.contains(',') => None,
            Err(repeated @ CardError::Repeated(_)) => Some(repeated.into()),
            Ok(cards) if !cards.is_empty() => Game::Omaha.check_hole_size(cards.len()).err(),
            _ => None,
        };
        hand_error
            .map_or(EquityError::Range(player, error), |error| EquityError::Hand(player, error))
    })
}

fn check_sizes(spot: &Spot, seats: &[Seat], expected: usize) -> Result<(), EquityError> {
    let mut sizes = (1..).zip(seats.iter().map(Seat::hand_size));
    match (sizes.find(|&(_, found)| found != expected), spot.hole_cards) {
        (None, _) => Ok(()),
        (Some((player, _)), None) => Err(EquityError::UnevenHands(player)),
        (Some((player, found)), Some(_)) => Err(EquityError::HoleCards { player, found, expected }),
    }
}
