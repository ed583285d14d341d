//! Switch
//! The case that has the number Index, or Otherwise if there is none, as for 0. Costly cases run only
//! where they are chosen. With a constant index, the other inputs leave no code.
//! @search index switch, multiplex, enum, dropdown, keyword, pick
//! @unity Switch -- Cases here match 1, 2, 3 and so on; for other tests, chain Compare and Branch.
//! @unity Dropdown -- Type the entry's number into Index.
//! @unity Keyword -- For an enum keyword. Type the entry's number into Index.
//! @count 1..8 default=2
//! @in index default=1 whole -- It is rounded down.
//! @example index=0 otherwise=9 case_1=10 case_2=20 -> 9
//! @example index=-1 otherwise=9 case_1=10 case_2=20 -> 9
//! @example index=1 case_1=1,2 case_2=3,4 -> 1,2
//! @example index=2.9 otherwise=9 case_1=10 case_2=20 -> 20
//! @example index=3 otherwise=9 case_1=10 case_2=20 -> 9
//! @example index=@time otherwise=9 case_1=10 case_2=20 -> 20
//! @example index=3 count=3 case_3=7 -> 7
//! @example index=4 count=4 case_4=7 -> 7
//! @example index=5 count=5 case_5=7 -> 7
//! @example index=6 count=6 case_6=7 -> 7
//! @example index=7 count=7 case_7=7 -> 7
//! @example index=8 count=8 case_8=7 -> 7

//! @when index < 1
fn switch(
    index: f32, otherwise: T,
    case_#: T,
) -> T {
    return otherwise;
}

//! @when index >= #$.999999999
fn switch(
    index: f32, otherwise: T,
    case_#: T,
) -> T {
    return otherwise;
}

//! @when index >= 1 and index < 2
fn switch(
    index: f32, otherwise: T,
    case_#: T,
) -> T {
    return case_1;
}

//! @when index >= 2 and index < 3
fn switch(
    index: f32, otherwise: T,
    case_#: T,
) -> T {
    return case_2;
}

//! @when index >= 3 and index < 4
fn switch(
    index: f32, otherwise: T,
    case_#: T,
) -> T {
    return case_3;
}

//! @when index >= 4 and index < 5
fn switch(
    index: f32, otherwise: T,
    case_#: T,
) -> T {
    return case_4;
}

//! @when index >= 5 and index < 6
fn switch(
    index: f32, otherwise: T,
    case_#: T,
) -> T {
    return case_5;
}

//! @when index >= 6 and index < 7
fn switch(
    index: f32, otherwise: T,
    case_#: T,
) -> T {
    return case_6;
}

//! @when index >= 7 and index < 8
fn switch(
    index: f32, otherwise: T,
    case_#: T,
) -> T {
    return case_7;
}

//! @when index >= 8 and index < 9
fn switch(
    index: f32, otherwise: T,
    case_#: T,
) -> T {
    return case_8;
}

//! @inline
fn switch(
    index: f32, otherwise: T,
    case_#: T,
) -> T {
    let whole: f32 = floor(index);
    let chosen: T = otherwise;
    let is_case: bool = whole == #.0; let chosen: T = select(chosen, case_#, is_case);
    return chosen;
}
