// The UVs are tiled and scrolled for each vertex, which leaves a pixel one read and one product.

struct Parameters {
    color: vec4f,
    speed: f32,
    magnitude: f32,
    frequency: f32,
    inverse_wavelength: f32,
    tiling: vec2f,
    offset: vec2f,
}
@group(1) @binding(0) var<uniform> params: Parameters;
@group(1) @binding(1) var image: texture_2d<f32>;
@group(1) @binding(2) var image_sampler: sampler;

struct Varyings { @builtin(position) clip: vec4f, @location(0) uv: vec2f }

@vertex
fn vs_main(@location(0) position: vec3f, @location(3) uv: vec2f, @builtin(instance_index) instance: u32) -> Varyings {
    let phase = params.frequency * scene.time + params.inverse_wavelength * (position.x + position.y + position.z);
    let moved = vec4f(position.x + params.magnitude * sin(phase), position.yz, 1.0);
    return Varyings(
        scene.clip_from_world * (objects[instance].world_from_object * moved),
        uv * params.tiling + vec2f(params.offset.x, params.offset.y - params.speed * scene.time),
    );
}

@fragment
fn fs_main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSample(image, image_sampler, uv) * vec4f(params.color.rgb, 1.0);
}
