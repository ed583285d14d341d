//! Pipelines, cached by their text, and rehearsed where the driver compiles at the first draw.

use super::assets::Assets;
use super::build::{Job, Outcome, Purpose};
use super::cache::Cache;
use crate::thread::{both, lock};
use glam::{Mat4, Vec3};
use shadeloom_codegen::Shader;
use shadeloom_render::{Clock, Error, Format, Look, Pipeline, Renderer, Style, View, World};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Each state of a graph has two, so this is 48 steps of undo.
const MOST_SPARE: usize = 96;
/// A pipeline's memory grows with its text. This is the text of about 100,000 nodes.
const MOST_SPARE_TEXT: usize = 4 << 20;

/// After a compile this long, opening another device costs little, and repeating it would be a freeze.
const LONG: Duration = Duration::from_millis(300);

pub(super) struct Pipelines {
    pub(super) cache: Cache<(String, Format, Style), Pipeline>,
    pub(super) pictures: Kind,
    pub(super) inspectors: Kind,
}

#[derive(Default)]
pub(super) struct Kind {
    pub(super) compiles: AtomicUsize,
    /// Spare devices. A software driver compiles at the first draw, and holds up the whole device
    /// while it does. Drawing first on another leaves the result in the driver's cache, and the
    /// window free. Each build has a device to itself, so none waits for another.
    rehearsals: Mutex<Vec<Assets>>,
}

impl Default for Pipelines {
    fn default() -> Self {
        let cache = Cache::new(MOST_SPARE, MOST_SPARE_TEXT);
        Self { cache, pictures: Kind::default(), inspectors: Kind::default() }
    }
}

impl Pipelines {
    pub(super) fn get(
        &self,
        assets: &Assets,
        job: &Job,
        shader: &Shader,
        style: Style,
    ) -> Result<Arc<Pipeline>, Error> {
        let (renderer, format) = (&assets.renderer, job.purpose.format());
        self.cache.get_or_make((shader.wgsl.clone(), format, style), || {
            let is_inspector = job.purpose == Purpose::Inspector;
            let kind = if is_inspector { &self.inspectors } else { &self.pictures };
            kind.compiles.fetch_add(1, Ordering::Relaxed);
            let compile = || renderer.pipeline(shader, &job.graph, format, style);
            let pipeline = match renderer.is_software() {
                true => both(|| kind.rehearse(assets, job, shader, style), compile).1,
                false => compile(),
            };
            Ok((pipeline?, shader.wgsl.len()))
        })
    }
}

impl Kind {
    /// A rehearsal that fails costs only its speed.
    fn rehearse(&self, real: &Assets, job: &Job, shader: &Shader, style: Style) -> Option<()> {
        let spare = lock(&self.rehearsals).pop();
        let open =
            || Some(real.stand_ins(Renderer::headless().ok().filter(Renderer::is_software)?));
        let assets = spare.or_else(open)?;
        let start = Instant::now();
        let drawn = draw_once(&assets, job, shader, style);
        // Mesa writes its cache on a thread that a busy machine starves. Closing waits for that.
        if start.elapsed() < LONG {
            lock(&self.rehearsals).push(assets);
        }
        drawn.ok()
    }
}

fn draw_once(assets: &Assets, job: &Job, shader: &Shader, style: Style) -> Result<(), Error> {
    let (renderer, format) = (&assets.renderer, job.purpose.format());
    let pipeline = || Ok((Arc::new(renderer.bare_pipeline(shader, format, style)?), None));
    let drawable = job.prepare(assets, shader, pipeline, &mut Outcome::default())?;
    renderer.checked(|| {
        let (objects, target) =
            (renderer.objects(&[Mat4::IDENTITY]), renderer.target([4, 4], format));
        let (mut world, view) = (World::default(), View::flat(Mat4::IDENTITY, Vec3::Z, [4, 4]));
        drawable.surround(renderer, &mut world, &job.graph.preview, (view, view.size));
        renderer.draw(&target, [0.0; 4], &[drawable.batch(&objects, &world, view, Clock::at(0.0))]);
        renderer.display(&target, Look::Opaque);
    })?;
    renderer.finish()
}
