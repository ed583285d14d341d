//! Is Front Face
//! Whether the front of the triangle is the side in view. To see backs, turn the material's culling
//! off.
//! @search backfacing, two sided sign, face sign, vface
//! @unity Is Front Face
//! @example -> true

fn front_face() -> bool {
    return host.front_facing;
}
