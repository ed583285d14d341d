//! Moves boxes from another tool's canvas until they fit together at our sizes.
//!
//! One sweep from the right keeps each box left of those that it feeds or stood beside. Then each
//! group, and last the whole, is stacked downward, which parts whatever still overlaps.

use super::skyline::Skyline;
use shadeloom_graph::Point;

pub(super) const GAP: Point = [40.0, 16.0];
/// Between a frame's edge and what it holds: at the sides and below, and for its title.
const MARGIN: f32 = 16.0;
const TITLE: f32 = 46.0;
/// An empty strip is narrowed to this.
const WIDEST_GAP: Point = [120.0, 60.0];
/// The other tool's nodes have large previews, and ours can lie closer.
const SQUEEZE: Point = [0.8, 0.65];
/// How many boxes are searched for the one that an unwired box stays with.
const NEIGHBOURS: usize = 64;
/// Places and sizes beyond these come only from damaged files.
const FARTHEST: f32 = 1e6;
const LARGEST: f32 = 20_000.0;

/// A box on the other tool's canvas, and then on ours. One with no width is not there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub(crate) at: Point,
    pub(crate) size: Point,
    /// The least width that it had there. What starts within that was above or below it.
    pub(crate) old_width: f32,
    /// The place of its group among the frames.
    pub(crate) group: Option<usize>,
}

impl Spot {
    fn span(&self, axis: usize) -> Point {
        [self.at[axis], self.at[axis] + self.size[axis]]
    }

    fn old_right(&self) -> f32 {
        self.at[0] + self.old_width
    }
}

/// Places `spots`, given the pairs of them that are wired, and puts each of `frames` around its
/// group. A frame comes with its least width, and has none afterwards if its group is empty.
pub(super) fn settle(spots: &mut [Spot], wires: &[[usize; 2]], frames: &mut [Spot]) {
    let mut members = vec![Vec::new(); frames.len()];
    let all: Vec<usize> = (0..spots.len()).filter(|&place| spots[place].size[0] > 0.0).collect();
    for &place in &all {
        let spot = &mut spots[place];
        let [x, y] = [0, 1].map(|axis| (spot.at[axis] * SQUEEZE[axis]).clamp(-FARTHEST, FARTHEST));
        (spot.at, spot.old_width) = ([x, y.round()], spot.old_width * SQUEEZE[0]);
        spot.size = spot.size.map(|x| x.min(LARGEST).round());
        spot.group.into_iter().for_each(|group| members[group].push(place));
    }
    let groups: Vec<Group> = (members.into_iter().zip(&*frames))
        .map(|(members, frame)| Group { members, least_width: frame.size[0].min(LARGEST).round() })
        .collect();
    sweep_leftward(spots, &all, wires, &groups);
    close_gaps(spots, &all, 0);

    // What is stacked last: the frames, and the boxes outside them.
    let (mut outer, mut contents) = (Vec::new(), Vec::new());
    for group in groups.iter().filter(|group| !group.members.is_empty()) {
        let tops = group.members.iter().map(|&place| spots[place].at[1]);
        let middle = tops.sum::<f32>() / group.members.len() as f32;
        stack(spots, group.members.iter().map(|&place| (place, spots[place].at[1])).collect());
        outer.push(group.frame(spots));
        contents.push((&group.members[..], middle));
    }
    for place in all.iter().filter(|&&place| spots[place].group.is_none()) {
        outer.push(spots[*place]);
        contents.push((std::slice::from_ref(place), spots[*place].at[1]));
    }
    let before = outer.clone();
    stack(&mut outer, contents.iter().map(|(_, height)| *height).enumerate().collect());
    for (((members, _), old), new) in contents.iter().zip(before).zip(outer) {
        members.iter().for_each(|&place| spots[place].at[1] += new.at[1] - old.at[1]);
    }
    for (frame, group) in frames.iter_mut().zip(&groups) {
        *frame = if group.members.is_empty() { Spot::default() } else { group.frame(spots) };
    }
}

struct Group {
    members: Vec<usize>,
    least_width: f32,
}

