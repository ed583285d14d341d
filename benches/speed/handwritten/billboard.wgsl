// The first cross product is a swizzle, the second is of unit length already, and the UVs are tiled
// for each vertex.

struct Parameters { color: vec4f, vertical: f32, tiling: vec2f, offset: vec2f }
@group(1) @binding(0) var<uniform> params: Parameters;
@group(1) @binding(1) var image: texture_2d<f32>;
@group(1) @binding(2) var image_sampler: sampler;

struct Varyings { @builtin(position) clip: vec4f, @location(0) uv: vec2f }

@vertex
fn vs_main(@location(0) position: vec3f, @location(3) uv: vec2f, @builtin(instance_index) instance: u32) -> Varyings {
    let eye = objects[instance].object_from_world * vec4f(scene.camera_position, 1.0);
    let toward = vec3f(eye.x, eye.y * params.vertical, eye.z);
    let front = toward * inverseSqrt(max(dot(toward, toward), 1e-30));
    let side = select(vec3f(front.z, 0.0, -front.x), vec3f(-front.y, front.x, 0.0), abs(front.y) > 0.999);
    let right = side * inverseSqrt(max(dot(side, side), 1e-30));
    let facing = mat3x3f(right, cross(front, right), front) * position;
    return Varyings(
        scene.clip_from_world * (objects[instance].world_from_object * vec4f(facing, 1.0)),
        uv * params.tiling + params.offset,
    );
}

@fragment
fn fs_main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSample(image, image_sampler, uv) * vec4f(params.color.rgb, 1.0);
}
