//! Rounds a real table and a real line, so that thousands of hands share a few solves.

use super::Settings;
use super::hand::{Forced, Hand, chips};
use super::rake::Rakes;
use crate::betting::{Action, Chips, Next, Step, Table};
use crate::preflop::{MAX_EFFECTIVE_STACK, SMALL_BLIND, Spot};
use crate::text::joined;
use crate::tournament::Tournament;
use crate::tree::Rake;

const FAR: &str = "the stacks or the betting are too far from any tree";

/// The stacks that are solved for. 9 and 12 big blinds play differently, but 100 and 115 hardly do.
const DEPTHS: [f64; 25] = [
    1.5,
    2.0,
    2.5,
    3.0,
    4.0,
    5.0,
    6.0,
    7.0,
    8.0,
    9.0,
    10.0,
    12.0,
    14.0,
    17.0,
    20.0,
    24.0,
    29.0,
    35.0,
    43.0,
    55.0,
    72.0,
    100.0,
    140.0,
    200.0,
    MAX_EFFECTIVE_STACK,
];

/// A stack under this many big blinds plays in its own way, so it is kept where others are much deeper.
const SHORT: f64 = 30.0;

/// A stack is much less than another if it is under this share of it.
const MUCH_LESS: f64 = 0.7;

/// A raise of this share of an opponent's stack puts the whole of it at stake.
const COMMITS: f64 = 0.4;

/// A raise is taken for the tree's own size if it is within this factor: an opponent's, and the one that is judged.
const SAME_SIZE: f64 = 1.06;
const SAME_OWN_SIZE: f64 = 1.015;

/// A raise of this share of the stack is taken for all in, unless its player acts again.
const ALL_IN: f64 = 0.75;

/// A table and a line for the solver.
pub(super) struct Rounded {
    pub spot: Spot,
    pub line: Vec<Action>,
    /// The pot that a call could win, and its price, before the last action.
    pub price: [f64; 2],
}

/// Rounds the play before the action at this place, and if it `is_judged`, that action too.
pub(super) fn round(
    hand: &Hand,
    index: usize,
    is_judged: bool,
    settings: &Settings,
    rakes: &Rakes,
) -> Result<Rounded, String> {
    let Forced { small_blind, ante, big_blind_ante, straddle } = hand.forced.ok_or(FAR)?;
    let tournament = tournament(hand, settings);
    let mut spot = Spot::new(match tournament {
        Some(_) => hand
            .stacks
            .iter()
            .map(|&it| nearest(it, 10.0).clamp(0.1, MAX_EFFECTIVE_STACK))
            .collect(),
        None => stacks(hand, index, is_judged),
    });
    let Rake { share, cap } = rakes.at(&hand.stakes, settings);
    (spot.rake, spot.rake_cap, spot.tournament) = (share, cap, tournament);
    (spot.small_blind, spot.straddle) =
        (nearest(small_blind, 20.0).max(0.05), nearest(straddle, 2.0));
    (spot.ante, spot.big_blind_ante) = (nearest(ante, 40.0), nearest(big_blind_ante, 4.0));

    let mut table = spot.seating().table().map_err(|it| it.to_string())?;
    let (mut steps, mut line, mut price) = (Vec::new(), Vec::new(), [0.0; 2]);
    let acts = &hand.actions[..index + usize::from(is_judged)];
    for (at, act) in acts.iter().enumerate() {
        let legal =
            table.legal_actions().filter(|_| table.awaits() == Next::Act(act.seat)).ok_or(FAR)?;
        let bounds =
            legal.min_raise_to.zip(legal.max_raise_to).filter(|_| table.may_be_raised_by(act.seat));
        let action = match (act.action.amount().map(Chips::to_f64), bounds) {
            (Some(to), Some((least, most))) => {
                let real_most = hand
                    .in_hand(at)
                    .filter(|&it| it != act.seat)
                    .map(|it| hand.stacks[it])
                    .fold(0.0, f64::max);
                let acts_again = acts[at + 1..].iter().any(|it| it.seat == act.seat);
                let is_all_in = act.is_all_in || to >= ALL_IN * most.to_f64().min(real_most);
                let size = size(to, &spot.usual_actions(&table, &steps), &table, at == index);
                Action::RaiseTo(match (is_all_in, acts_again) {
                    (true, false) => most,
                    (_, true) => size.min((most * 9 / 10).round(2)).max(least),
                    _ => size.clamp(least, most),
                })
            }
            _ if act.action == Action::Fold => Action::Fold,
            _ => Action::CheckOrCall.facing(table.current_bet(), legal.to_call),
        };
        let matched = table.bet_and_stack(act.seat).0 + legal.to_call;
        let beyond_reach: Chips =
            table.street_bets().into_iter().map(|it| it - it.min(matched)).sum();
        price = [table.pot() - beyond_reach, legal.to_call].map(Chips::to_f64);
        table.act(act.seat, action).map_err(|_| FAR)?;
        steps.push(Step::Act(act.seat, action));
        line.push(action);
    }
    Ok(Rounded { spot, line, price })
}

/// The tournament in this hand's big blinds, if it is played for prizes.
pub(super) fn tournament(hand: &Hand, settings: &Settings) -> Option<Tournament> {
    let mut tournament = settings.tournament.clone().filter(|_| hand.stakes.may_be_for_prizes())?;
    tournament
        .others
        .iter_mut()
        .for_each(|it| *it = nearest(*it / hand.stakes.big_blind.to_f64(), 10.0).max(0.1));
    Some(tournament)
}

