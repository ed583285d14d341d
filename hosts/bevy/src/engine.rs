//! Exports against twins that have Bevy's own material, and get the same shape by other means.

use crate::exports::{ClippedMaterial, LayersMaterial, MovedMaterial, wear};
use crate::studio::{Clock, FRAME_SECONDS, Studio};
use bevy::asset::embedded_asset;
use bevy::camera::visibility::VisibilityRange;
use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass, NormalPrepass};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::morph::{MeshMorphWeights, MorphAttributes};
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::pbr::ScreenSpaceAmbientOcclusion;
use bevy::prelude::*;
use bevy::render::gpu_readback::Readback;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

/// Covers the picture with one of the prepass's textures.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct ShowPrepass {
    #[uniform(0)]
    shown: Vec4,
}

impl Material for ShowPrepass {
    fn fragment_shader() -> ShaderRef {
        "embedded://shadeloom_bevy_proof/prepass.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }
}

/// Where an entity waits, and where it goes in the frame that is kept.
#[derive(Component)]
struct Step([Vec3; 2]);

pub fn add_plugins(app: &mut App) {
    embedded_asset!(app, "prepass.wgsl");
    app.add_plugins(MaterialPlugin::<ShowPrepass>::default()).add_systems(Update, step);
}

fn step(mut all: Query<(&Step, &mut Transform)>, readbacks: Query<(), With<Readback>>) {
    for (Step(places), mut transform) in &mut all {
        transform.translation = places[usize::from(!readbacks.is_empty())];
    }
}

/// What the lit graphs in hosts/bevy/graphs give their outputs.
fn twin() -> StandardMaterial {
    StandardMaterial {
        base_color: Color::linear_rgb(0.8, 0.3, 0.1),
        perceptual_roughness: 0.4,
        metallic: 0.25,
        emissive: LinearRgba::rgb(0.0, 0.02, 0.05),
        ..default()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Version {
    Export,
    Twin,
    /// Bevy's material on the mesh as it is: what an export that did nothing would draw.
    Unchanged,
}

/// Draws each version of a scene, to which it adds a camera.
fn compare(studio: &mut Studio, name: &str, scene: impl Fn(&mut Studio, Version, Entity)) {
    let versions =
        [(Version::Export, ""), (Version::Twin, ".twin"), (Version::Unchanged, ".unchanged")];
    let [export, twin, unchanged] = versions.map(|(version, ending)| {
        let place = Transform::from_xyz(0.0, 1.5, 4.0).looking_at(Vec3::ZERO, Vec3::Y);
        let camera = studio.camera((Camera3d::default(), place), LinearRgba::BLACK).id();
        scene(studio, version, camera);
        studio.draw(&format!("{name}{ending}"))
    });
    studio.expect_alike(name, &export, &twin);
    studio.expect_unlike(&format!("{name}, unchanged"), &unchanged, &twin);
}

fn sun(studio: &mut Studio) {
    let light = DirectionalLight { illuminance: 2500.0, shadow_maps_enabled: true, ..default() };
    studio.spawn((light, Transform::from_xyz(0.5, 2.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y)));
}

fn lamp(studio: &mut Studio) {
    let light = PointLight { intensity: 400_000.0, shadow_maps_enabled: true, ..default() };
    studio.spawn((light, Transform::from_xyz(-1.5, 2.5, 2.5)));
}

/// Matt, so that sunlight makes it one colour, which then counts as the background.
fn floor(studio: &mut Studio) {
    let matt = StandardMaterial { reflectance: 0.0, perceptual_roughness: 1.0, ..default() };
    let mesh = Plane3d::new(Vec3::Y, Vec2::splat(2.5));
    wear(&mut studio.spawn(Transform::from_xyz(0.0, -1.0, 0.0)), mesh, matt);
}

/// A mesh that the graph moves by `offset` from `place`.
fn moved(studio: &mut Studio, version: Version, mesh: Mesh, place: Vec3, offset: Vec3) -> Entity {
    let shift = if version == Version::Twin { offset } else { Vec3::ZERO };
    let mut entity = studio.spawn(Transform::from_translation(place + shift));
    match version {
        Version::Export => {
            let material = MovedMaterial { offset, ..default() };
            wear(&mut entity, MovedMaterial::prepare_mesh(mesh), material);
        }
        _ => wear(&mut entity, mesh, twin()),
    }
    entity.id()
}

/// A square whose left half the graph cuts off.
fn clipped(studio: &mut Studio, version: Version) {
    let mut entity = studio.spawn(());
    let whole = Rectangle::from_length(1.6);
    match version {
        Version::Export => wear(&mut entity, whole, ClippedMaterial::default()),
        Version::Unchanged => wear(&mut entity, whole, twin()),
        Version::Twin => {
            let half = Mesh::from(Rectangle::new(0.8, 1.6)).translated_by(Vec3::X * 0.4);
            wear(&mut entity, half, twin());
        }
    }
}

/// Lamps, an environment, fog, fading by distance, and Bevy's usual tone mapping and multisampling.
pub fn lighting(studio: &mut Studio) {
    compare(studio, "lighting", |studio, version, camera| {
        let ball = moved(studio, version, Sphere::new(1.0).into(), Vec3::ZERO, Vec3::X * 0.5);
        sun(studio);
        lamp(studio);
        let world = studio.app.world_mut();
        let images = &mut world.resource_mut::<Assets<Image>>();
        let (sky, ground) = (LinearRgba::BLUE, LinearRgba::GREEN);
        let map = EnvironmentMapLight::hemispherical_gradient(images, sky, Color::WHITE, ground);
        let fog = DistanceFog { falloff: FogFalloff::Exponential { density: 0.05 }, ..default() };
        let map = EnvironmentMapLight { intensity: 400.0, ..map };
        world.entity_mut(camera).insert((map, fog, Tonemapping::default(), Msaa::default()));
        let range =
            VisibilityRange { start_margin: 0.0..0.0, end_margin: 0.0..20.0, use_aabb: false };
        world.entity_mut(ball).insert(range);
    });
    compare(studio, "ambient_occlusion", |studio, version, camera| {
        floor(studio);
        moved(studio, version, Cuboid::from_length(1.5).into(), Vec3::ZERO, Vec3::NEG_Y * 0.5);
        let ambient = AmbientLight { brightness: 900.0, ..default() };
        let mut camera = studio.app.world_mut().entity_mut(camera);
        camera.insert((ambient, ScreenSpaceAmbientOcclusion::default()));
    });
}

pub fn shadows(studio: &mut Studio) {
    for (light_name, light) in [("sun", sun as fn(&mut Studio)), ("lamp", lamp)] {
        for is_clipped in [false, true] {
            let name =
                format!("{}_shadow_{light_name}", if is_clipped { "clipped" } else { "moved" });
            compare(studio, &name, |studio, version, camera| {
                light(studio);
                floor(studio);
                // Looking down from behind the square, little but the floor and the shadow is seen.
                let place = Transform::from_xyz(0.0, 2.5, -2.5)
                    .looking_at(Vec3::new(0.0, -1.0, -1.0), Vec3::Y);
                studio.app.world_mut().entity_mut(camera).insert(place);
                if is_clipped {
                    clipped(studio, version);
                } else {
                    let square = Rectangle::from_length(1.2).into();
                    moved(studio, version, square, Vec3::ZERO, Vec3::new(-0.7, 0.3, 0.0));
                }
            });
        }
    }
}

/// A mesh far outside the camera's view and the light's, which the graph brings into both.
pub fn culling(studio: &mut Studio) {
    compare(studio, "culling", |studio, version, _| {
        sun(studio);
        lamp(studio);
        floor(studio);
        let away = Vec3::X * 500.0;
        moved(studio, version, Cuboid::default().into(), away, -away);
    });
}

pub fn animation(studio: &mut Studio) {
    for (name, is_skinned, is_morphed) in
        [("skinning", true, false), ("morphs", false, true), ("skinning_and_morphs", true, true)]
    {
        compare(studio, name, |studio, version, camera| {
            sun(studio);
            floor(studio);
            studio.app.world_mut().entity_mut(camera).insert((DepthPrepass, MotionVectorPrepass));
            let mut mesh = Mesh::from(Cuboid::new(0.6, 1.4, 0.6));
            let corners =
                mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap().to_vec();
            if is_skinned {
                let joints = corners.iter().map(|corner| [u16::from(corner[1] > 0.0), 0, 0, 0]);
                let joints = VertexAttributeValues::Uint16x4(joints.collect());
                mesh.insert_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, joints);
                mesh.insert_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![Vec4::X; corners.len()]);
            }
            if is_morphed {
                let widen = |&[x, y, _]: &[f32; 3]| {
                    MorphAttributes::new(Vec3::X * x * (1.5 + y), Vec3::ZERO, Vec3::ZERO)
                };
                mesh.set_morph_targets(corners.iter().map(widen).collect());
            }

            // Joints ignore the entity's own place, so the twin's joints are moved too.
            let offset = Vec3::new(-0.5, 0.2, 0.0);
            let (pose, shift) = match version {
                Version::Export => (1.0, Vec3::ZERO),
                Version::Twin => (1.0, offset),
                Version::Unchanged => (0.0, offset),
            };
            let placed = if version == Version::Unchanged { Version::Twin } else { version };
            let entity = moved(studio, placed, mesh, Vec3::X * 0.2, offset);
            if is_skinned {
                let joints = [0.0, -0.7 * pose].map(|angle| {
                    let turn = Quat::from_rotation_z(angle);
                    studio.spawn(Transform::from_translation(shift).with_rotation(turn)).id()
                });
                let inverse_bindposes =
                    studio.add(SkinnedMeshInverseBindposes::from(vec![Mat4::IDENTITY; 2]));
                let skin = SkinnedMesh { inverse_bindposes, joints: joints.into() };
                studio.app.world_mut().entity_mut(entity).insert(skin);
            }
            if is_morphed {
                let weights = MeshMorphWeights::Value { weights: vec![0.8 * pose] };
                studio.app.world_mut().entity_mut(entity).insert(weights);
            }
        });
    }
}

pub fn prepass(studio: &mut Studio) {
    let show = |studio: &mut Studio, camera: Entity, shown: Vec4| {
        let mut screen = studio.spawn((Transform::from_xyz(0.0, 0.0, -0.5), ChildOf(camera)));
        wear(&mut screen, Rectangle::default(), ShowPrepass { shown });
        let passes = (DepthPrepass, NormalPrepass, MotionVectorPrepass);
        studio.app.world_mut().entity_mut(camera).insert(passes);
    };
    for (name, shown) in [("depth", Vec4::X), ("normals", Vec4::Y), ("motion", Vec4::Z)] {
        compare(studio, &format!("moved_{name}"), |studio, version, camera| {
            show(studio, camera, shown);
            let (velocity, time) = (Vec3::new(0.6, 0.3, 0.0), 1.0);
            studio.app.insert_resource(Clock(time));
            let step = Step([time - FRAME_SECONDS, time].map(|time| velocity * time));
            let ball = Sphere::new(0.8);
            match version {
                Version::Export => {
                    let material = MovedMaterial { velocity, ..default() };
                    wear(&mut studio.spawn(()), MovedMaterial::prepare_mesh(ball), material);
                }
                Version::Twin => wear(&mut studio.spawn(step), ball, twin()),
                Version::Unchanged => wear(&mut studio.spawn(()), ball, twin()),
            }
        });
    }
    compare(studio, "skinned_motion", |studio, version, camera| {
        show(studio, camera, Vec4::Z);
        let (mut mesh, end) = (Mesh::from(Cuboid::default()), Vec3::new(0.2, 0.1, 0.0));
        let count = mesh.count_vertices();
        mesh.insert_attribute(
            Mesh::ATTRIBUTE_JOINT_INDEX,
            VertexAttributeValues::Uint16x4(vec![[0; 4]; count]),
        );
        mesh.insert_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![Vec4::X; count]);
        let start = if version == Version::Unchanged { end } else { Vec3::ZERO };
        let joints = vec![studio.spawn((Transform::default(), Step([start, end]))).id()];
        let inverse_bindposes = studio.add(vec![Mat4::IDENTITY].into());
        let entity = moved(studio, version, mesh, Vec3::ZERO, Vec3::ZERO);
        studio.app.world_mut().entity_mut(entity).insert(SkinnedMesh { inverse_bindposes, joints });
    });
    compare(studio, "clipped_depth", |studio, version, camera| {
        show(studio, camera, Vec4::X);
        clipped(studio, version);
    });
}

