//! Sizes the process's pool of threads. The first call decides, and later ones change nothing.

use rayon::ThreadPoolBuilder;

/// With so few, starting threads takes longer than they save.
pub const FILES_FOR_ONE_THREAD: usize = 16;

/// glibc reserves 64 MiB of addresses for each thread, so one for each of many cores would use up a `ulimit -v`.
const MOST_THREADS: usize = 8;

pub fn use_one() {
    let _ = ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global();
}

pub fn use_several() {
    let has_many_cores = std::thread::available_parallelism().is_ok_and(|cores| cores.get() > MOST_THREADS);
    if has_many_cores && std::env::var_os("RAYON_NUM_THREADS").is_none() {
        let _ = ThreadPoolBuilder::new().num_threads(MOST_THREADS).build_global();
    }
}

/// No other test of this binary may compile anything.
#[test]
fn opening_sources_leaves_the_number_of_threads_undecided() {
    let registry = usc_stdlib::registry();
    let driver = usc_driver::Driver::new(std::sync::Arc::new(usc_driver::Disk), &registry);
    driver.open(&["../examples/Vectors".into()], &[]).unwrap();
    use_one();
    assert_eq!(rayon::current_thread_index(), Some(0));
}
