//! A view of one value, of any type.

use super::{ObjectRef, TextRef};
use crate::error::Result;
use crate::heap::{Address, Delegate, Heap, ObjectPtr, Plain, copy_values};
use crate::package::{Base, FunctionFlags, FunctionId, NameId, Shape, Type};
use crate::schema::Layout;

/// Marks a view that cannot change its value. That may lie in a buffer which other arrays share.
#[derive(Clone, Copy, Default)]
pub(crate) struct Read;

/// Marks a view that can change its value.
#[derive(Clone, Copy, Default)]
pub(crate) struct Write;

/// Marks a view that knows only at run time which of the two it is.
#[derive(Clone, Copy)]
pub(crate) struct Either {
    is_writable: bool,
}

pub(crate) type ValueRef<'h> = View<'h, Read>;
pub(crate) type ValueMut<'h> = View<'h, Write>;

/// A value with its type. Match on [`ty`](Self::ty), and then use the method for that type.
#[derive(Clone, Copy)]
pub(crate) struct View<'h, Access> {
    pub(super) heap: &'h Heap,
    pub(super) address: Address,
    pub(super) ty: Type,
    pub(super) access: Access,
}

/// A variable's type does not allow the object or the function that it was to get.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Misfit;

#[cold]
#[inline(never)]
pub(super) fn wrong_type(wanted: &str) -> ! {
    panic!("a value was used as {wanted}, which it is not")
}

impl<'h, Access: Copy> View<'h, Access> {
    /// # Safety
    ///
    /// For all of `'h`, `address` holds a value of this type that is valid in this heap. With `Write`, any other such
    /// value may be put there.
    #[inline(always)]
    pub unsafe fn new(heap: &'h Heap, address: Address, ty: Type) -> View<'h, Access>
    where
        Access: Default,
    {
        View { heap, address, ty, access: Access::default() }
    }

    #[inline(always)]
    fn with_access<Other>(self, access: Other) -> View<'h, Other> {
        View { heap: self.heap, address: self.address, ty: self.ty, access }
    }

