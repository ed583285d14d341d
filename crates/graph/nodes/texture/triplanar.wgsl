//! Triplanar
//! Projects a texture along X, Y and Z and blends the three, so that it needs no UVs.
//! @search box mapping, world aligned texture, projection, terrain, rock, triplanarprojection
//! @unity Triplanar -- turn unmirror off; Tile is scale and Blend is sharpness; type Normal is triplanar_normal
//! @in position default=surface.position -- Link an object-space position and normal to make it move with the object.
//! @in normal default=surface.normal
//! @in scale default=1 range=0..10 -- Repeats in each unit of distance.
//! @in sharpness default=4 range=1..32 -- Higher narrows the blend between sides.
//! @in unmirror default=true -- Flips the far sides, so that the image reads the right way round on all six.
//! @example -> 0.66,0.9,0.7,0.496
//! @example position=0.1,0.3,0.45 normal=-0.48,-0.6,-0.64 scale=2 sharpness=2 -> 0.473632,0.56592,0.3,0.8641792
//! @example position=0.1,0.3,0.45 normal=-0.48,-0.6,-0.64 scale=2 sharpness=2 unmirror=false -> 0.526368,0.14608,0.444,0.9534208
//! @example position=0.1,0.3,0.45 normal=0,0,0 -> 0.4866667,0.4,0.7333333,0.752

fn triplanar(
    texture: texture_2d<f32>, position: vec3f, normal: vec3f, scale: f32, sharpness: f32, unmirror: bool,
) -> vec4f {
    let uvs = box_uvs(position * scale, box_flips(normal, unmirror));
    let weights = box_weights(normal, sharpness);
    return textureSample(texture, texture_sampler, uvs[0]) * weights.x
        + textureSample(texture, texture_sampler, uvs[1]) * weights.y
        + textureSample(texture, texture_sampler, uvs[2]) * weights.z;
}
