//! The Open Hand History standard: a JSON object `{"ohh": {…}}` for each hand.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::amount::cards;
use super::entry::{Entry, Post};
use super::header::clock;
use super::variant::Variant;
use super::{Builder, Dialect, Header, Line, Site, Uncalled};
use crate::betting::Chips;
use crate::history::RecordErrorKind::{CutOff, Unreadable};
use crate::history::audit::Total;
use crate::history::search::Search;
use crate::history::{DealtCards, Record, RecordError};

const KEY: &str = "\"ohh\"";
const DIALECT: Dialect = Dialect {
    uncalled: Uncalled::Either { is_usually_collected: false },
    ..Dialect::usual(Site::OpenHandHistory, "")
};

#[derive(Deserialize)]
struct Hand {
    game_number: Text,
    game_type: String,
    bet_limit: BetLimit,
    start_date_utc: Option<String>,
    currency: Option<String>,
    #[serde(default)]
    tournament: bool,
    tournament_info: Option<TournamentInfo>,
    #[serde(default)]
    small_blind_amount: Amount,
    #[serde(default)]
    big_blind_amount: Amount,
    dealer_seat: Option<u32>,
    hero_player_id: Option<Text>,
    players: Vec<Player>,
    rounds: Vec<Round>,
    pots: Vec<Pot>,
}

#[derive(Deserialize)]
struct BetLimit {
    bet_type: String,
    #[serde(default)]
    bet_cap: Amount,
}

#[derive(Deserialize)]
struct TournamentInfo {
    tournament_number: Option<Text>,
}

#[derive(Deserialize)]
struct Player {
    id: Text,
    seat: u32,
    name: String,
    starting_stack: Amount,
}

#[derive(Deserialize)]
struct Round {
    street: String,
    #[serde(default)]
    cards: Cards,
    #[serde(default)]
    actions: Vec<Action>,
}

#[derive(Deserialize)]
struct Action {
    player_id: Option<Text>,
    action: String,
    #[serde(default)]
    amount: Amount,
    #[serde(default)]
    cards: Cards,
}

#[derive(Deserialize)]
struct Pot {
    amount: Amount,
    #[serde(default)]
    rake: Amount,
    #[serde(default)]
    jackpot: Amount,
    player_wins: Vec<Win>,
}

#[derive(Deserialize)]
struct Win {
    player_id: Text,
    #[serde(default)]
    win_amount: Amount,
    #[serde(default)]
    cashout_amount: Amount,
}

/// A number or a string, as it is written.
#[derive(PartialEq)]
struct Text(String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(<&RawValue>::deserialize(deserializer)?.get().trim_matches('"').into()))
    }
}

/// A decimal, read from its digits.
#[derive(Clone, Copy, Default)]
struct Amount(Chips);

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = Option::<Text>::deserialize(deserializer)?;
        let amount = text
            .map_or(Ok(Chips::ZERO), |it| Chips::parse_rounding(&it.0))
            .map_err(D::Error::custom)?;
        if amount < Chips::ZERO {
            Err(D::Error::custom("an amount is below 0"))
        } else {
            Ok(Self(amount))
        }
    }
}

/// A list of cards, or `""` for none.
#[derive(Default)]
struct Cards(DealtCards);

impl<'de> Deserialize<'de> for Cards {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = Option::<Text>::deserialize(deserializer)?.map(|it| it.0).unwrap_or_default();
        let words = text
            .split(|it: char| !it.is_alphanumeric())
            .filter(|it| !it.eq_ignore_ascii_case("xx"));
        cards(&Vec::from_iter(words).join(" "))
            .map(Self)
            .ok_or_else(|| D::Error::custom("these are not cards"))
    }
}

/// Where a hand starts on this line: at its key, since the brace may be on the line before.
pub fn start(line: &str) -> Option<usize> {
    let at = line.find_last(KEY)?;
    let is_key = line[at + KEY.len()..].trim_start().starts_with(':');
    (is_key && (line[..at].trim().is_empty() || line[..at].trim_end().ends_with('{'))).then_some(at)
}

