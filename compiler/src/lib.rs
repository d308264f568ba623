//! The UnrealScript compiler: source text in, a package and diagnostics out.
