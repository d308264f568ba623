//! A host's thread may have as little as 512 KiB of stack, which is the default on macOS.

use crate::hosting::{result_of, start};
use usc_runtime::{Cause, Context, Engine, Options};

/// The compiler's parallel parts run there too.
fn on_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(512 << 10).build().unwrap().install(work)
}

#[test]
fn recursion_through_natives_ends_in_an_error() {
    let members = "state Restless { event BeginState(name Previous) { GotoState('Restless',, true); } }
        function string Enter() { GotoState('Restless'); return \"\"; }
        function string Call() { return Again(); }
        native function string Again();";
    let mut registry = usc_stdlib::registry();
    registry.function("Demo.Again()", |context: &mut Context| {
        // A game's native has locals of its own.
        std::hint::black_box([0u8; 4096]);
        let this = context.this();
        context.call::<String, _>(this, "Call", ())
    });
    for engine in [Engine::Interpreter, Engine::Jit] {
        for function in ["Enter", "Call"] {
            let mut game = start(&registry, members, Options::default().engine(engine));
            let error = on_small_stack(|| result_of(&mut game, function)).unwrap_err();
            assert_eq!(error.cause(), Cause::TooDeep, "{error}");
        }
    }
}

#[test]
fn the_deepest_code_compiles_and_loads() {
    let deep = |open: &str, middle: &str, close: &str, depth| open.repeat(depth) + middle + &close.repeat(depth);
    let statements = [
        format!("N += {};", deep("(", "1", ")", 250)),
        format!("N += {};", deep("Same(", "1", ")", 250)),
        format!("N += {};", deep("N < 0 ? 0 : ", "1", "", 250)),
        format!("N += {};", deep("Z + ", "1", "", 395)),
        format!("if ({}) N++;", deep("Z == 0 && ", "true", "", 390)),
        deep("if (Z == 0) ", "N++;", "", 250),
    ];
    let members = format!(
        "function int Same(int N) {{ return N; }} function string Count() {{ local int N, Z; {} return string(N); }}",
        statements.join("\n")
    );
    let mut game = on_small_stack(|| start(&usc_stdlib::registry(), &members, Options::default()));
    // Lowering it fits there only in an optimised build.
    assert_eq!(result_of(&mut game, "Count").unwrap(), statements.len().to_string());
}
