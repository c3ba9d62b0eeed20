//! The store of everything that is interned.

use std::hash::{BuildHasher, Hash};
use std::ops::Index;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use append_only_vec::AppendOnlyVec;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Attributes, AttributesId, ConstId, Constant, Handle, Struct, StructId, Type, TypeId, handle};

/// How many strings, types and constants are quickest to read. Passes read several of them for each instruction.
const QUICK_ITEMS: usize = 2048;

handle! {
    /// An interned string. `&cx[symbol]` is its text.
    Symbol
}

/// Types, constants, strings and attribute lists, read by indexing with their handles.
///
/// It only grows, and through a shared reference: what was read stays borrowed while more is added, on any thread.
pub struct Context {
    symbols: Interner<Box<str>>,
    pub(super) types: Interner<Type>,
    pub(super) structs: AppendOnlyVec<StructSlot>,
    pub(super) constants: Interner<(TypeId, Constant)>,
    pub(super) attributes: Interner<Attributes>,
}

/// The definitions that a named struct has had. The last one holds; earlier ones may still be borrowed.
pub(super) struct StructSlot {
    pub definition: Struct,
    pub next: OnceLock<Box<StructSlot>>,
}

impl StructSlot {
    pub fn last(&self) -> &Self {
        let mut slot = self;
        while let Some(next) = slot.next.get() {
            slot = next;
        }
        slot
    }
}

impl Default for Context {
    fn default() -> Self {
        let cx = Self {
            symbols: Interner::with_front(QUICK_ITEMS),
            types: Interner::with_front(QUICK_ITEMS),
            structs: AppendOnlyVec::new(),
            constants: Interner::with_front(QUICK_ITEMS),
            attributes: Interner::with_front(0),
        };
        for ty in super::types::PREDEFINED {
            cx.intern_type(ty);
        }
        cx.intern_attributes(Attributes::default());
        cx
    }
}

impl Context {
    pub fn symbol(&self, text: &str) -> Symbol {
        self.symbols().intern(text)
    }

    /// For interning many strings under one lock. No other can be made until it is dropped.
    pub fn symbols(&self) -> Symbols<'_> {
        Symbols(self.symbols.lock())
    }

    /// Whether the string is interned. If it is not, nothing in the module is named by it.
    pub fn has_symbol(&self, text: &str) -> bool {
        self.symbols.items.iter().any(|known| **known == *text)
    }

    /// The symbol of a value's name, of which the empty string means none.
    pub fn name(&self, text: &str) -> Option<Symbol> {
        (!text.is_empty()).then(|| self.symbol(text))
    }

    /// The text of a value's name; empty if it has none.
    pub fn name_text(&self, name: Option<Symbol>) -> &str {
        name.map_or("", |name| &self[name])
    }
}

pub struct Symbols<'cx>(Locked<'cx, Box<str>>);

impl Symbols<'_> {
    pub fn intern(&mut self, text: &str) -> Symbol {
        Symbol::new(self.0.find_or_add(FxBuildHasher.hash_one(text), text, |known, text| **known == **text, Box::from))
    }
}

macro_rules! index_by {
    ($handle:ty => $output:ty, |$cx:ident, $index:ident| $item:expr) => {
        impl Index<$handle> for Context {
            type Output = $output;
            #[inline]
            fn index(&self, id: $handle) -> &$output {
                let ($cx, $index) = (self, id.index());
                $item
            }
        }
    };
}
index_by!(Symbol => str, |cx, index| &cx.symbols.items[index]);
index_by!(TypeId => Type, |cx, index| &cx.types.items[index]);
index_by!(StructId => Struct, |cx, index| &cx.structs[index].last().definition);
index_by!(ConstId => Constant, |cx, index| &cx.constants.items[index].1);
index_by!(AttributesId => Attributes, |cx, index| &cx.attributes.items[index]);

pub(super) struct Interner<T> {
    pub items: Store<T>,
    /// The index of each item, with its hash, so that growing does not hash the items again.
    known: Mutex<HashTable<(u32, u32)>>,
}

/// Items that never move. The first are in one array, which is quicker to index than the rest.
pub(super) struct Store<T> {
    front: Box<[OnceLock<T>]>,
    rest: AppendOnlyVec<T>,
}

impl<T> Store<T> {
    /// Adds the item that follows the last, at `index`.
    fn add(&self, index: usize, item: T) {
        match self.front.get(index) {
            Some(slot) => _ = slot.set(item),
            None => _ = self.rest.push(item),
        }
    }

    /// Kept apart, so that indexing is small enough to be inlined everywhere.
    #[inline(never)]
    fn past_front(&self, index: usize) -> &T {
        &self.rest[index - self.front.len()]
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.front.iter().map_while(OnceLock::get).chain(self.rest.iter())
    }
}

impl<T> Index<usize> for Store<T> {
    type Output = T;
    #[inline]
    fn index(&self, index: usize) -> &T {
        self.front.get(index).and_then(OnceLock::get).unwrap_or_else(|| self.past_front(index))
    }
}

impl<T: Hash + Eq> Interner<T> {
    fn with_front(length: usize) -> Self {
        let front = std::iter::repeat_with(OnceLock::new).take(length).collect();
        Self { items: Store { front, rest: AppendOnlyVec::new() }, known: Mutex::default() }
    }

    pub fn intern(&self, item: T) -> usize {
        let hash = FxBuildHasher.hash_one(&item);
        self.lock().find_or_add(hash, item, |known, item| known == item, |item| item)
    }

    fn lock(&self) -> Locked<'_, T> {
        Locked { items: &self.items, known: self.known.lock().unwrap_or_else(PoisonError::into_inner) }
    }
}

struct Locked<'a, T> {
    items: &'a Store<T>,
    known: MutexGuard<'a, HashTable<(u32, u32)>>,
}

impl<T> Locked<'_, T> {
    fn find_or_add<K>(&mut self, hash: u64, key: K, same: impl Fn(&T, &K) -> bool, own: impl FnOnce(K) -> T) -> usize {
        let hash = hash as u32;
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let matches = |&(index, other): &(u32, u32)| other == hash && same(&self.items[index as usize], &key);
        if let Some(&(index, _)) = self.known.find(spread(hash), matches) {
            return index as usize;
        }
        let index = self.known.len();
        self.items.add(index, own(key));
        self.known.insert_unique(spread(hash), (index as u32, hash), |&(_, hash)| spread(hash));
        index
    }
}
