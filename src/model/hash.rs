//! Makes hashes that are the same on every machine.

use sha2::{Digest, Sha256};

/// Hashes the parts with SHA-256. Each is preceded by its length, so that no two lists collide.
pub fn hash(parts: &[&[u8]]) -> [u8; 32] {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize().into()
}

/// Gives a fingerprint of the parts, as 32 hexadecimal digits.
pub fn fingerprint(parts: &[&[u8]]) -> String {
    hash(parts)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}
