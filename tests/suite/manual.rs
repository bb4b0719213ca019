/// Runs each `console` block. `TRYCMD=overwrite cargo test manual` brings their output up to date.
#[test]
fn the_manual_shows_real_output() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
