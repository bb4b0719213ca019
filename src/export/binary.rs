//! The binary format, which `docs/embedding.md` specifies.

use crate::eval::keys::ROWS_PER_SIZE;
use crate::eval::tables::Tables;

const MAGIC: &[u8; 8] = b"RIVRRANK";
const ALIGNMENT: usize = 64;
const HEADER_BYTES: usize = 128;

pub(super) fn file(game: u32, tables: &Tables) -> Vec<u8> {
    let words = |values: &[u32]| {
        (values.len(), values.iter().flat_map(|value| value.to_le_bytes()).collect())
    };
    let halves = |values: &[u16]| {
        (values.len(), values.iter().flat_map(|value| value.to_le_bytes()).collect())
    };
    let sections: [(usize, Vec<u8>); 5] = [
        words(&super::card_keys(tables)),
        words(super::offsets(tables)),
        halves(tables.strengths),
        halves(tables.flushes),
        words(tables.classes),
    ];

    let mut file = vec![0; HEADER_BYTES];
    let mut directory = Vec::new();
    for (count, bytes) in sections {
        directory.extend([file.len() as u32, count as u32]);
        file.extend(bytes);
        file.resize(file.len().next_multiple_of(ALIGNMENT), 0);
    }
    // A reader of version 1 would rank a low game by the wrong steps, so it must refuse the file.
    let version = if tables.rules.lowball.is_some() { 2 } else { 1 };
    let fields =
        [version, 0, file.len() as u32, game, 5 * ROWS_PER_SIZE, 0].into_iter().chain(directory);
    let header: Vec<u8> = MAGIC.iter().copied().chain(fields.flat_map(u32::to_le_bytes)).collect();
    file[..header.len()].copy_from_slice(&header);
    let checksum = crc32fast::hash(&file[16..]);
    file[12..16].copy_from_slice(&checksum.to_le_bytes());
    file
}
