//! A document and those that it includes, as one tree of elements.

use super::kind::Kind;
use rustc_hash::FxHashMap;
use shadeloom_graph::file::MAX_NODES;
use smol_str::{SmolStr, format_smolstr};
use std::ops::{Index, IndexMut};
use std::path::PathBuf;

/// The most elements in a document, with its includes.
const MAX_ELEMENTS: usize = 10 * MAX_NODES;

/// The tags within a document or a node graph that are not nodes.
const NOT_NODES: &str = "attributedef backdrop collection geominfo geompropdef implementation input \
    look lookgroup material materialx nodedef nodegraph output propertyset shader targetdef token \
    typedef unitdef unittypedef variantset xi:include";

/// An element's place in its document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Id(usize);

impl Id {
    pub(super) const ROOT: Self = Self(0);
}

#[derive(Clone, Debug, Default)]
pub(super) struct Element {
    pub(super) tag: SmolStr,
    pub(super) attributes: Vec<(SmolStr, SmolStr)>,
    /// An included file's root is a child of the root, and keeps its own children.
    pub(super) parent: Option<Id>,
    pub(super) children: Vec<Id>,
    /// Its place among the document's files.
    pub(super) file: usize,
    pub(super) line: usize,
}

impl Element {
    /// An attribute, unless it is absent or empty.
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(own, _)| own == name)?;
        (!value.is_empty()).then_some(value)
    }

    pub(super) fn set(&mut self, name: &str, value: &str) {
        self.attributes.retain(|(own, _)| own != name);
        self.attributes.push((name.into(), value.into()));
    }

    pub(super) fn name(&self) -> &str {
        self.get("name").unwrap_or_default()
    }

    /// Its name, unless that only repeats its tag and type, as `ND_multiply_float_2` does.
    pub(super) fn chosen_name(&self) -> Option<&str> {
        let name = self.name().to_lowercase();
        let rest = name.replace(&self.tag.to_lowercase(), "").replace(self.type_name(), "");
        let mut words = rest.split(|sign: char| !sign.is_alphabetic());
        words.any(|word| !matches!(word, "" | "n" | "nd" | "node" | "mtlx")).then(|| self.name())
    }

    pub(super) fn type_name(&self) -> &str {
        self.get("type").unwrap_or_default()
    }

    pub(super) fn kind(&self) -> Kind {
        Kind::named(self.type_name())
    }

    pub(super) fn is_node(&self) -> bool {
        !NOT_NODES.split(' ').any(|tag| tag == self.tag)
    }

    /// Whether it is a port that gets its value from elsewhere.
    pub(super) fn is_linked(&self) -> bool {
        ["nodename", "nodegraph", "interfacename", "output"].iter().any(|by| self.get(by).is_some())
    }

    /// What is looked up by name with it: nodes and graphs together, and other tags each alone.
    fn class(&self) -> &str {
        if self.is_node() || self.tag == "nodegraph" { "node" } else { &self.tag }
    }
}

pub(super) struct File {
    pub(super) path: PathBuf,
    /// The number after "1." in its version.
    pub(super) version: u32,
}

#[derive(Default)]
pub(super) struct Document {
    elements: Vec<Element>,
    pub(super) files: Vec<File>,
    /// By scope, class and name.
    names: FxHashMap<(Id, SmolStr, SmolStr), Id>,
    /// For a node, the last of any later ones with its name.
    twins: FxHashMap<Id, Id>,
    /// Node definitions, by the tag of their nodes.
    definitions: FxHashMap<SmolStr, Vec<Id>>,
    /// The graphs and the `implementation`s of each definition.
    implementations: FxHashMap<Id, Vec<Id>>,
    /// The scales of its own units.
    units: FxHashMap<SmolStr, f64>,
}

impl Index<Id> for Document {
    type Output = Element;

    fn index(&self, id: Id) -> &Element {
        &self.elements[id.0]
    }
}

impl IndexMut<Id> for Document {
    fn index_mut(&mut self, id: Id) -> &mut Element {
        &mut self.elements[id.0]
    }
}

impl Document {
    /// Adds an element as its parent's last child.
    pub(super) fn add(&mut self, element: Element) -> Result<Id, String> {
        let id = Id(self.elements.len());
        if id.0 == MAX_ELEMENTS {
            return Err(format!("it has more than {MAX_ELEMENTS} elements, which is the limit"));
        }
        element.parent.iter().for_each(|&parent| self[parent].children.push(id));
        self.elements.push(element);
        Ok(id)
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (0..self.elements.len()).map(Id)
    }

    pub(super) fn version(&self, id: Id) -> u32 {
        self.files[self[id].file].version
    }

    pub(super) fn children(&self, id: Id, tag: &'static str) -> impl Iterator<Item = Id> {
        self[id].children.iter().copied().filter(move |&child| self[child].tag == tag)
    }

    /// The element itself, and then those around it within its file.
    pub(super) fn outward(&self, id: Id) -> impl Iterator<Item = Id> {
        let parent = |&id: &Id| self[id].parent.filter(|_| self[id].tag != "materialx");
        std::iter::successors(Some(id), parent)
    }