/// The coat is Bevy's own, and the sheen takes the light of a lamp and of a spotlight.
pub fn layers(studio: &mut Studio) {
    compare(studio, "coat", |studio, version, _| {
        let (mut entity, ball) = (studio.spawn(()), Sphere::new(1.0));
        let twin = StandardMaterial {
            base_color: Color::linear_rgb(0.1, 0.02, 0.02),
            perceptual_roughness: 0.8,
            clearcoat: f32::from(version == Version::Twin),
            clearcoat_perceptual_roughness: 0.3,
            ..default()
        };
        match version {
            Version::Export => wear(&mut entity, ball, LayersMaterial { coat: 1.0, ..default() }),
            _ => wear(&mut entity, ball, twin),
        }
        sun(studio);
        lamp(studio);
    });
    // From far away, either lights the ball as a sun does.
    const FAR: f32 = 300.0;
    let [sun, lamp, spot] = ["sun", "lamp", "spot"].map(|kind| {
        let place = Transform::from_xyz(0.0, 0.0, 4.0);
        studio.camera((Camera3d::default(), place), LinearRgba::BLACK);
        let material = LayersMaterial { sheen: LinearRgba::GREEN, ..default() };
        wear(&mut studio.spawn(()), Sphere::new(1.0), material);
        let place = Transform::from_translation(Vec3::new(0.6, 0.0, 0.8) * FAR);
        let mut light = studio.spawn(place.looking_at(Vec3::ZERO, Vec3::Y));
        let (intensity, range) = (2500.0 * 4.0 * std::f32::consts::PI * FAR * FAR, 10.0 * FAR);
        match kind {
            "sun" => light.insert(DirectionalLight { illuminance: 2500.0, ..default() }),
            "lamp" => light.insert(PointLight { intensity, range, ..default() }),
            _ => light.insert(SpotLight { intensity, range, ..default() }),
        };
        studio.draw(&format!("sheen_{kind}"))
    });
    studio.expect_alike("sheen_lamp", &lamp, &sun);
    studio.expect_alike("sheen_spot", &spot, &sun);
}
