//! Defines memory that the coordinator shares with one child, and the files that hold it.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

use memmap2::MmapRaw;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_ATTRIBUTE_TEMPORARY, FILE_FLAG_DELETE_ON_CLOSE,
};

/// Both sides map the file, since Windows does not promise that reading it shows what a mapping holds.
/// A mapped file cannot be shortened. The coordinator only copies, as the child may be writing.
pub struct SharedMemory {
    mapping: MmapRaw,
    _file: File,
}

impl SharedMemory {
    pub fn new(file: File) -> io::Result<Self> {
        Ok(Self { mapping: MmapRaw::map_raw(&file)?, _file: file })
    }

    fn start(&self, bytes: usize) -> io::Result<*mut u8> {
        (bytes <= self.mapping.len())
            .then(|| self.mapping.as_mut_ptr())
            .ok_or(io::ErrorKind::UnexpectedEof.into())
    }

    pub fn read_start(&self, bytes: &mut [u8]) -> io::Result<()> {
        let start = self.start(bytes.len())?;
        // SAFETY: the mapping has that many bytes, and any bytes are valid.
        unsafe { start.copy_to_nonoverlapping(bytes.as_mut_ptr(), bytes.len()) };
        Ok(())
    }

    pub fn write_start(&self, bytes: &[u8]) -> io::Result<()> {
        let start = self.start(bytes.len())?;
        // SAFETY: the mapping has that many bytes, and no reference to them exists.
        unsafe { start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        Ok(())
    }
}

/// The child opened the file for itself, so moving in it here does not disturb the child.
pub fn read_start(mut file: &File, bytes: &mut [u8]) -> io::Result<()> {
    file.rewind().and_then(|()| file.read_exact(bytes))
}

/// Makes a file that lasts no longer than ninehole does.
pub fn create_fleeting(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.attributes(FILE_ATTRIBUTE_TEMPORARY).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.read(true).write(true).create_new(true).open(path)
}

/// Children run as the same user here.
pub fn let_others_enter(_: &Path) -> io::Result<()> {
    Ok(())
}
