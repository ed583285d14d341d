//! Choosing a GIF's colours, and mixing others from them.

use glam::{U8Vec3, Vec3, vec3};
use rustc_hash::FxHashMap;

/// sRGB bytes.
pub(super) type Color = [u8; 3];

/// The most colours, which leaves one index to stand for none.
pub(super) const MAX_COLORS: usize = 255;
/// How much a step in each channel shows.
const VISIBILITY: Vec3 = vec3(0.9, 1.2, 0.7);

fn point(color: Color) -> Vec3 {
    U8Vec3::from(color).as_vec3() * VISIBILITY
}

/// A colour, and how much it matters.
type Weighted = (Vec3, f32);

/// How often each colour occurs.
#[derive(Default)]
pub(super) struct Histogram(FxHashMap<u32, u32>);

fn key([r, g, b]: Color) -> u32 {
    u32::from_be_bytes([0, r, g, b])
}

impl Histogram {
    pub(super) fn add(&mut self, color: Color) {
        *self.0.entry(key(color)).or_default() += 1;
    }

    /// The colours with their counts. Near ones are merged until few enough are left to be quick.
    fn merged(&self) -> Vec<Weighted> {
        const MOST: usize = 24_000;
        let merge = |dropped_bits: u8| {
            let mut sums = FxHashMap::<u32, Weighted>::default();
            for (&color, &count) in &self.0 {
                let [_, color @ ..] = color.to_be_bytes();
                let sum = sums.entry(key(color.map(|byte| byte >> dropped_bits))).or_default();
                *sum = (sum.0 + point(color) * count as f32, sum.1 + count as f32);
            }
            sums
        };
        let sums = (0..8).map(merge).find(|sums| sums.len() <= MOST).unwrap_or_default();
        sums.into_values().map(|(sum, count)| (sum / count, count)).collect()
    }
}

/// Colours that one entry of a palette will stand for.
struct Cluster {
    members: Vec<Weighted>,
    mean: Vec3,
    /// The sum of squared errors along each axis.
    spread: Vec3,
}

impl Cluster {
    fn new(members: Vec<Weighted>) -> Self {
        let total: f32 = members.iter().map(|member| member.1).sum();
        let mean = members.iter().map(|&(at, weight)| at * (weight / total)).sum::<Vec3>();
        let spread = members.iter().map(|&(at, weight)| (at - mean) * (at - mean) * weight).sum();
        Self { members, mean, spread }
    }

    /// Cuts it in two at its mean, across its longest axis.
    fn split(mut self) -> [Self; 2] {
        let axis = self.spread.max_position();
        self.members.sort_unstable_by(|a, b| a.0[axis].total_cmp(&b.0[axis]));
        let cut = self.members.partition_point(|member| member.0[axis] < self.mean[axis]);
        let upper = self.members.split_off(cut.clamp(1, self.members.len() - 1));
        [self.members, upper].map(Self::new)
    }
}

/// Points with each axis in its own array, so that a search is vectorised.
struct Points([[f32; 256]; 3]);

impl Points {
    fn new(points: impl Iterator<Item = Vec3>) -> Self {
        const FAR_AWAY: f32 = 1e5;
        let mut axes = [[FAR_AWAY; 256]; 3];
        for (index, point) in points.enumerate() {
            (0..3).for_each(|axis| axes[axis][index] = point[axis]);
        }
        Self(axes)
    }

    fn get(&self, index: usize) -> Vec3 {
        vec3(self.0[0][index], self.0[1][index], self.0[2][index])
    }

    /// The index of the point whose `cost`, which is never negative, is least.
    #[inline]
    fn cheapest(&self, cost: impl Fn(Vec3) -> f32) -> usize {
        // Such floats sort as their bits do, so the index can ride in the lowest byte.
        let tagged = |index| cost(self.get(index)).to_bits() as i32 & !255 | index as i32;
        (0..256).map(tagged).fold(i32::MAX, i32::min) as usize & 255
    }

    fn nearest(&self, to: Vec3) -> usize {
        self.cheapest(|point| point.distance_squared(to))
    }
}

