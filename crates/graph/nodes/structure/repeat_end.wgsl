//! Repeat End
//! Ends a loop. It hands the carried values to the next pass, and gives those of the last.
//! @search break, early exit
//! @role repeat_end
//! @in stop default=false -- Makes this pass the last.
//! @out passes -- How many passes were made.
//! @out stopped -- Whether Stop ended the loop.

struct Ended {
    passes: f32,
    stopped: bool,
}

fn repeat_end(loop: Loop, stop: bool) -> Ended {}
