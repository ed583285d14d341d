// The sines and cosines of the camera's two angles are ratios of its position, so no angle is needed.

struct Parameters { color: vec4f, intensity: f32 }
@group(1) @binding(0) var<uniform> params: Parameters;
@group(1) @binding(1) var image: texture_2d<f32>;
@group(1) @binding(2) var image_sampler: sampler;

struct Varyings { @builtin(position) clip: vec4f, @location(0) uv: vec2f }

@vertex
fn vs_main(
    @location(0) position: vec3f,
    @location(3) uv: vec2f,
    @location(4) fold: vec2f,
    @builtin(instance_index) instance: u32,
) -> Varyings {
    let eye = objects[instance].object_from_world * vec4f(scene.camera_position, 1.0);
    // A nudge gives a camera on the axis a heading.
    let level = vec2f(eye.x, eye.z + 1e-15);
    let squared = dot(level, level);
    let shrink = inverseSqrt(squared);
    let heading = level * shrink;
    let cap = vec2f(squared * shrink, eye.y) * (fold.x * inverseSqrt(squared + eye.y * eye.y));
    let across = vec2f(heading.y, -heading.x) * position.x - heading * cap.y;
    let folded = vec4f(across.x, position.y + cap.x, across.y, 1.0);
    return Varyings(scene.clip_from_world * (objects[instance].world_from_object * folded), uv);
}

@fragment
fn fs_main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSample(image, image_sampler, uv) * vec4f(params.color.rgb * params.intensity, 1.0);
}
