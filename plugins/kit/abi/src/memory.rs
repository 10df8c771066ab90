//! Reading the other side's memory, within limits.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::ptr;

use othello_core::text::printable;
use othello_core::{Error, Result};

use crate::raw::*;

/// A struct that starts with its size, so that it can grow.
///
/// # Safety
/// The first field is a `usize`, and all zeroes are a valid value.
pub unsafe trait Growing: Copy {
    /// Its name in the header.
    const NAME: &str;

    /// The struct with only its size set.
    fn empty() -> Self {
        // SAFETY: the trait's promises.
        unsafe {
            let mut this: Self = std::mem::zeroed();
            (&raw mut this).cast::<usize>().write(size_of::<Self>());
            this
        }
    }

    /// Copies a struct of any age. The fields that it lacks are zero.
    ///
    /// # Errors
    /// If it is missing, or its size was not set.
    ///
    /// # Safety
    /// `source` is null, or points to as many bytes as its size says.
    unsafe fn read(source: *const Self) -> Result<Self> {
        const LARGEST: usize = 1 << 16;
        // SAFETY: the struct starts with its size.
        let size = unsafe { source.cast::<usize>().as_ref() };
        let &size = size.ok_or_else(|| Error::new(format!("an {} is NULL", Self::NAME)))?;
        if !(2 * size_of::<usize>()..LARGEST).contains(&size) || size % align_of::<Self>() != 0 {
            let name = Self::NAME;
            return Err(Error::new(format!("{name}.size is {size}: set it to sizeof({name})")));
        }
        // SAFETY: the caller's promise, and the trait's.
        Ok(unsafe { copy_known(source, size) })
    }

    /// Copies the array in `field`, whose stride is the size of its elements. C cannot index such
    /// an array if they have grown, so only a plugin gives one.
    ///
    /// # Errors
    /// As [`read`](Self::read), and if there are too many.
    ///
    /// # Safety
    /// `first` is null, or points to `count` structs as [`read`](Self::read) needs them.
    unsafe fn read_all(first: *const Self, count: usize, field: &str) -> Result<Vec<Self>> {
        check_array(first, count, field)?;
        let (mut all, mut next) = (Vec::new(), first);
        for _ in 0..count {
            // SAFETY: the caller's promise. A struct that could be read has a size.
            unsafe {
                all.push(Self::read(next)?);
                next = next.byte_add(next.cast::<usize>().read());
            }
        }
        Ok(all)
    }
}

/// Copies a struct that has `size` bytes. Later fields are zero, and unknown ones are left out.
///
/// # Safety
/// `source` points to that many bytes, and zero is a valid value of each later field.
pub unsafe fn copy_known<T>(source: *const T, size: usize) -> T {
    let mut copy = MaybeUninit::<T>::zeroed();
    // SAFETY: the caller's promises.
    unsafe {
        let known = size.min(size_of::<T>());
        ptr::copy_nonoverlapping(source.cast::<u8>(), copy.as_mut_ptr().cast(), known);
        copy.assume_init()
    }
}

macro_rules! growing {
    ($($name:ident)*) => {$(
        // SAFETY: each starts with `size`, and holds only numbers, pointers and optional functions.
        unsafe impl Growing for $name {
            const NAME: &str = stringify!($name);
        }
    )*};
}

growing! {
    OthelloBook OthelloCandidate OthelloEvaluator OthelloExporter OthelloLibrary OthelloLimits
    OthelloOption OthelloPlugin OthelloPly OthelloRecord OthelloReport OthelloSearcher OthelloTraits
}

/// A function that the header requires.
///
/// # Errors
/// Names the `field` if it is null.
pub fn required<F>(function: Option<F>, field: &str) -> Result<F> {
    function.ok_or_else(|| Error::new(format!("the required function {field} is NULL")))
}

