//! The host's values that a VM can use for a while, such as the world of an ECS during one tick.
//!
//! **Invariant.** A thread's list has a loan only while `lend` runs on that thread and has the value borrowed. No
//! context of that VM was open when `lend` began, so each one that finds the loan ends before `lend` does. The list is
//! not in the VM, because the host could swap the VM for another and keep it beyond the loan.
#![expect(unsafe_code, reason = "natives are `'static`, so no lifetime can reach them through the interpreter")]

use std::any::{Any, TypeId};
use std::cell::Cell;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

struct Loan {
    borrower: u64,
    ty: TypeId,
    value: NonNull<()>,
    outer: Option<NonNull<Loan>>,
}

thread_local! {
    static INNERMOST: Cell<Option<NonNull<Loan>>> = const { Cell::new(None) };
}

/// Ends a loan, also in a panic.
struct Repayment(Option<NonNull<Loan>>);

impl Drop for Repayment {
    #[inline]
    fn drop(&mut self) {
        INNERMOST.set(self.0);
    }
}

/// One VM's right to its loans. No two are alike, so a unique borrow of this is one of the values too.
#[derive(Debug)]
pub(super) struct Borrower(u64);

impl Default for Borrower {
    fn default() -> Borrower {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Borrower(NEXT.fetch_add(1, Relaxed))
    }
}

impl Borrower {
    /// The value of this type that was lent last.
    #[inline]
    pub fn get<T: Any>(&mut self) -> Option<&mut T> {
        let mut next = INNERMOST.get();
        while let Some(loan) = next {
            // SAFETY: by the invariant the loan and its value last for the borrow, and the type is checked.
            unsafe {
                let loan = loan.as_ref();
                if loan.borrower == self.0 && loan.ty == TypeId::of::<T>() {
                    return Some(loan.value.cast().as_mut());
                }
                next = loan.outer;
            }
        }
        None
    }
}

/// Lends `value` to the borrower within `owner`, for as long as `run` runs.
#[inline]
pub(super) fn lend<Owner, T: Any, R>(
    owner: &mut Owner,
    borrower: impl FnOnce(&mut Owner) -> &mut Borrower,
    value: &mut T,
    run: impl FnOnce(&mut Owner) -> R,
) -> R {
    let outer = INNERMOST.get();
    let loan = Loan { borrower: borrower(owner).0, ty: TypeId::of::<T>(), value: NonNull::from(value).cast(), outer };
    let _repayment = Repayment(outer);
    INNERMOST.set(Some(NonNull::from(&loan)));
    run(owner)
}
