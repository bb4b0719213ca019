//! Ranks one hold'em hand, with the evaluator alone.
//!
//! `cargo run --no-default-features --example rank -- "As Ks Qs Js Ts"`

fn main() -> Result<(), riverrank::HandError> {
    let text = std::env::args().nth(1).unwrap_or_default();
    println!("{}", text.parse::<riverrank::Hand>()?.strength()?);
    Ok(())
}
