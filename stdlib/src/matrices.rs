//! Functions of `Matrix`. Its rows are three axes and an origin, and vectors multiply from the left.

use crate::quaternions::Quat as Row;
use crate::rotators::Axes;
use usc_runtime::{Registry, Rotator, Vector, script_struct};

#[derive(Clone, Copy, Debug, Default)]
struct Matrix {
    x: Row,
    y: Row,
    z: Row,
    origin: Row,
}
script_struct!(Matrix { x: Row = "XPlane", y: Row = "YPlane", z: Row = "ZPlane", origin: Row = "WPlane" });

impl Matrix {
    fn new(origin: Vector, rotator: Rotator) -> Matrix {
        let [x, y, z] = Axes::of(rotator).0.map(|axis| Row::new(axis, 0.0));
        Matrix { x, y, z, origin: Row::new(origin, 1.0) }
    }

    fn axes(self) -> Axes {
        Axes([self.x, self.y, self.z].map(Row::vector))
    }

    fn apply(self, row: Row) -> Row {
        let Vector { x, y, z } = row.vector();
        self.x.mix(x, self.y, y).mix(1.0, self.z.mix(z, self.origin, row.w), 1.0)
    }

    /// The direction that the axes take to this one. Axes that lie in a plane give zero.
    fn turned_back(self, direction: Vector) -> Vector {
        let [x, y, z] = self.axes().0;
        let volume = x.dot(y.cross(z));
        if volume == 0.0 {
            Vector::default()
        } else {
            Axes([y.cross(z), z.cross(x), x.cross(y)].map(|it| it / volume)).transposed().turn(direction)
        }
    }
}

/// The values of `EAxis`.
const AXIS_X: u8 = 1;
const AXIS_Y: u8 = 2;
const AXIS_Z: u8 = 4;

pub(crate) fn register(registry: &mut Registry) {
    registry
        .function("Object.*", |a: Matrix, b: Matrix| Matrix {
            x: b.apply(a.x),
            y: b.apply(a.y),
            z: b.apply(a.z),
            origin: b.apply(a.origin),
        })
        .function("Object.MakeRotationMatrix", |rotator: Rotator| Matrix::new(Vector::default(), rotator))
        .function("Object.MakeRotationTranslationMatrix", Matrix::new)
        .function("Object.TransformVector", |matrix: Matrix, point: Vector| matrix.apply(Row::new(point, 1.0)).vector())
        .function("Object.TransformNormal", |matrix: Matrix, direction: Vector| matrix.axes().turn(direction))
        .function("Object.InverseTransformVector", |matrix: Matrix, point: Vector| {
            matrix.turned_back(point - matrix.origin.vector())
        })
        .function("Object.InverseTransformNormal", Matrix::turned_back)
        .function("Object.MatrixGetRotator", |matrix: Matrix| matrix.axes().rotator())
        .function("Object.MatrixGetOrigin", |matrix: Matrix| matrix.origin.vector())
        .function("Object.MatrixGetAxis", |matrix: Matrix, axis: u8| match axis {
            AXIS_X => matrix.x.vector(),
            AXIS_Y => matrix.y.vector(),
            AXIS_Z => matrix.z.vector(),
            _ => Vector::default(),
        });
}
