//! For records whose fields come in another order in each edition. One function describes such a
//! record, by handing its fields to a [`Pass`] that either reads or writes them.

use std::io::{Read, Seek, Write};

use binrw::error::{BacktraceFrame, ContextExt};
use binrw::{BinRead, BinResult, BinWrite, Endian};

use crate::primitives::{bytes, counted};
use crate::{Section, Text};

/// What is read and written with the same arguments.
pub(crate) trait Record<A>:
    for<'a> BinRead<Args<'a> = A> + for<'a> BinWrite<Args<'a> = A>
{
}

impl<A, T: for<'a> BinRead<Args<'a> = A> + for<'a> BinWrite<Args<'a> = A>> Record<A> for T {}

/// Names are for messages. A count matters only to the reader.
pub(crate) trait Pass {
    fn with<A, T: Record<A>>(&mut self, name: &str, value: &mut T, args: A) -> BinResult<()>;

    fn many<A: Clone, T: Record<A>>(
        &mut self,
        name: &str,
        values: &mut Vec<T>,
        count: i64,
        args: A,
    ) -> BinResult<()>;

    fn bytes(&mut self, name: &str, bytes: &mut Vec<u8>, count: i64) -> BinResult<()>;

    fn field<T: Record<()>>(&mut self, name: &str, value: &mut T) -> BinResult<()> {
        self.with(name, value, ())
    }

    /// A section's name. Returns whether its content follows.
    fn opens<T>(&mut self, name: &str, section: &mut Section<T>) -> BinResult<bool> {
        self.field::<Text>(name, &mut section.name)?;
        Ok(section.is_present())
    }
}

fn in_field<T>(name: &str, result: BinResult<T>) -> BinResult<T> {
    result
        .map_err(|error| error.with_context(BacktraceFrame::Message(format!("in '{name}'").into())))
}

pub(crate) struct Reading<'a, R>(pub &'a mut R);

impl<R: Read + Seek> Pass for Reading<'_, R> {
    fn with<A, T: Record<A>>(&mut self, name: &str, value: &mut T, args: A) -> BinResult<()> {
        *value = in_field(name, T::read_le_args(self.0, args))?;
        Ok(())
    }

    fn many<A: Clone, T: Record<A>>(
        &mut self,
        name: &str,
        values: &mut Vec<T>,
        count: i64,
        args: A,
    ) -> BinResult<()> {
        *values = in_field(name, counted(count)(self.0, Endian::Little, args))?;
        Ok(())
    }

    fn bytes(&mut self, name: &str, read: &mut Vec<u8>, count: i64) -> BinResult<()> {
        *read = in_field(name, bytes(count)(self.0, Endian::Little, ()))?;
        Ok(())
    }
}

pub(crate) struct Writing<'a, W>(pub &'a mut W);

impl<W: Write + Seek> Pass for Writing<'_, W> {
    fn with<A, T: Record<A>>(&mut self, name: &str, value: &mut T, args: A) -> BinResult<()> {
        in_field(name, value.write_le_args(self.0, args))
    }

    fn many<A: Clone, T: Record<A>>(
        &mut self,
        name: &str,
        values: &mut Vec<T>,
        _: i64,
        args: A,
    ) -> BinResult<()> {
        values.iter_mut().try_for_each(|value| self.with(name, value, args.clone()))
    }

    fn bytes(&mut self, _: &str, bytes: &mut Vec<u8>, _: i64) -> BinResult<()> {
        Ok(self.0.write_all(bytes)?)
    }
}

/// Implements `BinRead` and `BinWrite` for a record, by `fn(&mut Record, Layout, &mut impl Pass)`.
macro_rules! described_by {
    ($record:ty, $describe:expr) => {
        impl binrw::BinRead for $record {
            type Args<'a> = $crate::Layout;

            fn read_options<R: std::io::Read + std::io::Seek>(
                reader: &mut R,
                _: binrw::Endian,
                layout: $crate::Layout,
            ) -> binrw::BinResult<Self> {
                let mut record = Self::default();
                $describe(&mut record, layout, &mut $crate::described::Reading(reader))?;
                Ok(record)
            }
        }

        impl binrw::BinWrite for $record {
            type Args<'a> = $crate::Layout;

            fn write_options<W: std::io::Write + std::io::Seek>(
                &self,
                writer: &mut W,
                _: binrw::Endian,
                layout: $crate::Layout,
            ) -> binrw::BinResult<()> {
                $describe(&mut self.clone(), layout, &mut $crate::described::Writing(writer))
            }
        }
    };
}

pub(crate) use described_by;
