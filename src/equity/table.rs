//! A spot once it has been checked: each seat's possible hands, and the cards left.

use super::dealable::is_dealable;
use super::{EquityError, Holding, MAX_PLAYERS, Spot};
use crate::eval::tables::Tables;
use crate::range::Range;
use crate::{Card, CardError, CardSet, Game};

/// A hand and its weight.
pub(super) type Combo = (CardSet, f64);

#[derive(Clone)]
pub(super) enum Seat {
    /// These hands, of which the likeliest has weight 1.
    Combos(Vec<Combo>),
    /// Any hand of this many cards, all equally likely.
    Random(usize),
}

impl Seat {
    pub fn size(&self) -> usize {
        match self {
            Self::Combos(combos) => combos.first().map_or(0, |combo| combo.0.len()),
            Self::Random(size) => *size,
        }
    }

    pub fn combos(&self) -> Option<&[Combo]> {
        match self {
            Self::Combos(combos) => Some(combos),
            Self::Random(_) => None,
        }
    }

    /// The hand, if there is only one.
    pub fn known(&self) -> Option<CardSet> {
        self.combos().filter(|combos| combos.len() == 1).map(|combos| combos[0].0)
    }

    pub fn weight(&self, hand: CardSet) -> Option<f64> {
        self.combos().map_or(Some(1.0), |combos| {
            combos.iter().find(|combo| combo.0 == hand).map(|combo| combo.1)
        })
    }

    /// Keeps the hands that `deck` can deal, and says whether there are any.
    fn keep_within(&mut self, deck: CardSet) -> bool {
        let Self::Combos(combos) = self else { return true };
        combos.retain(|combo| (combo.0 - deck).is_empty());
        // Only ratios matter, and these cannot underflow so easily.
        let most = combos.iter().map(|combo| combo.1).fold(0.0, f64::max);
        combos.iter_mut().for_each(|combo| combo.1 /= most);
        let any = !combos.is_empty();
        if combos.len() == deck.len() * (deck.len() - 1) / 2
            && combos.iter().all(|combo| combo.1 == 1.0)
        {
            *self = Self::Random(2);
        }
        any
    }
}

#[derive(Clone)]
pub(super) struct Table {
    pub game: Game,
    pub tables: &'static Tables,
    pub seats: Vec<Seat>,
    pub board: CardSet,
    /// The cards that are neither on the board nor dead.
    pub deck: CardSet,
    /// Whether any range gave a weight other than 0 and 1.
    pub weighted: bool,
    pub categories: bool,
}

impl Table {
    pub fn new(spot: &Spot) -> Result<Self, EquityError> {
        if !(2..=MAX_PLAYERS).contains(&spot.players.len()) {
            return Err(EquityError::Players(spot.players.len()));
        }
        if !matches!(spot.board.len(), 0 | 3..=5) {
            return Err(EquityError::BoardSize(spot.board.len()));
        }
        let mut seen = CardSet::distinct(spot.board.iter().chain(spot.dead.iter()))?;
        spot.game.check_deck(seen)?;
        let deck = spot.game.deck() - seen;
        let mut seats: Vec<Seat> = (1..)
            .zip(&spot.players)
            .map(|(player, holding)| seat(spot.game, player, holding))
            .collect::<Result<_, _>>()?;

        size_random_seats(&mut seats)?;

        let (needed, available) =
            (5 + seats.iter().map(Seat::size).sum::<usize>(), deck.len() + spot.board.len());
        if needed > available {
            return Err(EquityError::DeckTooSmall { needed, available });
        }
        let weighted = seats.iter().filter_map(Seat::combos).flatten().any(|combo| combo.1 != 1.0);
        for (player, seat) in (1..).zip(&mut seats) {
            let known = seat.known().unwrap_or_default();
            if let Some(card) = (known & seen).iter().next() {
                return Err(EquityError::Hand(player, CardError::Repeated(card).into()));
            }
            seen = seen | known;
            if !seat.keep_within(deck) {
                return Err(EquityError::Blocked(player));
            }
        }
        if !is_dealable(&seats) {
            let first_misfit = (1..seats.len()).find(|&count| !is_dealable(&seats[..count]));
            return Err(EquityError::Conflict(first_misfit.unwrap_or(seats.len())));
        }
        Ok(Self {
            game: spot.game,
            tables: spot.game.tables(),
            seats,
            board: spot.board,
            deck,
            weighted,
            categories: spot.categories,
        })
    }

