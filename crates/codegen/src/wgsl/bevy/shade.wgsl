    var pbr = bevy_pbr::pbr_types::pbr_input_new();
    pbr.material.base_color = vec4f(saturate(base_color), 1.0);
    pbr.material.metallic = saturate(metallic);
    pbr.material.perceptual_roughness = saturate(roughness);
    // An alpha of 0 keeps the camera's exposure from dimming it.
    pbr.material.emissive = vec4f(emission, 0.0);
    pbr.material.flags |= bevy_pbr::pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    pbr.diffuse_occlusion = vec3f(saturate(occlusion));
    pbr.specular_occlusion = saturate(occlusion);
#ifdef SCREEN_SPACE_AMBIENT_OCCLUSION
    let open = textureLoad(bevy_pbr::mesh_view_bindings::screen_space_ambient_occlusion_texture, vec2i(host_surface.frag_coord.xy), 0).r;
    pbr.diffuse_occlusion = min(pbr.diffuse_occlusion, bevy_pbr::ssao_utils::ssao_multibounce(open, saturate(base_color)));
    pbr.specular_occlusion = min(pbr.specular_occlusion, open);
#endif
    pbr.frag_coord = host_surface.frag_coord;
    pbr.world_position = vec4f(position, 1.0);
    // Shadows are looked up a little way along this normal, so facets would show in them.
    pbr.world_normal = select(host_surface.normal, normal, host_displaces);
    pbr.N = normal;
    pbr.V = view;
    pbr.is_orthographic = host_view().clip_from_view[3].w == 1.0;
    pbr.flags = host_surface.flags;
