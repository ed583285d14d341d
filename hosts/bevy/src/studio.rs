//! A headless app that draws one scene after another.

use crate::{engine, exports};
use bevy::camera::{RenderTarget, ShadowLodOrigin};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::log::tracing::{Event, Subscriber};
use bevy::log::tracing_subscriber::{Layer, layer::Context};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{PipelineCache, PollType, TextureFormat, TextureUsages};
use bevy::render::{RenderApp, RenderPlugin, renderer::RenderDevice};
use bevy::window::ExitCondition;
use image::RgbaImage;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;

/// The side of every picture.
pub const SIDE: u32 = 256;
/// How long every frame claims to take.
pub const FRAME_SECONDS: f32 = 0.25;
const MOST_FRAMES: usize = 2000;

/// How many warnings and errors Bevy has logged, wgpu's and the shader compiler's among them.
static COMPLAINTS: AtomicUsize = AtomicUsize::new(0);

struct CountComplaints;

impl<S: Subscriber> Layer<S> for CountComplaints {
    fn on_event(&self, _: &Event, _: Context<S>) {
        COMPLAINTS.fetch_add(1, Ordering::Relaxed);
    }
}

/// The time that every frame is drawn at.
#[derive(Resource, Default)]
pub struct Clock(pub f32);

#[derive(Component)]
struct InScene;

pub struct Studio {
    pub app: App,
    pub pictures: PathBuf,
    pub passed: usize,
    pub failed: usize,
    shadeloom: PathBuf,
    target: Handle<Image>,
}

impl Studio {
    pub fn new(shadeloom: PathBuf, pictures: PathBuf) -> Self {
        let mut app = App::new();
        let plugins = DefaultPlugins
            .set(LogPlugin {
                level: Level::WARN,
                custom_layer: |_| Some(Box::new(CountComplaints)),
                ..default()
            })
            .set(AssetPlugin { file_path: pictures.display().to_string(), ..default() })
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<PipelinedRenderingPlugin>();
        app.add_plugins((plugins, exports::add_plugins, engine::add_plugins));
        app.init_resource::<Clock>().add_systems(Last, stop_the_clock);
        app.insert_resource(bevy::light::DirectionalLightShadowMap { size: 1024 });
        while app.plugins_state() == bevy::app::PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();
        app.update();
        // Bevy warns that the driver is a software one.
        COMPLAINTS.store(0, Ordering::Relaxed);

        let mut image = Image::new_target_texture(SIDE, SIDE, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let target = app.world_mut().add_asset(image);
        Self { app, pictures, passed: 0, failed: 0, shadeloom, target }
    }

    /// Adds to the next picture's scene.
    pub fn spawn(&mut self, bundle: impl Bundle) -> EntityWorldMut<'_> {
        self.app.world_mut().spawn((InScene, bundle))
    }

    pub fn add<A: Asset>(&mut self, asset: A) -> Handle<A> {
        self.app.world_mut().add_asset(asset)
    }

    /// A camera with one sample a pixel, and no tone mapping or dither.
    pub fn camera(&mut self, kind: impl Bundle, background: LinearRgba) -> EntityWorldMut<'_> {
        let camera = Camera { clear_color: Color::from(background).into(), ..default() };
        let target = (RenderTarget::from(self.target.clone()), ShadowLodOrigin);
        self.spawn((kind, camera, target, Msaa::Off, Tonemapping::None, DebandDither::Disabled))
    }

    /// Draws the scene once all its pipelines are ready, saves the picture, and clears the scene.
    pub fn draw(&mut self, name: &str) -> RgbaImage {
        let mut calm_frames = 0;
        self.update_until(|app| {
            let pipelines = app.sub_app(RenderApp).world().resource::<PipelineCache>();
            calm_frames =
                if pipelines.waiting_pipelines().count() > 0 { 0 } else { calm_frames + 1 };
            (calm_frames >= 4).then_some(())
        });
        let (sender, receiver) = mpsc::channel();
        let readback = Readback::texture(self.target.clone());
        self.spawn(readback).observe(move |done: On<ReadbackComplete>| {
            sender.send(done.data.clone()).ok();
        });
        let bytes = self.update_until(|_| receiver.try_recv().ok());

        let world = self.app.world_mut();
        let scene: Vec<_> = world.query_filtered::<Entity, With<InScene>>().iter(world).collect();
        scene.into_iter().for_each(|entity| _ = world.try_despawn(entity));
        world.insert_resource(Clock(0.0));
        self.app.update();

        let mut picture = RgbaImage::from_raw(SIDE, SIDE, bytes).expect("rows have no padding");
        picture.pixels_mut().for_each(|pixel| pixel[3] = 255);
        picture.save(self.pictures.join(format!("{name}.png"))).expect("the picture is saved");
        picture
    }

    fn update_until<T>(&mut self, mut result: impl FnMut(&App) -> Option<T>) -> T {
        let frame = |_| {
            self.app.update();
            let device = self.app.world().resource::<RenderDevice>();
            device.poll(PollType::wait_indefinitely()).expect("the GPU finishes");
            result(&self.app)
        };
        (0..MOST_FRAMES).find_map(frame).expect("Bevy gets ready")
    }

    /// Records a result. It also fails if Bevy has complained since the last one.
    pub fn report(&mut self, name: &str, is_right: bool, detail: &str) {
        let complaints = COMPLAINTS.swap(0, Ordering::Relaxed);
        if is_right && complaints == 0 {
            self.passed += 1;
            println!("ok      {name}: {detail}");
        } else {
            self.failed += 1;
            println!("FAILED  {name}: {detail}; {complaints} warnings and errors");
        }
    }

    /// Runs `shadeloom` among the effects' data, and gives what it prints.
    pub fn shadeloom(&self, arguments: &str, output: Option<&str>) -> String {
        let mut command = Command::new(&self.shadeloom);
        command.current_dir(in_project("tests/data/effects")).args(arguments.split_whitespace());
        if let Some(file) = output {
            command.arg("-o").arg(self.pictures.join(file));
        }
        let run = command.output().expect("shadeloom starts");
        assert!(run.status.success(), "{arguments}: {}", String::from_utf8_lossy(&run.stderr));
        String::from_utf8_lossy(&run.stdout).into()
    }

    /// One of Shadeloom's meshes, through a GLB file and Bevy's loader.
    pub fn mesh(&mut self, source: &str) -> Mesh {
        let file = source.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_") + ".glb";
        self.shadeloom(&format!("mesh {source}"), Some(&file));
        let label = GltfAssetLabel::Primitive { mesh: 0, primitive: 0 };
        let handle: Handle<Mesh> = self.app.world().load_asset(label.from_asset(file));
        self.update_until(|app| app.world().resource::<Assets<Mesh>>().get(&handle).cloned())
    }
}

fn stop_the_clock(clock: Res<Clock>, mut time: ResMut<Time>) {
    let step = FRAME_SECONDS.min(clock.0);
    *time = default();
    time.advance_by(Duration::from_secs_f32(clock.0 - step));
    time.advance_by(Duration::from_secs_f32(step));
}

pub fn in_project(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../..", path].iter().collect()
}
