//! What usc's own tests and tools need to see of the engines, which no script or host can tell apart.
#![forbid(unsafe_code)]

pub use super::exec::JitReport;
use super::host::{Program, Vm};
use super::parts::lookup::find_class;
pub use crate::code::{Flavor, FunctionCounts};
use crate::error::{LoadError, load_error};

/// The report so far. A build without the `jit` feature has an empty one.
pub fn jit_report(vm: &Vm) -> JitReport {
    vm.instance.jit_report()
}

/// The bytes that count against the memory limit now, garbage included.
pub fn used_bytes(vm: &Vm) -> u64 {
    vm.instance.heap().budget().used()
}

/// How many visits the world's calendar holds.
pub fn bookings(vm: &Vm) -> usize {
    vm.instance.parts().world.bookings()
}

/// What all VMs have run so far of each function that the program [measures](Program::load_measured), in no order.
pub fn counts(program: &Program) -> Vec<FunctionCounts> {
    program.0.executable.counts()
}

/// Lists the lowered code of a class's functions, in one flavor.
pub fn lowered_code(program: &Program, class: &str, flavor: Flavor) -> Result<String, LoadError> {
    let executable = &program.0.executable;
    let package = program.package();
    let class = find_class(executable.schema(), executable.names(), class)
        .ok_or_else(|| load_error(format!("there is no class {class}")))?;
    let mut text = String::new();
    for function in package.function_ids().filter(|&function| package[function].class == class) {
        text += &format!("{}\n{}\n", package.function_path(function), executable.listing(function, flavor)?);
    }
    Ok(text)
}