/// The stacks for the decision at this place. Every seat gets the player's effective stack, with three exceptions:
///
/// - an opponent who is all in, or has come in with a short stack, keeps that;
/// - so does any much shorter one whom the player's raise commits, as those behind could then win far more;
/// - a short player who faces much deeper opponents keeps their own, and the others are as deep as those.
fn stacks(hand: &Hand, index: usize, is_judged: bool) -> Vec<f64> {
    let (own, seats) = (hand.stacks[hand.seat], 0..hand.stacks.len());
    let raise =
        hand.actions[index].action.amount().filter(|_| is_judged).map_or(0.0, Chips::to_f64);
    let opponents = Vec::from_iter(hand.in_hand(index).filter(|&seat| seat != hand.seat));
    let has_acted = |seat: usize| hand.actions[..index].iter().any(|it| it.seat == seat);
    let is_all_in = |seat: usize| hand.behind(seat, index) < 1e-6;
    let is_short = |seat: usize| {
        let stack = hand.stacks[seat];
        is_all_in(seat)
            || has_acted(seat)
                && stack < MUCH_LESS * own
                && (stack < SHORT || raise >= COMMITS * stack)
    };
    let deepest = |seats: Vec<usize>| seats.into_iter().map(|it| hand.stacks[it]).reduce(f64::max);
    let entrant =
        deepest(opponents.iter().copied().filter(|&it| has_acted(it) && !is_short(it)).collect());
    let effective = own.min(entrant.or(deepest(opponents.clone())).unwrap_or(own));
    let others = entrant
        .filter(|&it| is_judged && own < SHORT.min(MUCH_LESS * it))
        .map_or(effective, |it| it.min(100.0));
    let stack = |seat: usize| match hand.stacks[seat] {
        _ if seat == hand.seat => on_grid(effective),
        // The forced bets have taken it all, and are rounded as finely.
        stack if is_all_in(seat) && !has_acted(seat) => nearest(stack, 40.0).max(0.025),
        stack if opponents.contains(&seat) && is_short(seat) => on_grid(stack.min(others)),
        _ => on_grid(others),
    };
    seats.map(stack).collect()
}

fn on_grid(stack: f64) -> f64 {
    DEPTHS
        .into_iter()
        .min_by(|&one, &other| ratio(one, stack).total_cmp(&ratio(other, stack)))
        .unwrap_or(stack)
}

/// A `usual` size that is near, or else a round multiple of the bet. A raise that is judged keeps its own size.
fn size(to: f64, usual: &[Action], table: &Table, is_judged: bool) -> Chips {
    let (bet, mut usual) =
        (table.current_bet().to_f64(), usual.iter().filter_map(|it| it.amount()));
    let multiple = match to / bet {
        few @ ..2.6 => nearest(few, 4.0),
        some @ ..5.0 => nearest(some, 2.0),
        many @ ..12.0 => many.round(),
        many => 4.0 * (many / 4.0).round(),
    };
    let is_near =
        |size: Chips| ratio(size.to_f64(), to) < if is_judged { SAME_OWN_SIZE } else { SAME_SIZE };
    let rounded = Some(chips(multiple * bet)).filter(|&it| !is_judged || is_near(it));
    usual.find(|&it| is_near(it)).or(rounded).unwrap_or_else(|| chips(nearest(to, 20.0)))
}

/// The nearest multiple of one over `parts`.
fn nearest(amount: f64, parts: f64) -> f64 {
    (amount * parts).round() / parts
}

/// The larger over the smaller.
pub(super) fn ratio(one: f64, other: f64) -> f64 {
    (one / other).max(other / one)
}

/// The flags of `preflop` for a table.
pub(super) fn flags(spot: &Spot) -> String {
    let mut flags = match spot.stacks.iter().all(|&it| it == spot.stacks[0]) {
        true => format!("--players {} --stack {}", spot.stacks.len(), spot.stacks[0]),
        false => format!("--stacks {}", joined(&spot.stacks, ",")),
    };
    let amounts = [
        ("small-blind", spot.small_blind, SMALL_BLIND),
        ("ante", spot.ante, 0.0),
        ("big-blind-ante", spot.big_blind_ante, 0.0),
        ("straddle", spot.straddle, 0.0),
    ];
    flags.extend(
        amounts
            .iter()
            .filter(|it| it.1 != it.2)
            .map(|(name, amount, _)| format!(" --{name} {amount}")),
    );
    flags + &payoff_flags(spot.rake, spot.rake_cap, spot.tournament.as_ref())
}

/// The flags for the rake or the prizes, each after a space.
pub(super) fn payoff_flags(rake: f64, cap: Option<f64>, tournament: Option<&Tournament>) -> String {
    let mut flags =
        String::from_iter((rake > 0.0).then(|| format!(" --rake {}%", (100.0 * rake) as f32)));
    flags.extend(cap.map(|cap| format!(" --rake-cap {cap}")));
    for (name, list) in
        tournament.iter().flat_map(|it| [("prizes", &it.prizes), ("others", &it.others)])
    {
        // A space keeps `500,300` from being read as one number.
        flags.extend((!list.is_empty()).then(|| format!(" --{name} \"{}\"", joined(list, ", "))));
    }
    flags
}
