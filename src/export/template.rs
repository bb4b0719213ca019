//! Fills a source template, in which `@name@` stands for a value.

use std::fmt::Display;

use crate::Game;
use crate::eval::keys::ROWS_PER_SIZE;

/// Fills in what every template may use, and then `more`.
pub(super) fn fill(template: &str, game: Game, more: &[(&str, String)]) -> String {
    let tables = game.tables();
    // Hold'em has the plain names, and each other game adds its own to them.
    let words: Vec<&str> = game.name().split('-').filter(|_| game != Game::Holdem).collect();
    let snake: String = words.iter().map(|word| format!("_{word}")).collect();
    let (categories, category_ends) = runs(game, |it| game.category_name(it).to_string());
    // C has no empty arrays.
    let offsets = Some(super::offsets(tables)).filter(|it| !it.is_empty()).unwrap_or(&[0]);
    let strengths = Some(tables.strengths).filter(|it| !it.is_empty()).unwrap_or(&[0]);
    let values = [
        ("version", env!("CARGO_PKG_VERSION").into()),
        ("licence", env!("CARGO_PKG_LICENSE").into()),
        ("game", game.to_string()),
        ("Game", words.iter().map(|word| word[..1].to_uppercase() + &word[1..]).collect()),
        ("_GAME", snake.to_uppercase()),
        ("_game", snake),
        ("lowest_card", (4 * tables.rules.lowest_rank).to_string()),
        ("classes", tables.classes.len().to_string()),
        ("first_row", (5 * ROWS_PER_SIZE).to_string()),
        ("rows", offsets.len().to_string()),
        ("slots", strengths.len().to_string()),
        ("card_keys", list(super::card_keys(tables))),
        ("offsets", list(offsets)),
        ("strengths", list(strengths)),
        ("flushes", list(tables.flushes)),
        ("categories", categories.len().to_string()),
        ("category_names", list(categories)),
        ("category_ends", list(category_ends)),
    ];
    values.iter().chain(more).fold(template.into(), |source: String, (name, value)| {
        source.replace(&format!("@{name}@"), value)
    })
}

/// Each name in quotes, weakest first, and the strength after the last that has it.
pub(super) fn runs(game: Game, name: impl Fn(u16) -> String) -> (Vec<String>, Vec<u16>) {
    let mut runs: Vec<(String, u16)> = Vec::new();
    for strength in 1..=game.tables().classes.len() as u16 {
        let name = format!("\"{}\"", name(strength));
        runs.pop_if(|(last, _)| *last == name);
        runs.push((name, strength + 1));
    }
    runs.into_iter().unzip()
}

/// The items of an array, on indented lines.
pub(super) fn list(values: impl IntoIterator<Item = impl Display>) -> String {
    let (mut list, mut line_start) = (String::from("   "), 0);
    for value in values {
        if list.len() - line_start > 80 {
            line_start = list.len();
            list += "\n   ";
        }
        list += &format!(" {value},");
    }
    list
}
