//! Generates the evaluator's tables into `OUT_DIR`. `docs/tables.md` describes them.

mod codegen;

fn main() -> std::io::Result<()> {
    // Cargo reruns a script whose own sources change; this keeps it from watching the rest.
    println!("cargo::rerun-if-changed=build.rs");
    let out_dir = std::env::var_os("OUT_DIR")
        .ok_or_else(|| std::io::Error::other("OUT_DIR is not set: run this through cargo"))?;
    codegen::generate(out_dir.as_ref())
}
