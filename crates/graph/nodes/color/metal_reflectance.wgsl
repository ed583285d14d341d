//! Metal Reflectance
//! The measured colour of a clean metal, for the base colour of a metallic surface.
//! @search f0, gold, silver, copper, iron, aluminum, chrome, pbr
//! @unity Metal Reflectance
//! @setting metal iron | silver | aluminium | gold | copper | chromium | nickel | titanium | cobalt | platinum
//! @example metal=iron -> 0.56,0.57,0.58
//! @example metal=silver -> 0.972,0.96,0.915
//! @example metal=aluminium -> 0.913,0.921,0.925
//! @example metal=gold -> 1.0,0.766,0.336
//! @example metal=copper -> 0.955,0.637,0.538
//! @example metal=chromium -> 0.55,0.556,0.554
//! @example metal=nickel -> 0.66,0.609,0.526
//! @example metal=titanium -> 0.542,0.497,0.449
//! @example metal=cobalt -> 0.662,0.655,0.634
//! @example metal=platinum -> 0.672,0.637,0.585

//! @when metal == iron
fn metal_reflectance() -> vec3f {
    return vec3f(0.56, 0.57, 0.58);
}

//! @when metal == silver
fn metal_reflectance() -> vec3f {
    return vec3f(0.972, 0.96, 0.915);
}

//! @when metal == aluminium
fn metal_reflectance() -> vec3f {
    return vec3f(0.913, 0.921, 0.925);
}

//! @when metal == gold
fn metal_reflectance() -> vec3f {
    return vec3f(1.0, 0.766, 0.336);
}

//! @when metal == copper
fn metal_reflectance() -> vec3f {
    return vec3f(0.955, 0.637, 0.538);
}

//! @when metal == chromium
fn metal_reflectance() -> vec3f {
    return vec3f(0.55, 0.556, 0.554);
}

//! @when metal == nickel
fn metal_reflectance() -> vec3f {
    return vec3f(0.66, 0.609, 0.526);
}

//! @when metal == titanium
fn metal_reflectance() -> vec3f {
    return vec3f(0.542, 0.497, 0.449);
}

//! @when metal == cobalt
fn metal_reflectance() -> vec3f {
    return vec3f(0.662, 0.655, 0.634);
}

//! @when metal == platinum
fn metal_reflectance() -> vec3f {
    return vec3f(0.672, 0.637, 0.585);
}
