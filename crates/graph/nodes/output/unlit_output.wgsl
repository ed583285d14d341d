//! Unlit Output
//! The result: where each vertex goes, and the colour of each pixel, with no lighting.
//! @search master, material, fragment
//! @unity Block -- for an unlit target
//! @role output
//! @in position default=mesh.position stage=vertex -- In object space.
//! @in color default=1,1,1 color stage=pixel
//! @in alpha default=1 range=0..1 stage=pixel -- It has no effect on an opaque material, except to clip.
//! @in alpha_clip range=0..1 stage=pixel -- Pixels with a lower alpha are dropped.

fn unlit_output(position: vec3f, color: vec3f, alpha: f32, alpha_clip: f32) -> vec3f {
    return color;
}