/// The array at `first`, which is empty if that is null.
///
/// # Safety
/// `first` is null, or points to `count` values that last for `'a`.
pub unsafe fn slice<'a, T>(first: *const T, count: usize) -> &'a [T] {
    // SAFETY: the caller's promise.
    if first.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(first, count) } }
}

/// The array that a plugin gives in `field`.
///
/// # Errors
/// If it is too long or missing.
///
/// # Safety
/// As [`slice()`].
pub(crate) unsafe fn array<'a, T>(first: *const T, count: usize, field: &str) -> Result<&'a [T]> {
    check_array(first, count, field)?;
    // SAFETY: the caller's promise.
    Ok(if count == 0 { &[] } else { unsafe { slice(first, count) } })
}

fn check_array<T>(first: *const T, count: usize, field: &str) -> Result<()> {
    let problem = match count {
        0 => return Ok(()),
        _ if count > OTHELLO_MAX_ITEMS => format!("has over {OTHELLO_MAX_ITEMS} items"),
        _ if first.is_null() => format!("is NULL, but its length is {count}"),
        _ => return Ok(()),
    };
    Err(Error::new(format!("{field} {problem}")))
}

/// The items at `first` before one that `is_end`, but no more than `most`.
///
/// # Safety
/// `first` is null, or points to items that last for `'a`, up to such an end.
pub(crate) unsafe fn until<'a, T>(
    first: *const T,
    most: usize,
    is_end: impl Fn(&T) -> bool,
) -> &'a [T] {
    if first.is_null() {
        return &[];
    }
    // SAFETY: the caller's promise. Nothing past the end is read.
    unsafe { slice(first, (0..most).take_while(|&index| !is_end(&*first.add(index))).count()) }
}

/// The text at `start`, which is empty if that is null.
///
/// # Errors
/// If it is too long.
///
/// # Safety
/// `start` is null, or points to text that ends with a 0 byte.
pub unsafe fn text(start: *const c_char) -> Result<String> {
    const LONGEST: usize = 1 << 20;
    // SAFETY: the caller's promise.
    let bytes = unsafe { until(start.cast::<u8>(), LONGEST + 1, |&byte| byte == 0) };
    if bytes.len() > LONGEST {
        return Err(Error::new("a text is over 1 MiB long"));
    }
    Ok(String::from_utf8_lossy(bytes).into_owned())
}

/// The start of a [`text`], as one line that is safe to show.
///
/// # Safety
/// As [`text`].
pub unsafe fn label(start: *const c_char) -> String {
    const CHARACTERS: usize = 500;
    // SAFETY: the caller's promise.
    let bytes = unsafe { until(start.cast::<u8>(), 4 * CHARACTERS + 1, |&byte| byte == 0) };
    printable(&String::from_utf8_lossy(bytes), CHARACTERS)
}

/// What the other side passes to an `add` function, up to the first fault.
pub struct List<T> {
    items: Result<Vec<T>>,
    most: usize,
}

impl<T> List<T> {
    /// The items that `call` adds to the list that it is given.
    ///
    /// # Errors
    /// That of the first faulty item, and if there are over `most`.
    pub fn collect(most: usize, call: impl FnOnce(*mut c_void)) -> Result<Vec<T>> {
        let mut list = Self { items: Ok(Vec::new()), most };
        call((&raw mut list).cast());
        list.items
    }

    /// Adds `item`.
    ///
    /// # Safety
    /// `list` is from a running [`collect`](Self::collect) of this type, on this thread.
    pub unsafe fn add(list: *mut c_void, item: Result<T>) {
        // SAFETY: the caller's promise.
        let list = unsafe { &mut *list.cast::<Self>() };
        let Ok(items) = &mut list.items else { return };
        match item {
            Ok(item) if items.len() < list.most => items.push(item),
            Ok(_) => list.items = Err(Error::new(format!("it added over {} items", list.most))),
            Err(error) => list.items = Err(error),
        }
    }
}
