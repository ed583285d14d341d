// Shows the prepass: depth, then normals, then motion.

#import bevy_pbr::{forward_io::VertexOutput, prepass_utils}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> shown: vec4f;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let depth = vec3f(prepass_utils::prepass_depth(in.position, 0u) * 20.0);
    let normal = prepass_utils::prepass_normal(in.position, 0u) * 0.5 + 0.5;
    let motion = vec3f(prepass_utils::prepass_motion_vector(in.position, 0u) * 5.0 + 0.5, 0.0);
    return vec4f(mat3x3f(depth, normal, motion) * shown.xyz, 1.0);
}
