//! Working on the bodies of a large module on several threads.

use std::num::NonZero;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;

use super::{Body, FunctionId, Module};

/// Fewer instructions than this are read sooner than a thread starts.
const INSTRUCTIONS_PER_THREAD: usize = 20_000;
/// Walking instructions is bound by memory, which more threads do not help with.
const MAX_THREADS: usize = 8;
/// Enough for the threads to end together, and few enough for them to meet seldom at the queue.
const BATCHES_PER_THREAD: usize = 256;

/// Finding this out reads several files.
static PROCESSORS: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));

impl Module<'_> {
    /// What `read` makes of each body, in the module's order whatever the number of threads.
    pub fn map_bodies<R: Send>(&self, read: impl Fn(FunctionId, &Body) -> R + Sync) -> Vec<R> {
        self.map_bodies_with(|| (), |(), id, body| read(id, body))
    }

    /// [`Self::map_bodies`], with a state for each thread.
    pub fn map_bodies_with<S, R: Send>(
        &self,
        start: impl Fn() -> S + Sync,
        read: impl Fn(&mut S, FunctionId, &Body) -> R + Sync,
    ) -> Vec<R> {
        let bodies: Vec<_> = self.bodies().collect();
        map(bodies, self.instruction_count(), start, |state, (id, body)| read(state, id, body))
    }

    pub fn instruction_count(&self) -> usize {
        self.bodies().map(|(_, body)| body.insts.len()).sum()
    }
}

/// What `run` makes of each item, in their order whatever the number of threads.
///
/// The work is about that of looking at so many `instructions`. Each thread gets a state of its own from `start`, and
/// sees its share of the items in their order.
pub fn map<T: Send, S, R: Send>(
    items: Vec<T>,
    instructions: usize,
    start: impl Fn() -> S + Sync,
    run: impl Fn(&mut S, T) -> R + Sync,
) -> Vec<R> {
    let threads = threads_for(instructions).min(items.len());
    let batch = items.len().div_ceil(threads.max(1) * BATCHES_PER_THREAD);
    let queue = Mutex::new(items.into_iter().enumerate());
    let work = || -> Vec<(usize, R)> {
        let (mut state, mut claimed, mut results) = (start(), Vec::new(), Vec::new());
        loop {
            claimed.extend(queue.lock().unwrap_or_else(PoisonError::into_inner).by_ref().take(batch));
            if claimed.is_empty() {
                return results;
            }
            results.extend(claimed.drain(..).map(|(index, item)| (index, run(&mut state, item))));
        }
    };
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
        useful => useful.min(*PROCESSORS),
    }
}