    /// The number of board cards still to come.
    pub fn to_come(&self) -> usize {
        5 - self.board.len()
    }

    pub fn with_board_card(&self, card: Card) -> Option<Self> {
        Self { board: self.board | card.into(), deck: self.deck - card.into(), ..self.clone() }
            .as_part()
    }

    pub fn with_first_seat(&self, seat: Seat) -> Option<Self> {
        let mut table = self.clone();
        table.seats[0] = seat;
        table.as_part()
    }

    /// This table as one part of a breakdown, if it can be dealt.
    fn as_part(&self) -> Option<Self> {
        let mut table = Self { categories: false, ..self.clone() };
        let dealable = table.seats.iter_mut().all(|seat| seat.keep_within(self.deck))
            && is_dealable(&table.seats);
        dealable.then_some(table)
    }
}

fn seat(game: Game, player: usize, holding: &Holding) -> Result<Seat, EquityError> {
    let bad_hand = |error| EquityError::Hand(player, error);
    let of_hands = |combos: Vec<Combo>| {
        game.check_hole_size(combos.first().ok_or(EquityError::Empty(player))?.0.len())
            .map_err(bad_hand)?;
        combos.iter().try_for_each(|combo| game.check_deck(combo.0)).map_err(bad_hand)?;
        Ok(Seat::Combos(combos))
    };
    let is_random =
        |text: &str| ["random", "any"].iter().any(|word| text.trim().eq_ignore_ascii_case(word));
    match holding {
        Holding::Hand(hand) => of_hands(vec![(*hand, 1.0)]),
        Holding::Range(range) if game.is_omaha() => {
            Err(EquityError::NotOmaha(player, range.to_string()))
        }
        Holding::Range(range) => of_hands(range.combos().collect()),
        Holding::Random => Ok(Seat::Random(game.rules().hole_cards[0])),
        Holding::Text(text) if is_random(text) => seat(game, player, &Holding::Random),
        Holding::Text(text) if game.is_omaha() => match text.parse::<CardSet>() {
            // "AsKs,QdJd" is four cards, but also a range of two hands.
            Ok(hand)
                if hand.len() > 2 && text.contains([',', ';']) && text.parse::<Range>().is_ok() =>
            {
                Err(EquityError::NotOmaha(player, text.clone()))
            }
            Ok(hand) => of_hands(vec![(hand, 1.0)]),
            Err(error @ CardError::Repeated(_)) => Err(bad_hand(error.into())),
            Err(_) => Err(EquityError::NotOmaha(player, text.chars().take(60).collect())),
        },
        Holding::Text(text) => {
            let range = Range::parse_in(text, game.deck())
                .map_err(|error| EquityError::Range(player, error))?;
            of_hands(range.combos().collect())
        }
    }
}

/// Gives the random seats as many cards as the others hold.
fn size_random_seats(seats: &mut [Seat]) -> Result<(), EquityError> {
    let Some(size) = seats.iter().find(|seat| seat.combos().is_some()).map(Seat::size) else {
        return Ok(());
    };
    for (player, seat) in (1..).zip(seats) {
        match seat {
            Seat::Random(cards) => *cards = size,
            _ if seat.size() != size => return Err(EquityError::UnevenHands(player)),
            Seat::Combos(_) => {}
        }
    }
    Ok(())
}
