//! Boolean
//! True or false.
//! @search constant, bool, toggle
//! @role constant
//! @example value=true -> true

fn boolean(value: bool) -> bool {
    return value;
}
