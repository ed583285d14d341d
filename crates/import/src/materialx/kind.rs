//! MaterialX's types.

use shadeloom_graph::Type;

/// What a port carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Boolean,
    Integer,
    /// A float or a vector, by its width.
    Vector(usize),
    Color(usize),
    /// By its number of rows.
    Matrix(usize),
    Text,
    File,
    Surface,
    Displacement,
    Material,
    /// A node with several outputs.
    Several,
    /// A BSDF, a light, an array, a structure and the like.
    Other,
}

impl Kind {
    pub(super) fn named(name: &str) -> Self {
        match name {
            "boolean" => Self::Boolean,
            "integer" => Self::Integer,
            "float" => Self::Vector(1),
            "vector2" => Self::Vector(2),
            "vector3" => Self::Vector(3),
            "vector4" => Self::Vector(4),
            "color3" => Self::Color(3),
            "color4" => Self::Color(4),
            "matrix33" => Self::Matrix(3),
            "matrix44" => Self::Matrix(4),
            "string" | "geomname" => Self::Text,
            "filename" => Self::File,
            "surfaceshader" => Self::Surface,
            "displacementshader" => Self::Displacement,
            "material" => Self::Material,
            "multioutput" => Self::Several,
            _ => Self::Other,
        }
    }

    /// The type of the wire that carries it, if one does.
    pub(super) fn ty(self) -> Option<Type> {
        match self {
            Self::Boolean => Some(Type::Bool),
            Self::Integer => Some(Type::Float),
            Self::Vector(width) | Self::Color(width) => Some(Type::with_width(width)),
            Self::Matrix(_) => Some(Type::Mat4),
            Self::Displacement => Some(Type::Vec3),
            _ => None,
        }
    }

    /// Whether a graph can show it.
    pub(super) fn can_be_shown(self) -> bool {
        use Kind::*;
        matches!(self, Boolean | Integer | Vector(_) | Color(_) | Surface | Material)
    }
}

/// The numbers in a value, if all of it is numbers. MaterialX drops what follows a second point, or
/// C's `f`, and its own documents rely on that.
pub(super) fn numbers(text: &str) -> Option<Vec<f64>> {
    let words = text.split(|letter: char| letter == ',' || letter.is_whitespace());
    let number = |word: &str| match word {
        _ if word.eq_ignore_ascii_case("true") => Some(1.0),
        _ if word.eq_ignore_ascii_case("false") => Some(0.0),
        _ => {
            let end = word.match_indices('.').nth(1).map_or(word.len(), |(at, _)| at);
            let number = word[..end].parse().or_else(|_| word.trim_end_matches('f').parse());
            number.ok().filter(|number: &f64| !number.is_nan())
        }
    };
    words.filter(|word| !word.is_empty()).map(number).collect()
}
