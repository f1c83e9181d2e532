//! Between a flag for each cell and a bit for each cell.

/// Whether each of 0 to 15 passes `test`, as a bit each.
///
/// Left to itself the compiler tests the cells one by one, which halves the speed of 2048. Asking
/// for the instruction that gathers the bits makes it test all sixteen at once.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[cfg_attr(not(debug_assertions), inline(always))]
#[allow(unsafe_code)]
pub fn sixteen_bits(test: impl Fn(usize) -> bool) -> u16 {
    use core::arch::x86_64::{_mm_movemask_epi8, _mm_setr_epi8};
    macro_rules! gather {
        ($($index:literal)*) => {{
            let flags = [$(-i8::from(test($index))),*];
            // SAFETY: both take and return plain values and need only SSE2, which `cfg` ensures.
            unsafe { _mm_movemask_epi8(_mm_setr_epi8($(flags[$index]),*)) as u16 }
        }};
    }
    gather!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
}

/// Whether each of 0 to 15 passes `test`, as a bit each.
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn sixteen_bits(test: impl Fn(usize) -> bool) -> u16 {
    (0..16).fold(0, |bits, index| bits | u16::from(test(index)) << index)
}

/// The bits of a byte as eight bytes of 0 or 1.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn unpack_flags(byte: u8) -> &'static [u8; 8] {
    static FLAGS: [[u8; 8]; 256] = {
        let (mut flags, mut next) = ([[0; 8]; 256], 0);
        while next < 8 * 256 {
            flags[next / 8][next % 8] = ((next / 8) >> (next % 8) & 1) as u8;
            next += 1;
        }
        flags
    };
    &FLAGS[usize::from(byte)]
}
