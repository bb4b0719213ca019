//! The `postflop` and `push-fold` commands.

use std::fs;

use super::assert_near;
use crate::support::{read, run};

const RIVER: &str = "postflop AA,33 KK --board Qs9h7d4c2s --pot 100 --stack 100 --bets 100%";

#[test]
fn a_saved_solution_is_browsed_tightened_and_locked() {
    let folder = tempfile::Builder::new().prefix("sol").tempdir().unwrap();
    let file = folder.path().join("river.sol");
    let with_file = |command: &str| {
        let words = command.split(' ').map(|word| {
            if word == "FILE" { file.display().to_string() } else { word.replace('_', " ") }
        });
        crate::support::run_args(words, "")
    };
    let first = with_file(&format!("{RIVER} --target 5 --save FILE --json")).json();
    assert_eq!(with_file("postflop --load FILE --json").json(), first);
    let tight = &with_file("postflop --load FILE --target 0.001% --save FILE --json").json()[0];
    assert!(tight["iterations"].as_u64() > first[0]["iterations"].as_u64());
    assert_near(tight["ev"][0].as_f64().unwrap(), 75.0, 0.002);
    assert_eq!(with_file("postflop --load FILE --after bet_100 --range ip").ok(), "KK\n");
    let locked = &with_file("postflop --load FILE --lock all_in_=>_fold --json").json()[0];
    assert_near(locked["ev"][0].as_f64().unwrap(), 100.0, 1.0);
    with_file("postflop --load FILE --pot 5").fails(2, "cannot be used with");
    with_file(&format!("{RIVER} --svg FILE")).fails(2, "is not an SVG picture");

    let bytes = fs::read(&file).unwrap();
    with_file(&format!("{RIVER} --after call --save FILE")).fails(2, "--after: call is not legal");
    assert_eq!(fs::read(&file).unwrap(), bytes);
    fs::write(&file, &bytes[..bytes.len() - 1]).unwrap();
    with_file("postflop --load FILE").fails(2, "river.sol: this solution is truncated");
    fs::write(&file, "my notes").unwrap();
    with_file(&format!("{RIVER} --save FILE")).fails(2, "is not a saved solution");
    fs::remove_file(&file).unwrap();
    with_file(&format!("{RIVER} --save FILE --svg FILE")).fails(2, "name one file");
}

#[test]
fn bad_arguments_name_the_cause() {
    for (flags, message) in [
        ("--target 0", "above 0"),
        ("--rake 0.05", "with its sign"),
        ("--memory lots", "500MB or 8GB"),
        ("--memory 1KB", "--max-raises"),
        ("--game omaha", "hold'em and short deck"),
        ("--raises 3", "is not a size"),
    ] {
        run(&format!("{RIVER} {flags}"), "").fails(2, message);
    }
    run("push-fold --stack 0.5", "").fails(2, "cover the ante and the big blind");
    run("solve QQ+ AK --ante 1 --stack 1", "").fails(2, "postflop");
}

#[test]
fn a_missed_target_is_stated() {
    run(&format!("{RIVER} --max-iterations 2"), "").fails(0, "short of the target of 0.5%");
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_prints_and_saves_the_strategy_so_far() {
    ["INT", "TERM", "HUP"].into_iter().for_each(stop_with);
}

#[cfg(target_os = "linux")]
fn stop_with(signal: &str) {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("turn.sol");
    let spot = "postflop 30% 30% --board Qs9h5h2c --pot 10 --stack 100 --target 1e-9 --json --save";
    let mut program = Command::new("env");
    // Under nohup, SIGHUP would stay ignored.
    let mut child = program
        .arg("--default-signal")
        .arg(env!("CARGO_BIN_EXE_riverrank"))
        .args(spot.split(' '))
        .arg(&file)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // Wait until SIGINT, SIGTERM and SIGHUP are caught.
    let status = format!("/proc/{}/status", child.id());
    let caught = |line: &str| u64::from_str_radix(line.strip_prefix("SigCgt:\t")?, 16).ok();
    while fs::read_to_string(&status).unwrap().lines().find_map(caught).unwrap() & 0x4003 != 0x4003
    {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let output = child.wait_with_output().unwrap();
    assert!(notes.next().unwrap().contains("Ctrl-C again would quit"));
    assert!(notes.next().unwrap().contains("stopped by Ctrl-C"));
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    let loaded =
        crate::support::run_args(["postflop", "--json", "--load", file.to_str().unwrap()], "");
    assert_eq!(loaded.ok().as_bytes(), output.stdout);
}

#[test]
fn the_picture_in_the_manual_is_the_programs_own() {
    let picture = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let spot = "postflop 12% 25% --board Qs9h5h2c7d --pot 220 --stack 890 --bets 33%,100% --svg";
    assert!(read("docs/postflop.md").contains(&format!("riverrank {spot} docs/postflop.svg")));
    crate::support::run_args(spot.split(' ').chain(picture.to_str()), "").ok();
    assert!(fs::read_to_string(picture).unwrap() == read("docs/postflop.svg"));
}
