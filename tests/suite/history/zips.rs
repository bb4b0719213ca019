//! Zip files, whole, nested and damaged.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::support::{json_lines, read, run, run_args};

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn hands() -> Vec<u8> {
    read("data/sites/pokerstars.txt").into()
}

#[test]
fn a_zip_reads_as_the_folder_that_it_holds_and_unpacks_nothing() {
    let wide: Vec<u8> = format!("\u{FEFF}{}", read("data/sites/winamax.txt"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let inner = zip(&[("é.txt", &wide)]);
    let files: [(&str, &[u8]); 4] = [
        ("../up/a.txt", &hands()),
        ("__MACOSX/._a.txt", b"\0\x05"),
        ("logo.png", b"\x89PNG\r\n\0"),
        ("more.ZIP", &inner),
    ];
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("all.zip"), zip(&files)).unwrap();
    let result = run_args(["replay", "--json", folder.path().to_str().unwrap()], "");
    assert!(result.stderr.contains("all.zip/logo.png"), "{result:?}");
    let found = result.json();
    assert_eq!(found.len(), 4);
    assert!(found[3]["file"].as_str().unwrap().ends_with("all.zip/more.ZIP/é.txt"));
    assert_eq!(found[3]["players"][2], "Zoé la 3e");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn zips_nest_three_deep() {
    let nested = |depth| {
        (0..depth).fold(hands(), |inner, at| zip(&[(["a.txt", "a.zip"][at.min(1)], &inner)]))
    };
    assert_eq!(run("replay --json", nested(3)).json().len(), 3);
    run("replay", nested(4)).fails(2, "limit of 3 zip files");
}

#[test]
fn a_size_past_the_limit_or_a_false_one_is_refused_and_the_rest_is_read() {
    let whole = zip(&[("a.txt", &vec![b' '; 5000]), ("b.txt", &hands())]);
    // The unpacked size is 24 bytes into a file's entry in the directory.
    let size = whole.windows(4).position(|it| it == b"PK\x01\x02").unwrap() + 24;
    for (stated, message) in [(1u32 << 29, "limit of 256 MiB"), (100, "a.txt")] {
        let mut bytes = whole.clone();
        bytes[size..size + 4].copy_from_slice(&stated.to_le_bytes());
        assert_eq!(json_lines(&run("replay --json", bytes).fails(2, message).stdout).len(), 3);
    }
}

#[test]
fn a_damaged_zip_gives_no_wrong_hand() {
    let mut bytes = zip(&[("a.txt", &hands())]);
    run("replay", &bytes[..bytes.len() - 30]).fails(2, "cut short");
    bytes[200] ^= 1;
    assert_eq!(run("replay --json", bytes).fails(2, "a.txt").stdout, "");
}

#[test]
fn two_files_of_one_name_are_refused() {
    let mut bytes = zip(&[("a.txt", &hands()), ("b.txt", b"")]);
    while let Some(at) = bytes.windows(5).position(|it| it == b"b.txt") {
        bytes[at] = b'a';
    }
    run("replay", bytes).fails(2, "two files of one name");
}
