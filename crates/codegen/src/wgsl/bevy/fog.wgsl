#ifdef DISTANCE_FOG
    // What the fog makes of black and of white tells its colour and how much it hides.
    let fog = bevy_pbr::mesh_view_bindings::fog;
    let camera = host_view().world_position;
    let black = bevy_pbr::pbr_functions::apply_fog(fog, vec4f(0.0), position, camera, host_surface.frag_coord.xy).rgb;
    let white = bevy_pbr::pbr_functions::apply_fog(fog, vec4f(1.0), position, camera, host_surface.frag_coord.xy).rgb;
    let amount = saturate(1.0 - dot(white - black, vec3f(1.0 / 3.0)));
    return vec4f(select(fog.base_color.rgb, black / amount, amount > 1e-3), amount);
#else
    return vec4f(0.0);
#endif
