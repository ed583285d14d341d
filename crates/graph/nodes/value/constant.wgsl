//! Constant
//! A well-known number. Tau is a whole turn, phi is the golden ratio, and the golden angle spaces seeds
//! in a sunflower.
//! @search math constant, pi and tau, golden ratio, euler's number
//! @unity Constant
//! @setting name pi | tau | half_pi | e | phi | sqrt2 | golden_angle
//! @example name=pi -> 3.141593
//! @example name=tau -> 6.283185
//! @example name=half_pi -> 1.570796
//! @example name=e -> 2.718282
//! @example name=phi -> 1.618034
//! @example name=sqrt2 -> 1.414214
//! @example name=golden_angle -> 2.399963

//! @when name == tau
fn constant() -> f32 {
    return 6.2831853;
}

//! @when name == half_pi
fn constant() -> f32 {
    return 1.5707963;
}

//! @when name == e
fn constant() -> f32 {
    return 2.7182818;
}

//! @when name == phi
fn constant() -> f32 {
    return 1.618034;
}

//! @when name == sqrt2
fn constant() -> f32 {
    return 1.4142136;
}

//! @when name == golden_angle
fn constant() -> f32 {
    return 2.3999632;
}

fn constant() -> f32 {
    return 3.1415927;
}