impl Group {
    fn frame(&self, spots: &[Spot]) -> Spot {
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let spans = self.members.iter().map(|&place| spots[place].span(axis));
            spans.fold([f32::MAX, f32::MIN], |all, one| [all[0].min(one[0]), all[1].max(one[1])])
        });
        let width = (right - left + 2.0 * MARGIN).max(self.least_width);
        let size = [width, bottom - top + TITLE + MARGIN];
        Spot { at: [right + MARGIN - width, top - TITLE], size, ..Spot::default() }
    }
}

/// Gives each box its x. The skyline is of distances to the left, along y.
fn sweep_leftward(spots: &mut [Spot], all: &[usize], wires: &[[usize; 2]], groups: &[Group]) {
    let old = spots.to_vec();
    let mut readers = vec![Vec::new(); spots.len()];
    for &[from, to] in
        wires.iter().filter(|[from, to]| old[*from].old_right() < old[*to].old_right())
    {
        readers[from].push(to);
    }
    let [mut order, mut by_left] = [all.to_vec(), all.to_vec()];
    order.sort_by(|&a, &b| old[b].old_right().total_cmp(&old[a].old_right()));
    by_left.sort_by(|&a, &b| old[b].at[0].total_cmp(&old[a].at[0]));
    let (mut skyline, mut passed) = (Skyline::default(), by_left.into_iter().peekable());
    let mut unpassed: Vec<usize> = groups.iter().map(|group| group.members.len()).collect();
    let mut walls = vec![None; groups.len()];

    for (turn, &place) in order.iter().enumerate() {
        let spot = old[place];
        while let Some(other) = passed.next_if(|&other| old[other].at[0] >= spot.old_right()) {
            skyline.raise(spots[other].span(1), -spots[other].at[0]);
            let Some(group) = old[other].group else { continue };
            unpassed[group] -= 1;
            if unpassed[group] == 0 {
                let frame = groups[group].frame(spots);
                skyline.raise(frame.span(1), -frame.at[0]);
            }
        }
        let wall = spot.group.map(|group| {
            *walls[group]
                .get_or_insert_with(|| -skyline.highest(groups[group].frame(&old).span(1)) - MARGIN)
        });
        let limits = readers[place].iter().map(|&reader| spots[reader].at[0]).chain(wall);
        let limit = limits.fold(-skyline.highest(spot.span(1)), f32::min);
        // A note or a dead end moves as its nearest neighbour did.
        let distance = |&&other: &&usize| {
            (old[other].at[0] - spot.at[0]).hypot(old[other].at[1] - spot.at[1]) as u32
        };
        let near = order[turn.saturating_sub(NEIGHBOURS)..turn]
            .iter()
            .filter(|_| readers[place].is_empty());
        let shift = near
            .min_by_key(distance)
            .map_or(0.0, |&other| spots[other].span(0)[1] - old[other].old_right());
        spots[place].at[0] = (spot.old_right() + shift).min(limit - GAP[0]).round() - spot.size[0];
    }
}

/// Takes boxes in the order of the heights that come with them, and moves each below those before
/// it that share its column.
fn stack(spots: &mut [Spot], mut order: Vec<(usize, f32)>) {
    order.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (order, mut skyline) = (Vec::from_iter(order.iter().map(|one| one.0)), Skyline::default());
    for &place in &order {
        let spot = &mut spots[place];
        let [left, right] = spot.span(0);
        spot.at[1] = spot.at[1].max(skyline.highest([left - GAP[1], right + GAP[1]]) + GAP[1]);
        skyline.raise([left, right], spot.span(1)[1]);
    }
    close_gaps(spots, &order, 1);
}

/// Narrows each wide strip across `axis` in which none of these boxes lies.
fn close_gaps(spots: &mut [Spot], places: &[usize], axis: usize) {
    let mut order = places.to_vec();
    order.sort_by(|&a, &b| spots[a].at[axis].total_cmp(&spots[b].at[axis]));
    let (mut reach, mut shift) = (None::<f32>, 0.0);
    for place in order {
        let [start, end] = spots[place].span(axis);
        shift += reach.map_or(0.0, |reach| (start - reach - WIDEST_GAP[axis]).max(0.0));
        reach = Some(reach.map_or(end, |reach| reach.max(end)));
        spots[place].at[axis] -= shift;
    }
}
