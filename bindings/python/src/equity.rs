//! `equity`, whose result is the command's JSON.

use pyo3::prelude::*;
use riverrank::request::{Cards, Equity, Hands};
use riverrank::{CardSet, Progress};

use crate::cards::CardList;
use crate::convert::{self, Flag, Object};
use crate::errors::{about, exception, noting, wrong_type};
use crate::range_forms::player;
use crate::work::{self, Threads};

/// It fills in the request by hand, since a showdown takes less time than reading keywords would.
#[pyfunction]
#[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn equity<'py>(
    players: Object<'py>,
    board: CardList,
    dead: CardList,
    game: &str,
    hole_cards: Option<Object<'py>>,
    method: (Flag, Option<Object<'py>>, Option<f64>),
    seed: Object<'py>,
    parts: (Flag, Flag, Flag, Flag),
    above: Option<f64>,
    odds: (Option<f64>, Option<f64>),
    threads: Threads,
) -> PyResult<Object<'py>> {
    let (py, game) = (players.py(), convert::game(game)?);
    let (Flag(exact), samples, error) = method;
    let (Flag(categories), Flag(by_card), Flag(by_hand), Flag(by_combo)) = parts;
    let players = players.try_iter().map_err(|_| wrong_type("players is a list", &players))?;
    let read = |(number, given): (usize, PyResult<Object<'_>>)| {
        player(&given?, game).map_err(|it| about(py, format!("player {number}"), it))
    };
    let request = Equity {
        players: (1..).zip(players).map(read).collect::<PyResult<_>>()?,
        game,
        hole_cards: convert::optional("hole_cards", &hole_cards, game.hole_cards())?,
        board: Cards(board.0),
        dead: Cards(dead.0),
        exact,
        samples: convert::optional("samples", &samples, 0..=u64::MAX)?,
        error,
        seed: Some(convert::whole("seed", &seed, 0..=u64::MAX)?).filter(|_| !exact),
        categories,
        by_card,
        by_hand,
        by_combo,
        above,
        pot: odds.0,
        call: odds.1,
    };
    let spot = noting(py, |notes| request.spot(notes))?;
    let calculate = |progress: Progress<'_>| request.run(&spot, progress);
    // One deal takes less time than waking another thread would.
    let answer = match is_showdown(&request) {
        true => calculate(&|_| std::ops::ControlFlow::Continue(())),
        false => work::run(py, threads, calculate)?,
    };
    convert::report(py, &request.report(&answer.map_err(exception)?))
}

fn is_showdown(request: &Equity) -> bool {
    let Equity { samples, error, by_hand, by_combo, above, hole_cards, game, .. } = *request;
    let is_whole = |hand: CardSet| hand.len() >= hole_cards.unwrap_or(*game.hole_cards().start());
    let is_hand = |player: &Hands| match player {
        Hands::Text(text) => !text.contains(',') && text.parse().is_ok_and(is_whole),
        other => matches!(other, Hands::Hand(_)),
    };
    let is_plain = samples.is_none() && error.or(above).is_none() && !by_hand && !by_combo;
    request.board.0.len() == 5 && is_plain && request.players.iter().all(is_hand)
}