    #[inline(always)]
    pub fn heap(self) -> &'h Heap {
        self.heap
    }

    #[inline(always)]
    pub fn ty(self) -> Type {
        self.ty
    }

    #[inline(always)]
    pub fn read_only(self) -> ValueRef<'h> {
        self.with_access(Read)
    }

    /// Where the value is. It panics unless that is a single one, whose type `is_wanted` accepts.
    #[inline(always)]
    fn expect(self, wanted: &str, is_wanted: impl FnOnce(Base) -> bool) -> Address {
        if self.ty.shape == Shape::Single && is_wanted(self.ty.base) { self.address } else { wrong_type(wanted) }
    }

    #[inline(always)]
    fn expect_byte(self) -> Address {
        self.expect("a byte", |base| matches!(base, Base::Byte | Base::Enum(_)))
    }

    #[inline(always)]
    fn expect_object(self) -> Address {
        self.expect("an object", |base| matches!(base, Base::Object(_) | Base::Class(_)))
    }

    #[inline(always)]
    pub fn bool(self) -> bool {
        // SAFETY: the type is checked.
        unsafe { self.expect("a bool", |base| base == Base::Bool).get::<u32>() != 0 }
    }

    /// A byte, or the number of an enum's value.
    #[inline(always)]
    pub fn byte(self) -> u8 {
        // SAFETY: the type is checked.
        unsafe { self.expect_byte().get::<u32>() as u8 }
    }

    #[inline(always)]
    pub fn int(self) -> i32 {
        // SAFETY: the type is checked.
        unsafe { self.expect("an int", |base| base == Base::Int).get() }
    }

    #[inline(always)]
    pub fn float(self) -> f32 {
        // SAFETY: the type is checked.
        unsafe { self.expect("a float", |base| base == Base::Float).get() }
    }

    #[inline(always)]
    pub fn int64(self) -> i64 {
        // SAFETY: the type is checked.
        unsafe { self.expect("an int64", |base| base == Base::Int64).get() }
    }

    #[inline(always)]
    pub fn double(self) -> f64 {
        // SAFETY: the type is checked.
        unsafe { self.expect("a double", |base| base == Base::Double).get() }
    }

    #[inline(always)]
    pub fn name(self) -> NameId {
        // SAFETY: the type is checked.
        unsafe { self.expect("a name", |base| base == Base::Name).get() }
    }

    #[inline(always)]
    pub fn text(self) -> TextRef<'h> {
        // SAFETY: the type is checked.
        TextRef { heap: self.heap, text: unsafe { self.expect("a string", |base| base == Base::String).get() } }
    }

    /// An object, an interface or a class.
    #[inline(always)]
    pub fn object(self) -> Option<ObjectRef<'h>> {
        // SAFETY: the type is checked, and the value is valid.
        unsafe { self.expect_object().get::<Option<ObjectPtr>>().map(|object| ObjectRef::new(self.heap, object)) }
    }

    pub fn delegate(self) -> Option<DelegateRef<'h>> {
        // SAFETY: the type is checked, and the value is valid.
        unsafe {
            let Delegate { object, function } = self.expect("a delegate", |it| matches!(it, Base::Delegate(_))).get();
            Some(DelegateRef { object: ObjectRef::new(self.heap, object?), function })
        }
    }

    #[inline(always)]
    fn expect_triple(self) -> Address {
        let is_triple = |layout: &Layout| layout.is_numeric && layout.words == 3;
        self.expect("three numbers", |base| {
            matches!(base, Base::Struct(_)) && is_triple(self.heap.schema.layouts.of(base))
        })
    }

    /// The bits of a struct of three ints or floats, such as a vector.
    #[inline(always)]
    pub fn triple(self) -> [u32; 3] {
        // SAFETY: the type is checked.
        unsafe { self.expect_triple().get() }
    }

    fn words(self) -> impl Iterator<Item = u32> {
        // SAFETY: the value has this many words.
        (0..self.heap.schema.layouts.words(self.ty)).map(move |at| unsafe { self.address.add(at).get() })
    }

    pub fn is_zero(self) -> bool {
        self.words().all(|word| word == 0)
    }

    /// Whether the two are the same bit for bit. Equal strings and arrays in different buffers are not.
    pub fn is_identical(self, other: ValueRef) -> bool {
        self.words().eq(other.words())
    }
}

impl<'h> From<ValueRef<'h>> for View<'h, Either> {
    #[inline(always)]
    fn from(value: ValueRef<'h>) -> Self {
        value.with_access(Either { is_writable: false })
    }
}

impl<'h> From<ValueMut<'h>> for View<'h, Either> {
    #[inline(always)]
    fn from(value: ValueMut<'h>) -> Self {
        value.with_access(Either { is_writable: true })
    }
}

impl<'h> View<'h, Either> {
    #[inline(always)]
    pub fn writable(self) -> Option<ValueMut<'h>> {
        self.access.is_writable.then(|| self.with_access(Write))
    }
}

