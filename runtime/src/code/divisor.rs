//! Division by a constant.

/// A divisor above 1, prepared so that dividing is a multiplication and a shift.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))]
pub(crate) struct Divisor {
    pub shift: u16,
    pub factor: u32,
    pub value: i32,
}

impl Divisor {
    pub fn new(value: i32) -> Option<Divisor> {
        // Granlund and Montgomery: with this factor the product is exact for every magnitude up to 2^31.
        let shift = 31 + (value.checked_sub(1)?.checked_ilog2()? + 1);
        let factor = (1u64 << shift) / value as u64 + 1;
        Some(Divisor { shift: shift as u16, factor: u32::try_from(factor).ok()?, value })
    }

    #[inline(always)]
    pub fn divide(self, dividend: i32) -> i32 {
        let floor = (i64::from(dividend) * i64::from(self.factor)) >> self.shift;
        floor as i32 - (dividend >> 31)
    }
}

#[cfg(test)]
mod tests {
    use super::Divisor;
    use proptest::prelude::*;

    fn edge_or_any() -> impl Strategy<Value = i32> {
        prop_oneof![any::<i32>(), -9..9, (0..32u32, -2..3).prop_map(|(bit, near)| (1i32 << bit).wrapping_add(near))]
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(20_000))]

        #[test]
        fn prepared_divisors_agree_with_division(dividend in edge_or_any(), value in edge_or_any()) {
            let quotient = Divisor::new(value).map(|divisor| divisor.divide(dividend));
            prop_assert_eq!(quotient, (value > 1).then(|| dividend / value));
        }
    }
}
