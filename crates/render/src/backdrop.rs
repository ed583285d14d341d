//! A little scene that cuts through the previewed mesh, for materials that read what is behind them.
//!
//! It is built around the origin, in units of half the mesh's longest side.

use glam::{Mat4, Quat, Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3};
use shadeloom_media::{Mesh, mesh::Builtin};

/// How far the ground reaches. The shader fades it out before there.
const REACH: f32 = 4.0;

/// A box with round edges, as `backdrop.wgsl` lays it out.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Block {
    center: Vec3,
    rounding: f32,
    half_size: Vec3,
    turn: f32,
}

pub(crate) struct Backdrop {
    pub(crate) mesh: Mesh,
    pub(crate) blocks: [Block; 3],
    /// From its own units to the world.
    pub(crate) transform: Mat4,
}

impl Backdrop {
    /// A pond for a mesh that lies flat, and otherwise a floor that it is partly sunk in.
    pub(crate) fn around([low, high]: [Vec3; 2]) -> Self {
        let unit = Some((high - low).max_element() / 2.0).filter(|unit| unit.is_normal());
        let unit = unit.unwrap_or(1.0);
        let half = (high - low) / 2.0 / unit;
        let block = |center, half_size, rounding, turn| Block { center, rounding, half_size, turn };
        let (mut mesh, blocks) = if half.y < 0.15 * half.xz().min_element() {
            let at = |x: f32, y: f32, z: f32| vec3(x * half.x, y, z * half.z);
            let blocks = [
                block(at(-0.52, -0.07, 0.22), Vec3::splat(0.19), 0.19, 0.0),
                block(at(0.48, -0.14, -0.42), vec3(0.14, 0.28, 0.14), 0.02, 0.0),
                block(at(-0.3, -0.05, -0.56), vec3(0.11, 0.35, 0.11), 0.02, -0.2),
            ];
            (ground(|place| pond(place / half.xz())), blocks)
        } else {
            let floor = -0.5 * half.y;
            let blocks = [
                block(vec3(-0.3, floor + 0.21, 0.9), Vec3::splat(0.21), 0.21, 0.0),
                block(vec3(0.9, floor + 0.18, 0.2), Vec3::splat(0.18), 0.025, -0.1),
                block(vec3(-0.68, floor + 0.36, -0.72), vec3(0.34, 0.36, 0.1), 0.025, 0.15),
            ];
            (ground(|_| (floor, vec3(0.13, 0.135, 0.15))), blocks)
        };
        let colors = [vec3(0.62, 0.2, 0.1), vec3(0.1, 0.27, 0.36), vec3(0.62, 0.58, 0.5)];
        blocks.iter().zip(colors).for_each(|(block, color)| mesh.append(block.mesh(color)));
        let transform =
            Mat4::from_translation(low.midpoint(high)) * Mat4::from_scale(Vec3::splat(unit));
        Self { mesh, blocks, transform }
    }
}

fn ramp(from: f32, to: f32, x: f32) -> f32 {
    let share = ((x - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The height and colour of a basin whose shore stays inside the square from -1 to 1.
fn pond(place: Vec2) -> (f32, Vec3) {
    let angle = place.to_angle();
    let wobble = 1.0 + 0.06 * (3.0 * angle + 1.0).sin() + 0.035 * (5.0 * angle).sin();
    let out = place.abs().powf(3.0).element_sum().cbrt() * wobble;
    let height = 0.07 - 0.47 * ramp(1.12, 0.2, out);
    (height, vec3(0.5, 0.41, 0.27).lerp(vec3(0.13, 0.135, 0.15), ramp(0.95, 1.2, out)))
}

fn shape(text: &str) -> Mesh {
    text.parse::<Builtin>().expect("a built-in mesh").generate()
}

fn ground(height_and_color: impl Fn(Vec2) -> (f32, Vec3)) -> Mesh {
    const STEP: f32 = 0.01;
    let mut mesh = shape("plane:width=2,depth=2,columns=72,rows=72");
    for (position, normal) in mesh.positions.iter_mut().zip(&mut mesh.normals) {
        // Finest in the middle.
        let place = position.xz() * (1.2 + (REACH - 1.2) * position.xz().abs().powf(6.0));
        let (height, color) = height_and_color(place);
        let rise = |x, z| height_and_color(place + vec2(x, z)).0 - height;
        *position = vec3(place.x, height, place.y);
        *normal = vec3(-rise(STEP, 0.0), STEP, -rise(0.0, STEP)).normalize();
        mesh.colors.push(color.extend(1.0));
    }
    mesh
}

impl Block {
    fn mesh(&self, color: Vec3) -> Mesh {
        const SEGMENTS: f32 = 13.0;
        let mut mesh = shape(&format!("cube:size=2,segments={SEGMENTS}"));
        let turn = Quat::from_rotation_y(self.turn);
        for (position, normal) in mesh.positions.iter_mut().zip(&mut mesh.normals) {
            // The middle segment of each side is stretched flat, and the others make the edges.
            let core = (*position * SEGMENTS).clamp(Vec3::NEG_ONE, Vec3::ONE);
            let outward = (*position * SEGMENTS - core).normalize();
            let own = core * (self.half_size - self.rounding) + outward * self.rounding;
            (*position, *normal) = (self.center + turn * own, turn * outward);
        }
        mesh.colors = vec![Vec4::from((color, 0.0)); mesh.positions.len()];
        mesh
    }
}
