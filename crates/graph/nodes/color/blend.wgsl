//! Blend
//! Lays one colour over another with a paint program's blend mode, channel by channel.
//! @search blend mode, mix rgb, overlay, screen, soft light, dodge, burn, darken, lighten, layer
//! @unity Blend -- Overwrite is normal; turn limit off. Unity's Burn, Vivid Light and Linear Light Add Sub (add_subtract) swap base and layer, and its Pin Light swaps them except in choosing between darkening and lightening
//! @setting mode overlay | normal | darken | multiply | burn | linear_burn | lighten | screen | dodge | linear_dodge | soft_light | hard_light | vivid_light | linear_light | add_subtract | pin_light | hard_mix | difference | exclusion | negation | subtract | divide
//! @in base default=0.8,0.3,0.1 color
//! @in layer default=0.5,0.5,0.5 color
//! @in opacity default=1 range=0..1
//! @in limit default=true -- Keeps burn, dodge and vivid light within 0..1.
//! @example mode=overlay base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.35,0.7,0.06,0.928
//! @example mode=normal base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.7,0.25,0.1,0.9
//! @example mode=darken base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.25,0.25,0.1,0.64
//! @example mode=multiply base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.175,0.2,0.03,0.576
//! @example mode=burn base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0,0.2,0,0.6
//! @example mode=linear_burn base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> -0.05,0.05,-0.6,0.54
//! @example mode=lighten base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.7,0.8,0.3,0.9
//! @example mode=screen base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.775,0.85,0.37,0.964
//! @example mode=dodge base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.8333333,1,0.3333333,1
//! @example mode=linear_dodge base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.95,1.05,0.4,1.54
//! @example mode=soft_light base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.35,0.72,0.132,0.768
//! @example mode=hard_light base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.55,0.4,0.06,0.928
//! @example mode=vivid_light base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.4166667,0.6,0,1
//! @example mode=linear_light base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.65,0.3,0,1
//! @example mode=add_subtract base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.65,0.3,-0.5,1.44
//! @example mode=pin_light base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.4,0.5,0.2,0.8
//! @example mode=hard_mix base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0,1,0,1
//! @example mode=difference base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.45,0.55,0.2,0.26
//! @example mode=exclusion base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.6,0.65,0.34,0.388
//! @example mode=negation base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.95,0.95,0.4,0.46
//! @example mode=subtract base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> -0.45,0.55,0.2,-0.26
//! @example mode=divide base=0.25,0.8,0.3,0.64 layer=0.7,0.25,0.1,0.9 -> 0.3571429,3.2,3,0.7111111
//! @example base=0.2,0.7 layer=0.6,0.1 opacity=0.25 -> 0.21,0.64
//! @example mode=burn base=0.5,1 layer=0,0 -> 0,1
//! @example mode=burn base=0.2 layer=0.4 limit=false -> -1
//! @example mode=dodge base=0.5,0 layer=1,1 -> 1,0
//! @example mode=dodge base=0.8 layer=0.6 limit=false -> 2
//! @example mode=soft_light base=-1 layer=1 -> 0
//! @example mode=divide base=1 layer=0 -> 0

fn blend_screen(a: T, b: T) -> T {
    return a + b - a * b;
}

// Multiplies where A is dark, and screens where it is light.
fn blend_overlay(a: T, b: T) -> T {
    return select(2.0 * a * b, blend_screen(2.0 * a - 1.0, b), a > T(0.5));
}

fn blend_dodge(base: T, layer: T, limit: bool) -> T {
    let lightened = base / max(1.0 - layer, T(1e-6));
    return select(lightened, saturate(lightened), limit);
}

fn blend_burn(base: T, layer: T, limit: bool) -> T {
    return 1.0 - blend_dodge(1.0 - base, 1.0 - layer, limit);
}

fn blend_vivid_light(base: T, layer: T, limit: bool) -> T {
    let dodged = blend_dodge(base, 2.0 * layer - 1.0, limit);
    return select(blend_burn(base, 2.0 * layer, limit), dodged, layer >= T(0.5));
}

fn blend_soft_light(base: T, layer: T) -> T {
    let reach = select(base - base * base, sqrt(max(base, T(0.0))) - base, layer >= T(0.5));
    return base + (2.0 * layer - 1.0) * reach;
}

fn blend_linear_light(base: T, layer: T) -> T {
    let sum = base + 2.0 * layer - 1.0;
    return select(max(sum, T(0.0)), min(sum, T(1.0)), layer >= T(0.5));
}

fn blend_pin_light(base: T, layer: T) -> T {
    return select(min(base, 2.0 * layer), max(base, 2.0 * layer - 1.0), layer >= T(0.5));
}

//! @when mode == overlay
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, blend_overlay(base, layer), opacity);
}

//! @when mode == normal
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, layer, opacity);
}

//! @when mode == darken
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, min(base, layer), opacity);
}

//! @when mode == multiply
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, base * layer, opacity);
}

//! @when mode == burn
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, blend_burn(base, layer, limit), opacity);
}

//! @when mode == linear_burn
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, base + layer - 1.0, opacity);
}

//! @when mode == lighten
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, max(base, layer), opacity);
}

//! @when mode == screen
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, blend_screen(base, layer), opacity);
}

//! @when mode == dodge
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, blend_dodge(base, layer, limit), opacity);
}

//! @when mode == linear_dodge
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, base + layer, opacity);
}

//! @when mode == soft_light
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, blend_soft_light(base, layer), opacity);
}

//! @when mode == hard_light
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, blend_overlay(layer, base), opacity);
}

//! @when mode == vivid_light
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, blend_vivid_light(base, layer, limit), opacity);
}

//! @when mode == linear_light
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, blend_linear_light(base, layer), opacity);
}

//! @when mode == add_subtract
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, base + 2.0 * layer - 1.0, opacity);
}

//! @when mode == pin_light
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, blend_pin_light(base, layer), opacity);
}

//! @when mode == hard_mix
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, step(1.0 - base, layer), opacity);
}

//! @when mode == difference
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, abs(base - layer), opacity);
}

//! @when mode == exclusion
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, base + layer - 2.0 * base * layer, opacity);
}

//! @when mode == negation
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, 1.0 - abs(1.0 - base - layer), opacity);
}

//! @when mode == subtract
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, base - layer, opacity);
}

//! @when mode == divide
fn blend(base: T, layer: T, opacity: f32, limit: bool) -> T {
    return mix(base, ratio_or_zero(base, layer), opacity);
}
