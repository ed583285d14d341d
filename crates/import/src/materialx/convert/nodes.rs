//! Converts one node: by the document's definition, by its recipe, or into a placeholder.

use super::source::{Facts, declaration};
use super::{BOOK, Converter, Outcome};
use crate::materialx::document::Id;
use crate::materialx::kind::Kind;
use crate::recipe::{Formula, Recipe};
use crate::sheet::{Placeholder, Refusal, Sheet};
use crate::term::{Term, Wire};
use shadeloom_graph::Type;
use std::sync::LazyLock;

/// How the lines start that are a node's several outputs, or a surface's parts.
const RESULT: &str = "to_";

/// What a placeholder's output is to a port of some kind. For a surface, it is its unfinished part.
pub(super) fn standing_for(kind: Kind, output: Term) -> Term {
    match kind {
        _ if kind.ty().is_some() || kind == Kind::Several => output,
        _ => Term::record([("unfinished", output), ("is_lit", true.into())]),
    }
}

/// Whether a word in a recipe's heading is an input's name. One that ends in `*` is any that starts so.
fn declares(word: &'static str, name: &str) -> bool {
    word.strip_suffix('*').map_or(declaration(word).0 == name, |start| name.starts_with(start))
}

impl<'a> Converter<'a, '_> {
    fn facts(&mut self, id: Id, recipe: &'static Recipe) -> (Facts<'a, '_>, &mut Sheet) {
        let (document, mut inputs) = (self.document, self.given(id));
        inputs.retain(|(name, _)| {
            let is_linked = || {
                document.child(id, "input", name).is_some_and(|input| document[input].is_linked())
            };
            !recipe.words.iter().any(|word| word.contains('@') && declares(word, name))
                || is_linked()
        });
        let (import, known) = (&mut *self.import, &mut self.page.known);
        let (warnings, lacking_images, lacks) = Default::default();
        (
            Facts { import, known, id, recipe, inputs, warnings, lacking_images, lacks },
            &mut self.page.sheet,
        )
    }

    /// The node's inputs that have a value.
    fn given(&self, id: Id) -> Vec<(&'a str, Term)> {
        let document = self.document;
        let term = |input| self.done.get(&input).filter(|term| **term != Term::Nothing).cloned();
        self.inputs(id).filter_map(|input| Some((document[input].name(), term(input)?))).collect()
    }

    /// The result of a recipes' `def`, on behalf of an element.
    pub(super) fn function(&mut self, id: Id, name: &str, arguments: &[Term]) -> Outcome {
        static BARE: LazyLock<Recipe> = LazyLock::new(Recipe::default);
        let (mut facts, sheet) = self.facts(id, &BARE);
        let arguments = arguments.iter().map(|term| (None, term.clone())).collect();
        let result = facts.cook(sheet, |cook| cook.call(name, arguments, true));
        facts.warnings.into_iter().for_each(|warning| self.warn(id, None, warning));
        result.map_err(|cause| self.about(id, cause))
    }

    /// A record of the node's outputs, once its inputs are done.
    pub(super) fn node(&mut self, id: Id) -> Outcome {
        let node = &self.document[id];
        if let Some(twin) = self.document.twin_of(id) {
            let twin = self.document.describe(twin);
            self.warn(id, None, format!("{twin} has the same name, and is left out"));
        }
        let typed = format!("{}.{}", node.tag, node.type_name());
        let recipe = BOOK.get(&typed).or_else(|| BOOK.get(&node.tag));
        // BSDFs share their operators' names with numbers.
        let is_surface = matches!(node.kind(), Kind::Surface | Kind::Material);
        let recipe = recipe.filter(|recipe| {
            node.kind() != Kind::Other && is_surface == recipe.words.contains(&"!surface")
                || node.tag == "dot"
        });
        let definition = self.definition(id);
        let graph = definition.and_then(|definition| self.graph_of(definition));
        let refusal = match (definition.zip(graph), recipe) {
            // A document may hold a copy of a shading model, as BSDFs.
            (Some((definition, graph)), _) if !(is_surface && recipe.is_some()) => {
                return self.defined(id, definition, graph);
            }
            (_, Some(recipe)) => match self.by_recipe(id, recipe) {
                Ok(outputs) => return Ok(outputs),
                Err(refusal) => refusal,
            },
            _ if definition.is_some() => "its definition is code, and not a node graph".into(),
            _ if node.kind() == Kind::Other || node.tag == "surface" => {
                "only whole shading models carry over, and not BSDFs, volumes, lights, arrays or structures".into()
            }
            _ => "this kind of node is not known, and the document does not define it".into(),
        };
        Ok(self.placeholder(id, definition, &refusal))
    }

    fn by_recipe(&mut self, id: Id, recipe: &'static Recipe) -> Result<Term, Refusal> {
        let (kind, count) = (self.document[id].kind(), self.page.sheet.len());
        let (mut facts, sheet) = self.facts(id, recipe);
        let mut result = facts.cook(sheet, |cook| {
            if recipe.has("out") {
                return cook.result("out");
            }
            let mut parts = Vec::new();
            for (line, name) in
                recipe.names().filter_map(|line| Some((line, line.strip_prefix(RESULT)?)))
            {
                let is_output = kind == Kind::Several;
                let term =
                    if is_output { cook.result(line) } else { cook.formula(&Formula::new(line)) };
                parts.push((name, term?));
            }
            Ok(Term::record(parts))
        })?;
        let mut ignored = Vec::new();
        for (name, term) in facts.inputs.clone() {
            let has_no_effect = match recipe.words.iter().find(|word| declares(word, name)) {
                Some(_) if facts.is_in_absent_layer(name, sheet) => false,
                Some(word) if word.ends_with("~nothing") => term.constant().is_none(),
                Some(word) if word.contains('~') => {
                    let usual = facts
                        .cook(sheet, |cook| cook.formula(&Formula::new(declaration(word).1)))?;
                    let wide = |term: &Term| term.constant().map(|value| value.convert(Type::Vec3));
                    wide(&usual) != wide(&term)
                }
                word => word.is_none(),
            };
            ignored.extend(has_no_effect.then_some(name));
        }
        let Facts { mut warnings, lacking_images, lacks, .. } = facts;
        if !ignored.is_empty() {
            let (inputs, have) =
                if ignored.len() == 1 { ("input", "has") } else { ("inputs", "have") };
            warnings.push(format!("its {inputs} {} {have} no effect here", ignored.join(", ")));
        }
        if let (Some(ty), Some(wire)) = (kind.ty(), result.wire()) {
            result = self.page.sheet.convert(wire, ty)?.into();
        }
        if !lacks.is_empty() {
            result = result.with_part("unfinished", self.lacking(id, recipe, &lacks));
        }
        if let Some(name) = self.document[id].chosen_name() {
            self.page.sheet.label(&result, count, name);
        }
        let own = self.page.sheet.own_node(&result).filter(|_| kind != Kind::Surface);
        for (warning, parameter) in lacking_images {
            self.warn(id, own.clone(), warning);
            self.import.warnings.last_mut().expect("the new one").parameter = parameter;
        }
        warnings.into_iter().for_each(|warning| self.warn(id, own.clone(), warning));
        let has_several = kind == Kind::Several || kind.ty().is_some() && !recipe.has("out");
        Ok(if has_several && matches!(result, Term::Record(_)) {
            result
        } else {
            Term::record([("out", result)])
        })
    }

    /// A placeholder for the features of a shading model that ours lacks, with the links that set them.
    fn lacking(&mut self, id: Id, recipe: &Recipe, features: &[String]) -> Term {
        let is_feature =
            |name| recipe.words.iter().any(|word| word.ends_with('*') && declares(word, name));
        let is_wanted =
            |(name, term): &(&'a str, Term)| is_feature(name) && term.constant().is_none();
        let given = self.given(id).into_iter().filter(is_wanted);
        let inputs = given.filter_map(|(name, term)| Some((name, term.wire()?.clone()))).collect();
        let features = features.join(" and ");
        let cause = format!("its {features} cannot be shown");
        let reason = self.about(id, &cause);
        let (node, mut terms) = self.page.sheet.placeholder(Placeholder {
            title: &format!("Missing {features}"),
            reason: &reason,
            inputs,
            outputs: vec![("out", Type::Vec3)],
            source: "",
        });
        self.warn(id, Some(node), cause);
        terms.remove(0)
    }

    fn placeholder(&mut self, id: Id, definition: Option<Id>, cause: &str) -> Term {
        let (document, given) = (self.document, self.given(id));
        let wire = |(name, term): &(&'a str, Term)| -> Option<(&'a str, Wire)> {
            Some((name, term.part("unfinished").unwrap_or(term).wire()?.clone()))
        };
        let mut outputs: Vec<(&str, Kind)> = Vec::new();
        if document[id].kind() == Kind::Several {
            let declared = document.children(definition.unwrap_or(id), "output");
            outputs
                .extend(declared.map(|output| (document[output].name(), document[output].kind())));
        }
        if outputs.is_empty() {
            outputs.push(("out", document[id].kind()));
        }
        let implementations = definition.map_or(&[][..], |one| document.implementations_of(one));
        let code = |&one: &Id| document[one].get("sourcecode").or(document[one].get("file"));
        let reason = self.about(id, cause);
        let (node, terms) = self.page.sheet.placeholder(Placeholder {
            title: &document[id].tag,
            reason: &reason,
            inputs: given.iter().filter_map(wire).collect(),
            outputs: outputs
                .iter()
                .map(|(name, kind)| (*name, kind.ty().unwrap_or(Type::Vec4)))
                .collect(),
            source: implementations.iter().find_map(code).unwrap_or_default(),
        });
        // What it feeds speaks for a BSDF.
        if document[id].kind() != Kind::Other {
            self.warn(id, Some(node), cause);
        }
        Term::record(
            outputs
                .into_iter()
                .zip(terms)
                .map(|((name, kind), term)| (name, standing_for(kind, term))),
        )
    }
}
