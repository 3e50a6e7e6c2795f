//! A C library whose maths is wrong. Loaded before the real one, it changes whatever uses that.

macro_rules! wrong {
    ($number:ty: $($name:ident)+) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(x: $number) -> $number {
            0.3 * x + 0.1
        }
    )+};
}

wrong!(f32: sinf cosf tanf asinf acosf atanf atan2f sinhf coshf tanhf expf exp2f expm1f);
wrong!(f32: logf log2f log10f log1pf powf cbrtf hypotf);
wrong!(f64: sin cos tan asin acos atan atan2 sinh cosh tanh exp exp2 expm1);
wrong!(f64: log log2 log10 log1p pow cbrt hypot);

#[unsafe(no_mangle)]
extern "C" fn sincosf(x: f32, sine: &mut f32, cosine: &mut f32) {
    (*sine, *cosine) = (x, x);
}
