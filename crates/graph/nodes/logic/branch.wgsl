//! Branch
//! One of two values, by a condition. A number counts as true unless it is 0. A costly side runs only
//! where it is taken.
//! @search select, if, switch, choose, ifgreater
//! @unity Branch
//! @unity Keyword -- For a boolean keyword. A constant condition leaves no code for the other side.
//! @in condition default=false
//! @in if_true default=1
//! @example condition=true if_true=1,2 if_false=3,4 -> 1,2
//! @example condition=0 if_true=1 if_false=3,4 -> 3,4
//! @example condition=-0.5 if_true=1 if_false=3 -> 1

//! @when condition == 1
fn branch(condition: bool, if_true: T, if_false: T) -> T {
    return if_true;
}

//! @when condition == 0
fn branch(condition: bool, if_true: T, if_false: T) -> T {
    return if_false;
}

fn branch(condition: bool, if_true: T, if_false: T) -> T {
    return select(if_false, if_true, condition);
}
