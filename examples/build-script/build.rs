use shadeloom_codegen::Source;
use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let source = Source::open("stripes.loom.json")?.set("count", &[12.0])?.freeze("count")?;
    for input in source.inputs() {
        println!("cargo::rerun-if-changed={}", input.display());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("stripes.wgsl"), source.wgsl()?)?;
    fs::write(out.join("stripes.json"), source.manifest(&out)?.to_json())?;
    Ok(())
}