/// A colour as two of a palette's.
#[derive(Clone, Copy)]
pub(super) struct Mix {
    pub(super) nearest: u8,
    pub(super) other: u8,
    /// The other's share, out of 256.
    pub(super) share: u8,
}

pub(super) struct Palette {
    pub(super) colors: Vec<Color>,
    /// The mean squared error of the colours that it was chosen for.
    pub(super) error: f32,
    points: Points,
    /// Recent answers, each in the slot that its colour's key hashes to.
    mixes: Vec<Option<(u32, Mix)>>,
}

const SLOT_BITS: u32 = 20;

impl Palette {
    /// Splits the widest cluster until there are enough, then refines them by Lloyd's algorithm.
    pub(super) fn new(histogram: &Histogram) -> Self {
        const REFINEMENTS: usize = 4;
        let counted = histogram.merged();
        // Less than in proportion, or a small bright detail would lose to the shades of a large area.
        let weighted: Vec<_> = counted.iter().map(|&(at, count)| (at, count.powf(0.7))).collect();
        let mut clusters = vec![Cluster::new(weighted.clone())];
        while clusters.len() < MAX_COLORS {
            let divisible = clusters.iter().enumerate().filter(|(_, one)| one.members.len() > 1);
            let widest = divisible.max_by_key(|(_, one)| one.spread.element_sum().to_bits());
            let Some((place, _)) = widest else { break };
            let halves = clusters.swap_remove(place).split();
            clusters.extend(halves);
        }

        let mut means: Vec<_> = clusters.iter().map(|cluster| cluster.mean).collect();
        for _ in 0..REFINEMENTS {
            let points = Points::new(means.iter().copied());
            let mut sums = vec![Weighted::default(); means.len()];
            for &(at, weight) in &weighted {
                let sum = &mut sums[points.nearest(at)];
                *sum = (sum.0 + at * weight, sum.1 + weight);
            }
            for (mean, (sum, weight)) in means.iter_mut().zip(sums).filter(|(_, sum)| sum.1 > 0.0) {
                *mean = sum / weight;
            }
        }

        let color = |mean: &Vec3| (*mean / VISIBILITY).round().as_u8vec3().to_array();
        let colors: Vec<_> = means.iter().map(color).collect();
        let points = Points::new(colors.iter().copied().map(point));
        let miss =
            |&(at, count): &Weighted| count * at.distance_squared(points.get(points.nearest(at)));
        let total: f32 = counted.iter().map(|one| one.1).sum();
        let error = counted.iter().map(miss).sum::<f32>() / total.max(1.0);
        Self { colors, error, points, mixes: vec![None; 1 << SLOT_BITS] }
    }

    /// The squared distance from `color` to the nearest of these.
    pub(super) fn miss(&mut self, color: Color) -> f32 {
        let nearest = self.mix(color).nearest;
        point(color).distance_squared(self.points.get(nearest.into()))
    }

    #[inline]
    pub(super) fn mix(&mut self, color: Color) -> Mix {
        let key = key(color);
        let slot = &mut self.mixes[(key.wrapping_mul(0x9e37_79b1) >> (32 - SLOT_BITS)) as usize];
        match *slot {
            Some((known, mix)) if known == key => mix,
            _ => slot.insert((key, best_mix(&self.points, point(color)))).1,
        }
    }
}

/// The mix that comes nearest on average, with a charge for the grain that it makes.
fn best_mix(points: &Points, wanted: Vec3) -> Mix {
    const GRAIN_COST: f32 = 0.12;
    let nearest = points.nearest(wanted);
    let (start, missing) = (points.get(nearest), wanted - points.get(nearest));
    let share = |step: Vec3| (missing.dot(step) / (step.length_squared() + 1e-6)).clamp(0.0, 0.5);
    let other = points.cheapest(|other| {
        let (step, share) = (other - start, share(other - start));
        let grain = share * (1.0 - share) * step.length_squared();
        missing.distance_squared(step * share) + GRAIN_COST * grain
    });
    let share = (share(points.get(other) - start) * 256.0) as u8;
    Mix { nearest: nearest as u8, other: other as u8, share }
}
