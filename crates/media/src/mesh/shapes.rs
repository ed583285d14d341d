//! The built-in meshes. Each is centred on the origin and about one unit across.

use super::{Mesh, Shape, ShapeOption};
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::{PI, TAU};

const fn length(name: &'static str, default: f32) -> ShapeOption {
    ShapeOption { name, default, limits: [0.0, 1e6], is_whole: false }
}

const fn count(name: &'static str, default: u16, least: u16, most: u16) -> ShapeOption {
    ShapeOption {
        name,
        default: default as f32,
        limits: [least as f32, most as f32],
        is_whole: true,
    }
}

/// Every generator.
pub static SHAPES: &[Shape] = &[
    Shape {
        name: "quad",
        options: &[
            length("width", 1.0),
            length("height", 1.0),
            count("columns", 1, 1, 2000),
            count("rows", 1, 1, 2000),
        ],
        generate: |o| sheet(Vec3::ZERO, Vec3::X * o[0], Vec3::NEG_Y * o[1], Vec3::Z, [o[2], o[3]]),
    },
    Shape {
        name: "plane",
        options: &[
            length("width", 1.0),
            length("depth", 1.0),
            count("columns", 32, 1, 2000),
            count("rows", 32, 1, 2000),
        ],
        generate: |o| sheet(Vec3::ZERO, Vec3::X * o[0], Vec3::Z * o[1], Vec3::Y, [o[2], o[3]]),
    },
    Shape {
        name: "cube",
        options: &[length("size", 1.0), count("segments", 1, 1, 800)],
        generate: |o| cube(o[0], o[1]),
    },
    Shape {
        name: "sphere",
        options: &[length("radius", 0.5), count("segments", 64, 3, 2000)],
        generate: |o| sphere(o[0], o[1]),
    },
    Shape {
        name: "torus",
        options: &[
            length("radius", 0.4),
            length("thickness", 0.16),
            count("segments", 64, 3, 2000),
        ],
        generate: |o| {
            tube(|turn| around(turn) * o[0], |_| Vec3::Y, o[1], [o[2], (o[2] / 2.0).max(3.0)])
        },
    },
    Shape {
        name: "cylinder",
        options: &[
            length("radius", 0.4),
            length("height", 1.0),
            count("segments", 48, 3, 2000),
            count("rows", 1, 1, 1000),
        ],
        generate: |o| cylinder(o[0], o[1], [o[2], o[3]]),
    },
    Shape {
        name: "knot",
        options: &[
            length("radius", 0.55),
            length("thickness", 0.075),
            count("segments", 256, 12, 4000),
        ],
        generate: |o| knot(o[0], o[1], o[2]),
    },
    Shape {
        name: "glow_stick",
        options: &[length("height", 0.75), length("radius", 0.175)],
        generate: |o| glow_stick(o[0], 2.0 * o[1]),
    },
];

/// A grid over UV 0..1. `surface` gives the position and normal; seen from the front, u must run
/// to the right and v downward.
fn grid([columns, rows]: [f32; 2], surface: impl Fn(Vec2) -> (Vec3, Vec3)) -> Mesh {
    let (columns, rows) = (columns as u32, rows as u32);
    let mut mesh = Mesh::default();
    for row in 0..=rows {
        for column in 0..=columns {
            let uv = vec2(column as f32 / columns as f32, row as f32 / rows as f32);
            let (position, normal) = surface(uv);
            mesh.positions.push(position);
            mesh.normals.push(normal);
            mesh.uvs[0].push(uv);
        }
    }
    for top_left in
        (0..rows).flat_map(|row| (0..columns).map(move |column| row * (columns + 1) + column))
    {
        let (top_right, bottom_left) = (top_left + 1, top_left + columns + 1);
        mesh.triangles.extend([
            [bottom_left, bottom_left + 1, top_right],
            [bottom_left, top_right, top_left],
        ]);
    }
    mesh
}

/// Drops the triangles that a grid has where a whole row meets in one point.
fn without_slivers(mut mesh: Mesh) -> Mesh {
    let positions = &mesh.positions;
    mesh.triangles.retain(|triangle| {
        let [a, b, c] = triangle.map(|vertex| positions[vertex as usize]);
        a != b && b != c && c != a
    });
    mesh
}

fn sheet(center: Vec3, right: Vec3, down: Vec3, normal: Vec3, cells: [f32; 2]) -> Mesh {
    grid(cells, |uv| (center + right * (uv.x - 0.5) + down * (uv.y - 0.5), normal))
}

