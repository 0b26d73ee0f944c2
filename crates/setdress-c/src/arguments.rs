//! Reads what C passes in. `name` is what the header calls it.

use std::{
    ffi::{CStr, c_char},
    mem::MaybeUninit,
    slice,
};

use crate::problems::{Report, Result};

pub fn given<T>(value: Option<T>, name: &str) -> Result<T> {
    value.ok_or_else(|| Report::misuse(format!("`{name}` is NULL")))
}

/// # Safety
/// The pointer is null, or leads to bytes that end in a zero and last for the call.
pub unsafe fn optional_text<'a>(text: *const c_char, name: &str) -> Result<Option<&'a str>> {
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_str());
    text.transpose().map_err(|error| Report::misuse(format!("`{name}` is not UTF-8, at byte {}", error.valid_up_to())))
}

/// # Safety
/// As for [`optional_text`].
pub unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    given(unsafe { optional_text(text, name) }?, name)
}

/// # Safety
/// The pointer is null, or leads to `count` items that last for the call.
pub unsafe fn array<'a, T>(first: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        Ok(&[])
    } else if first.is_null() {
        Err(Report::misuse(format!("`{name}` is NULL, and its count is {count}")))
    } else if !first.is_aligned() || count > isize::MAX as usize / size_of::<T>() {
        Err(Report::misuse(format!("`{name}` is misaligned, or its count of {count} is more than memory can hold")))
    } else {
        Ok(unsafe { slice::from_raw_parts(first, count) })
    }
}

/// Values that come in threes.
///
/// # Safety
/// As for [`array`].
pub unsafe fn triples<'a, T>(first: *const T, count: usize, name: &str) -> Result<&'a [[T; 3]]> {
    match unsafe { array(first, count, name) }?.as_chunks() {
        (triples, []) => Ok(triples),
        _ => Err(Report::misuse(format!("the count of `{name}` is {count}, which is not a multiple of 3"))),
    }
}

/// The item of `options` that a C enum numbers. C lets an enum hold any number, and Rust does not.
///
/// # Safety
/// The value has been set.
pub unsafe fn choice<E, T: Copy>(value: &MaybeUninit<E>, options: &[T], name: &str) -> Result<T> {
    const { assert!(size_of::<E>() == size_of::<u32>()) };
    let number = unsafe { value.as_ptr().cast::<u32>().read() };
    options.get(number as usize).copied().ok_or_else(|| Report::misuse(format!("`{name}` has no value {number}")))
}
