//! The preflop solver. An instance holds one solution.

use std::cell::OnceCell;

use riverrank::preflop::{Line, Solution};
use riverrank::report::{Choice, FlopStartReport, PreflopDecision, PreflopReport};
use riverrank::request::{Preflop, Value, read};

use super::play::Seen;
use crate::host::{Stream, noting, progress};
use crate::{Reply, refusal, reply};

thread_local! {
    static SOLUTION: OnceCell<Solution> = const { OnceCell::new() };
}

pub fn answer(name: &str, fields: Value) -> Reply {
    let solution = match name {
        "solve" => noting(|notes| {
            let solved = read::<Preflop>(fields)?.spot(notes)?.solve_with(&progress);
            solved.inspect(|solution| notes.extend(solution.note()))
        })?,
        "played" => {
            let (table, line): (Preflop, String) = read(fields)?;
            let decision = noting(|notes| table.spot(notes))?.played(&line.parse()?, &progress)?;
            return reply(PreflopDecision::new(decision));
        }
        "load" => Solution::load(Stream::data(0))?,
        _ => {
            return SOLUTION.with(|it| {
                ask(it.get().ok_or_else(|| refusal("nothing is solved"))?, name, fields)
            });
        }
    };
    SOLUTION.with(|cell| reply(PreflopReport::new(cell.get_or_init(|| solution), [])))
}

fn ask(solution: &Solution, name: &str, fields: Value) -> Reply {
    let line = |fields| read::<String>(fields)?.parse::<Line>();
    match name {
        "decision" => reply(PreflopDecision::new(solution.decision(&line(fields)?)?)),
        "decisions" => reply(solution.decisions().map(PreflopDecision::new).collect::<Vec<_>>()),
        "range" => {
            let (seat, after): (String, Option<String>) = read(fields)?;
            let seat = solution.spot().seat(&seat)?;
            let range = after.map_or_else(
                || solution.opening_range(seat),
                |it| solution.range(&it.parse()?, seat),
            );
            reply(range?.weights())
        }
        "act" => {
            let (seen, solve_again): (Seen, bool) = read(fields)?;
            let mix = seen.with(|view| {
                if solve_again {
                    solution.act_solving_again(view, &progress)
                } else {
                    solution.act(view)
                }
            });
            reply(Choice::all(mix?))
        }
        "ranges" => reply(Vec::from_iter(
            read::<Seen>(fields)?.with(|view| solution.ranges(view))?.iter().map(|it| it.weights()),
        )),
        "flop" => reply(FlopStartReport::new(solution.flop(&line(fields)?)?)),
        "save" => reply(
            solution.save(Stream::data(0)).map_err(|it| refusal(format!("cannot save: {it}")))?,
        ),
        _ => Err(refusal(format!("{name} is not a request"))),
    }
}
