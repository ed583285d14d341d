//! The types that wires carry, and typed-in values.

use std::{fmt, str::FromStr};

/// What a wire carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Type {
    /// True or false.
    Bool,
    /// One number.
    Float,
    /// Two numbers.
    Vec2,
    /// Three numbers.
    Vec3,
    /// Four numbers.
    Vec4,
    /// A 4×4 matrix.
    Mat4,
    /// An image with its sampler.
    Texture,
    /// A stack of images with their sampler.
    TextureArray,
    /// A volume with its sampler.
    Texture3d,
    /// A cube map with its sampler.
    TextureCube,
    /// What ties the start of a loop to its end.
    Loop,
}

impl Type {
    /// The types of the values that code can take.
    pub const IN_CODE: [Self; 10] = {
        use Type::*;
        [Bool, Float, Vec2, Vec3, Vec4, Mat4, Texture, TextureArray, Texture3d, TextureCube]
    };

    /// Whether this is any kind of texture.
    #[inline]
    pub fn is_texture(self) -> bool {
        (Self::Texture..=Self::TextureCube).contains(&self)
    }

    /// The float or vector type with that many components, from 1 to 4.
    #[inline]
    pub fn with_width(width: usize) -> Self {
        [Self::Float, Self::Vec2, Self::Vec3, Self::Vec4][width - 1]
    }

    /// How many numbers a value has, or `None` for types that a [`Value`] cannot hold.
    #[inline]
    pub fn width(self) -> Option<usize> {
        match self {
            Self::Bool | Self::Float => Some(1),
            Self::Vec2 => Some(2),
            Self::Vec3 => Some(3),
            Self::Vec4 => Some(4),
            _ => None,
        }
    }

    /// Whether this is `Vec2`, `Vec3` or `Vec4`.
    #[inline]
    pub fn is_vector(self) -> bool {
        matches!(self, Self::Vec2 | Self::Vec3 | Self::Vec4)
    }

    /// Whether an output of this type may be linked to an input of type `to`.
    #[inline]
    pub fn converts_to(self, to: Self) -> bool {
        self == to || (self.width().is_some() && to.width().is_some())
    }

    /// The type as WGSL spells it.
    pub fn wgsl(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Float => "f32",
            Self::Vec2 => "vec2f",
            Self::Vec3 => "vec3f",
            Self::Vec4 => "vec4f",
            Self::Mat4 => "mat4x4f",
            Self::Texture => "texture_2d<f32>",
            Self::TextureArray => "texture_2d_array<f32>",
            Self::Texture3d => "texture_3d<f32>",
            Self::TextureCube => "texture_cube<f32>",
            Self::Loop => "Loop",
        }
    }

    pub(crate) fn from_wgsl(text: &str) -> Option<Self> {
        Self::IN_CODE.into_iter().chain([Self::Loop]).find(|ty| ty.wgsl() == text)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bool => "bool",
            Self::Float => "float",
            Self::Vec2 => "vec2",
            Self::Vec3 => "vec3",
            Self::Vec4 => "vec4",
            Self::Mat4 => "mat4",
            Self::Texture => "texture",
            Self::TextureArray => "texture_array",
            Self::Texture3d => "texture_3d",
            Self::TextureCube => "texture_cube",
            Self::Loop => "loop",
        })
    }
}

/// A boolean, or one to four finite numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    ty: Type,
    numbers: [f32; 4],
}

impl Value {
    /// The number 0.
    pub const ZERO: Self = Self { ty: Type::Float, numbers: Self::FILL };
    /// Where a widened vector's missing components come from.
    pub const FILL: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

    /// A count, as a float.
    pub fn whole(number: u32) -> Self {
        Self { ty: Type::Float, numbers: [number as f32, 0.0, 0.0, 1.0] }
    }

    /// A float or vector, if there are one to four numbers and all are finite.
    #[inline]
    pub fn new(numbers: &[f32]) -> Option<Self> {
        if !(1..=4).contains(&numbers.len()) || !numbers.iter().all(|number| number.is_finite()) {
            return None;
        }
        let filled = std::array::from_fn(|i| *numbers.get(i).unwrap_or(&Self::FILL[i]));
        Some(Self { ty: Type::with_width(numbers.len()), numbers: filled })
    }

    /// The value's type.
    #[inline]
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The components. A boolean is 0 or 1.
    #[inline]
    pub fn numbers(&self) -> &[f32] {
        &self.numbers[..self.ty.width().unwrap_or(0)]
    }

    /// The value as a link would deliver it to a `vec4` input.
    #[inline]
    pub fn to_vec4(self) -> [f32; 4] {
        if self.ty.is_vector() { self.numbers } else { [self.numbers[0]; 4] }
    }

    /// The value as a link would deliver it to a `bool` input.
    #[inline]
    pub fn is_true(self) -> bool {
        self.numbers[0] != 0.0
    }

    /// Converts as a link does: a scalar repeats, a wider vector is cut, and a narrower one is
    /// filled from (0, 0, 0, 1). Types that no value has leave it as it is.
    #[inline]
    pub fn convert(self, to: Type) -> Self {
        match to.width() {
            _ if to == self.ty => self,
            _ if to == Type::Bool => self.is_true().into(),
            Some(width) => Self::new(&self.to_vec4()[..width]).unwrap_or(self),
            None => self,
        }
    }
}

impl From<bool> for Value {
    fn from(on: bool) -> Self {
        Self { ty: Type::Bool, numbers: [f32::from(on), 0.0, 0.0, 1.0] }
    }
}

/// Text that is not a [`Value`].
#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not true, false, or one to four finite numbers joined by commas")]
pub struct NotAValue(String);

impl FromStr for Value {
    type Err = NotAValue;

    fn from_str(text: &str) -> Result<Self, NotAValue> {
        if let Ok(on) = text.trim().parse::<bool>() {
            return Ok(on.into());
        }
        let numbers: Option<Vec<f32>> = text.split(',').map(|n| n.trim().parse().ok()).collect();
        numbers.and_then(|numbers| Self::new(&numbers)).ok_or_else(|| NotAValue(text.into()))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.ty == Type::Bool {
            return write!(f, "{}", self.is_true());
        }
        let numbers: Vec<String> = self.numbers().iter().map(f32::to_string).collect();
        f.write_str(&numbers.join(", "))
    }
}
