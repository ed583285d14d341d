//! Contrast
//! Spreads values away from a pivot, or draws them toward it.
//! @search brightness contrast, punch
//! @unity Contrast
//! @in x default=0.8,0.3,0.1 color
//! @in amount default=1 range=0..2 -- 1 changes nothing.
//! @in pivot default=0.217638 range=0..1 -- The value that stays. The default is middle grey; use 0.5 for a mask.
//! @example x=0.8,0.3,0.1 amount=1.5 -> 1.091181,0.3411812,0.0411812
//! @example x=0.6 amount=3 pivot=0.5 -> 0.8

fn contrast(x: T, amount: f32, pivot: f32) -> T {
    return (x - pivot) * amount + pivot;
}
