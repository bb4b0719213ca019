//! `Indexer`, `canonical` and `flops`.

use std::cell::RefCell;

use riverrank::Game;
use riverrank::isomorphism::{Indexer, flops_of};
use riverrank::report::CanonicalReport;
use riverrank::request::{Cards, Value, read};

use crate::{Reply, refusal, reply};

thread_local! {
    /// Those made so far, each with its game. A program has one for each street.
    static INDEXERS: RefCell<Vec<(Game, Indexer)>> = const { RefCell::new(Vec::new()) };
}

const MOST_KEPT: usize = 16;

pub fn answer(name: &str, fields: Value) -> Reply {
    match name {
        "canonical" => read(fields).and_then(|(board, hand): (Cards, Cards)| {
            reply(CanonicalReport::new(&board.0, hand.set())?)
        }),
        "flops" => {
            reply(Vec::from_iter(flops_of(read(fields)?).iter().map(|it| (it.cards, it.weight))))
        }
        _ => INDEXERS.with_borrow_mut(|all| {
            let (game, rounds, argument): (Game, Vec<usize>, Value) = read(fields)?;
            let at = all.iter().position(|it| it.0 == game && it.1.rounds() == rounds);
            if at.is_none() {
                all.insert(0, (game, Indexer::for_game(game, &rounds).map_err(refusal)?));
                all.truncate(MOST_KEPT);
            }
            let indexer = &all[at.unwrap_or(0)].1;
            match name {
                "index" => reply(indexer.index(&read::<Cards>(argument)?.0).map_err(refusal)?),
                "hand" => reply(Vec::from_iter(
                    indexer.hand(read(argument)?).map_err(refusal)?.iter().map(|it| it.index()),
                )),
                _ => reply(indexer.class_count()),
            }
        }),
    }
}
