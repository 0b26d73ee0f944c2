//! Vectors to NumPy arrays, and back.

use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};

pub trait Number: Copy + Send + Sync + 'static {
    /// As NumPy's array interface spells it.
    const TYPE: &str;
}

impl Number for u8 {
    const TYPE: &str = "|u1";
}

impl Number for u32 {
    const TYPE: &str = "=u4";
}

impl Number for f32 {
    const TYPE: &str = "=f4";
}

impl Number for f64 {
    const TYPE: &str = "=f8";
}

/// Becomes a read-only array of shape `(len, N)`, or `(len,)` if `N` is 1, with no copy.
pub struct Rows<T, const N: usize>(pub Vec<[T; N]>);

/// The `base` of such an array, which keeps its memory alive.
#[pyclass(frozen, module = "setdress._native")]
struct Memory {
    _rows: Box<dyn Send + Sync>,
    #[pyo3(get, name = "__array_interface__")]
    interface: Py<PyDict>,
}

impl<'py, T: Number, const N: usize> IntoPyObject<'py> for Rows<T, N> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let (interface, shape, read_only) = (PyDict::new(py), [self.0.len(), N], true);
        interface.set_item("version", 3)?;
        interface.set_item("shape", PyTuple::new(py, &shape[..N.min(2)])?)?;
        interface.set_item("typestr", T::TYPE)?;
        interface.set_item("data", (self.0.as_ptr().expose_provenance(), read_only))?;
        let memory = Memory { _rows: Box::new(self.0), interface: interface.unbind() };
        py.import("numpy")?.call_method1("asarray", (memory,))
    }
}

/// The rows of an array of shape `(len, 3)` whose numbers have 32 bits.
pub fn triples<T: bytemuck::Pod>(array: &Bound<PyAny>) -> PyResult<Vec<[T; 3]>> {
    let bytes = array.call_method0("tobytes")?;
    Ok(bytes.extract::<&[u8]>()?.as_chunks::<12>().0.iter().map(|&row| bytemuck::cast(row)).collect())
}
