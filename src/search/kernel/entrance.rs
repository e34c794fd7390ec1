//! The way into code that is compiled for a kernel's instruction set.

#![allow(unsafe_code)]

/// For each instruction set, a function that is compiled for it and calls `body`.
///
/// Every use of [`enter`] has its own, so that a profile names it after the function that holds it.
pub(crate) trait Entrance {
    /// Needs nothing that the whole build does not.
    fn plain<R>(body: impl FnOnce() -> R) -> R;

    /// # Safety
    /// The CPU must have all that `Avx2::detect` looks for.
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx2<R>(body: impl FnOnce() -> R) -> R;

    /// # Safety
    /// The CPU must have all that `Avx512::detect` looks for.
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx512<R>(body: impl FnOnce() -> R) -> R;

    /// # Safety
    /// The CPU must have all that `Neon::detect` looks for.
    #[cfg(target_arch = "aarch64")]
    unsafe fn neon<R>(body: impl FnOnce() -> R) -> R;
}

/// Calls a closure in a function that is compiled for the instruction set of `$kernel`.
///
/// A kernel's methods inline only into such a function. So whatever is not inlined itself, such as
/// a recursive function or a thread's entry, wraps its body in this.
macro_rules! enter {
    ($kernel:expr, $($capture:ident)? || $body:expr) => {{
        struct Here;
        #[allow(unsafe_code)]
        impl $crate::search::kernel::Entrance for Here {
            #[inline(never)]
            fn plain<R>(body: impl FnOnce() -> R) -> R {
                body()
            }

            #[cfg(target_arch = "x86_64")]
            #[inline(never)]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            unsafe fn avx2<R>(body: impl FnOnce() -> R) -> R {
                body()
            }

            #[cfg(target_arch = "x86_64")]
            #[inline(never)]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            #[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512cd,avx512dq,avx512vnni,avx512vpopcntdq")]
            unsafe fn avx512<R>(body: impl FnOnce() -> R) -> R {
                body()
            }

            #[cfg(target_arch = "aarch64")]
            #[inline(never)]
            #[target_feature(enable = "dotprod")]
            unsafe fn neon<R>(body: impl FnOnce() -> R) -> R {
                body()
            }
        }
        $kernel.enter_by::<Here, _>(#[inline(always)] $($capture)? || $body)
    }};
}
pub(crate) use enter;
