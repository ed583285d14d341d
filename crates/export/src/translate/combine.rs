//! OpenGL has no samplers apart from textures, so a texture that is read with another sampler than
//! its own is bound again, at a unit of its own.
//!
//! Textures and samplers reach their use as arguments. Each function gains one more argument for
//! each pair that it reads, and the entry points pass the units.

use super::Source;
use super::rename::words;
use super::resources::{FIRST_FREE_TEXTURE_SLOT, Kind, Resource};
use crate::Error;
use naga::{Block, Expression, Function, Handle, Module, ResourceBinding, Span, Statement};
use shadeloom_codegen::{Interface, MAX_TEXTURES};
use std::ops::Range;

/// A texture and a sampler, as arguments of the function that reads them.
#[derive(Clone, Copy)]
struct Pair {
    arguments: [usize; 2],
    /// Where it is first read or handed on.
    span: Span,
}

/// Changes to the WGSL.
struct Rewrite<'a> {
    wgsl: &'a str,
    edits: Vec<(Range<usize>, String)>,
    /// For each function so far.
    pairs: Vec<Vec<Pair>>,
}

/// The WGSL with one sampler for each texture. Afterwards `resources` has the new units, and the
/// samplers only as remarks on their textures.
pub(super) fn textures_and_samplers(
    source: &Source,
    module: &Module,
    resources: &mut Vec<Resource>,
) -> Result<String, Error> {
    let mut rewrite = Rewrite { wgsl: &source.shader.wgsl, edits: Vec::new(), pairs: Vec::new() };
    // naga puts each function after those that it calls.
    for (handle, function) in module.functions.iter() {
        rewrite.function(module, function, module.functions.get_span(handle));
    }

    let mut units = Units { source, resources, added: Vec::new(), declarations: String::new() };
    let host_bindings = source.shader.interface.host_bindings();
    let room = MAX_TEXTURES - host_bindings.iter().filter(|one| one.is_texture()).count();
    for function in module.entry_points.iter().map(|entry| &entry.function) {
        for Call { callee, arguments, span } in calls(&function.body) {
            let pairs = &rewrite.pairs[callee.index()];
            if let Some(extra) = pairs.get(room) {
                let reason = format!(
                    "each texture takes a unit for each sampler that reads it, and one stage is \
                     sure of only {MAX_TEXTURES}"
                );
                return Err(source.refuse_at(extra.span, reason));
            }
            let global = |place: usize| match function.expressions[arguments[place]] {
                Expression::GlobalVariable(handle) => &module.global_variables[handle],
                _ => unreachable!("an entry point has no other textures or samplers"),
            };
            let names = pairs.iter().map(|pair| units.name(module, pair.arguments.map(global)));
            let names = names.collect();
            rewrite.prepend(span, names);
        }
    }

    let Units { added, declarations, .. } = units;
    let samplers: Vec<_> = resources.extract_if(.., |one| one.kind == Kind::Sampler).collect();
    for texture in resources.iter_mut() {
        if let Some(own) = samplers.iter().find(|one| is_own(source, texture.binding, one.binding))
        {
            texture.about += &format!("; {}", own.about);
        }
    }
    let wgsl =
        if added.is_empty() { rewrite.wgsl.into() } else { rewrite.finish() + &declarations };
    resources.extend(added.into_iter().map(|(_, resource)| resource));
    Ok(wgsl)
}

fn is_own(source: &Source, texture: ResourceBinding, sampler: ResourceBinding) -> bool {
    let interface = &source.shader.interface;
    [texture.group, sampler.group] == [interface.groups.material(); 2]
        && (0..interface.textures.len())
            .any(|place| Interface::texture_bindings(place) == (texture.binding, sampler.binding))
}

/// The further texture units.
struct Units<'a> {
    source: &'a Source<'a>,
    resources: &'a [Resource],
    /// Each with the texture and the sampler that it stands for.
    added: Vec<([ResourceBinding; 2], Resource)>,
    declarations: String,
}

