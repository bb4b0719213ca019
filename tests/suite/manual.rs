//! `TRYCMD=overwrite cargo test manual` brings the output in these files up to date.

use std::fs;

use crate::support::{read, run_args};

#[test]
fn the_manual_shows_real_output() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
    // An overwrite records a failure as readily as a success.
    for page in
        fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path()).chain(["README.md".into()])
    {
        assert!(
            !fs::read_to_string(&page).unwrap().contains("\n? "),
            "an example in {page:?} fails"
        );
    }
}

/// A flag or a field that leaves these snapshots breaks a promise to users.
#[test]
fn the_help_and_the_json_keep_their_names() {
    trycmd::TestCases::new().case("tests/snapshots/*.trycmd");
}

#[test]
fn the_picture_in_the_readme_is_the_programs_own() {
    let picture = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    assert!(read("README.md").contains("riverrank equity random 15% --svg docs/equity.svg"));
    run_args(["equity", "random", "15%", "--svg", picture.to_str().unwrap()], "").ok();
    assert!(fs::read_to_string(picture).unwrap() == read("docs/equity.svg"));
}
