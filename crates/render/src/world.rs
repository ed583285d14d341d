//! The light and the opaque scene that a material is drawn in.

use crate::filter::Filter;
use crate::{Batch, Clock, Format, GpuTexture, Renderer, Stage, Target, View};
use glam::Vec3;
use shadeloom_graph::Lighting;
use std::sync::Arc;
use wgpu::{TextureFormat, TextureUsages};

/// What the host's functions read. A texture that is missing reads as zero: black, or far away.
#[derive(Debug, Default)]
pub struct World {
    /// The sun, the fog and the rest.
    pub lighting: Lighting,
    /// The blurred cube map.
    pub environment: Option<GpuTexture>,
    /// The opaque scene's depth buffer.
    pub scene_depth: Option<GpuTexture>,
    /// The opaque scene's colour.
    pub scene_color: Option<GpuTexture>,
    background: [f32; 4],
    /// What the scene was last drawn into, and from where.
    drawn: Option<(Target, Format, View)>,
    stage: Option<Arc<Stage>>,
}

impl World {
    /// Draws `stage` at `size` if anything has changed since the last call.
    pub fn update(
        &mut self,
        renderer: &Renderer,
        stage: &Arc<Stage>,
        (lighting, background): (&Lighting, [f32; 4]),
        (view, size): (View, [u32; 2]),
    ) {
        let is_same = self.stage.as_ref().is_some_and(|last| Arc::ptr_eq(last, stage))
            && (&self.lighting, self.background) == (lighting, background);
        (self.lighting, self.background) = (lighting.clone(), background);
        (self.environment, self.stage) = (stage.environment.clone(), Some(stage.clone()));
        if stage.scenery.is_empty() && !stage.needs.scene {
            return (self.drawn, self.scene_depth, self.scene_color) = Default::default();
        }

        let size = if stage.scenery.is_empty() { [1, 1] } else { size };
        self.drawn.take_if(|(target, format, _)| (target.size(), *format) != (size, stage.format));
        let target = match self.drawn.take() {
            Some(drawn) if is_same && drawn.2 == view => return self.drawn = Some(drawn),
            Some((target, ..)) => target,
            None => self.allocate(renderer, size, stage.format),
        };
        let batches = stage.scenery.iter().map(|scenery| Batch {
            pipeline: &scenery.pipeline,
            values: &scenery.values,
            mesh: &scenery.mesh,
            bounds: [Vec3::ZERO; 2],
            objects: &scenery.objects,
            world: self,
            view,
            clock: Clock::at(0.0),
            cells: None,
        });
        renderer.draw(&target, background, &batches.collect::<Vec<_>>());
        if let (Some(_), Some(resolved)) = (&target.samples, &self.scene_depth) {
            let filter = renderer.farthest.get_or_init(|| Filter::farthest(&renderer.device));
            renderer.submit(|encoder| {
                filter.run(renderer, encoder, [&target.depth, &resolved.view], 0);
            });
        }
        self.drawn = Some((target, stage.format, view));
    }

    fn allocate(&mut self, renderer: &Renderer, size: [u32; 2], format: Format) -> Target {
        let target = renderer.kept_target(size, format);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let depth = match target.samples {
            Some(_) => renderer
                .texture_2d(size, TextureFormat::R32Float, usage, (1, 1))
                .create_view(&Default::default()),
            None => target.depth.clone(),
        };
        self.scene_depth = Some(renderer.finished_texture(depth));
        self.scene_color = Some(renderer.finished_texture(target.color.clone()));
        target
    }
}

impl Renderer {
    /// Draws `batches` over `world`'s background and scenery. The target must have the size and the
    /// format that the world was last updated for.
    pub fn draw_in(&self, target: &Target, world: &World, batches: &[Batch]) {
        let has_scenery = world.stage.as_ref().is_some_and(|stage| !stage.scenery.is_empty());
        match world.drawn.as_ref().filter(|_| has_scenery) {
            Some((scenery, ..)) => self.draw_over(target, scenery, batches),
            None => self.draw(target, world.background, batches),
        }
    }
}
