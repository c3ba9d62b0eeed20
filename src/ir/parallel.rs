//! Working on the bodies of a large module on several threads.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::{Body, FunctionId, Module};

/// Fewer instructions than this are read sooner than a thread starts.
const INSTRUCTIONS_PER_THREAD: usize = 20_000;
/// Walking instructions is bound by memory, which more threads do not help with.
const MAX_THREADS: usize = 8;

impl Module<'_> {
    /// What `read` makes of each body, in the module's order whatever the number of threads.
    pub fn map_bodies<R: Send>(&self, read: impl Fn(FunctionId, &Body) -> R + Sync) -> Vec<R> {
        let bodies: Vec<_> = self.bodies().collect();
        let instructions = bodies.iter().map(|(_, body)| body.insts.len()).sum();
        map(&bodies, instructions, || (), |(), &(id, body)| read(id, body))
    }
}

/// What `run` makes of each item, in their order whatever the number of threads.
///
/// The work is about that of looking at so many `instructions`. Each thread gets a state of its own from `start`.
pub fn map<T: Sync, S, R: Send>(
    items: &[T],
    instructions: usize,
    start: impl Fn() -> S + Sync,
    run: impl Fn(&mut S, &T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let work = || -> Vec<(usize, R)> {
        let (mut state, claimed) = (start(), std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)));
        claimed.map_while(|index| items.get(index).map(|item| (index, run(&mut state, item)))).collect()
    };
    let threads = threads_for(instructions).min(items.len());
    let mut results = thread::scope(|scope| {
        // A thread that cannot be started leaves its share to the others.
        let helpers: Vec<_> =
            (1..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
        let mut results = work();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

fn threads_for(instructions: usize) -> usize {
    match (instructions / INSTRUCTIONS_PER_THREAD).min(MAX_THREADS) {
        0 | 1 => 1,
        useful => useful.min(thread::available_parallelism().map_or(1, NonZero::get)),
    }
}