/// A unit vector in the XZ plane that faces +Z half way round. Both ends of the turn are equal.
fn around(turn: f32) -> Vec3 {
    let (sin, cos) = (turn.fract() * TAU).sin_cos();
    vec3(-sin, 0.0, -cos)
}

fn cube(size: f32, segments: f32) -> Mesh {
    let mut mesh = Mesh::default();
    for normal in [Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y] {
        let down = if normal.y == 0.0 { Vec3::NEG_Y } else { Vec3::Z * normal.y };
        mesh.append(sheet(
            normal * size / 2.0,
            normal.cross(down) * size,
            down * size,
            normal,
            [segments; 2],
        ));
    }
    mesh
}

fn sphere(radius: f32, segments: f32) -> Mesh {
    without_slivers(grid([segments, (segments / 2.0).max(2.0)], |uv| {
        // Measured from the nearer pole, so that the width at both is exactly 0.
        let width = (uv.y.min(1.0 - uv.y) * PI).sin();
        let normal = around(uv.x) * width + Vec3::Y * (uv.y * PI).cos();
        (normal * radius, normal)
    }))
}

fn cylinder(radius: f32, height: f32, cells: [f32; 2]) -> Mesh {
    let mut mesh =
        grid(cells, |uv| (around(uv.x) * radius + Vec3::Y * height * (0.5 - uv.y), around(uv.x)));
    for side in [1.0, -1.0] {
        let outward = |uv: Vec2| around(uv.x) * if side > 0.0 { uv.y } else { 1.0 - uv.y };
        let normal = Vec3::Y * side;
        let mut cap =
            grid([cells[0], 1.0], |uv| (outward(uv) * radius + normal * height / 2.0, normal));
        for uv in &mut cap.uvs[0] {
            *uv = vec2(outward(*uv).x, outward(*uv).z * side) / 2.0 + 0.5;
        }
        mesh.append(without_slivers(cap));
    }
    mesh
}

/// A closed tube along `path`. `up` must never lie along the path.
fn tube(
    path: impl Fn(f32) -> Vec3,
    up: impl Fn(f32) -> Vec3,
    thickness: f32,
    cells: [f32; 2],
) -> Mesh {
    const STEP: f32 = 1e-3;
    grid(cells, |uv| {
        let turn = uv.x.fract();
        let along = (path(turn + STEP) - path(turn + 1.0 - STEP)).normalize_or(Vec3::X);
        let outward = along.cross(up(turn)).normalize_or(Vec3::Z);
        let (sin, cos) = (uv.y.fract() * TAU).sin_cos();
        let normal = outward.cross(along) * sin - outward * cos;
        (path(turn) + normal * thickness, normal)
    })
}

/// A trefoil that faces +Z.
fn knot(radius: f32, thickness: f32, segments: f32) -> Mesh {
    let path = |turn: f32| {
        let t = turn * TAU;
        let point = vec3(
            t.sin() + 2.0 * (2.0 * t).sin(),
            2.0 * (2.0 * t).cos() - t.cos(),
            -1.2 * (3.0 * t).sin(),
        );
        point * radius / 3.0
    };
    tube(path, |_| Vec3::Z, thickness, [segments, (segments / 12.0).max(3.0)])
}

/// Eight vertices. Those that fold start on top of fixed ones, and `uv1.x` says how far they move.
fn glow_stick(h: f32, w: f32) -> Mesh {
    let vertices = [
        ([-w, -h], [0.0, 1.0], -w),
        ([-w, -h], [0.0, 0.5], 0.0),
        ([w, -h], [1.0, 1.0], -w),
        ([w, -h], [1.0, 0.5], 0.0),
        ([-w, h], [0.0, 0.5], 0.0),
        ([w, h], [1.0, 0.5], 0.0),
        ([-w, h], [0.0, 0.0], w),
        ([w, h], [1.0, 0.0], w),
    ];
    Mesh {
        positions: vertices.map(|([x, y], ..)| vec3(x, y, 0.0)).into(),
        normals: vec![Vec3::Z; vertices.len()],
        tangents: Vec::new(),
        colors: Vec::new(),
        uvs: [
            vertices.map(|(_, uv, _)| Vec2::from(uv)).into(),
            vertices.map(|(.., fold)| vec2(fold, 0.0)).into(),
            Vec::new(),
            Vec::new(),
        ],
        triangles: vec![[0, 2, 1], [1, 2, 3], [1, 3, 4], [4, 3, 5], [4, 5, 6], [6, 5, 7]],
    }
}
