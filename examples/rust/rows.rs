//! Each work-item sums up one row of a table, in the way that its request names.

#![no_std]
#![feature(abi_ptx, stdarch_nvptx)]

use core::arch::nvptx::_thread_idx_x;
use core::slice;

const COLUMNS: usize = 4;

enum Summary {
    Sum,
    Largest,
    Column(usize),
}

impl Summary {
    fn from_request(request: i32) -> Self {
        match request {
            -1 => Self::Sum,
            -2 => Self::Largest,
            column => Self::Column(column as usize),
        }
    }

    fn of(&self, row: &[i32]) -> i32 {
        match *self {
            Self::Sum => row.iter().sum(),
            Self::Largest => row.iter().copied().max().unwrap(),
            // A column that the row lacks is a panic, which stops this work-item alone.
            Self::Column(column) => row[column],
        }
    }
}

/// # Safety
///
/// `table` holds `rows` rows, and `requests` and `results` an element for each work-item.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn summarise(table: *const i32, requests: *const i32, results: *mut i32, rows: u32) {
    let item = unsafe { _thread_idx_x() } as usize;
    let table = unsafe { slice::from_raw_parts(table, rows as usize * COLUMNS) };
    let summary = Summary::from_request(unsafe { *requests.add(item) });
    let row = table.chunks(COLUMNS).nth(item).expect("each work-item has a row");
    unsafe { *results.add(item) = summary.of(row) };
}
