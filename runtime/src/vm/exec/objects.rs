//! The instructions that make objects, and that find those which stand for declarations.

use super::Machine;
use crate::code::{ObjectOp, Reg};
use crate::error::{Cause, Result};
use crate::heap::{Heap, Identity, ObjectPtr, ObjectRef, Text};
use crate::package::{Base, ClassId, NameId};
use crate::vm::frames::Frame;
use crate::vm::parts::Symbol;
use crate::vm::values::{config, instantiate};

/// # Safety
///
/// The register holds a valid object or `None`.
#[inline(always)]
pub(super) unsafe fn object_in(heap: &Heap, frame: Frame, register: Reg) -> Option<ObjectRef<'_>> {
    // SAFETY: the caller's promise.
    unsafe { frame.get::<Option<ObjectPtr>>(register).map(|object| ObjectRef::new(heap, object)) }
}

/// Lowered code relies on the class of an object that safe code has made for it, so that is checked.
fn checked(object: ObjectRef, heap: &Heap, class: ClassId) -> ObjectPtr {
    assert!(object.fits(Base::Object(class)), "an object is not of the class that was asked for");
    object.pointer_in(heap)
}

impl Machine<'_> {
    /// `new Class`, for a class that is not abstract.
    #[inline(never)]
    pub(super) fn new_plain(mut self, class: ClassId) -> Result<ObjectPtr> {
        self.core.collect_if_due()?;
        if let Some(object) = self.core.heap.new_from_template(class) {
            return object;
        }
        let defaults = self.defaults_of(class)?;
        Ok(checked(instantiate(defaults, None, None, None)?, defaults.heap(), class))
    }

    /// # Safety
    ///
    /// The register holds a valid class or `None`.
    #[inline]
    pub(super) unsafe fn defaults_of_class(&mut self, frame: Frame, class: Reg) -> Result<Option<ObjectPtr>> {
        // SAFETY: the caller's promise.
        let class = unsafe { object_in(self.heap(), frame, class) }.and_then(ObjectRef::as_class);
        class.map(|class| Ok(self.defaults_of(class)?.pointer())).transpose()
    }

    /// # Safety
    ///
    /// The register holds a valid object, and not `None`.
    #[inline]
    pub(super) unsafe fn own_defaults(&mut self, frame: Frame, object: Reg) -> Result<ObjectPtr> {
        // SAFETY: the caller's promise.
        let class = unsafe { ObjectRef::new(self.heap(), frame.get(object)) }.class();
        Ok(self.defaults_of(class)?.pointer())
    }

    /// # Safety
    ///
    /// The routine is running in the frame.
    pub(super) unsafe fn object_routine(&mut self, frame: Frame, to: Reg, op: ObjectOp) -> Result<()> {
        // SAFETY: the operands are valid, and roots. Each result is of the type that the verifier gave it.
        unsafe {
            if let ObjectOp::ClassOf(from) | ObjectOp::NameOf(from) | ObjectOp::OuterOf(from) = op
                && object_in(self.heap(), frame, from).is_none()
            {
                self.core.accessed_none()?;
            }
            if let ObjectOp::NameOf(_) | ObjectOp::New { .. } = op {
                self.collect_if_due()?;
            }
            let (heap, parts) = self.split();
            let object = match op {
                ObjectOp::Enum(id) => Some(parts.statics.enum_object(heap, id)?.pointer_in(heap)),
                ObjectOp::Asset(class, path) => {
                    Some(checked(parts.statics.asset(heap, &mut parts.names, class, path)?, heap, class))
                }
                ObjectOp::ClassOf(from) => match object_in(heap, frame, from).map(ObjectRef::class) {
                    Some(class) => Some(self.class_object(class)?.pointer()),
                    None => None,
                },
                ObjectOp::OuterOf(from) => {
                    // In UE1 a class's defaults are no object, and so lie in no package.
                    let is_in_ue1 = heap.schema().package.conventions.follows_ue1();
                    let object =
                        object_in(heap, frame, from).filter(|it| !is_in_ue1 || it.identity() != Identity::Defaults);
                    object.and_then(ObjectRef::outer).map(ObjectRef::pointer)
                }
                ObjectOp::NameOf(from) => {
                    let object = object_in(heap, frame, from);
                    frame.set(to, object.map_or(NameId::NONE, |object| parts.names.intern_object(object)));
                    return Ok(());
                }
                ObjectOp::New { outer, name, class, template } => {
                    self.new_object(frame, class, outer, name, template)?
                }
                ObjectOp::Subobject { class, name, outer } => self.subobject(frame, class, name, outer)?,
                ObjectOp::Cast(from, target) => {
                    object_in(heap, frame, from).filter(|object| object.fits(target)).map(ObjectRef::pointer)
                }
            };
            frame.set(to, object);
        }
        Ok(())
    }

    /// # Safety
    ///
    /// The registers are roots, and hold a class, two objects that may be `None`, and a string.
    unsafe fn new_object(
        &mut self,
        frame: Frame,
        class: Reg,
        outer: Option<Reg>,
        name: Option<Reg>,
        template: Option<Reg>,
    ) -> Result<Option<ObjectPtr>> {
        // SAFETY: the caller's promise.
        let Some(class) = unsafe { object_in(self.heap(), frame, class) }.and_then(ObjectRef::as_class) else {
            self.warn(Cause::AccessedNone, "Accessed None: new has no class")?;
            return Ok(None);
        };
        if !self.prepare_class(class)? {
            return Ok(None);
        }
        let rules = self.executable().rules();
        let defaults = self.defaults_of(class)?.store();
        let (heap, parts) = self.split();
        // SAFETY: the caller's promise.
        let [mut outer, template] = [outer, template].map(|register| unsafe { object_in(heap, frame, register?) });
        if rules.follows_ue1 && outer.is_none() {
            outer = Some(parts.home_of(heap, false)?);
        }
        // SAFETY: the caller's promise.
        let text = name.map(|name| unsafe { frame.get::<Text>(name).chars(heap) });
        let name =
            text.map(|text| parts.names.intern_for_script(heap, &text.to_str())).filter(|&it| it != NameId::NONE);
        let object = instantiate(defaults.get(heap), outer, name, template)?;
        let pointer = checked(object, heap, class);
        let created = object.dispatch().handler(&heap.schema().package, rules.created_event);
        if name.is_some() && config::is_per_object(heap.schema(), class) {
            let object = object.store();
            self.load_settings(object, class, config::Scope::All)?;
        }
        // The call's frame keeps the object alive.
        if let Some(handler) = created {
            // SAFETY: loading the settings has kept it alive.
            let object = unsafe { ObjectRef::new(self.heap(), pointer) }.store();
            self.prepare_call(object, handler)?.run()?;
        }
        Ok(Some(pointer))
    }

    /// # Safety
    ///
    /// The register is a root, and holds an object or `None`.
    unsafe fn subobject(
        &mut self,
        frame: Frame,
        class: ClassId,
        name: NameId,
        outer: Reg,
    ) -> Result<Option<ObjectPtr>> {
        // SAFETY: the caller's promise.
        let Some(owner) = (unsafe { object_in(self.heap(), frame, outer) }) else { return Ok(None) };
        let symbol = Symbol::Subobject(owner.id(), name);
        let inherited = self.parts().statics.get(self.heap(), symbol);
        if let Some(same) = inherited.filter(|object| object.fits(Base::Object(class))) {
            return Ok(Some(same.pointer_in(self.heap())));
        }
        let defaults = self.defaults_of(class)?.store();
        let (heap, parts) = self.split();
        // SAFETY: the caller's promise.
        let outer = unsafe { object_in(heap, frame, outer) };
        let object = instantiate(defaults.get(heap), outer, Some(name), None)?;
        Ok(Some(checked(parts.statics.insert(symbol, object), heap, class)))
    }
}
