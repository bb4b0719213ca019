//! `DealtHand` and `View`. They keep nothing here: each request says how the hand started, and what has happened since.

use riverrank::betting::{Action, Chips};
use riverrank::history::{DealtHand, Record, Snapshot, View};
use riverrank::report::{Choice, ViewReport};
use riverrank::request::{Cards, Hands, Rules, Value, read};
use riverrank::{Error, ErrorKind, Game};
use serde::{Deserialize, Serialize};

use crate::host::noting;
use crate::{Reply, refusal, reply};

/// A view, as the hand that it has seen in PHH, and its seat if that is not the one to act.
#[derive(Deserialize)]
pub struct Seen(String, Option<usize>);

impl Seen {
    pub fn with<T>(&self, work: impl FnOnce(View<'_>) -> Result<T, Error>) -> Result<T, Error> {
        work(view(
            &Record::from_phh(&self.0).and_then(|it| it.snapshot()).map_err(refusal)?,
            self.1,
        )?)
    }
}

fn view(hand: &Snapshot, seat: Option<usize>) -> Result<View<'_>, Error> {
    match seat {
        Some(seat) => hand
            .view(seat)
            .ok_or_else(|| Error::new(ErrorKind::Bounds, format!("there is no seat {seat}"))),
        None => hand.turn().ok_or_else(|| refusal("nobody is to act, so name the seat to view")),
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Start {
    Deal {
        rules: Rules,
        #[serde(default)]
        game: Game,
        hole_cards: Option<usize>,
        #[serde(default)]
        holes: Vec<Cards>,
        #[serde(default)]
        board: Cards,
        seed: u64,
    },
    Redeal {
        view: Seen,
        ranges: Option<Vec<Option<Hands>>>,
        seed: u64,
    },
}

impl Start {
    fn hand(self) -> Result<DealtHand, Error> {
        match self {
            Self::Deal { rules, game, hole_cards, holes, board, seed } => {
                let (size, holes) = (
                    hole_cards.unwrap_or(*game.hole_cards().start()),
                    Vec::from_iter(holes.iter().map(Cards::set)),
                );
                DealtHand::with_cards(game, &rules.setup()?, seed, size, &holes, &board.0)
                    .map_err(refusal)
            }
            Self::Redeal { view, ranges: None, seed } => view.with(|view| Ok(view.redeal(seed))),
            Self::Redeal { view, ranges: Some(ranges), seed } => view.with(|view| {
                let read = |it: &Option<Hands>| {
                    it.as_ref().map(|it| noting(|notes| it.range(view.game(), notes))).transpose()
                };
                let ranges = ranges.iter().map(read).collect::<Result<Vec<_>, _>>()?;
                view.redeal_from(&Vec::from_iter(ranges.iter().map(Option::as_ref)), seed)
            }),
        }
    }
}

#[derive(Serialize)]
struct State {
    to_act: Option<usize>,
    holes: Vec<String>,
    net: Option<Vec<Chips>>,
}

#[derive(Serialize)]
pub struct Decision {
    view: ViewReport,
    action: Choice,
}

pub fn decisions(record: &Record) -> Result<Vec<Decision>, Error> {
    let decision = |(before, action): &(Snapshot, Action)| {
        Some(Decision { view: ViewReport::new(before.turn()?), action: Choice::new(*action, 1.0) })
    };
    Ok(record.decisions().map_err(refusal)?.iter().filter_map(decision).collect())
}

pub fn answer(name: &str, fields: Value) -> Reply {
    if name == "fromPhh" {
        return read::<Seen>(fields)?.with(|view| reply(ViewReport::new(view)));
    }
    let (start, actions, seat): (Start, Vec<String>, Option<usize>) = read(fields)?;
    let mut hand = start.hand()?;
    actions.iter().try_for_each(|action| Ok::<_, Error>(hand.act(action.parse()?)?))?;
    match name {
        "view" => reply(ViewReport::new(view(hand.snapshot(), seat)?)),
        "phh" => reply(hand.record().to_phh().map_err(refusal)?),
        _ => {
            let holes = hand.cards().0.iter().map(ToString::to_string).collect();
            reply(State { to_act: hand.turn().map(|it| it.seat()), holes, net: hand.net() })
        }
    }
}
