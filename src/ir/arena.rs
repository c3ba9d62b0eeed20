//! 32-bit handles, and the containers that they index.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// A dense index with a type of its own.
pub trait Handle: Copy + Eq + std::hash::Hash {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Declares a handle type. It is stored off by one, so that an `Option` of it is 32 bits too.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(std::num::NonZeroU32);

        impl $crate::ir::Handle for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(std::num::NonZeroU32::MIN.saturating_add(index as u32))
            }
            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({})", stringify!($name), self.0.get() - 1)
            }
        }
    };
}
pub(crate) use handle;

/// Items that are added and never removed.
#[derive(Clone, Debug)]
pub struct Arena<H, T> {
    items: Vec<T>,
    handle: PhantomData<H>,
}

impl<H, T> Default for Arena<H, T> {
    fn default() -> Self {
        Self { items: Vec::new(), handle: PhantomData }
    }
}

impl<H, T> From<Vec<T>> for Arena<H, T> {
    fn from(items: Vec<T>) -> Self {
        Self { items, handle: PhantomData }
    }
}

impl<H: Handle, T> Arena<H, T> {
    pub fn push(&mut self, item: T) -> H {
        self.items.push(item);
        H::new(self.items.len() - 1)
    }

    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn reserve(&mut self, more: usize) {
        self.items.reserve_exact(more);
    }

    pub fn get(&self, id: H) -> Option<&T> {
        self.items.get(id.index())
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = H> + use<H, T> {
        (0..self.items.len()).map(H::new)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (H, &T)> {
        self.items.iter().enumerate().map(|(index, item)| (H::new(index), item))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (H, &mut T)> {
        self.items.iter_mut().enumerate().map(|(index, item)| (H::new(index), item))
    }
}

impl<H: Handle, T> Index<H> for Arena<H, T> {
    type Output = T;
    #[inline]
    fn index(&self, id: H) -> &T {
        &self.items[id.index()]
    }
}

impl<H: Handle, T> IndexMut<H> for Arena<H, T> {
    #[inline]
    fn index_mut(&mut self, id: H) -> &mut T {
        &mut self.items[id.index()]
    }
}

/// Items that can be removed. A removed item is no longer listed, but its handle still reads it.
#[derive(Clone, Debug)]
pub struct Table<H, T> {
    items: Arena<H, T>,
    removed: Vec<bool>,
    /// The order of listing: that of adding, unless the table was sorted.
    order: Vec<H>,
}

impl<H, T> Default for Table<H, T> {
    fn default() -> Self {
        Self { items: Arena::default(), removed: Vec::new(), order: Vec::new() }
    }
}

impl<H: Handle, T> Table<H, T> {
    pub fn push(&mut self, item: T) -> H {
        self.removed.push(false);
        let id = self.items.push(item);
        self.order.push(id);
        id
    }

    /// Changes the order of `ids` and `iter`. Handles stay as they are, and so does the order of equal keys.
    pub fn sort_by_key<K: Ord>(&mut self, key: impl Fn(H) -> K) {
        self.order.sort_by_key(|&id| key(id));
    }

    pub fn remove(&mut self, id: H) {
        self.removed[id.index()] = true;
    }

    pub fn contains(&self, id: H) -> bool {
        self.removed.get(id.index()) == Some(&false)
    }

    /// One more than the highest handle's index.
    pub fn bound(&self) -> usize {
        self.items.len()
    }

    /// The handles as of now, so that the table can change while they are walked.
    pub fn ids(&self) -> Vec<H> {
        self.iter().map(|(id, _)| id).collect()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (H, &T)> {
        self.order.iter().filter(|id| !self.removed[id.index()]).map(|&id| (id, &self.items[id]))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (H, &mut T)> {
        self.items.iter_mut().filter(|(id, _)| !self.removed[id.index()])
    }
}

impl<H: Handle, T> Index<H> for Table<H, T> {
    type Output = T;
    #[inline]
    fn index(&self, id: H) -> &T {
        &self.items[id]
    }
}

impl<H: Handle, T> IndexMut<H> for Table<H, T> {
    #[inline]
    fn index_mut(&mut self, id: H) -> &mut T {
        &mut self.items[id]
    }
}

/// What a pass learns about each handle. An entry that was never written reads as the default.
#[derive(Clone, Debug)]
pub struct SideTable<H, T> {
    items: Vec<T>,
    default: T,
    handle: PhantomData<H>,
}

impl<H, T: Default> Default for SideTable<H, T> {
    fn default() -> Self {
        Self { items: Vec::new(), default: T::default(), handle: PhantomData }
    }
}

impl<H, T> SideTable<H, T> {
    /// Forgets every entry and keeps the allocation, for the next function.
    pub fn clear(&mut self) {
        self.items.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }
}

impl<H: Handle, T> Index<H> for SideTable<H, T> {
    type Output = T;
    #[inline]
    fn index(&self, id: H) -> &T {
        self.items.get(id.index()).unwrap_or(&self.default)
    }
}

impl<H: Handle, T: Default> IndexMut<H> for SideTable<H, T> {
    #[inline]
    fn index_mut(&mut self, id: H) -> &mut T {
        if id.index() >= self.items.len() {
            self.grow_past(id.index());
        }
        &mut self.items[id.index()]
    }
}

impl<H, T: Default> SideTable<H, T> {
    /// Entries are mostly written in order, so several are made at once.
    #[cold]
    fn grow_past(&mut self, index: usize) {
        self.items.resize_with((index + 1).next_multiple_of(32), T::default);
    }
}
