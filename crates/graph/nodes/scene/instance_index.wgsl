//! Instance Index
//! Which copy of the object this is, from 0, when many are drawn at once.
//! @search instance id, crowd
//! @unity Instance ID
//! @out out bounds=0..inf
//! @example -> 0

fn instance_index() -> f32 {
    return host.instance_index;
}