/// `text` starts at the key, and may go on past the hand.
pub fn read(text: &str, first: Line<'_>) -> Result<Record, RecordError> {
    let json = text.split_once(':').map_or("", |it| it.1);
    let ohh =
        Hand::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
            match error.is_eof() {
                true => CutOff,
                false => Unreadable(format!(
                    "the hand at line {} is not in the standard's form: {error} of the hand",
                    first.number
                )),
            }
        })?;
    let mut hand = Builder::new(&DIALECT, header(&ohh)?);
    hand.button = ohh.dealer_seat;
    ohh.players.iter().for_each(|it| hand.seat(it.seat, &it.name, it.starting_stack.0, true));
    let seated = |hand: &Builder<'_>, id: Option<&Text>| {
        let player = ohh.players.iter().find(|player| Some(&player.id) == id);
        let place =
            player.and_then(|player| hand.players().iter().position(|it| it.number == player.seat));
        place.ok_or_else(|| {
            Unreadable(format!(
                "the player with the id {} has no seat",
                id.map_or("null", |it| &it.0)
            ))
        })
    };
    for (at, round) in ohh.rounds.iter().enumerate() {
        let line = Line { text: &round.street, ..first };
        if !round.cards.0.is_empty() {
            // A street that comes twice is a second run.
            let run = ohh.rounds[..at].iter().filter(|it| it.street == round.street).count();
            hand.deal(run, &DealtCards::default(), round.cards.0.clone(), line)?;
        }
        for action in &round.actions {
            let (line, chips, cards) =
                (Line { text: &action.action, ..first }, action.amount.0, action.cards.0.clone());
            let entry = match action.action.to_lowercase().as_str() {
                "post ante" => Entry::Post(Post::Ante, chips),
                "post sb" => Entry::Post(Post::SmallBlind, chips),
                "post bb" => Entry::Post(Post::BigBlind, chips),
                "post dead" => Entry::Post(Post::Dead, chips),
                "post extra blind" => Entry::Post(Post::Newcomer, chips),
                "straddle" => Entry::Post(Post::Straddle, chips),
                "dealt cards" if action.player_id == ohh.hero_player_id => Entry::Holds(cards),
                "dealt cards" => Entry::Reveals(cards),
                "shows cards" => Entry::Show(cards),
                "mucks cards" => Entry::Muck(cards),
                "fold" => Entry::Fold(cards),
                "check" | "call" => Entry::Call(chips),
                "bet" | "raise" => Entry::Adds(chips),
                "add to pot" => {
                    hand.house_money += chips;
                    continue;
                }
                // Writers add words of their own. If one moves chips, the pots will not add up.
                _ => continue,
            };
            hand.add(seated(&hand, action.player_id.as_ref())?, entry, line)?;
        }
    }
    let line = Line { text: "pots", ..first };
    for win in ohh.pots.iter().flat_map(|pot| &pot.player_wins) {
        let entry = match win.cashout_amount.0 {
            Chips::ZERO => Entry::Collect(win.win_amount.0),
            paid => Entry::CashOutForPot(paid),
        };
        hand.add(seated(&hand, Some(&win.player_id))?, entry, line)?;
    }
    let sum = |part: fn(&Pot) -> Chips| ohh.pots.iter().map(part).sum();
    hand.total =
        Some(Total::new(sum(|it| it.amount.0), sum(|it| it.rake.0 + it.jackpot.0), line.quote()));
    hand.finish()
}

fn header(ohh: &Hand) -> Result<Header, RecordError> {
    let variant = Variant::read(&format!("{} {}", ohh.game_type, ohh.bet_limit.bet_type))?;
    let most = ohh.rounds.iter().flat_map(|it| &it.actions).map(|it| it.cards.0.len()).max();
    let mut header = Header::new(Site::OpenHandHistory, &ohh.game_number.0, variant.dealt(most));
    header.source.small_blind = ohh.small_blind_amount.0;
    header.big_blind = Some(ohh.big_blind_amount.0).filter(|&it| it > Chips::ZERO);
    header.cap = Some(ohh.bet_limit.bet_cap.0).filter(|&it| it > Chips::ZERO);
    let number = ohh.tournament_info.as_ref().and_then(|it| it.tournament_number.as_ref());
    header.source.tournament =
        ohh.tournament.then(|| number.map_or("unnamed".into(), |it| it.0.clone()));
    header.currency = ohh.currency.clone().filter(|it| !ohh.tournament && !it.is_empty());
    header.source.clock =
        ohh.start_date_utc.as_ref().and_then(|it| clock(&["%Y-%m-%dT%H:%M:%S"], it)).map(|it| it.0);
    header.source.time_zone = Some("UTC".into());
    Ok(header)
}
