//! Boolean
//! True or false.
//! @search constant, bool, toggle
//! @unity Boolean
//! @role constant
//! @example value=true -> true

fn boolean(value: bool) -> bool {
    return value;
}
