//! The built-in environments, as the linear colour in each unit direction. None holds the sun's own
//! disc, since the sun is a light of its own.

use glam::{Vec2, Vec3, vec2, vec3};

fn ramp(from: f32, to: f32, x: f32) -> f32 {
    let share = ((x - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// 1 toward `source`, and falling off over about `width` radians.
fn glow(toward: Vec3, source: Vec3, width: f32) -> f32 {
    ((toward.dot(source.normalize()) - 1.0) / (width * width)).exp()
}

/// How much of an upright soft box shows. Its `half_size` is at a distance of 1.
fn soft_box(toward: Vec3, middle: Vec3, half_size: Vec2) -> f32 {
    const CORNER: f32 = 0.05;
    let middle = middle.normalize();
    let ahead = toward.dot(middle);
    if ahead < 0.5 {
        return 0.0;
    }
    let right = middle.cross(Vec3::Y).normalize();
    let at = vec2(toward.dot(right), toward.dot(right.cross(middle))) / ahead;
    let outside = (at.abs() - half_size + CORNER).max(Vec2::ZERO).length();
    ramp(CORNER + 0.015, CORNER - 0.015, outside) * (1.0 - 0.25 * (at / half_size).length_squared())
}

/// A grey room with a key light toward `sun`, a fill, a top light and two rim lights.
pub fn studio(toward: Vec3, sun: Vec3) -> Vec3 {
    let wall = 0.10 + 0.26 * ramp(-0.05, 0.9, toward.y) + 0.22 * glow(toward, sun, 0.7);
    let floor = 0.055 + 0.16 * ramp(-0.1, -0.9, toward.y);
    let room = floor + (wall - floor) * ramp(-0.06, 0.02, toward.y);
    let lamps = [
        (sun, vec2(0.34, 0.26), 5.5),
        (vec3(1.0, 0.22, 0.3), vec2(0.2, 0.36), 2.6),
        (vec3(0.15, 1.0, -0.35), vec2(0.45, 0.14), 3.0),
        (vec3(0.35, 0.3, -1.0), vec2(0.08, 0.5), 6.0),
        (vec3(-1.0, 0.22, -0.55), vec2(0.08, 0.45), 4.0),
    ];
    let lit = lamps.map(|(middle, size, power)| soft_box(toward, middle, size) * power);
    Vec3::splat(room + lit.iter().sum::<f32>())
}

/// Smooth noise from 0 to 1.
fn noise(at: Vec2) -> f32 {
    let cell = at.floor();
    let corner = |x: i32, y: i32| {
        let mixed = (cell.x as i32 + x).wrapping_mul(0x2c1b_3c6d)
            ^ (cell.y as i32 + y).wrapping_mul(0x297a_2d39);
        ((mixed ^ mixed >> 15).wrapping_mul(0x4f6c_dd1d) as u32 >> 8) as f32 / (1 << 24) as f32
    };
    let [across, down] = (at - cell).to_array().map(|share| ramp(0.0, 1.0, share));
    let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * across;
    row(0) + (row(1) - row(0)) * down
}

fn billows(at: Vec2) -> f32 {
    [(1.0, 0.52), (2.1, 0.27), (4.3, 0.14), (8.9, 0.07)]
        .map(|(scale, weight)| noise(at * scale + 7.0 * scale) * weight)
        .iter()
        .sum()
}

/// The colours of a landscape.
struct Outdoors {
    zenith: Vec3,
    horizon: Vec3,
    /// What the sky gains toward the sun.
    halo: Vec3,
    cloud: Vec3,
    ground: Vec3,
}

impl Outdoors {
    fn color(&self, toward: Vec3, sun: Vec3) -> Vec3 {
        let (height, level) = (toward.y.max(0.0), vec2(toward.x, toward.z));
        let low = (-6.5 * height).exp();
        let halo = self.halo * (glow(toward, sun, 0.6) * (0.08 + 0.92 * low));
        let hills = 0.16 * billows(level.normalize_or(Vec2::X) * 2.5) - 0.045;
        let land = ramp(hills + 0.006, hills - 0.006, toward.y);

        let mut color = Vec3::ZERO;
        if land < 1.0 {
            let clear = self.zenith.lerp(self.horizon, low) + halo;
            let cover = ramp(0.5, 0.78, billows(level / (height + 0.18) * vec2(1.1, 1.7)));
            let sky = clear.lerp(self.cloud + halo * 2.2, cover * ramp(0.0, 0.2, height));
            color += (sky + self.halo * 1.5 * glow(toward, sun, 0.07)) * (1.0 - land);
        }
        if land > 0.0 {
            let depth = (-toward.y).max(0.0);
            let fields = self.ground * (0.6 + 0.8 * billows(level / (depth + 0.15) * 1.5));
            let haze = 0.3 * (-9.0 * (hills - toward.y).max(0.0)).exp();
            color += fields.lerp(self.horizon + halo * 0.4, haze) * land;
        }
        color
    }
}

/// A blue sky with some cloud, over hills.
pub fn day(toward: Vec3, sun: Vec3) -> Vec3 {
    let colors = Outdoors {
        zenith: vec3(0.14, 0.32, 0.7),
        horizon: vec3(0.72, 0.85, 1.0),
        halo: vec3(1.0, 0.9, 0.7),
        cloud: vec3(1.15, 1.15, 1.18),
        ground: vec3(0.17, 0.16, 0.105),
    };
    colors.color(toward, sun)
}

/// An orange glow under a violet sky.
pub fn sunset(toward: Vec3, sun: Vec3) -> Vec3 {
    let colors = Outdoors {
        zenith: vec3(0.1, 0.17, 0.36),
        horizon: vec3(0.75, 0.42, 0.3),
        halo: vec3(2.4, 1.05, 0.2),
        cloud: vec3(0.5, 0.3, 0.31),
        ground: vec3(0.075, 0.052, 0.048),
    };
    colors.color(toward, sun)
}

/// Moonlight, with the glow of two towns on the horizon.
pub fn night(toward: Vec3, moon: Vec3) -> Vec3 {
    let colors = Outdoors {
        zenith: vec3(0.012, 0.022, 0.065),
        horizon: vec3(0.05, 0.085, 0.17),
        halo: vec3(0.2, 0.28, 0.42),
        cloud: vec3(0.06, 0.08, 0.13),
        ground: vec3(0.012, 0.016, 0.026),
    };
    let towns = vec3(1.5, 0.65, 0.2) * glow(toward, vec3(1.0, 0.0, -0.2), 0.25)
        + vec3(0.15, 0.55, 0.7) * glow(toward, vec3(-0.6, 0.0, -1.0), 0.25);
    colors.color(toward, moon) + towns * (-9.0 * toward.y.abs()).exp()
}
