//! Instance Index
//! Which copy of the object this is, from 0, when many are drawn at once. In Bevy it is the
//! entity's MeshTag, so each entity can have its own value.
//! @search instance id, crowd, mesh tag, per entity, per object
//! @unity Instance ID
//! @out out bounds=0..inf
//! @example -> 0

fn instance_index() -> f32 {
    return host.instance_index;
}
