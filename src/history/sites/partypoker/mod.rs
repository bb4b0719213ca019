//! partypoker, and 888poker, which writes as it once did. A hand starts at `***** Hand History for Game 1 *****`, and
//! 888poker puts a brand first. A raise is the chips added, and only partypoker's newer form states a pot or a rake.

mod header;

use super::amount::{cards, local_amount};
use super::entry::{Entry, Post};
use super::{Builder, Dialect, Line, Site, Start, Uncalled};
use crate::betting::Chips;
use crate::history::RecordErrorKind::{Cancelled, CutOff, Money};
use crate::history::audit::{Rake, Total};
use crate::history::search::Search;
use crate::history::{DealtCards, Record, RecordError};

const PARTYPOKER: Dialect = Dialect {
    uncalled: Uncalled::Collected,
    is_total_after_rake: true,
    ..Dialect::usual(Site::PartyPoker, "")
};
const POKER888: Dialect = Dialect {
    uncalled: Uncalled::Either { is_usually_collected: false },
    ..Dialect::usual(Site::Poker888, "")
};

const DEALING: &str = "** Dealing down cards **";

/// A line that has one of these, and is not understood, could move chips.
const VERBS: [&str; 7] =
    [" posts ", " bets ", " calls ", " raises ", " is all-In ", " wins ", " collected "];

/// What starts on this line, and where.
pub fn start(line: &str) -> Option<(usize, Start)> {
    let (before, after) = line.around_last(" Hand History ")?;
    let (at, after) = (
        before.find_last("*****")?,
        after.strip_prefix("for Game ").or(after.strip_prefix("For Game "))?,
    );
    let start = match (
        before[at..].trim_matches(['*', ' ']),
        after.around_first("*****").map_or("", |it| it.1.trim()),
    ) {
        ("", "") => Start::Hand(Site::PartyPoker),
        (_, "") => Start::Hand(Site::Poker888),
        _ => Start::Unsupported("A tracker's exported"),
    };
    Some((at, start))
}

