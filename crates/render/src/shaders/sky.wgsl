// The environment, behind everything. It follows the host's bindings and functions.

// Enough to hide the texels, and to keep the eye on the mesh.
const BLUR = 0.09;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) toward: vec3f,
}

@vertex
fn vs_main(@location(0) position: vec3f) -> Varyings {
    let corner = position.xy * 2.0;
    let lens = host_view.clip_from_view;
    // Parallel rays would all see one colour, so an orthographic camera borrows a usual lens.
    let zoom = select(1.0, 2.4 / lens[1].y, lens[3].w == 1.0);
    let toward = vec4f(corner / vec2f(lens[0].x, lens[1].y), -zoom, 0.0);
    return Varyings(vec4f(corner, 0.0, 1.0), (host_view.world_from_view * toward).xyz);
}

@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    return vec4f(host_tone_map(host_reflection(in.toward, BLUR)), 1.0);
}
