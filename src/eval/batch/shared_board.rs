//! Many pairs of hole cards on one board.
//!
//! Without a flush a hand's strength depends only on its two ranks, of which there are 91 pairs. We
//! rank each pair once. Those strengths fit in a few vector registers, so a block of hands looks them
//! up with byte shuffles, and reads no table. The few hands that make a flush are then fixed.
//!
//! On `Ks7s2s`, for example, `AhQd` and `AcQs` take one entry, and `AsQs` is fixed.

use core::array::from_fn;

use super::columns::{self, BITS, lane_at};
use super::{check_board, check_lengths, one_by_one};
use crate::cpu::{Backend, Kernel, MAX_BYTES, Simd};
use crate::eval::keys::{RANK_PAIRS, rank_key, rank_pair};
use crate::eval::{hand_key::KeyedCards, tables::Tables};
use crate::{BatchError, CardSet, Suit};

/// What each pair of ranks adds to a key.
const PAIR_KEYS: [u32; RANK_PAIRS] = {
    let (mut keys, mut at) = ([0; RANK_PAIRS], 0);
    while at < 13 * 13 {
        keys[rank_pair(at / 13, at % 13)] = rank_key(at / 13) + rank_key(at % 13);
        at += 1;
    }
    keys
};

/// Ranks pairs of bytes, which it checks, where the highest hand wins.
pub(crate) fn evaluate(
    backend: Backend,
    tables: &Tables,
    holes: &[[u8; 2]],
    board: CardSet,
    strengths: &mut [u16],
) -> Result<(), BatchError> {
    check_lengths(holes, strengths)?;
    check_board(board, tables.deck())?;
    let board = KeyedCards::of(board);
    let done = backend.run_kernel(Batch { tables, holes, board, strengths }).unwrap_or(0);
    one_by_one(tables, board, done, holes, strengths)
}

/// Ranks blocks up to the first with a bad hand. Its output is the number of hands ranked.
struct Batch<'a> {
    tables: &'a Tables,
    holes: &'a [[u8; 2]],
    board: KeyedCards,
    strengths: &'a mut [u16],
}

impl Kernel for Batch<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> usize {
        let Self { tables, holes, board, strengths } = self;
        let Some(last) = holes.len().checked_sub(S::BYTES) else { return 0 };
        let mut bytes = [[0; 96]; 2];
        // The copy tells the compiler that no write below changes the tables.
        let (by_key, board_key) = (*tables, board.key.rank_key());
        for (pair, key) in PAIR_KEYS.iter().enumerate() {
            [bytes[0][pair], bytes[1][pair]] = by_key.non_flush(board_key + key).to_le_bytes();
        }
        let (low_bytes, high_bytes) = (simd.long_table(&bytes[0]), simd.long_table(&bytes[1]));
        // By rank, a bit for each suit that cannot be held.
        let mut gone: [u8; 16] =
            from_fn(|rank| 15 * u8::from(rank < tables.rules.lowest_rank.into()));
        board
            .set
            .unordered()
            .for_each(|card| gone[card.rank() as usize] |= 1 << card.suit().index());
        let suit = board.key.suit_with(3);
        let suited = board.set.ranks_in(suit.unwrap_or(Suit::Clubs));
        // A card of that suit counts 1, and a hand's count reaches 128 if it makes a flush.
        let counts =
            simd.broadcast(from_fn(|it| (suit.map(Suit::index) == Some(it as u8 % 4)).into()));
        let count_from = simd.splat(128 - 5 + suited.count_ones() as u8);

