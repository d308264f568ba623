//! What usc's own tests need to see of the engines, which no script or host can tell apart.

use super::{Program, Vm};
pub use crate::code::Flavor;
use crate::code::Listing;
use crate::error::{LoadError, load_error};

/// What one VM has done with the JIT. Code that another VM of the same program compiled counts only as entered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct JitReport {
    /// The function of each compilation. One can be compiled again, from a loop or after many exits.
    pub compiled: Vec<String>,
    /// The functions that stay with the interpreter although they were due, each with the reason.
    pub refused: Vec<String>,
    /// How often the interpreter has handed a frame to machine code.
    pub entered: u64,
    /// How many of those came back before their function had returned.
    pub exits: u64,
}

/// The report so far. A build without the `jit` feature has an empty one.
pub fn jit_report(vm: &Vm) -> JitReport {
    cfg_select! {
        feature = "jit" => vm.0.jit.report.clone(),
        _ => { let _ = vm; JitReport::default() }
    }
}

/// Lists the lowered code of a class's functions, in one flavor.
pub fn lowered_code(program: &Program, class: &str, flavor: Flavor) -> Result<String, LoadError> {
    let package = &program.0.schema.package;
    let image = program.0.image(flavor);
    let class = program.0.find_class(class).ok_or_else(|| load_error(format!("there is no class {class}")))?;
    let mut text = String::new();
    for function in package.function_ids().filter(|&function| package[function].class == class) {
        let entry = image.entry(function);
        let code = program.0.code(image, &entry)?;
        text += &format!("{}\n{}\n", package.function_path(function), Listing { package, code });
    }
    Ok(text)
}
