//! The values that ports hold themselves, in our colour space and units.

use super::{Converter, Outcome};
use crate::materialx::document::Id;
use crate::materialx::kind::{Kind, numbers};
use crate::term::Term;

/// How many metres or degrees each standard unit is.
const UNITS: [(&str, f64); 12] = [
    ("nanometer", 1e-9),
    ("micron", 1e-6),
    ("millimeter", 1e-3),
    ("centimeter", 0.01),
    ("inch", 0.0254),
    ("foot", 0.3048),
    ("yard", 0.9144),
    ("meter", 1.0),
    ("kilometer", 1000.0),
    ("mile", 1609.344),
    ("degree", 1.0),
    ("radian", 180.0 / std::f64::consts::PI),
];

/// The standard `geompropdef`s: a letter and a space, as in `Nworld`, or `UV0`.
fn standard_geometry(name: &str) -> Option<[Term; 3]> {
    let (property, space) = match name.split_at_checked(1)? {
        ("U", "V0") => ("texcoord", "object"),
        ("P", space) => ("position", space),
        ("N", space) => ("normal", space),
        ("T", space) => ("tangent", space),
        ("B", space) => ("bitangent", space),
        ("V", space) => ("viewdirection", space),
        _ => return None,
    };
    Some([property.into(), space.into(), 0.into()])
}

impl Converter<'_, '_> {
    /// What a port holds, or nothing. `declared` is its definition's input, which may have a unit.
    pub(super) fn value(&mut self, id: Id, declared: Option<Id>) -> Outcome {
        let (document, port) = (self.document, &self.document[id]);
        let kind = port.kind();
        if let Some(name) = port.get("defaultgeomprop") {
            let geometry = self.geometry(id, name)?;
            return self.typed(id, kind, geometry);
        }
        let Some(text) = port.get("value") else { return Ok(Term::Nothing) };
        let count = match kind {
            Kind::Text => return Ok(text.into()),
            Kind::File => return self.file(id, text),
            Kind::Boolean | Kind::Integer => 1,
            Kind::Vector(width) | Kind::Color(width) => width,
            Kind::Matrix(size) => size * size,
            _ if port.get("type").is_none() => return Err(self.about(id, "it has no type")),
            _ => return Ok(Term::Nothing),
        };
        let found = numbers(text).filter(|found| [0, 1, count].contains(&found.len()));
        let mut found = found.ok_or_else(|| {
            self.about(id, format!("{text:?} is not a value of type {}", port.type_name()))
        })?;
        let Some(&first) = found.first() else { return Ok(Term::Nothing) };
        found.resize(count, first);
        let scale = self.unit_scale(id) / declared.map_or(1.0, |input| self.unit_scale(input));
        found.iter_mut().for_each(|number| *number *= scale);
        match kind {
            Kind::Matrix(size) => {
                let mut arguments: Vec<Term> = vec![format!("{size}x{size}").as_str().into()];
                arguments.extend(found.chunks(size).map(Term::numbers));
                self.function(id, "matrix_of", &arguments)
            }
            Kind::Color(_) if let Some(space) = document.inherited(id, "colorspace") => {
                self.function(id, "linear_color", &[Term::numbers(&found), space.into()])
            }
            _ => self.typed(id, kind, Term::numbers(&found)),
        }
    }

    /// What a port's numbers are multiplied by, to be in metres or degrees.
    pub(super) fn unit_scale(&mut self, id: Id) -> f64 {
        let document = self.document;
        let Some(unit) = document[id].get("unit") else { return 1.0 };
        let standard = UNITS.iter().find(|(name, _)| *name == unit).map(|(_, scale)| *scale);
        let scale = standard.or_else(|| document.unit(unit));
        if scale.is_none() {
            self.warn(id, None, format!("the unit {unit:?} is not known, and is ignored"));
        }
        scale.unwrap_or(1.0)
    }

    fn geometry(&mut self, id: Id, name: &str) -> Outcome {
        let own = self.document.referred(id, "defaultgeomprop", "geompropdef").map(|found| {
            let text = |name, usual| self.document[found].get(name).unwrap_or(usual);
            let index = numbers(text("index", "0")).unwrap_or_default();
            [text("geomprop", name).into(), text("space", "object").into(), Term::numbers(&index)]
        });
        let arguments = own
            .or_else(|| standard_geometry(name))
            .unwrap_or_else(|| [name.into(), "object".into(), 0.into()]);
        self.function(id, "geometry", &arguments)
    }
}
