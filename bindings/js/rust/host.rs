//! What the module imports from `src/engine.ts`: streams of bytes, and the callbacks.

use std::io;
use std::ops::ControlFlow;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    #[link_name = "read"]
    fn host_read(stream: usize, start: *mut u8, room: usize) -> usize;
    #[link_name = "write"]
    fn host_write(stream: usize, start: *const u8, length: usize) -> u32;
    #[link_name = "note"]
    fn host_note(start: *const u8, length: usize);
    #[link_name = "progress"]
    safe fn host_progress(done: f64) -> u32;
}

/// Bytes that stay on the JavaScript side, so that large inputs and outputs take no memory here.
pub struct Stream(usize);

impl Stream {
    /// Reads the request, and writes the reply.
    pub fn message() -> Self {
        Self(0)
    }

    /// Reads the input with this index, and writes the output.
    #[cfg(feature = "full")]
    pub fn data(index: usize) -> Self {
        Self(1 + index)
    }
}

impl io::Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the host writes at most `room` bytes from `start`, and keeps no view of them.
        Ok(unsafe { host_read(self.0, buffer.as_mut_ptr(), buffer.len()) })
    }
}

impl io::Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the host only copies these bytes.
        match unsafe { host_write(self.0, bytes.as_ptr(), bytes.len()) } {
            0 => Err(io::ErrorKind::OutOfMemory.into()),
            _ => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Runs `work`, and gives the notes that it leaves to the caller's `onNote`.
pub fn noting<T>(work: impl FnOnce(&mut Vec<String>) -> T) -> T {
    let mut notes = Vec::new();
    let result = work(&mut notes);
    for note in notes.iter().map(|note| riverrank::text::rename_flags(note, camel_case)) {
        // SAFETY: the host only reads these bytes.
        unsafe { host_note(note.as_ptr(), note.len()) }
    }
    result
}

/// A request's field, as JavaScript names it.
pub fn camel_case(field: &str) -> String {
    let capitalised = |word: &str| {
        word.chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(word.chars().skip(1))
            .collect::<String>()
    };
    let mut words = field.split('_');
    words.next().map(String::from).into_iter().chain(words.map(capitalised)).collect()
}

/// The caller's `onProgress`, as the library's callback.
pub fn progress(done: f64) -> ControlFlow<()> {
    if host_progress(done) == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