    /// An attribute that holds for all that is within the element which has it.
    pub(super) fn inherited(&self, id: Id, name: &str) -> Option<&str> {
        self.outward(id).find_map(|id| self[id].get(name))
    }

    /// The element's parent, with every file's root counting as the document's.
    pub(super) fn scope(&self, id: Id) -> Id {
        self[id].parent.filter(|&parent| self[parent].tag != "materialx").unwrap_or(Id::ROOT)
    }

    fn qualified(&self, from: Id, name: &str) -> Option<SmolStr> {
        Some(format_smolstr!("{}:{name}", self.inherited(from, "namespace")?))
    }

    /// Makes the tables for looking elements up. Of two with one name, the first counts.
    pub(super) fn index(&mut self) {
        let mut names = FxHashMap::default();
        let in_namespace =
            |id| self.qualified(id, self[id].name()).filter(|_| self.scope(id) == Id::ROOT);
        let (qualified, plain): (Vec<Id>, Vec<Id>) =
            self.ids().skip(1).partition(|&id| in_namespace(id).is_some());
        for id in plain.into_iter().chain(qualified) {
            for name in in_namespace(id).into_iter().chain([self[id].name().into()]) {
                names.entry((self.scope(id), self[id].class().into(), name)).or_insert(id);
            }
        }
        self.names = names;
        let twin = |id: Id| {
            let first = self.child(self.scope(id), "node", self[id].get("name")?)?;
            (first != id
                && self[first].parent == self[id].parent
                && self[first].get("namespace") == self[id].get("namespace"))
            .then_some((first, id))
        };
        self.twins = self.ids().filter(|&id| self[id].is_node()).filter_map(twin).collect();
        let (mut definitions, mut implementations) = (FxHashMap::default(), FxHashMap::default());
        for id in self.ids().filter(|&id| self.scope(id) == Id::ROOT) {
            let element = &self[id];
            if let ("nodedef", Some(tag)) = (&*element.tag, element.get("node")) {
                for tag in self.qualified(id, tag).into_iter().chain([tag.into()]) {
                    definitions.entry(tag).or_insert_with(Vec::new).push(id);
                }
            } else if matches!(&*element.tag, "nodegraph" | "implementation")
                && let Some(definition) = self.referred(id, "nodedef", "nodedef")
            {
                implementations.entry(definition).or_insert_with(Vec::new).push(id);
            }
        }
        (self.definitions, self.implementations) = (definitions, implementations);
        let units = self.elements.iter().filter(|element| element.tag == "unit");
        let scale =
            |unit: &Element| unit.get("scale")?.parse().ok().filter(|x: &f64| x.is_normal());
        self.units = units.filter_map(|unit| Some((unit.name().into(), scale(unit)?))).collect();
    }

    pub(super) fn twin_of(&self, node: Id) -> Option<Id> {
        self.twins.get(&node).copied()
    }

    pub(super) fn unit(&self, name: &str) -> Option<f64> {
        self.units.get(name).copied()
    }

    /// What is called `name` directly within `scope`. The class of nodes and graphs is "node".
    pub(super) fn child(&self, scope: Id, class: &str, name: &str) -> Option<Id> {
        self.names.get(&(scope, class.into(), name.into())).copied()
    }

    /// What the element `from` means by `name`, in `scope` or else at the top of the document.
    pub(super) fn find(&self, from: Id, scope: Id, class: &str, name: &str) -> Option<Id> {
        let near = self.child(scope, class, name).filter(|_| scope != Id::ROOT);
        near.or_else(|| self.child(Id::ROOT, class, &self.qualified(from, name)?))
            .or_else(|| self.child(Id::ROOT, class, name))
    }

    /// The element at the top of the document that an attribute names.
    pub(super) fn referred(&self, from: Id, attribute: &str, class: &str) -> Option<Id> {
        self.find(from, Id::ROOT, class, self[from].get(attribute)?)
    }

    pub(super) fn definitions_of(&self, tag: &str) -> &[Id] {
        self.definitions.get(tag).map_or(&[], Vec::as_slice)
    }

    pub(super) fn implementations_of(&self, definition: Id) -> &[Id] {
        self.implementations.get(&definition).map_or(&[], Vec::as_slice)
    }

    /// The names that lead to an element, as `--element` takes them.
    pub(super) fn path(&self, id: Id) -> String {
        let inner = self.outward(id).filter(|&id| self[id].tag != "materialx");
        let mut names: Vec<&str> = inner.map(|id| self[id].name()).collect();
        names.reverse();
        names.join("/")
    }

    /// An element and its line, for a message.
    pub(super) fn describe(&self, id: Id) -> String {
        let Element { tag, line, file, .. } = &self[id];
        let name = self.files[*file].path.file_name().unwrap_or_default().display();
        let of = if *file == 0 { String::new() } else { format!(" of {name}") };
        format!("<{tag}> {:?} on line {line}{of}", self.path(id))
    }
}