        let mut done = 0;
        while done < holes.len() {
            // The last block may overlap the one before.
            let start = done.min(last);
            let (block, out) = (&holes[start..][..S::BYTES], &mut strengths[start..][..S::BYTES]);
            simd.prefetch(block.as_ptr().cast::<u8>().wrapping_add(2048));
            simd.prefetch(block.as_ptr().cast::<u8>().wrapping_add(2048 + 64));
            let halves = [0, S::BYTES].map(|at| &block.as_flattened()[at..]);
            let (first, second) = (
                simd.load(|lane| lane_at(halves[0], 16 * lane)),
                simd.load(|lane| lane_at(halves[1], 16 * lane)),
            );
            let [a, b] = transpose_pairs(simd, first, second);
            let cards = [simd.min(a, b), simd.max(a, b)];
            let (mut clashes, mut count) = (simd.splat(0), count_from);
            for card in cards {
                let suit_bit =
                    simd.shuffle_low_bits(simd.broadcast(from_fn(|it| 1 << (it % 4))), card);
                clashes = simd.or(clashes, simd.and(suit_bit, simd.by_rank(gone, card)));
                count = simd.add(count, simd.shuffle_low_bits(counts, card));
            }
            if simd.top_bits(
                simd.or(columns::bad_hands(simd, &cards), simd.add(clashes, simd.splat(127))),
            ) != 0
            {
                break;
            }
            let high = simd.by_rank(from_fn(|rank| rank_pair(rank as u8, 0) as u8), cards[1]);
            let pair = simd.add(high, simd.quarter(cards[0]));
            let (low, high) =
                (simd.look_up_long(&low_bytes, pair), simd.look_up_long(&high_bytes, pair));
            for (out, half) in
                out.chunks_exact_mut(S::BYTES / 2).zip(transpose_pairs(simd, low, high))
            {
                let mut numbers = [0; MAX_BYTES / 2];
                simd.store(half, &mut numbers);
                out.copy_from_slice(&numbers[..S::BYTES / 2]);
            }
            let mut flushes = simd.top_bits(count);
            while flushes != 0 {
                let bit = flushes.trailing_zeros() as usize;
                let hand = (bit / 2 + bit % 2 * S::BYTES / 2) % S::BYTES;
                let held =
                    CardSet(BITS[usize::from(block[hand][0])] | BITS[usize::from(block[hand][1])]);
                out[hand] = tables.flush(suited | held.ranks_in(suit.unwrap_or(Suit::Clubs)));
                flushes &= flushes - 1;
            }
            done = start + S::BYTES;
        }
        done
    }
}

/// Transposes each 2 × 2 matrix of bytes: `a0 a1` and `b0 b1` become `a0 b0` and `a1 b1`.
#[inline(always)]
fn transpose_pairs<S: Simd>(simd: S, a: S::Vector, b: S::Vector) -> [S::Vector; 2] {
    let swapped = simd.shuffle(simd.even_and_odd(b, a), simd.broadcast(from_fn(|at| at as u8 ^ 1)));
    [simd.even_and_odd(a, swapped), simd.even_and_odd(swapped, b)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Card;
    use crate::eval::tables::{SHORT_DECK, STANDARD};

    #[test]
    fn every_back_end_ranks_as_single_calls_do_and_names_the_first_bad_hand() {
        let mut rng = fastrand::Rng::with_seed(5);
        for (round, backend) in
            (0..300).flat_map(|round| Backend::available().map(move |it| (round, it)))
        {
            let tables = [STANDARD, SHORT_DECK][round % 2];
            let mut deck: Vec<Card> = tables.deck().iter().collect();
            rng.shuffle(&mut deck);
            // Boards of few suits make flushes common.
            deck.sort_by_key(|card| card.suit().index() > round as u8 / 2 % 4);
            let (board, rest) = deck.split_at(rng.usize(3..=5));
            let board: CardSet = board.iter().copied().collect();
            let mut deal = |_| {
                let (first, gap) = (rng.usize(..rest.len()), rng.usize(1..rest.len()));
                [rest[first], rest[(first + gap) % rest.len()]]
            };
            let holes: Vec<[Card; 2]> = (0..1 + round).map(&mut deal).collect();
            let expected: Vec<u16> = holes
                .iter()
                .map(|&[a, b]| tables.strength(KeyedCards::of(board).with(a).with(b)))
                .collect();
            let mut holes: Vec<_> = holes.iter().map(|it| it.map(Card::index)).collect();
            let mut strengths = vec![0; holes.len()];
            evaluate(backend, &tables, &holes, board, &mut strengths).unwrap();
            assert_eq!(strengths, expected, "{board} on {backend:?}");

            let at = rng.usize(..holes.len());
            let outside =
                rng.choice((!tables.deck() | board).iter().collect::<Vec<_>>()).unwrap().index();
            holes[at][round % 2] = [holes[at][1 - round % 2], outside, rng.u8(52..)][round % 3];
            strengths.fill(0);
            let error = evaluate(backend, &tables, &holes, board, &mut strengths).unwrap_err();
            assert_eq!((error.index(), &strengths[..at]), (Some(at), &expected[..at]));
            assert!(strengths[at..].iter().all(|&rest| rest == 0));
        }
    }
}
