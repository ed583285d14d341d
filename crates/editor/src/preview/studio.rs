//! The GPU, and the threads that build for it.

use super::build::{Builder, Job, Outcome, Purpose};
use crate::thread::{self, Joined, lock};
use eframe::egui::{Context, TextureId, mutex::RwLock};
use eframe::egui_wgpu::{self, RenderState};
use shadeloom_graph::store::Bundle;
use shadeloom_render::{Format, Renderer, Target, wgpu};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Instant;

/// How many shaders have gone to the driver, which is the step that anyone would wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Compiles {
    /// For previews.
    pub pictures: usize,
    /// For thumbnails and the probe.
    pub inspectors: usize,
}

/// What the editor holds on to in case it is wanted again. Each has a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kept {
    /// Compiled shaders, those in use included.
    pub pipelines: usize,
    /// The size of the meshes and textures that no graph is using.
    pub spare_asset_bytes: usize,
    /// The size of the open graphs' earlier and later states.
    pub undo_bytes: usize,
}

struct Order {
    job: Job,
    serial: u64,
    newest: Arc<AtomicU64>,
    reply: mpsc::Sender<(u64, Outcome)>,
}

/// What all previews share.
pub(crate) struct Studio {
    pub(super) renderer: Renderer,
    pub(crate) is_software: bool,
    /// While there is a reason, no shader is ordered.
    pub(crate) paused_because: Option<String>,
    painter: Arc<RwLock<egui_wgpu::Renderer>>,
    builder: Arc<Builder>,
    /// Separate threads, so that thumbnails never hold up a picture.
    pictures: mpsc::Sender<Order>,
    inspectors: mpsc::Sender<Order>,
    /// After their queues, whose closing ends them.
    _workers: [Joined; 3],
}

impl Studio {
    pub(crate) fn new(context: &Context, gpu: &RenderState, bundle: Bundle) -> Self {
        let renderer = Renderer::new(gpu.device.clone(), gpu.queue.clone());
        let builder = Arc::new(Builder::new(renderer.clone(), bundle));
        let [(pictures, for_pictures), (inspectors, for_inspectors)] = [(); 2].map(|()| {
            let (orders, inbox) = mpsc::channel::<Order>();
            (orders, Arc::new(Mutex::new(inbox)))
        });
        let start_worker = |inbox: &Arc<Mutex<mpsc::Receiver<Order>>>, begin: fn()| {
            let (inbox, builder, context) = (inbox.clone(), builder.clone(), context.clone());
            Joined::spawn(move || {
                begin();
                for order in std::iter::from_fn(|| lock(&inbox).recv().ok())
                    .filter(|order| order.serial == order.newest.load(Ordering::Relaxed))
                {
                    let outcome = thread::catching(|| builder.build(&order.job));
                    let _ =
                        order.reply.send((order.serial, outcome.unwrap_or_else(Outcome::of_panic)));
                    context.request_repaint();
                }
            })
        };
        // A driver cannot be interrupted, so a second thread takes the order that overtakes a compile.
        let workers = [
            start_worker(&for_pictures, || ()),
            start_worker(&for_pictures, || ()),
            start_worker(&for_inspectors, thread::give_way),
        ];
        Self {
            is_software: renderer.is_software(),
            paused_because: None,
            renderer,
            painter: gpu.renderer.clone(),
            builder,
            pictures,
            inspectors,
            _workers: workers,
        }
    }

    pub(crate) fn compiles(&self) -> Compiles {
        Compiles {
            pictures: self.builder.pipelines.pictures.compiles.load(Ordering::Relaxed),
            inspectors: self.builder.pipelines.inspectors.compiles.load(Ordering::Relaxed),
        }
    }

    /// Frees what has gone out of use, as far as that is past the limits.
    pub(crate) fn trim(&self) {
        self.builder.assets.trim();
    }

    pub(crate) fn kept(&self, undo_bytes: usize) -> Kept {
        let Builder { assets, pipelines } = &*self.builder;
        Kept {
            pipelines: pipelines.cache.len(),
            spare_asset_bytes: assets.spare_bytes(),
            undo_bytes,
        }
    }
}

/// One client's orders. An order that a newer one overtakes in the queue is never built.
pub(super) struct Lane {
    newest: Arc<AtomicU64>,
    /// The serial of the last outcome that was taken.
    received: u64,
    waiting_since: Option<Instant>,
    reply: mpsc::Sender<(u64, Outcome)>,
    outcomes: mpsc::Receiver<(u64, Outcome)>,
}

impl Default for Lane {
    fn default() -> Self {
        let (reply, outcomes) = mpsc::channel();
        Self { newest: Arc::default(), received: 0, waiting_since: None, reply, outcomes }
    }
}

impl Drop for Lane {
    /// Withdraws any order that has not been started.
    fn drop(&mut self) {
        self.newest.fetch_add(1, Ordering::Relaxed);
    }
}

impl Lane {
    pub(super) fn order(&mut self, studio: &Studio, job: Job) {
        self.waiting_since = Some(Instant::now());
        let queue =
            if job.purpose == Purpose::Inspector { &studio.inspectors } else { &studio.pictures };
        let serial = self.newest.fetch_add(1, Ordering::Relaxed) + 1;
        let _ = queue.send(Order {
            job,
            serial,
            newest: self.newest.clone(),
            reply: self.reply.clone(),
        });
    }

    /// The next outcome that has arrived, unless a later order's came first.
    pub(super) fn receive(&mut self) -> Option<Outcome> {
        let (serial, outcome) =
            self.outcomes.try_iter().find(|(serial, _)| *serial > self.received)?;
        self.received = serial;
        self.waiting_since.take_if(|_| serial == self.newest.load(Ordering::Relaxed));
        Some(outcome)
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.waiting_since.is_some()
    }

    pub(super) fn waiting_since(&self) -> Option<Instant> {
        self.waiting_since
    }
}

/// A target whose picture egui can paint.
pub(super) struct Screen {
    pub(super) target: Target,
    pub(super) texture: TextureId,
    painter: Arc<RwLock<egui_wgpu::Renderer>>,
}

impl Screen {
    /// The screen in `slot`, made anew if it is missing or has another size.
    pub(super) fn sized<'a>(
        slot: &'a mut Option<Self>,
        studio: &Studio,
        size: [u32; 2],
        format: Format,
    ) -> &'a Self {
        slot.take_if(|screen| screen.target.size() != size);
        slot.get_or_insert_with(|| {
            let (renderer, painter) = (&studio.renderer, studio.painter.clone());
            let target = renderer.target(size, format);
            let picture = target.picture(renderer);
            let texture = painter.write().register_native_texture(
                renderer.device(),
                picture,
                wgpu::FilterMode::Linear,
            );
            Self { target, texture, painter }
        })
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.painter.write().free_texture(&self.texture);
    }
}
