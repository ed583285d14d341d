//! Draws the visible nodes' thumbnails into one atlas, with one shader.

use super::Studio;
use super::build::Drawable;
use super::studio::Screen;
use eframe::egui::{Rect, TextureId, pos2, vec2};
use glam::Mat4;
use rustc_hash::FxHashMap;
use shadeloom_codegen::Inspectable;
use shadeloom_graph::{Link, Preview};
use shadeloom_render::{Batch, Cell, Clock, Format, Look, Values, View, World};

const ATLAS_WIDTH: u32 = 1024;
const MOST_ROWS: u32 = 2048;
const LARGEST_SIDE: u32 = 384;
/// The size of the scene that thumbnails read.
pub(super) const SCENE_SIZE: [u32; 2] = [256; 2];
const BACKGROUND: [f32; 4] = [0.006, 0.007, 0.009, 1.0];

/// A thumbnail that the canvas has room for.
pub(crate) struct Wanted {
    pub(crate) link: Link,
    /// In pixels.
    pub(crate) side: u32,
}

#[derive(PartialEq)]
struct Frame {
    build: u64,
    values: Values,
    view: View,
    settings: Preview,
    /// Those on the quad, and those on the mesh.
    cells: [Vec<Cell>; 2],
}

#[derive(Default)]
pub(super) struct Thumbnails {
    /// Whether any of those last asked for changes with time.
    pub(super) is_animated: bool,
    screen: Option<Screen>,
    drawn: Option<(Frame, f32)>,
    /// Where the atlas has each output.
    cells: FxHashMap<Link, Cell>,
    world: World,
}

impl Thumbnails {
    /// The atlas as it was last drawn, with the UVs of those of `wanted` that it has.
    pub(super) fn as_they_are(&self, wanted: &[Wanted]) -> Option<(TextureId, Vec<Option<Rect>>)> {
        let screen = self.screen.as_ref()?;
        let find = |one: &Wanted| Some(uv(*self.cells.get(&one.link)?, screen.target.size()));
        Some((screen.texture, wanted.iter().map(find).collect()))
    }

    pub(super) fn draw(
        &mut self,
        studio: &Studio,
        (inspector, build): (&Drawable, u64),
        shown: &[Option<(&Inspectable, u32)>],
        (view, settings): (View, &Preview),
        (clock, is_playing): (Clock, bool),
    ) -> Option<(TextureId, Vec<Option<Rect>>)> {
        self.is_animated = shown.iter().flatten().any(|(one, _)| one.is_animated);
        let (places, rows) = pack(shown, if studio.is_software { 1 } else { 2 });
        let mut cells = [Vec::new(), Vec::new()];
        for (cell, (one, _)) in places.iter().zip(shown).filter_map(|(cell, one)| cell.zip(*one)) {
            cells[usize::from(!one.is_flat)].push(cell);
        }
        if rows == 0 {
            return None;
        }

        // A new atlas costs a frame, so one that is not far too large is kept.
        let current = self.screen.as_ref().map(|screen| screen.target.size()[1]);
        let height = current.filter(|height| (rows..=2 * rows + 128).contains(height));
        let size = [ATLAS_WIDTH, height.unwrap_or(rows.next_multiple_of(128))];
        self.drawn.take_if(|_| height.is_none());
        let screen = Screen::sized(&mut self.screen, studio, size, Format::Exact);
        let (values, time) = (inspector.values.clone(), clock.time);
        let frame = Frame { build, values, view, settings: settings.clone(), cells };
        // In software, a moving thumbnail costs as much as the preview, and more in a large graph.
        let outputs = inspector.interface.inspectable.len() as f32;
        let interval = if studio.is_software && is_playing { 0.06 + outputs / 2000.0 } else { 0.0 };
        let is_current = |(drawn, at): &(Frame, f32)| {
            *drawn == frame && (!self.is_animated || (time - at).abs() <= interval)
        };
        if !self.drawn.as_ref().is_some_and(is_current) {
            let renderer = &studio.renderer;
            let objects = renderer.objects(&[Mat4::IDENTITY]);
            let meshes = inspector.thumbnail_meshes.as_ref()?;
            let views = [View::flat(Mat4::IDENTITY, view.position, view.size), view];
            inspector.surround(renderer, &mut self.world, settings, (view, SCENE_SIZE));
            let batch = |at: usize| Batch {
                mesh: &meshes[at],
                cells: Some(&frame.cells[at]),
                ..inspector.batch(&objects, &self.world, views[at], clock)
            };
            renderer.draw(&screen.target, BACKGROUND, &[batch(0), batch(1)]);
            renderer.display(&screen.target, Look::Inspected);
            self.drawn = Some((frame, time));
            let cell = |(cell, one): (&Option<Cell>, &Option<(&Inspectable, u32)>)| {
                Some((one.as_ref()?.0.link.clone(), (*cell)?))
            };
            self.cells = places.iter().zip(shown).filter_map(cell).collect();
        }
        let uvs = places.into_iter().map(|cell| Some(uv(cell?, size)));
        Some((screen.texture, uvs.collect()))
    }
}

fn uv(Cell { at: [x, y], side, .. }: Cell, [width, height]: [u32; 2]) -> Rect {
    // Half a pixel in, so that filtering does not reach the neighbours.
    let cell = Rect::from_min_size(pos2(x as f32, y as f32), vec2(side as f32, side as f32));
    let (cell, size) = (cell.shrink(0.5), vec2(width as f32, height as f32));
    Rect::from_min_max((cell.min.to_vec2() / size).to_pos2(), (cell.max.to_vec2() / size).to_pos2())
}

/// Puts the thumbnails on shelves, largest first. Returns their cells and the rows in use.
fn pack(shown: &[Option<(&Inspectable, u32)>], oversampling: u32) -> (Vec<Option<Cell>>, u32) {
    let mut order: Vec<_> =
        shown.iter().enumerate().filter_map(|(place, one)| Some((place, (*one)?))).collect();
    order.sort_by_key(|(_, (_, side))| std::cmp::Reverse(*side));
    let (mut cells, mut at, mut rows) = (vec![None; shown.len()], [0, 0], 0);
    for (place, (one, side)) in order {
        let side = (side * oversampling).clamp(2, LARGEST_SIDE);
        if at[0] + side > ATLAS_WIDTH {
            at = [0, rows];
        }
        if at[1] + side <= MOST_ROWS {
            // Only the output shows the moved mesh; elsewhere the motion would hide the value.
            cells[place] = Some(Cell { at, side, instance: one.instance(one.is_result) });
            at[0] += side;
            rows = rows.max(at[1] + side);
        }
    }
    (cells, rows)
}
