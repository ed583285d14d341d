//! Writes a [`Program`] as WGSL.

mod body;
mod expression;
mod host;
mod loops;
mod names;
mod statements;
mod subroutines;
mod text;
mod wrapper;

pub use host::HostBinding;

use crate::program::Program;
use crate::{Shader, SourceMap};
use names::Names;
use shadeloom_graph::NodeIndex;
use std::ops::Range;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        use std::fmt::Write;
        let _ = write!($text, $($format)*);
    }};
}
use put;

/// The text so far, with the spans that nodes wrote.
#[derive(Default)]
struct Output {
    text: String,
    spans: Vec<(Range<u32>, NodeIndex)>,
    definitions: Vec<(Range<u32>, NodeIndex)>,
}

pub(crate) fn write(program: Program) -> Shader {
    const BYTES_PER_VALUE: usize = 28;
    const WRAPPER_BYTES: usize = 2048;

    let values = program.vertex.function.len() + program.pixel.function.len();
    let mut output = Output {
        text: String::with_capacity(WRAPPER_BYTES + values * BYTES_PER_VALUE),
        spans: Vec::with_capacity(values),
        definitions: Vec::new(),
    };
    let mut names = Names::new(&program);
    if !program.graph.name.is_empty() {
        put!(output.text, "// {}\n", text::comment(&program.graph.name));
    }
    output.text.push_str("// Made with Shadeloom.\n\n");
    body::write(&mut output, &program, &mut names);
    wrapper::write(&mut output.text, &program, &names);

    Shader {
        wgsl: output.text,
        cost: program.cost(),
        material: program.material,
        interface: program.interface,
        source_map: SourceMap {
            spans: output.spans,
            definitions: output.definitions,
            merged: program.merged,
        },
    }
}
