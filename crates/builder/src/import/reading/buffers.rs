//! The numbers that a model's accessors hold.

use std::cell::Cell;

use glam::{Mat4, Vec4};
use gltf::Accessor;
use gltf::accessor::{DataType, Dimensions, Item, Iter};

use super::files::{Files, MAX_MEBIBYTES};

pub(super) const MAX_TRIANGLES: usize = 200_000;
/// Any number of meshes and animations may name the same data, and each reads it again.
const MAX_ELEMENTS: usize = 20_000_000;

pub(super) struct Buffers {
    data: Vec<Vec<u8>>,
    elements_left: Cell<usize>,
}

impl Buffers {
    pub fn read(model: &mut gltf::Gltf, files: &Files) -> Result<Self, String> {
        let mut blob = model.blob.take();
        let data = model.buffers().map(|buffer| match buffer.source() {
            gltf::buffer::Source::Uri(uri) => files.fetch(uri),
            gltf::buffer::Source::Bin => Ok(blob.take().unwrap_or_default()),
        });
        Ok(Self { data: data.collect::<Result<_, _>>()?, elements_left: Cell::new(MAX_ELEMENTS) })
    }

    pub fn view(&self, view: &gltf::buffer::View) -> Option<&[u8]> {
        self.data.get(view.buffer().index())?.get(view.offset()..)?.get(..view.length())
    }

    fn items<T: Item + Copy>(&self, accessor: &Accessor, zero: T) -> Result<Vec<T>, String> {
        let count = accessor.count();
        if count > 3 * MAX_TRIANGLES {
            return Err(too_many_triangles());
        }
        self.elements_left.set(self.elements_left.get().checked_sub(count).ok_or(format!(
            "it takes the model past the limit of {MAX_ELEMENTS} vertex attributes and keys"
        ))?);
        if size_of::<T>() != accessor.size() || !is_readable(accessor) {
            return Err(damaged());
        } else if accessor.view().is_none() && accessor.sparse().is_none() {
            return Ok(vec![zero; count]);
        }
        let items = Iter::new(accessor.clone(), |buffer| Some(&self.data.get(buffer.index())?[..]));
        Ok(items.ok_or_else(damaged)?.take(count).collect())
    }

    fn padded<T: Item + Copy + Default>(
        &self,
        accessor: &Accessor,
        convert: impl Fn(T) -> f32,
    ) -> Result<Vec<Vec4>, String> {
        let zero = T::default();
        let vector = |own: &[T]| {
            Vec4::from_array(std::array::from_fn(|at| own.get(at).map_or(0.0, |&own| convert(own))))
        };
        Ok(match accessor.dimensions() {
            Dimensions::Scalar => {
                self.items(accessor, zero)?.iter().map(|&own| vector(&[own])).collect()
            }
            Dimensions::Vec2 => {
                self.items(accessor, [zero; 2])?.iter().map(|own| vector(own)).collect()
            }
            Dimensions::Vec3 => {
                self.items(accessor, [zero; 3])?.iter().map(|own| vector(own)).collect()
            }
            _ => self.items(accessor, [zero; 4])?.iter().map(|own| vector(own)).collect(),
        })
    }

    /// Of any type of number, and of one of some lengths. What is shorter than 4 ends in zeros.
    pub fn vectors(&self, accessor: &Accessor, lengths: &[usize]) -> Result<Vec<Vec4>, String> {
        if !lengths.contains(&accessor.dimensions().multiplicity()) {
            return Err(damaged());
        }
        let share = |value: f32, full: f32| {
            if accessor.normalized() { (value / full).max(-1.0) } else { value }
        };
        match accessor.data_type() {
            DataType::F32 => self.padded(accessor, |value: f32| value),
            DataType::I8 => self.padded(accessor, |value: i8| share(value.into(), 127.0)),
            DataType::U8 => self.padded(accessor, |value: u8| share(value.into(), 255.0)),
            DataType::I16 => self.padded(accessor, |value: i16| share(value.into(), 32_767.0)),
            DataType::U16 => self.padded(accessor, |value: u16| share(value.into(), 65_535.0)),
            DataType::U32 => self.padded(accessor, |value: u32| value as f32),
        }
    }

    pub fn matrices(&self, accessor: &Accessor) -> Result<Vec<Mat4>, String> {
        Ok(self.items(accessor, [[0.0; 4]; 4])?.iter().map(Mat4::from_cols_array_2d).collect())
    }
}

/// The glTF reader panics on the others.
fn is_readable(accessor: &Accessor) -> bool {
    let fits = |view: gltf::buffer::View, offset: usize, size: usize| {
        view.stride().is_none_or(|stride| stride >= size)
            && view.offset().max(view.length()).max(offset) as u64 <= MAX_MEBIBYTES << 20
    };
    accessor.count() > 0
        && accessor.view().is_none_or(|view| fits(view, accessor.offset(), accessor.size()))
        && accessor.sparse().is_none_or(|sparse| {
            let (indices, values) = (sparse.indices(), sparse.values());
            (1..=accessor.count()).contains(&sparse.count())
                && fits(indices.view(), indices.offset(), indices.index_type().size())
                && fits(values.view(), values.offset(), accessor.size())
        })
}

pub(super) fn damaged() -> String {
    "its data is of the wrong kind, or cut short".into()
}

pub(super) fn too_many_triangles() -> String {
    format!("it takes the model past the limit of {MAX_TRIANGLES} triangles")
}
