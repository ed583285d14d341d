//! Draws a Shadeloom export to a PNG file.

use anyhow::Context;
use clap::Parser;

fn main() -> anyhow::Result<()> {
    let options = plain_wgpu::Options::parse();
    let picture = plain_wgpu::draw(&options)?;
    picture.save(&options.output).with_context(|| format!("writing {}", options.output.display()))
}