impl Units<'_> {
    /// The WGSL variable for a texture as read by a sampler.
    fn name(&mut self, module: &Module, globals: [&naga::GlobalVariable; 2]) -> String {
        let [texture, sampler] = globals.map(|global| {
            let found = self.resources.iter().find(|one| Some(one.binding) == global.binding);
            found.expect("every binding is a resource")
        });
        let variable = |resource: &Resource| resource.name.strip_prefix("u_").map(String::from);
        let key = [texture.binding, sampler.binding];
        let known = match is_own(self.source, key[0], key[1]) {
            true => Some(texture),
            false => self.added.iter().find(|(other, _)| *other == key).map(|(_, unit)| unit),
        };
        if let Some(name) = known.and_then(variable) {
            return name;
        }

        let mut name = globals.map(|global| global.name.as_deref().unwrap_or_default()).join("_");
        let is_taken = |name: &str| {
            words(&self.source.shader.wgsl)
                .chain(words(&self.declarations))
                .any(|one| one.1 == name)
        };
        while is_taken(&name) {
            name += "_2";
        }
        let slot = FIRST_FREE_TEXTURE_SLOT + self.added.len() as u8;
        let binding = ResourceBinding {
            group: texture.binding.group,
            binding: Interface::sampler_binding(MAX_TEXTURES + self.added.len()),
        };
        self.declarations += &format!(
            "@group({}) @binding({}) var {name}: {};\n",
            binding.group,
            binding.binding,
            type_name(module, globals[0].ty)
        );
        let about = format!("{}; {}", texture.about, sampler.about);
        let unit =
            Resource { binding, name: format!("u_{name}"), kind: Kind::Texture, slot, about };
        self.added.push((key, unit));
        name
    }
}

impl Rewrite<'_> {
    fn function(&mut self, module: &Module, function: &Function, span: Span) {
        let name_of = |place: usize| function.arguments[place].name.as_deref().unwrap_or_default();
        let pair_name =
            |arguments: [usize; 2]| format!("_{}", arguments.map(name_of).join("_with_"));
        let mut pairs: Vec<Pair> = Vec::new();
        // The host's functions read variables, each with one sampler, and are left alone.
        let mut note = |operands: [Handle<Expression>; 2], span| {
            let [texture, sampler] = operands.map(|handle| match function.expressions[handle] {
                Expression::FunctionArgument(place) => Some(place as usize),
                _ => None,
            });
            let arguments = [texture?, sampler?];
            if pairs.iter().all(|pair| pair.arguments != arguments) {
                pairs.push(Pair { arguments, span });
            }
            Some(arguments)
        };

        for (handle, expression) in function.expressions.iter() {
            let span = function.expressions.get_span(handle);
            if let Expression::ImageSample { image, sampler, .. } = *expression
                && let Some(arguments) = note([image, sampler], span)
            {
                let (start, texture) = (self.after_bracket(span), name_of(arguments[0]));
                let found = words(&self.wgsl[start..]).find(|(_, word)| *word == texture);
                let range = found.map(|(at, _)| start + at..start + at + texture.len());
                self.edits.extend(range.map(|range| (range, pair_name(arguments))));
            }
        }
        for Call { callee, arguments, span } in calls(&function.body) {
            let operands = |pair: &Pair| pair.arguments.map(|place| arguments[place]);
            let passed = self.pairs[callee.index()].iter().map(operands);
            let names = passed.filter_map(|operands| note(operands, span)).map(pair_name).collect();
            self.prepend(span, names);
        }

        let declare = |&Pair { arguments, .. }: &Pair| {
            let ty = type_name(module, function.arguments[arguments[0]].ty);
            format!("{}: {ty}", pair_name(arguments))
        };
        self.prepend(span, pairs.iter().map(declare).collect());
        self.pairs.push(pairs);
    }

    /// Where the list of arguments starts, in a call or a declaration.
    fn after_bracket(&self, span: Span) -> usize {
        let start = span.to_range().map_or(0, |range| range.start);
        self.wgsl[start..].find('(').map_or(start, |at| start + at + 1)
    }

    fn prepend(&mut self, span: Span, arguments: Vec<String>) {
        if !arguments.is_empty() {
            let at = self.after_bracket(span);
            self.edits.push((at..at, arguments.join(", ") + ", "));
        }
    }

    fn finish(mut self) -> String {
        self.edits.sort_by_key(|(range, _)| range.start);
        let (mut text, mut end) = (String::new(), 0);
        for (range, new) in &self.edits {
            text.extend([&self.wgsl[end..range.start], new]);
            end = range.end;
        }
        text + &self.wgsl[end..]
    }
}

fn type_name(module: &Module, ty: Handle<naga::Type>) -> String {
    use naga::common::wgsl::TypeContext;
    module.to_ctx().type_to_string(ty)
}

struct Call<'a> {
    callee: Handle<Function>,
    arguments: &'a [Handle<Expression>],
    span: Span,
}

/// Every call in `block`, however deep.
fn calls(block: &Block) -> Vec<Call<'_>> {
    let mut found = Vec::new();
    for (statement, &span) in block.span_iter() {
        match statement {
            Statement::Call { function, arguments, .. } => {
                found.push(Call { callee: *function, arguments, span });
            }
            Statement::Block(inner) => found.extend(calls(inner)),
            Statement::If { accept: first, reject: second, .. }
            | Statement::Loop { body: first, continuing: second, .. } => {
                found.extend([first, second].into_iter().flat_map(calls));
            }
            Statement::Switch { cases, .. } => {
                found.extend(cases.iter().flat_map(|case| calls(&case.body)));
            }
            _ => {}
        }
    }
    found
}
