//! The checks that keep safe code from breaking memory.

use super::*;
use crate::code::{Flavor, Image};
use crate::heap::{Budget, Heap, Identity};
use crate::package::*;
use crate::schema::Schema;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

const BASE: ClassId = ClassId(0);
const DERIVED: ClassId = ClassId(1);
/// `var Derived Other; var array<string> Words;` in `Base`, and `var int Count;` in `Derived`.
const OTHER: FieldId = FieldId(0);
const WORDS: FieldId = FieldId(1);
const COUNT: FieldId = FieldId(2);

fn new_heap() -> Heap {
    let class = |name, parent| Class {
        name: NameId(name),
        package: NameId(1),
        parent,
        interfaces: Vec::new(),
        flags: ClassFlags::empty(),
        config: NameId::NONE,
        defaults: None,
    };
    let field =
        |name, class, ty| Field { name: NameId(name), owner: Owner::Class(class), ty, flags: FieldFlags::empty() };
    let package = PackageTables {
        names: ["None", "Game", "Base", "Derived", "Other", "Words", "Count"].map(str::to_owned).into(),
        classes: vec![class(2, None), class(3, Some(BASE))],
        fields: vec![
            field(4, BASE, Type::of(Base::Object(DERIVED))),
            field(5, BASE, Type { base: Base::String, shape: Shape::Dynamic }),
            field(6, DERIVED, Type::INT),
        ],
        ..PackageTables::default()
    };
    let image = Image::new(Arc::new(Schema::new(package).unwrap()), Arc::default(), Flavor::default(), 0);
    Heap::new(Arc::new(image), Budget::new(None, false))
}

fn new_object(heap: &Heap, class: ClassId) -> ObjectRef<'_> {
    heap.new_object(class, Identity::Numbered(0), None).unwrap()
}

fn panic_of<T>(misuse: impl FnOnce() -> T) -> String {
    let panic = catch_unwind(AssertUnwindSafe(misuse)).err().expect("the misuse went unnoticed");
    panic.downcast_ref::<String>().cloned().unwrap_or_else(|| panic.downcast_ref::<&str>().unwrap().to_string())
}

#[test]
fn a_stored_object_lasts_only_while_it_is_traced() {
    let mut heap = new_heap();
    let object = new_object(&heap, DERIVED);
    object.variable(WORDS).push().unwrap().set_str("kept").unwrap();
    let mut traced = object.store();
    let forgotten = object.store();
    heap.start_collection();
    traced.trace(&heap);
    heap.end_collection(0).unwrap();

    let word = traced.get(&heap).variable(WORDS).elements().get(0).unwrap();
    assert_eq!(word.text().chars().to_str(), "kept");
    assert_eq!(panic_of(|| forgotten.get(&heap)), "a stored object is stale, or of another VM");
}

#[test]
fn a_weak_reference_survives_only_with_its_object() {
    let mut heap = new_heap();
    let [mut dropped, mut used] = [(); 2].map(|()| new_object(&heap, BASE).store());
    heap.start_collection();
    // Whoever gets an object during a collection may store it anywhere, so that alone keeps it.
    used.get(&heap);
    heap.mark_all();
    assert!(!dropped.survives(&heap));
    assert!(used.survives(&heap));
    heap.end_collection(0).unwrap();
    assert_eq!(used.get(&heap).class(), BASE);
}

#[test]
fn nothing_passes_from_one_heap_to_another() {
    let (heap, other) = (new_heap(), new_heap());
    let object = new_object(&heap, BASE);
    let stranger = new_object(&other, DERIVED);
    let refusal = "a value of one VM was used in another";
    assert_eq!(panic_of(|| object.variable(OTHER).set_object(Some(stranger))), refusal);
    assert_eq!(panic_of(|| object.variable(WORDS).assign(stranger.variable(WORDS).read_only())), refusal);
    assert_eq!(panic_of(|| object.copy(Identity::Defaults, Some(stranger))), refusal);
    assert_eq!(panic_of(|| stranger.store().get(&heap)), "a stored object is stale, or of another VM");
}

#[test]
fn a_view_keeps_to_its_type() {
    let heap = new_heap();
    let object = new_object(&heap, BASE);
    assert!(object.variable(OTHER).set_object(Some(object)).is_err());
    assert!(object.variable(OTHER).object().is_none());
    assert_eq!(panic_of(|| object.variable(OTHER).set_int(8192)), "a value was used as an int, which it is not");
    assert_eq!(panic_of(|| object.variable(WORDS).text()), "a value was used as a string, which it is not");
    assert_eq!(panic_of(|| object.variable(COUNT)), "the object has no such variable");
    assert!(object.variable(WORDS).elements().get(0).is_none());
}
