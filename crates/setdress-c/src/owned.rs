//! Hands memory to C, such that one function frees any of it.

use std::{
    any::Any,
    ffi::{c_char, c_void},
    ptr,
};

/// Keeps alive the arrays and texts that a result points to.
#[derive(Default)]
pub struct Store(Vec<Box<dyn Any>>);

/// C gets the address of `value`, which is always one `Label` into the parcel.
#[repr(C)]
struct Parcel<T> {
    label: Label,
    value: T,
    store: Store,
}

/// Frees its parcel.
#[repr(C, align(16))]
struct Label(unsafe fn(*mut Label));

impl Store {
    /// Null if there are none.
    pub fn array<T: 'static>(&mut self, items: impl IntoIterator<Item = T>) -> *const T {
        let items = Vec::from_iter(items);
        if items.is_empty() {
            return ptr::null();
        }
        let first = items.as_ptr();
        self.0.push(Box::new(items));
        first
    }

    pub fn text(&mut self, text: impl Into<Vec<u8>>) -> *const c_char {
        let mut bytes = text.into();
        bytes.push(0);
        self.array(bytes).cast()
    }

    pub fn optional_text(&mut self, text: Option<&str>) -> *const c_char {
        text.map_or(ptr::null(), |text| self.text(text))
    }

    /// Gives `value` to C, with all that has been stored for it.
    pub fn hand_over<T>(self, value: T) -> *mut T {
        unsafe fn free<T>(label: *mut Label) {
            drop(unsafe { Box::from_raw(label.cast::<Parcel<T>>()) });
        }
        const { assert!(align_of::<T>() <= size_of::<Label>()) };
        let parcel = Box::into_raw(Box::new(Parcel { label: Label(free::<T>), value, store: self }));
        parcel.cast::<Label>().wrapping_add(1).cast()
    }
}

/// Gives C the value that `make` builds, unless that fails.
pub fn hand_over<T, E>(make: impl FnOnce(&mut Store) -> Result<T, E>) -> Result<*mut T, E> {
    let mut store = Store::default();
    let value = make(&mut store)?;
    Ok(store.hand_over(value))
}

/// Frees anything that a call returned, with all that it points to. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setdress_free(thing: *mut c_void) {
    if !thing.is_null() {
        let label = thing.cast::<Label>().wrapping_sub(1);
        crate::attempt(None, || {
            unsafe { ((*label).0)(label) };
            Ok(())
        });
    }
}