impl ValueMut<'_> {
    #[inline(always)]
    pub fn set_bool(self, value: bool) {
        // SAFETY: the type is checked.
        unsafe { self.expect("a bool", |base| base == Base::Bool).set(u32::from(value)) }
    }

    #[inline(always)]
    pub fn set_byte(self, value: u8) {
        // SAFETY: the type is checked.
        unsafe { self.expect_byte().set(u32::from(value)) }
    }

    #[inline(always)]
    pub fn set_int(self, value: i32) {
        // SAFETY: the type is checked.
        unsafe { self.expect("an int", |base| base == Base::Int).set(value) }
    }

    #[inline(always)]
    pub fn set_float(self, value: f32) {
        // SAFETY: the type is checked.
        unsafe { self.expect("a float", |base| base == Base::Float).set(value) }
    }

    #[inline(always)]
    pub fn set_int64(self, value: i64) {
        // SAFETY: the type is checked.
        unsafe { self.expect("an int64", |base| base == Base::Int64).set(value) }
    }

    #[inline(always)]
    pub fn set_double(self, value: f64) {
        // SAFETY: the type is checked.
        unsafe { self.expect("a double", |base| base == Base::Double).set(value) }
    }

    #[inline(always)]
    pub fn set_name(self, value: NameId) {
        // SAFETY: the type is checked.
        unsafe { self.expect("a name", |base| base == Base::Name).set(value) }
    }

    #[inline(always)]
    pub fn set_triple(self, bits: [u32; 3]) {
        // SAFETY: the type is checked, and any bits are valid for it.
        unsafe { self.expect_triple().set(bits) }
    }

    /// # Safety
    ///
    /// The variable starts with a pointer, and `value` is valid for it.
    #[inline(always)]
    pub(super) unsafe fn replace_pointer(self, value: impl Plain) {
        // SAFETY: the caller's promise.
        unsafe {
            self.heap.write_barrier_for_pointer(self.address);
            self.address.set(value);
        }
    }

    #[inline]
    pub fn set_text(self, text: TextRef) {
        self.expect("a string", |base| base == Base::String);
        self.heap.expect_same(text.heap);
        // SAFETY: the type and the heap are checked.
        unsafe { self.replace_pointer(text.text) }
    }

    pub fn set_str(self, text: &str) -> Result<()> {
        self.set_text(self.heap.new_str(text)?);
        Ok(())
    }

    /// After a misfit the variable is as it was.
    #[inline]
    pub fn set_object(self, object: Option<ObjectRef>) -> Result<(), Misfit> {
        self.expect_object();
        if object.is_some_and(|object| !object.fits(self.ty.base)) {
            return Err(Misfit);
        }
        let pointer = object.map(|object| object.pointer_in(self.heap));
        // SAFETY: the type, the class and the heap are checked.
        unsafe { self.replace_pointer(pointer) };
        Ok(())
    }

    /// After a misfit the variable is as it was.
    pub fn set_delegate(self, DelegateRef { object, function }: DelegateRef) -> Result<(), Misfit> {
        let Some(Base::Delegate(signature)) = self.ty.single() else { wrong_type("a delegate") };
        let schema = self.heap.schema();
        let declared = &schema.package[function];
        let fits = schema.is_a(object.class(), declared.class)
            && declared.is_callable()
            && !declared.is(FunctionFlags::LATENT)
            && schema.selectors.same_signature(function, signature);
        if !fits {
            return Err(Misfit);
        }
        // SAFETY: the object is of this heap and has the function, which can be called as the signature says.
        unsafe { self.replace_pointer(Delegate { object: Some(object.pointer_in(self.heap)), function }) };
        Ok(())
    }

    /// Makes it zero, `None` or empty.
    pub fn clear(self) {
        let layouts = &self.heap.schema.layouts;
        // SAFETY: the value is valid, and so is zero.
        unsafe {
            self.heap.write_barrier(self.address, layouts.parts(self.ty));
            self.address.zero(layouts.words(self.ty));
        }
    }

    /// Copies a value of the same type, as a script's assignment does.
    pub fn assign(self, source: ValueRef) {
        assert_eq!(self.ty, source.ty);
        self.heap.expect_same(source.heap);
        let values = self.heap.schema.layouts.parts(self.ty);
        // SAFETY: both are valid values of one type and one heap.
        unsafe {
            self.heap.write_barrier(self.address, values);
            copy_values(self.address, source.address, values);
        }
    }

    /// Gives a struct that has defaults, or each in a static array, those defaults. Any other value stays as it is.
    pub fn apply_struct_defaults(self) {
        let (layout, count) = self.heap.schema.layouts.parts(self.ty);
        let Some(template) = self.heap.template(layout) else { return };
        // SAFETY: the template is a valid value of the struct, and its arrays are marked as shared.
        unsafe {
            self.heap.write_barrier(self.address, (layout, count));
            for index in 0..count {
                self.address.index(index, layout.words).copy_from(template, layout.words);
            }
        }
    }
}

/// A function with its object.
#[derive(Clone, Copy)]
pub(crate) struct DelegateRef<'h> {
    pub object: ObjectRef<'h>,
    pub function: FunctionId,
}

impl Heap {
    #[inline(always)]
    pub(super) fn expect_same(&self, other: &Heap) {
        assert!(std::ptr::eq(self, other), "a value of one VM was used in another");
    }
}
