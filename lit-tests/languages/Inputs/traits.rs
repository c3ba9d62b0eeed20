#![no_std]
#![feature(abi_ptx)]

use core::ffi::CStr;
use core::slice;

trait Counter {
    fn step(&self, x: i32) -> i32;

    fn twice(&self, x: i32) -> i32 {
        apply(self, apply(self, x))
    }
}

struct Adder;
struct Scaler<'a>(&'a i32);

impl Counter for Adder {
    fn step(&self, x: i32) -> i32 {
        x + 1
    }
}

impl Counter for Scaler<'_> {
    fn step(&self, x: i32) -> i32 {
        x * self.0
    }
}

fn apply<C: Counter + ?Sized>(counter: &C, x: i32) -> i32 {
    counter.step(x)
}

#[inline(never)]
fn call(function: &dyn Fn(i32) -> i32, x: i32) -> i32 {
    function(x)
}

#[derive(Debug)]
struct Failure(#[allow(dead_code)] i32);

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn test(input: *const i32, output: *mut i32) {
    let (input, output) = unsafe { (slice::from_raw_parts(input, 6), slice::from_raw_parts_mut(output, 8)) };
    let counters: [&dyn Counter; 2] = [&Adder, &Scaler(&input[2])];
    for (result, &kind) in output.iter_mut().zip(&input[..2]) {
        *result = counters[kind as usize].twice(5);
    }
    let (left, right) = input.split_at(input[2] as usize);
    output[2] = left.cmp(right) as i32;
    output[3] = i32::from(left[..input[5] as usize / 2] == right[..2]);
    output[4] = if input[0] == 0 { call(&|x| x * input[2], 5) } else { call(&|x| -x, 5) };
    let texts = [c"abc", c"de"];
    output[5] = unsafe { CStr::from_ptr(texts[input[0] as usize].as_ptr()) }.count_bytes() as i32;
    assert_eq!(input[0], 0, "the first is {}", input[0]);
    let outcome = if input[1] == 1 { Err(Failure(input[2])) } else { Ok(1) };
    output[6] = outcome.unwrap();
    output[7] = 1;
}
