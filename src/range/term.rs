//! The combinations that one term of a range names.

use super::{COMBOS, HandClass};
use crate::{CardError, CardSet, Rank};

/// The 169 classes by exact equity against a random hand, best first.
const ORDER: &str = include_str!("../../data/preflop-order.txt");

const HOW: &str = "write hands as in AhKh, QQ+, AKs, A5s-A2s, AX, 15% or random";

/// Two ranks as written, where `None` is `X`; and whether they are suited, if that is said.
#[derive(Clone, Copy)]
struct Written {
    high: Option<Rank>,
    low: Option<Rank>,
    suited: Option<bool>,
}

pub(super) fn combos(term: &str, deck: CardSet) -> Result<Vec<CardSet>, String> {
    if term.contains('-') && (term.contains('%') || term.replace("10", "T").len() > 8) {
        return Err(
            "a run is of classes, as in 22-55 or A5s-A2s, not of single hands or percentages"
                .into(),
        );
    }
    match term.parse::<CardSet>() {
        Ok(combo) if combo.len() == 2 => {
            return (combo - deck)
                .iter()
                .next()
                .map_or(Ok(vec![combo]), |card| Err(not_in_deck(card.rank())));
        }
        Ok(cards) if !cards.is_empty() => {
            return Err(format!(
                "a hand has 2 cards, not {}: part hands with commas, or choose Omaha as the game",
                cards.len()
            ));
        }
        Err(error @ CardError::Repeated(_)) => return Err(error.to_string()),
        _ => {}
    }
    let classes = match term.strip_suffix('%') {
        Some(_) if deck != CardSet::DECK => {
            return Err("percentages follow the order of hold'em hands: name the hands".into());
        }
        Some(number) => best_share(number)?,
        None => classes(&term.to_ascii_uppercase().replace("10", "T"), deck)?,
    };
    Ok(classes
        .into_iter()
        .flat_map(HandClass::combos)
        .filter(|&combo| (combo - deck).is_empty())
        .collect())
}

fn not_in_deck(rank: Rank) -> String {
    format!("a short deck has no {rank}: it runs from six to ace")
}

fn best_share(number: &str) -> Result<Vec<HandClass>, String> {
    let percent = number.parse::<f64>().ok().filter(|percent| (0.0..=100.0).contains(percent));
    let wanted = percent.ok_or("a share of hands is from 0% to 100%")? / 100.0 * COMBOS as f64;
    let (mut best, mut combos) = (Vec::new(), 0.0);
    for name in ORDER.split_whitespace() {
        let class = classes(&name.to_ascii_uppercase(), CardSet::DECK)?[0];
        let size = class.combos().count() as f64;
        if combos + size / 2.0 >= wanted {
            break;
        }
        best.push(class);
        combos += size;
    }
    Ok(best)
}

fn classes(term: &str, deck: CardSet) -> Result<Vec<HandClass>, String> {
    let read = |text: &str| written(text, deck);
    let ranks =
        |hand: Written| hand.high.zip(hand.low).ok_or("X cannot be part of a run or have a plus");
    let run = |from: Written, to: (Rank, Rank)| {
        let start = ranks(from)?;
        let gap = |(high, low): (Rank, Rank)| high.index() - low.index();
        let same_high = start.0 == to.0 && gap(start) > 0 && gap(to) > 0;
        if !same_high && gap(start) != gap(to) {
            return Err("a run keeps one rank (A5s-A2s) or one gap (T9s-65s, 22-55)".into());
        }
        let lows = start.1.min(to.1)..=start.1.max(to.1);
        Ok(matching(from.suited, |high, low| {
            lows.contains(&low)
                && if same_high { high == start.0 } else { gap((high, low)) == gap(start) }
        }))
    };
    if let Some((from, to)) = term.split_once('-') {
        let (from, to) = (read(from)?, read(to)?);
        if from.suited != to.suited {
            return Err("both ends of a run must be suited, offsuit or neither".into());
        }
        return run(from, ranks(to)?);
    }
    if let Some(from) = term.strip_suffix('+') {
        let hand = read(from)?;
        let (high, low) = ranks(hand)?;
        let suffix = from[2..].to_lowercase();
        return match high.index() - low.index() {
            0 => run(hand, (Rank::Ace, Rank::Ace)),
            1 if high != Rank::Ace => Err(format!(
                "tools differ on what this means: write {high}{low}{suffix} for that hand alone, or AK{suffix}-{high}{low}{suffix} for the run"
            )),
            _ => run(hand, (high, Rank::ALL[high as usize - 1])),
        };
    }
    let hand = read(if matches!(term, "RANDOM" | "ANY") { "XX" } else { term })?;
    Ok(matching(hand.suited, |high, low| match (hand.high, hand.low) {
        (Some(rank), None) => high != low && (high == rank || low == rank),
        (Some(first), Some(second)) => (high, low) == (first, second),
        _ => hand.suited.is_none() || high != low,
    }))
}

fn matching(suited: Option<bool>, has_ranks: impl Fn(Rank, Rank) -> bool) -> Vec<HandClass> {
    HandClass::all()
        .filter(|class| {
            suited.is_none_or(|suited| suited == class.suited) && has_ranks(class.high, class.low)
        })
        .collect()
}

fn written(text: &str, deck: CardSet) -> Result<Written, String> {
    let rank = |letter: char| match Rank::from_char(letter) {
        Some(rank) if deck.of_rank(rank).is_empty() => Err(not_in_deck(rank)),
        None if letter != 'X' => Err(HOW.into()),
        rank => Ok(rank),
    };
    let (first, second, suited) = match text.chars().collect::<Vec<_>>()[..] {
        [first, second] => (rank(first)?, rank(second)?, None),
        [first, second, suffix @ ('S' | 'O')] => (rank(first)?, rank(second)?, Some(suffix == 'S')),
        _ => return Err(HOW.into()),
    };
    if first == second && first.is_some() && suited.is_some() {
        return Err("a pair is neither suited nor offsuit: drop the last letter".into());
    }
    Ok(Written { high: first.max(second), low: first.min(second), suited })
}
