#![allow(unsafe_code, static_mut_refs, missing_docs)]
pub(crate) static mut T: [i32; 64] = [i32::MIN; 64];
#[inline(always)]
pub(crate) fn t(i: usize, d: i32) -> i32 {
    let v = unsafe { T[i] };
    if v == i32::MIN { d } else { v }
}
pub(crate) fn init() {
    for i in 0..64 {
        if let Ok(v) = std::env::var(format!("T{i}")) {
            unsafe { T[i] = v.parse().unwrap() }
        }
    }
}
