//! Code
//! A WGSL function of your own. Its parameters are the inputs, and its result the output.
//! @search custom function, wgsl, expression, script, hlsl
//! @unity Custom Function -- in WGSL
//! @role code
//! @setting code

fn code() {}
