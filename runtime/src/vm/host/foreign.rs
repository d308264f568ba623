//! Types that pass to and from scripts as another type.

use super::ScriptValue;

/// Lets a type pass as the [`ScriptValue`] `S`. If the type is another crate's, `S` must be one of your own.
///
/// A native can then take or return it, also in an `Option`, a `Vec` or a `&mut`. A field of a derived struct can have
/// it with `#[script(as = S)]`. For a variable, or an argument of a call from Rust, use the two functions.
///
/// ```
/// # #[derive(Default)] struct Seconds(f32);
/// # usc_runtime::script_newtype!(Seconds(f32));
/// use std::time::Duration;
///
/// impl usc_runtime::ScriptAs<Seconds> for Duration {
///     fn to_script(&self) -> Seconds {
///         Seconds(self.as_secs_f32())
///     }
///
///     fn from_script(seconds: Seconds) -> Duration {
///         Duration::try_from_secs_f32(seconds.0).unwrap_or_default()
///     }
/// }
///
/// usc_runtime::Registry::new().function("Clock.Half(Span)", |span: Duration| span / 2);
/// ```
pub trait ScriptAs<S: ScriptValue>: Sized {
    /// What a script gets for this value.
    fn to_script(&self) -> S;

    /// The value for what a script gave, which can be any `S`.
    fn from_script(value: S) -> Self;
}

impl<T: ScriptAs<S>, S: ScriptValue> ScriptAs<Vec<S>> for Vec<T> {
    fn to_script(&self) -> Vec<S> {
        self.iter().map(T::to_script).collect()
    }

    fn from_script(values: Vec<S>) -> Vec<T> {
        values.into_iter().map(T::from_script).collect()
    }
}

/// What `#[derive(ScriptValue)]` makes of a struct with one field that has no name.
#[doc(hidden)]
#[macro_export]
macro_rules! script_newtype {
    ($name:ident($($inner:tt)+)) => {
        impl $crate::ScriptValue for $name {
            const PATTERN: $crate::Pattern = $crate::script_member!(pattern, $($inner)+);

            #[inline]
            fn read(slot: $crate::Slot) -> Self {
                Self($crate::script_member!(read(slot), $($inner)+))
            }

            #[inline]
            fn write(&self, slot: $crate::Slot) -> ::core::result::Result<(), $crate::ScriptError> {
                $crate::script_member!(write(&self.0, slot), $($inner)+)
            }
        }
    };
}

/// The three parts of `ScriptValue` for one field, whose type is `T` or `T as S`.
#[doc(hidden)]
#[macro_export]
macro_rules! script_member {
    (pattern, $ty:ty) => {
        <$ty as $crate::ScriptValue>::PATTERN
    };
    (pattern, $ty:ty as $script:ty) => {
        <$script as $crate::ScriptValue>::PATTERN
    };
    (read($slot:expr), $ty:ty) => {
        <$ty as $crate::ScriptValue>::read($slot)
    };
    (read($slot:expr), $ty:ty as $script:ty) => {
        <$ty as $crate::ScriptAs<$script>>::from_script($crate::ScriptValue::read($slot))
    };
    (write($value:expr, $slot:expr), $ty:ty) => {
        <$ty as $crate::ScriptValue>::write($value, $slot)
    };
    (write($value:expr, $slot:expr), $ty:ty as $script:ty) => {
        $crate::ScriptValue::write(&<$ty as $crate::ScriptAs<$script>>::to_script($value), $slot)
    };
}
