//! How actors and their components look. Nothing is drawn, but scripts read these variables back.

use crate::engine::Engine;
use crate::schema::*;
use crate::space::UP;
use usc_derive::ScriptValue;
use usc_runtime::{Name, Object, Registry, Rotator, ScriptValue, Vector};

#[derive(Default, ScriptValue)]
struct Coords {
    origin: Vector,
    #[script(name = "XAxis")]
    x: Vector,
    #[script(name = "YAxis")]
    y: Vector,
    #[script(name = "ZAxis")]
    z: Vector,
}

/// Natives that only write a `const` variable.
fn setters<T: ScriptValue + 'static>(registry: &mut Registry, list: &[(&str, &'static str)]) {
    for &(path, variable) in list {
        native!(registry, &format!("{path}(..)"), |engine, this, value: T| engine.set_named(this, variable, value));
    }
}

pub(crate) fn register(registry: &mut Registry) {
    setters::<f32>(
        registry,
        &[
            ("Actor.SetDrawScale", "DrawScale"),
            ("PrimitiveComponent.SetScale", "Scale"),
            ("Actor.SetNetUpdateTime", "NetUpdateTime"),
        ],
    );
    setters::<u8>(registry, &[("Actor.SetDrawType", "DrawType"), ("PrimitiveComponent.SetRBChannel", "RBChannel")]);
    setters::<Rotator>(registry, &[("PrimitiveComponent.SetRotation", "Rotation")]);
    setters::<Vector>(
        registry,
        &[
            ("Actor.SetDrawScale3D", "DrawScale3D"),
            ("PrimitiveComponent.SetScale3D", "Scale3D"),
            ("PrimitiveComponent.SetTranslation", "Translation"),
        ],
    );
    setters::<bool>(
        registry,
        &[
            ("Actor.SetOnlyOwnerSee", "bOnlyOwnerSee"),
            ("Actor.OnlyAffectPawns", "bOnlyAffectPawns"),
            ("Actor.KSetBlockKarma", "bBlockKarma"),
            ("Pawn.SetPushesRigidBodies", "bPushesRigidBodies"),
            ("PrimitiveComponent.SetHidden", "HiddenGame"),
            ("PrimitiveComponent.SetOwnerNoSee", "bOwnerNoSee"),
            ("PrimitiveComponent.SetOnlyOwnerSee", "bOnlyOwnerSee"),
            ("PrimitiveComponent.SetIgnoreOwnerHidden", "bIgnoreOwnerHidden"),
            ("PrimitiveComponent.SetBlockRigidBody", "BlockRigidBody"),
            ("PrimitiveComponent.SetNotifyRigidBodyCollision", "bNotifyRigidBodyCollision"),
        ],
    );
    setters::<Object>(
        registry,
        &[
            ("Actor.SetStaticMesh", "StaticMesh"),
            ("Actor.LinkMesh", "Mesh"),
            ("StaticMeshComponent.SetStaticMesh", "StaticMesh"),
            ("SkeletalMeshComponent.SetSkeletalMesh", "SkeletalMesh"),
            ("SkeletalMeshComponent.SetPhysicsAsset", "PhysicsAsset"),
            ("SkeletalMeshComponent.SetAnimTreeTemplate", "AnimTreeTemplate"),
            ("ParticleSystemComponent.SetTemplate", "Template"),
            ("MaterialInstance.SetParent", "Parent"),
            ("MaterialInstanceConstant.SetParent", "Parent"),
        ],
    );
    native!(registry, "PrimitiveComponent.SetTraceBlocking", |engine, this, lines: bool, boxes: bool| {
        engine.set_named(this, "BlockZeroExtent", lines)?;
        engine.set_named(this, "BlockNonZeroExtent", boxes)
    });
    native!(registry, "Actor.GetMeshName", |engine, this| {
        let mesh = engine.get(this, MESH);
        engine.path_of(mesh)
    });
    // No skin is refused.
    registry.function("Pawn.CheckValidSkinPackage(..)", || true);
    register_materials(registry);
    register_bones(registry);
}

/// A mesh has the materials that scripts have given it.
fn register_materials(registry: &mut Registry) {
    const MAX_MATERIALS: i32 = 256;
    native!(registry, "MeshComponent.GetMaterial(..)", |engine, this, index: i32| {
        Ok(engine.get_named::<Vec<Object>>(this, "Materials").get(index as usize).copied())
    });
    native!(registry, "MeshComponent.GetNumElements(..)", |engine, this| {
        Ok(engine.get_named::<Vec<Object>>(this, "Materials").len() as i32)
    });
    native!(registry, "MeshComponent.SetMaterial(..)", |engine, this, index: i32, material: Object| {
        let mut materials: Vec<Object> = engine.get_named(this, "Materials");
        if (0..MAX_MATERIALS).contains(&index) {
            materials.resize(materials.len().max(index as usize + 1), Object::NONE);
            materials[index as usize] = material;
        }
        engine.set_named(this, "Materials", materials)
    });
}

/// Where a pawn's `HeadBone` starts, above the center and as a share of the cylinder's half height.
const NECK_HEIGHT: f32 = 0.75;

/// `None` unless this is the pawn's `HeadBone`, by which games tell a head shot.
fn neck_of(engine: &mut Engine, pawn: Object, bone: Name) -> Option<Vector> {
    let is_head = bone != Name::NONE && engine.get_named::<Name>(pawn, "HeadBone") == bone;
    is_head.then(|| engine.get(pawn, LOCATION) + UP * (NECK_HEIGHT * engine.shape(pawn).height))
}

/// Every other bone is at its actor's center, and faces as that does.
fn register_bones(registry: &mut Registry) {
    native!(registry, "Actor.GetBoneCoords(..)", |engine, this, bone: Name| {
        let rotation = Rotator { roll: 0, ..engine.get(this, ROTATION) };
        let right = Rotator { pitch: 0, yaw: rotation.yaw.wrapping_add(Rotator::TURN / 4), roll: 0 };
        // A bone's X axis runs along it.
        let (origin, x) = match neck_of(engine, this, bone) {
            Some(neck) => (neck, UP),
            None => (engine.get(this, LOCATION), rotation.direction()),
        };
        let y = right.direction();
        Ok(Coords { origin, x, y, z: x.cross(y) })
    });
    native!(registry, "Actor.GetBoneRotation(..)", |engine, this| Ok(engine.get(this, ROTATION)));
    native!(registry, "SkeletalMeshComponent.GetBoneLocation(..)", |engine, this, bone: Name| {
        let owner = engine.get(this, COMPONENT_OWNER);
        Ok(neck_of(engine, owner, bone).unwrap_or(engine.get(owner, LOCATION)))
    });
    native!(
        registry,
        "SkeletalMeshComponent.GetSocketWorldLocationAndRotation(..)",
        |engine, this, _socket: Name, location: &mut Vector, rotation: &mut Rotator| {
            let owner = engine.get(this, COMPONENT_OWNER);
            (*location, *rotation) = (engine.get(owner, LOCATION), engine.get(owner, ROTATION));
            Ok(!owner.is_none())
        }
    );
}
