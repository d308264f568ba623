//! How much of the host thread's own stack nested calls may take.

/// Until they have taken this much, the system is not asked about the thread.
pub(super) const ASSUMED_ROOM: usize = 64 << 10;

/// Unoptimized builds have much larger frames, and some systems do not tell a stack's size.
const MOST_ROOM: usize = 640 << 10;

/// For the innermost call, which may lower the deepest expression that a package can have.
const RESERVE: usize = 320 << 10;

/// The room below this address, which is on the running thread's stack.
#[cold]
pub(super) fn room_below(start: usize) -> usize {
    // A host's fiber has a stack of its own, of which the system may know nothing.
    let stack = thread_stack().filter(|stack| stack.contains(&start));
    stack.map_or(MOST_ROOM, |stack| (start - stack.start).saturating_sub(RESERVE).min(MOST_ROOM))
}

fn thread_stack() -> Option<std::ops::Range<usize>> {
    cfg_select! {
        // For the main thread, musl gives only the part that has been used so far.
        any(all(target_os = "linux", target_env = "gnu"), target_os = "android") => {
            let mut attributes = std::mem::MaybeUninit::uninit();
            let (mut lowest, mut size) = (std::ptr::null_mut(), 0);
            // SAFETY: the attributes are used only after they were filled in, and before they are destroyed.
            unsafe {
                (libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) == 0).then(|| {
                    libc::pthread_attr_getstack(attributes.as_ptr(), &mut lowest, &mut size);
                    libc::pthread_attr_destroy(attributes.as_mut_ptr());
                    lowest.addr()..lowest.addr() + size
                })
            }
        }
        target_vendor = "apple" => {
            // SAFETY: the thread is the running one.
            let (top, size) = unsafe {
                let thread = libc::pthread_self();
                (libc::pthread_get_stackaddr_np(thread).addr(), libc::pthread_get_stacksize_np(thread))
            };
            Some(top - size..top)
        }
        windows => {
            #[link(name = "kernel32")]
            // SAFETY: it only writes the two addresses.
            unsafe extern "system" {
                safe fn GetCurrentThreadStackLimits(lowest: &mut usize, top: &mut usize);
            }
            let (mut lowest, mut top) = (0, 0);
            GetCurrentThreadStackLimits(&mut lowest, &mut top);
            Some(lowest..top)
        }
        _ => { None }
    }
}
