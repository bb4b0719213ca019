//! Links the library into a module. It is a crate of its own so that `build.sh` can link for speed, which
//! vectorises the engines' loops, while the requests' code stays marked as small.

use riverrank_js as _;

/// The hold'em strength of the first `count` of these card numbers, or 0 if they are not a hand.
/// It is here so that it is built for speed.
#[cfg(feature = "full")]
#[unsafe(no_mangle)]
extern "C" fn strength(count: usize, a: u8, b: u8, c: u8, d: u8, e: u8, f: u8, g: u8) -> u16 {
    use riverrank::{Card, Strength};
    let rank = || {
        let mut cards = [Card::ALL[0]; 7];
        for (card, number) in cards.iter_mut().zip([a, b, c, d, e, f, g]) {
            *card = Card::from_index(number)?;
        }
        riverrank::evaluate(cards.get(..count)?).ok()
    };
    rank().map_or(0, Strength::get)
}
