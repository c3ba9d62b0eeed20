//! Reads the input, and writes the output so that it appears whole or not at all.

use std::fs::{self, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::request::STANDARD_STREAM;
use super::{Failure, signals};

/// What a new file gets, less the umask.
const NEW_FILE_MODE: u32 = 0o666;

pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let result = if path == Path::new(STANDARD_STREAM) {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        fs::read(path)
    };
    result.map_err(|error| Failure::new(format!("cannot read {}: {error}", path.display())))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if path == Path::new(STANDARD_STREAM) || path == Path::new("/dev/stdout") {
        let mut stdout = io::stdout().lock();
        let result = stdout.write_all(bytes).and_then(|()| stdout.flush());
        return result.map_err(|error| Failure::new(format!("cannot write to standard output: {error}")));
    }
    let result = match fs::metadata(path) {
        // A device or a pipe must stay what it is.
        Ok(existing) if !existing.is_file() => fs::write(path, bytes),
        Ok(existing) => replace(&behind_links(path), bytes, Some(existing.permissions())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => replace(&behind_links(path), bytes, None),
        Err(error) => Err(error),
    };
    result.map_err(|error| Failure::new(format!("cannot write {}: {error}", path.display())))
}

/// The file that a path names, which need not exist yet. The caller has ruled out a loop of links.
fn behind_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    path
}

/// Writes beside the file, then renames.
fn replace(path: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    signals::uninterrupted(|| {
        let mut file = tempfile::Builder::new()
            .permissions(Permissions::from_mode(NEW_FILE_MODE))
            .tempfile_in(path.parent().unwrap_or(path))?;
        file.write_all(bytes)?;
        if let Some(permissions) = permissions {
            file.as_file().set_permissions(permissions)?;
        }
        file.persist(path)?;
        Ok(())
    })
}