pub fn read(site: Site, id: &str, lines: &[Line<'_>]) -> Result<Record, RecordError> {
    if !lines.iter().any(|line| [" wins ", " collected "].iter().any(|it| line.text.contains(it))) {
        return Err(CutOff.into());
    }
    let dialect = if site == Site::PartyPoker { &PARTYPOKER } else { &POKER888 };
    let mut hand = Builder::new(dialect, header::read(site, id, lines)?);
    hand.expect_unstated_rake();
    let play = read_seats(&mut hand, lines)?;
    let aliases = aliases(&hand, &lines[play..]);
    let posts = lines.iter().rposition(|it| {
        it.text == DEALING || it.text.contains(" posts ") && it.text.ends_with([']', '.', ')'])
    });
    for (at, &line) in lines.iter().enumerate().skip(play) {
        if line.text == DEALING
            && !hand.has_posted(None, Post::BigBlind)
            && !hand.has_posted(None, Post::SmallBlind)
        {
            post_blinds(&mut hand, lines, line)?;
        }
        let by_alias = aliases
            .iter()
            .filter_map(|&(name, player)| Some((player, line.text.strip_prefix(name)?)));
        let entries = hand
            .players_at_start_of(line.text)
            .chain(by_alias)
            .find_map(|(player, rest)| Some((player, entries(rest)?)));
        let Some((player, entries)) = entries else {
            read_dealer_line(&mut hand, line)?;
            continue;
        };
        for entry in entries {
            let entry = match entry {
                // A fold before the deal declines a blind.
                Entry::Fold(_) if Some(at) < posts => continue,
                Entry::Post(Post::SmallBlind, chips)
                    if site == Site::PartyPoker && hand.has_posted(None, Post::SmallBlind) =>
                {
                    Entry::Post(Post::Newcomer, chips)
                }
                // With no total to check it by, an amount that is cut short is known by its missing currency.
                Entry::Collect(_)
                    if at + 1 == lines.len()
                        && lines[0].text.contains(" USD ")
                        && line.text.ends_with(char::is_numeric) =>
                {
                    return Err(CutOff.into());
                }
                entry => entry,
            };
            hand.add(player, entry, line)?;
        }
    }
    if !hand.has_posted(None, Post::BigBlind)
        && (0..hand.players().len()).filter(|&it| hand.posted_by(it) > Chips::ZERO).count() < 2
    {
        return Err(Cancelled.into());
    }
    let record = hand.finish()?;
    check_balances(&record, lines).map(|()| record)
}

/// Seats the players, and gives the place of the first line after them.
fn read_seats<'a>(hand: &mut Builder<'a>, lines: &[Line<'a>]) -> Result<usize, RecordError> {
    let (mut seats, mut play) = (Vec::new(), 1);
    for (at, &line) in lines.iter().enumerate().skip(1).take_while(|it| it.1.text != DEALING) {
        if let Some(before) = line.text.strip_suffix(" is the button") {
            (hand.button, play) =
                (before.rsplit(' ').next().and_then(|it| it.parse().ok()), at + 1);
        } else if let Some((number, rest)) = line
            .text
            .strip_prefix("Seat ")
            .or(line.text.strip_prefix("seat "))
            .and_then(|it| it.split_once(": "))
        {
            let seat = || {
                Some((
                    number.parse::<u32>().ok()?,
                    rest.rsplit_once('(')?.0.trim(),
                    local_amount(rest.rsplit_once('(')?.1)?,
                ))
            };
            seats.push(seat().ok_or_else(|| line.unreadable("this is not a seat with a stack"))?);
            play = at + 1;
        }
    }
    // In a tournament everyone is dealt in, and elsewhere only those who are named again.
    let may_be_out = hand.header.source.tournament.is_none();
    seats.into_iter().for_each(|(number, name, stack)| {
        hand.seat(number, name, stack, may_be_out || stack == Chips::ZERO)
    });
    Ok(play)
}

/// The players, from the small blind on.
fn in_order(hand: &Builder<'_>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..hand.players().len()).collect();
    order.sort_by_key(|&it| {
        (Some(hand.players()[it].number) <= hand.button, hand.players()[it].number)
    });
    if order.len() == 2 {
        order.reverse();
    }
    order
}

/// At an anonymous table the seats say `Player1`, and the actions have real names. If there is one such name for each
/// such seat that never acts, they pair up in the order of play.
fn aliases<'a>(hand: &Builder<'a>, play: &[Line<'a>]) -> Vec<(&'a str, usize)> {
    const ACTIONS: [&str; 6] = [" folds", " checks", " calls ", " raises ", " is all-In", " wins "];
    let mut names: Vec<&str> = Vec::new();
    for (name, _) in
        play.iter().filter_map(|line| ACTIONS.iter().find_map(|it| line.text.split_once(it)))
    {
        names.extend((!names.contains(&name) && !name.contains(':')).then_some(name));
    }
    let mut silent = in_order(hand);
    let blinds = 2.min(silent.len());
    silent.rotate_left(blinds);
    silent.retain(|&it| {
        hand.players()[it].name.starts_with("Player") && !names.contains(&hand.players()[it].name)
    });
    names.retain(|name| hand.named(name).is_none());
    if names.len() == silent.len() { names.into_iter().zip(silent).collect() } else { Vec::new() }
}

/// Until late 2013 a tournament's blinds had no lines.
fn post_blinds<'a>(
    hand: &mut Builder<'a>,
    lines: &[Line<'a>],
    line: Line<'a>,
) -> Result<(), RecordError> {
    let of_bets = || header::level(lines, "Stakes").map(|[bet, _]| [bet / 2, bet]);
    let Some(blinds) =
        header::level(lines, "Blinds").or_else(of_bets).filter(|_| hand.button.is_some())
    else {
        return Ok(());
    };
    let has_no_small_blind =
        lines.iter().any(|line| line.text.starts_with("There is no Small Blind"));
    let posts =
        [Post::SmallBlind, Post::BigBlind].into_iter().zip(blinds).skip(has_no_small_blind.into());
    for (player, (post, blind)) in in_order(hand).into_iter().zip(posts) {
        let left = hand.players()[player].stack - hand.posted_by(player);
        hand.add(player, Entry::Post(post, blind.min(left)), line)?;
    }
    hand.header.source.small_blind = blinds[0];
    hand.header.big_blind = Some(blinds[1]);
    Ok(())
}

/// Reads what follows a player's name.
fn entries(text: &str) -> Option<Vec<Entry>> {
    if text.starts_with(':') {
        return Some(Vec::new());
    }
    let text = text.strip_prefix(' ')?.trim();
    if let Some(summary) = text.strip_prefix("balance ") {
        let won = summary.split_once("collected ").map(|it| local_amount(it.1.split(", ").next()?));
        let paid = if summary.to_lowercase().contains("cashed out") {
            Entry::CashOutForPot
        } else {
            Entry::Collect
        };
        let won = won.map_or(Some(None), |won| won.map(|it| Some(paid(it))))?;
        return Some(won.into_iter().chain(bracketed(summary).map(Entry::Show)).collect());
    }
    let (verb, rest) = text.split_at(
        text.find(|it: char| !it.is_alphabetic() && !" '-+".contains(it)).unwrap_or(text.len()),
    );
    let chips = || local_amount(rest);
    Some(vec![match verb.trim().to_lowercase().as_str() {
        "posts small blind" => Entry::Post(Post::SmallBlind, chips()?),
        "posts big blind" => Entry::Post(Post::BigBlind, chips()?),
        "posts big blind + dead" => Entry::Post(Post::BothBlinds, chips()?),
        "posts ante" => Entry::Post(Post::Ante, chips()?),
        "posts straddle" | "straddles" => Entry::Post(Post::Straddle, chips()?),
        "posts dead blind" => {
            let (dead, live) = rest.split_once('+').unwrap_or((rest, "0"));
            let posts = [(Post::Dead, local_amount(dead)?), (Post::Newcomer, local_amount(live)?)];
            return Some(
                posts
                    .into_iter()
                    .filter(|it| it.1 > Chips::ZERO)
                    .map(|it| Entry::Post(it.0, it.1))
                    .collect(),
            );
        }
        "folds" => Entry::Fold(DealtCards::default()),
        "checks" => Entry::Call(Chips::ZERO),
        "calls" => Entry::Call(chips()?),
        "raises" if rest.contains(" to ") => {
            Entry::RaiseTo(local_amount(rest.split_once(" to ")?.1)?, None)
        }
        "is all-in" if rest.len() < 2 => Entry::Notice,
        "bets" | "raises" | "is all-in" => Entry::Adds(chips()?),
        "shows" if rest.ends_with("for low.") => Entry::Notice,
        "shows" => Entry::Show(bracketed(rest)?),
        "mucks" | "doesn't show" if rest.starts_with('[') => Entry::Muck(bracketed(rest)?),
        "collected" if rest.ends_with(']') => Entry::Collect(chips()?),
        "wins" | "wins lo" => Entry::Collect(local_amount(
            rest.split(" from ").next()?.split(" with ").next()?.split(" chips").next()?,
        )?),
        _ => return None,
    }])
}

/// The cards in the first brackets. 888poker has Swedish and Dutch letters for some ranks.
fn bracketed(text: &str) -> Option<DealtCards> {
    const RANKS: [(&str, &str); 6] =
        [("Kn", "J"), ("E", "A"), ("D", "Q"), ("H", "K"), ("V", "Q"), ("B", "J")];
    let english = |card: &str| {
        let foreign = RANKS
            .iter()
            .find_map(|(theirs, ours)| Some(format!("{ours}{}", card.strip_prefix(theirs)?)));
        foreign.unwrap_or_else(|| card.into()) + " "
    };
    cards(
        &text
            .split_once('[')?
            .1
            .split_once(']')?
            .0
            .split([',', ' '])
            .map(english)
            .collect::<String>(),
    )
}

fn read_dealer_line<'a>(hand: &mut Builder<'a>, line: Line<'a>) -> Result<(), RecordError> {
    let cards = || bracketed(line.text).ok_or_else(|| line.unreadable("these are not cards"));
    if let Some(dealt) = line.text.strip_prefix("Dealt to ") {
        let owner = hand.players_at_start_of(dealt).find(|it| it.1.trim_start().starts_with('['));
        let (player, rest) = owner.ok_or_else(|| line.unreadable("this player has no seat"))?;
        hand.add(
            player,
            Entry::Holds(bracketed(rest).ok_or_else(|| line.unreadable("these are not cards"))?),
            line,
        )
    } else if line.text.starts_with("** Dealing ") && line.text != DEALING {
        hand.deal(0, &DealtCards::default(), cards()?, line)
    } else if line.text.starts_with("Board:") {
        hand.check_board(&cards()?, line)
    } else if line.text.starts_with("Main Pot:") {
        let (pots, rake) = line.text.split_once("Rake:").unwrap_or((line.text, "0"));
        let pot = |text: &str| local_amount(text.rsplit(':').next()?);
        let figures =
            pots.split("Side Pot").map(pot).sum::<Option<Chips>>().zip(local_amount(rake));
        let (pot, rake) =
            figures.ok_or_else(|| line.unreadable("this is not a pot and its rake"))?;
        (hand.total, hand.rake) = (Some(Total::new(pot, rake, line.quote())), Rake::Stated);
        Ok(())
    } else {
        // What is left is chat and notices, which may be in any words.
        let moves_chips =
            VERBS.iter().filter_map(|it| line.text.split_once(it)).any(|(name, rest)| {
                !name.contains(':')
                    && !name.starts_with("Player ")
                    && rest.contains(char::is_numeric)
                    && !rest.contains("bounty")
            });
        if moves_chips {
            Err(line.unreadable("this line is not known, and could move chips"))
        } else {
            Ok(())
        }
    }
}

/// The newer form gives each stack at the end.
fn check_balances(record: &Record, lines: &[Line<'_>]) -> Result<(), RecordError> {
    let seats = record.players.iter().zip(record.setup.starting_stacks()).enumerate();
    let stated = |name: &str| {
        lines.iter().find_map(|line| {
            Some((
                *line,
                local_amount(
                    line.text.strip_prefix(name)?.strip_prefix(" balance ")?.split(", ").next()?,
                )?,
            ))
        })
    };
    let balances: Vec<_> =
        seats.filter_map(|(seat, (name, stack))| Some((seat, (*stack)?, stated(name)?))).collect();
    let Some(replay) = (!balances.is_empty()).then(|| record.verify().ok()).flatten() else {
        return Ok(());
    };
    for (seat, stack, (line, stated)) in balances {
        // A player may have topped up.
        let counted = stack + replay.recorded_net[seat];
        if stated < counted {
            return Err(line.error(Money { what: "the balance", stated, counted }));
        }
    }
    Ok(())
}
