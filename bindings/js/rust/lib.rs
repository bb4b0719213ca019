//! The WebAssembly half of the JavaScript package.
//!
//! `src/engine.ts` calls [`serve`], which reads a name and one of the library's requests as JSON, and
//! writes a reply.
//!
//! The module keeps nothing on the JavaScript side, so it can be instantiated many times. Each
//! solution and each reading of files has an instance of its own, whose memory the garbage collector
//! frees. Generated glue, such as wasm-bindgen's, allows only one instance, which never shrinks.

#[cfg(feature = "full")]
mod full;
mod host;

use std::io::{Read, Write};
use std::panic;

use riverrank::range::Range;
use riverrank::request::{self, Cards, DescribeRange, Hands, Value, read};
use riverrank::{Error, ErrorKind, Game};
use serde::Serialize;

use host::{Stream, camel_case, noting, progress};

type Reply = Result<Vec<u8>, Error>;

fn reply(result: impl Serialize) -> Reply {
    serde_json::to_vec(&result).map_err(refusal)
}

fn refusal(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Value, message)
}

fn answer(name: &str, fields: Value) -> Reply {
    match name {
        "parseCards" => {
            reply(read::<Cards>(fields)?.0.iter().map(|it| it.index()).collect::<Vec<_>>())
        }
        "formatCards" => reply(read::<Cards>(fields)?),
        "comboIndex" => {
            let cards = read::<Cards>(fields)?.set();
            let message = || refusal(format!("a combo has 2 cards, not {}", cards.len()));
            reply(Range::combo_index(cards).ok_or_else(message)?)
        }
        "evaluate" => reply(read::<request::Evaluate>(fields)?.run()?),
        "evaluatePartial" => reply(read::<request::Evaluate>(fields)?.run_partial()?),
        "readRange" => {
            let (hands, game): (Hands, Game) = read(fields)?;
            reply(noting(|notes| hands.range(game, notes))?.weights())
        }
        "formatRange" => reply(Range::from_weights(&read::<Vec<f64>>(fields)?)?),
        "grid" => {
            reply(Range::from_weights(&read::<Vec<f64>>(fields)?)?.grid().collect::<Vec<_>>())
        }
        "combineRanges" => {
            let (operation, one, other): (String, Vec<f64>, Vec<f64>) = read(fields)?;
            let combine = match &operation[..] {
                "union" => Range::union,
                "intersection" => Range::intersection,
                _ => Range::difference,
            };
            reply(combine(&Range::from_weights(&one)?, &Range::from_weights(&other)?).weights())
        }
        "withoutCards" => {
            let (weights, cards): (Vec<f64>, Cards) = read(fields)?;
            reply(Range::from_weights(&weights)?.without_cards(cards.set()).weights())
        }
        "sampleRange" => {
            let (weights, count, dead, seed): (Vec<f64>, usize, Cards, u64) = read(fields)?;
            reply(Range::from_weights(&weights)?.sample_of(count, dead.set(), seed)?)
        }
        "describeRange" => reply(noting(|notes| read::<DescribeRange>(fields)?.run(notes))?),
        // If the callback cancelled the work, this is the result so far.
        "equity" => {
            let request: request::Equity = read(fields)?;
            reply(request.report(&request.run(&noting(|notes| request.spot(notes))?, &progress)?))
        }
        #[cfg(feature = "full")]
        _ => full::answer(name, fields),
        #[cfg(not(feature = "full"))]
        _ => Err(refusal(format!("this build has no {name}"))),
    }
}

/// An error, as `src/engine.ts` throws it.
#[derive(Serialize)]
struct Failure {
    class: &'static str,
    message: String,
    field: Option<String>,
    file: Option<Box<str>>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let class = match error.kind() {
            ErrorKind::Type => "TypeError",
            ErrorKind::Bounds => "RangeError",
            _ => "Error",
        };
        let file =
            if let ErrorKind::Encoding(file) = error.kind() { Some(file.clone()) } else { None };
        let message = riverrank::text::rename_flags(&error.to_string(), camel_case);
        Self { class, message, field: error.field().map(camel_case), file }
    }
}

/// Answers a request of this many bytes. The reply is the result if it returns true, or else a [`Failure`].
#[unsafe(no_mangle)]
extern "C" fn serve(length: usize) -> bool {
    // A panic would be a bug. The host drops the instance, and reports this text.
    panic::set_hook(Box::new(|panic| drop(Stream::message().write(panic.to_string().as_bytes()))));
    let run = || {
        let mut request = vec![0; length];
        Stream::message().read_exact(&mut request).map_err(refusal)?;
        let (name, fields): (String, Value) = serde_json::from_slice(&request).map_err(refusal)?;
        answer(&name, fields)
    };
    let result = run();
    let is_ok = result.is_ok();
    let message = result.or_else(|error| reply(Failure::from(error))).unwrap_or_default();
    Stream::message().write_all(&message).is_ok() && is_ok
}
