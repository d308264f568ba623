//! The points at which a debugger can stop, and the code of its watch expressions.
//!
//! A debugger can set any variable at any point. So code in its flavor is not inlined, and may assume nothing of what a
//! call leaves alone.

use super::{Inputs, Lowering};
use crate::code::{Code, Inst, PointKind, Points, flag_of};
use crate::package::{Function, FunctionId};
use crate::verify::Node;

/// Lowers a function that is in no package. `host` is the function in whose place it runs.
pub(crate) fn lower_watch(inputs: Inputs, host: FunctionId, watch: &Function, statements: &[Node]) -> Option<Code> {
    let mut lowering = Lowering { counters: None, ..Lowering::new(inputs, host, watch) };
    lowering.declare_parameters();
    lowering.declare_locals(statements);
    lowering.prologue();
    lowering.statements(statements);
    lowering.finish_code(Default::default())
}

impl Lowering<'_> {
    /// There are none unless the code is for a debugger.
    pub(super) fn points(&self, statements: &[Node]) -> Points {
        if self.inputs.image.flavor.debugged { Points::new(self.function, statements) } else { Points::default() }
    }

    /// Comes before the statement's label.
    pub(super) fn entry_point(&mut self, points: &Points, statement: usize, is_target: bool) {
        if is_target && points.first == Some(statement) {
            self.point(points.before(statement), PointKind::Entry);
        }
    }

    pub(super) fn line_point(&mut self, points: &Points, statement: usize, is_target: bool) {
        let is_first = !is_target && points.first == Some(statement);
        self.point(points.before(statement), if is_first { PointKind::FirstLine } else { PointKind::Line });
    }

    /// Returns a value, by way of a point if working it out calls or changes something.
    pub(super) fn return_through(&mut self, exit: u32, value: &Node) {
        let result = self.result(value);
        let has_effect = value.writes_locals || value.any(&mut |node| self.runs_script(node));
        self.point(has_effect.then_some(exit), PointKind::Exit);
        self.leave(result);
    }

    pub(super) fn point(&mut self, offset: Option<u32>, kind: PointKind) {
        if let Some(offset) = offset {
            self.code.emit(Inst::Point { flag: flag_of(self.id, offset), kind }).offset = offset;
        }
    }
}
