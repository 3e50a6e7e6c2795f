//! Small powers by multiplication. `powi` may call the platform's `pow`, as it does on Windows.

use std::ops::Mul;

/// The same to the last bit on every platform.
pub trait Powers: Mul<Output = Self> + Copy {
    /// To the power of 2.
    #[inline]
    fn squared(self) -> Self {
        self * self
    }

    /// To the power of 3.
    #[inline]
    fn cubed(self) -> Self {
        self * self.squared()
    }
}

impl Powers for f32 {}
impl Powers for f64 {}
